// The table screen. Side by side on a wide screen; on a tall one, a column that leads with the question or the board.

import { board } from "./board.js";
import { result } from "./dice.js";
import { classes, h } from "./dom.js";
import { cramped, headline, wide } from "./frame.js";
import { actions, control, iconControl, line, panel, piece } from "./parts.js";
import { art, icon } from "./pictures.js";
import { still } from "./settings.js";
import { drawSoon, seated, word } from "./state.js";
import { tappable } from "./taps.js";
import { tracker } from "./tracker.js";

/** The panel that is waited on. @param {Views.TableScreen} screen */
export function asked({ game, roll, waiting }) {
  return game.ending ?? waiting ?? game.question ?? game.turn ?? roll;
}

/** @param {Views.TableScreen} screen */
export function tableScreen(screen) {
  const { game, banner, yours } = screen;
  // On the map of nodes each step is a panel of its own height, so its buttons have a fixed place outside it.
  const [open, onMap] = [asked(screen), game.board.is === "Network"];
  const dock =
    onMap &&
    !game.ending &&
    open?.actions &&
    h("div", { key: "dock", class: "dock" }, actions(open.actions.map((each) => ({ icon: "close", ...each }))));
  const ask = h(
    "div",
    { key: "ask", class: "ask" },
    game.ending ? ending(game.ending) : panel(dock ? { ...open, actions: [] } : open),
    panel(screen.hint, "hint"),
  );
  const toDo = panel(game.to_do, "to-do");
  const hand = panel(game.hand, "hand");
  const coach = game.coach && h("div", { key: "coach", class: "coach scroll", tabindex: 0 }, panel(game.coach));
  const story = game.story && h("p", { key: `story ${game.story}`, class: "line story", tabindex: 0 }, game.story);
  const news =
    !!game.news?.length &&
    h("section", { key: "news", class: "news", "aria-label": word("news") }, game.news.map(line));
  const counters =
    !!game.counters?.length &&
    h(
      "div",
      { key: "counters", class: "counters" },
      game.counters.map((each) => control(each, "counter")),
    );
  const players = h(
    "section",
    { key: "players", class: "players", "aria-label": word("players") },
    game.players.map(player),
  );
  const map = board(game.board, game.tools);
  const track = game.tracker && tracker(game.tracker, game.board.is === "House");
  const title = headline(
    h(
      "h1",
      { tabindex: -1, class: classes("banner", seated(banner.seat)) },
      icon(banner.icon),
      h("span", {}, banner.text),
    ),
    yours && h("strong", { class: "your-turn" }, word("your_turn")),
  );
  const icons = [screen.redo, screen.history, screen.rules, screen.menu].map(iconControl);
  const tight = cramped();
  const props = {
    key: `table ${wide.matches}`,
    class: classes(
      "screen table",
      wide.matches ? "wide" : "tall",
      screen.shared === false && "own",
      tight && "cramped",
      yours && "yours",
      game.ending && "ended",
      seated(banner.seat),
    ),
    "data-menace": game.ending ? 0 : (game.tracker?.menace ?? 0),
  };

  if (wide.matches) {
    return h(
      "div",
      props,
      h(
        "header",
        {},
        h(
          "div",
          { class: "bar" },
          title,
          tight ? [track, iconControl(screen.undo)] : control(screen.undo, "undo"),
          icons,
        ),
        !tight && h("div", { class: "gauges" }, track, counters),
      ),
      h(
        "main",
        {},
        stage(screen, story, news),
        h("div", { key: "middle", class: "middle" }, map, !tight && players),
        h(
          "div",
          { key: "side", class: "side" },
          h(
            "div",
            { class: "scroll column", tabindex: 0 },
            ask,
            tight && onMap && coach,
            toDo,
            hand,
            tight && [counters, players],
          ),
          !(tight && onMap) && coach,
          dock,
        ),
      ),
    );
  }
  const staged = !screen.results?.length && !game.cards?.length && !game.ending;
  const told = !staged && story;
  const card = game.cards?.find(({ id }) => id === "resolving");
  const resolving = card && h("div", { key: "resolving", class: "resolving" }, art(card.art), news);
  const lead = game.ending ? "ending" : onMap ? "map" : screen.shared === false ? "question" : "board";
  const flow = {
    ending: [ask, toDo, map, counters],
    map: [map, ask, coach, toDo, told, counters],
    question: [ask, resolving, toDo, hand, map, counters, told],
    board: [map, ask, resolving, toDo, counters, told, hand],
  }[lead];
  const scrolled = {
    class: "scroll column flow",
    tabindex: 0,
    on: { scroll: noteWhatLeads },
    after: () => requestAnimationFrame(noteWhatLeads),
  };
  const other = boardInView
    ? { label: word("controls"), icon: "gesture-tap" }
    : { label: word("board"), icon: "hexagon-multiple" };
  const jumper = { type: "button", ...tappable("jump", jump), class: "control jump" };
  return h(
    "div",
    props,
    h("header", {}, h("div", { class: "bar" }, title), track),
    h(
      "main",
      {},
      stage(screen, staged && (story || h("p", { class: "vacant" }, word("last_roll")))),
      h("div", { key: `flow ${lead}`, ...scrolled }, flow, players, !resolving && news),
      lead !== "map" && coach,
      dock,
    ),
    h(
      "nav",
      { class: "bar" },
      iconControl(screen.undo),
      icons,
      h("button", jumper, icon(other.icon), h("span", {}, other.label)),
    ),
  );
}

