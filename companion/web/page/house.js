// The house of hexagon tiles.

import { classes, h } from "./dom.js";
import { lettered, widthOf } from "./lettering.js";
import { artAt, iconAt } from "./pictures.js";
import { seated } from "./state.js";

/** @typedef {import("./board.js").Lens} Lens */
/** @typedef {{art?: string, icon?: string, text: string, look?: string}} Mark */

const SMALLEST_TEXT = 7; // pixels; below it a tile drops its small print and enlarges the rest

/** @param {number} side */
function hexagon(side) {
  const across = (side * Math.sqrt(3)) / 2;
  const [x, y] = [across.toFixed(1), side / 2];
  return `M0 ${-side}L${x} ${-y}V${y}L0 ${side}L-${x} ${y}V${-y}z`;
}

/** @param {number | null | undefined} number */
function networked(number) {
  return typeof number === "number" && `networked network-${number % 4}`;
}

/**
 * @param {Views.House} house
 * @param {Lens} lens
 * @returns {import("./board.js").Drawn}
 */
export function drawHouse({ tiles, corners = [], printed = [] }, lens) {
  const places = new Map(tiles.map(({ position, x, y }) => [position, lens.place(x, y)]));
  const far = 17 / lens.pixel < SMALLEST_TEXT;
  const hatch = h(
    "pattern",
    { id: "hatch", width: 18, height: 18, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" },
    h("rect", { width: 6, height: 18 }),
  );
  const items = printed.map(({ x, y, name, icon }) => {
    const at = lens.place(x, y);
    return h(
      "g",
      { class: "printed", transform: `translate(${at.x} ${at.y})` },
      h("title", {}, name),
      h("circle", { r: 11 }),
      iconAt(icon, 0, 0, 17),
    );
  });
  return {
    layers: [
      h("defs", {}, hatch),
      h(
        "g",
        { key: "tiles" },
        tiles.map((each) => lens.once(each, () => tile(each, lens, far))),
      ),
      h("g", { key: "printed", "aria-hidden": "true" }, items),
      h(
        "g",
        { key: "corners" },
        corners.map((each) => lens.once(each, () => corner(each, lens, places))),
      ),
      h(
        "g",
        { key: "pills", class: "inert", "aria-hidden": "true" },
        tiles.map((each) => callOut(each, lens)),
      ),
    ],
    places,
    flash: h("path", { d: hexagon(94) }),
    trophy: artAt("token/databox", 0, 0, 130),
  };
}

/**
 * @param {Views.Tile} shown
 * @param {Lens} lens
 * @param {boolean} far
 */
function tile(shown, lens, far) {
  const { ground, light, tokens = [], changes = [], standees = [], deploy } = shown;
  const look = classes("tile", ground, light && `lit ${light}`, networked(shown.network));
  /** @type {Mark[]} */
  const held = tokens.map(({ kind, count }) => ({ art: `token/${kind}`, text: count > 1 ? String(count) : "" }));
  /** @type {Mark[]} */
  const facts = [];
  if (shown.connectors) facts.push({ icon: "link-variant", text: shown.connectors });
  if (typeof shown.eye === "string") facts.push({ icon: "eye", text: shown.eye, look: "eye" });

  const crowded = held.length > 0 && standees.length > 0;
  const footer =
    !(changes.length || deploy || (far && (held.length || standees.length))) &&
    h("g", { class: "facts" }, row(facts, far ? 40 : crowded ? 66 : 53, far ? 27 : 18, far ? 130 : 92));
  return lens.spot(
    shown,
    lens.place(shown.x, shown.y),
    look,
    h("path", { class: "ground", d: hexagon(95) }),
    shown.exposed && h("path", { class: "exposed", d: hexagon(93) }),
    typeof shown.network === "number" && h("path", { class: "wired", d: hexagon(86) }),
    iconAt(shown.icon, 0, -51, 36, "picture"),
    lettered(shown.number, { x: -35, y: -53, size: far ? 24 : 20, room: 28, look: "number" }),
    shown.insecure && iconAt("lock-open-variant", 35, -53, 22, "open"),
    lettered(shown.name, { y: -19, size: far ? 27 : 23, room: 152, look: "name" }),
    h("g", { key: "tokens", class: "tokens" }, crowded ? row(held, 8, 28, 150) : row(held, 19, 40, 146)),
    h(
      "g",
      { key: "standees" },
      standees.map((each, index) => standee(each, index, standees.length, crowded)),
    ),
    h("g", { key: "footer" }, footer),
    h("path", { key: "rim", class: "rim", d: hexagon(94) }),
  );
}

/**
 * What to move on a tile, or the odds of deploying there. It lies over all else.
 * @param {Views.Tile} shown
 * @param {Lens} lens
 */
function callOut({ id, x, y, changes = [], deploy = "" }, lens) {
  if (!changes.length && !deploy) return null;
  const at = lens.place(x, y);
  const moves = changes.map(({ kind, count }) => ({
    art: `token/${kind}`,
    text: count > 0 ? `+${count}` : `−${-count}`,
  }));
  const shown = moves.length ? pill(moves, "to-change") : pill([{ icon: "cube", text: deploy }], "ready");
  return h("g", { key: id, transform: `translate(${at.x} ${at.y})` }, shown);
}

/**
 * @param {Mark[]} marks
 * @param {number} size
 */
function widths(marks, size) {
  return marks.map(({ text }) => size * (1.12 + 0.88 * widthOf(text)));
}

/**
 * Pictures, each with a few characters beside it, centred and shrunk to fit.
 * @param {Mark[]} marks
 * @param {number} y
 * @param {number} largest
 * @param {number} room
 */
function row(marks, y, largest, room) {
  const whole = widths(marks, 1).reduce((sum, each) => sum + each, 0);
  const size = Math.floor(Math.min(largest, room / whole));
  let left = (-size * (whole - 0.12)) / 2;
  return marks.map(({ art, icon, text, look }, index) => {
    const x = Math.round(left + size / 2);
    left += widths(marks, size)[index];
    return h(
      "g",
      { key: art ?? icon, class: look },
      art ? artAt(art, x, y, size) : iconAt(icon, x, y, size),
      text && lettered(text, { x: Math.round(x + size * (0.54 + 0.44 * widthOf(text))), y, size: size * 0.88 }),
    );
  });
}

/**
 * @param {Mark[]} marks
 * @param {string} look
 */
function pill(marks, look) {
  const width = Math.round(
    Math.min(
      124,
      widths(marks, 24).reduce((sum, each) => sum + each, 14),
    ),
  );
  return h(
    "g",
    { key: look, class: `pill ${look}` },
    h("rect", { x: -width / 2, y: 53, width, height: 30, rx: 15 }),
    row(marks, 68, 24, 112),
  );
}

/**
 * @param {Views.Standee} shown
 * @param {number} index
 * @param {number} count
 * @param {boolean} crowded
 */
function standee({ seat, name, art, flat, active }, index, count, crowded) {
  const scale = Math.min(crowded ? 0.68 : 1, 3.2 / count);
  const [x, y] = [(index - (count - 1) / 2) * 48 * scale, crowded ? 39 : 19];
  return h(
    "g",
    {
      key: seat,
      class: classes("standee", seated(seat), flat && "flat", active && "active"),
      transform: `translate(${x} ${y}) scale(${scale})`,
    },
    h(
      "g",
      { class: "figure" },
      h("path", { d: hexagon(27) }),
      artAt(art, 0, 0, 44) || lettered([...name][0] ?? "", { y: 0, size: 28 }),
    ),
    flat && iconAt("sleep", 16, -20, 26),
  );
}

/**
 * @param {Views.Corner} shown
 * @param {Lens} lens
 * @param {Map<number, import("./board.js").Point>} places
 */
function corner(shown, lens, places) {
  const { connector, lit, risky, change = 0, intent } = shown;
  const at = lens.place(shown.x, shown.y);
  const look = classes(
    "corner",
    connector && "connector",
    lit && "lit",
    risky && "risky",
    change !== 0 && "changed",
    networked(shown.network),
  );
  const leads = shown.tiles.flatMap((position) => places.get(position) ?? []);
  const picture = connector
    ? lit
      ? "cursor-move"
      : "link-variant"
    : change < 0
      ? "close-thick"
      : risky
        ? "alert"
        : "plus-thick";
  const large = connector || lit || change !== 0;
  // A finger's width, but never so much of a small tile that its middle is out of reach.
  const reach = Math.round(Math.min(lit ? 55 : 36, Math.max(24, 22 * lens.pixel + 1)));
  return lens.spot(
    shown,
    at,
    look,
    intent && h("circle", { key: "reach", class: "reach", r: reach }),
    connector &&
      h("path", {
        class: "leads",
        d: leads.map(({ x, y }) => `M0 0l${(x - at.x) * 0.27} ${(y - at.y) * 0.27}`).join(""),
      }),
    h("circle", { class: "disc", r: large ? 18 : 7 }),
    large && iconAt(picture, 0, 0, 24),
    h("circle", { key: "rim", class: "rim", r: 23 }),
  );
}