/** Whether the board or the question is nearer the top of a tall screen. The button below leads to the other. */
let boardInView = false;

function noteWhatLeads() {
  const top = (/** @type {string} */ selector) => document.querySelector(selector)?.getBoundingClientRect().top ?? 0;
  const nearer = Math.abs(top(".flow .board") - top(".flow")) < Math.abs(top(".flow .ask") - top(".flow"));
  if (nearer !== boardInView) drawSoon();
  boardInView = nearer;
}

function jump() {
  const other = document.querySelector(boardInView ? ".flow .ask" : ".flow .board");
  other?.scrollIntoView({ block: "start", behavior: still() ? "auto" : "smooth" });
}

/**
 * The last roll and the cards in play. It has a place of its own, so that neither moves a control.
 * @param {Views.TableScreen} screen
 * @param {import("./dom.js").Child[]} more
 */
function stage({ results = [], game: { cards = [] } }, ...more) {
  const rolls = results.map((each, index) => result(each, index < results.length - 1)).reverse();
  return h(
    "section",
    { key: "stage", class: "stage", "aria-label": word("last_roll"), tabindex: 0 },
    rolls.length > 0 && h("div", { key: "results", class: "results", tabindex: 0 }, rolls),
    cards.length > 0 &&
      h("div", { key: "cards", class: classes("drawn", cards.length > 1 && "several") }, cards.map(piece)),
    ...more,
  );
}

/** @param {Views.Panel} shown */
function ending(shown) {
  const confetti = Array.from({ length: 36 }, (_, index) =>
    h("i", { class: seated(index), vars: { "--index": (index * 7) % 12, "--x": ((index * 0.618) % 1).toFixed(2) } }),
  );
  return [
    panel(shown, "ending"),
    shown.tone !== "danger" && h("div", { class: "confetti", "aria-hidden": "true" }, confetti),
  ];
}

/** @param {Views.Player} shown */
function player({ seat, name, stats, status, active, intent, ...shown }) {
  const props = {
    key: seat,
    class: classes("player", seated(seat), active && "active"),
    "aria-current": !!active && "true",
  };
  const skills = stats.map((stat) =>
    h("span", { class: "stat" }, icon(stat.icon), h("span", {}, stat.name), h("b", {}, stat.value)),
  );
  return h(
    intent ? "button" : "div",
    intent ? { ...props, type: "button", ...tappable(`player ${seat}`, intent) } : props,
    h(
      "span",
      { class: "who" },
      art(shown.art) ?? icon(shown.icon),
      h("span", { class: "words" }, h("b", {}, name), status && h("small", {}, status)),
    ),
    h("span", { class: "stats" }, skills),
  );
}
