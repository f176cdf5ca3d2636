"""The players: a strip with everyone's numbers, and one player's dice pools, hand and Daemons."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.metrics import dp, sp

from companion.ui import theme
from companion.ui.iot import corrections
from companion.ui.iot.actions import Actions
from companion.ui.iot.cards import card_face
from companion.ui.iot.symbols import DECKS, TRACK_ICONS
from companion.ui.kit import (
    Button,
    Card,
    Chip,
    Column,
    Dialog,
    Grid,
    Pressable,
    Sheet,
    Stepper,
    Text,
    Wrap,
    draw_icon,
    draw_panel,
    draw_text,
)
from rules.iot import legal, pools
from rules.iot.card_text import ability_cost, effects_text
from rules.iot.effects import SKILLS
from rules.iot.state import Held, State


def level(state: State, seat: int, track: str) -> int:
    return state.players[seat].sanity if track == "sanity" else pools.value(state, seat, track)


class PlayerTile(Pressable):
    def __init__(self, seat: int, on_tap: Callable[[], object]) -> None:
        self.seat = seat
        self.facts: tuple[Any, ...] = ("", False, "", ())
        super().__init__(on_tap, name=f"Player {seat + 1}", size_hint_y=None, height=round(sp(44) + dp(12)))

    def show(self, state: State) -> None:
        player = state.players[self.seat]
        status = "exit-run" if player.left else "sleep" if player.delayed else ""
        numbers = [(icon, level(state, self.seat, track)) for track, icon in TRACK_ICONS.items()]
        numbers += [(DECKS["daemons"].icon, len(player.daemons))] * bool(player.daemons)
        facts = player.name, self.seat == state.turn.seat, status, tuple(numbers)
        if facts != self.facts:
            self.facts = facts
            self.repaint()

    def paint(self) -> None:
        name, active, status, numbers = self.facts
        color, box = theme.seat_color(self.seat), (self.x, self.y, self.width, self.height)
        draw_panel(*box, "raised" if active or self.pressed else "surface")
        left, upper, lower = self.x + dp(10), self.center_y + sp(11), self.center_y - sp(11)
        if active:
            draw_panel(*box, color, stroke=2)
        if status or active:
            draw_icon(status or "play", self.right - dp(10) - sp(8), upper, sp(18), color)
        draw_text(name, left, upper, sp(16), color, True, "left", self.width - dp(20) - sp(20))
        step = min(sp(40), (self.width - dp(14)) / max(1, len(numbers)))
        size = min(sp(16), step * 0.52)
        for index, (icon, number) in enumerate(numbers):
            draw_icon(icon, left + index * step + size / 2, lower, size, "muted")
            draw_text(str(number), left + index * step + size * 1.1, lower, size, "text", True, "left")


class PlayerStrip(Grid):
    def __init__(self, actions: Actions) -> None:
        self._actions = actions
        super().__init__(gap=6)

    def show(self, state: State) -> None:
        self.columns = len(state.players)
        opened = partial(open_player, self._actions)
        self.rebuild(self.columns, lambda: [PlayerTile(seat, partial(opened, seat)) for seat in range(self.columns)])
        for tile in self.members():
            tile.show(state)


def held_label(state: State, held: Held) -> str:
    item = state.item(held)
    failed = f", {held.failed} failed" * bool(held.failed)
    return f"{item.name} {held.tokens}/{item.slots}{failed}" if item.kind == "primary" else item.name


class HandPanel(Card):
    """The player who is waited on, or this tablet's own."""

    def __init__(self, actions: Actions) -> None:
        self._actions = actions
        self._title, self._pools = Text(style="small", color="muted", lines=1), Text(style="small")
        self._cards, self._counts = Wrap(gap=4), Column(gap=4)
        self.spends = Wrap(gap=6)
        super().__init__(self._title, self._pools, self._counts, self._cards, gap=4, pad=(14, 10), name="Hand")

    def show(self, state: State, seat: int) -> None:
        player, hands = state.players[seat], state.settings.hands
        self._title.text = f"{player.name}'s dice and hand" if hands else f"{player.name}'s dice"
        self._pools.text = "\n".join(_pool_line(state, seat, skill) for skill in SKILLS) if hands else ""
        levels = None if hands else (seat, [(player.levels[skill], level(state, seat, skill)) for skill in SKILLS])
        self._counts.rebuild(levels, lambda: [] if hands else [self._count(state, seat, skill) for skill in SKILLS])
        labels = [held_label(state, held) for held in player.hand]
        self._cards.rebuild((seat, labels, player.daemons), partial(self._chips, state, seat))
        free = legal.usable_abilities(state, seat) if state.steps else []
        spendable = [held for held in player.hand if state.item(held).spend and not state.ending]
        key = seat, free, [held.id for held in spendable]
        self.spends.rebuild(key, partial(self._spends, state, seat, spendable, free))

    def _count(self, state: State, seat: int, skill: str) -> Stepper:
        dice, base = level(state, seat, skill), state.players[seat].levels[skill]

        def change(wanted: int) -> None:
            command = {"do": "correct_player", "seat": seat, "levels": {skill: base + wanted - dice}}
            self._actions.app.play(command)

        low, high = max(0, dice - base), dice + pools.TRACK_TOP - base
        return Stepper(dice, change, low, high, label=f"{skill.title()} dice")

    def _chips(self, state: State, seat: int) -> list[Chip]:
        player = state.players[seat]
        shown: list[Any] = [(held_label(state, held), "", "text", state.item(held)) for held in player.hand]
        daemons = [state.set.daemons[daemon] for daemon in player.daemons]
        shown += [(daemon.name, DECKS["daemons"].icon, "violet", daemon) for daemon in daemons]
        return [
            Chip(label, icon, color, on_tap=partial(_show_card, card), name=f"Hand: {card.name}", max_width=240)
            for label, icon, color, card in shown
        ]

    def _spends(self, state: State, seat: int, spendable: list[Held], free: list[str]) -> list[Button]:
        costs = {each.name: ability_cost(each) for each, _ in pools.abilities(state, seat)}
        use = partial(self._actions.do, "use_ability")
        buttons = [Button(name, partial(use, name=name), "star-four-points", detail=costs[name]) for name in free]
        return buttons + [spend_button(self._actions, state, seat, held) for held in spendable]


def spend_button(actions: Actions, state: State, seat: int, held: Held) -> Button:
    item = state.item(held)
    effect = effects_text(item.spend[0]) if len(item.spend) == 1 else "Choose how"
    spend = partial(actions.spend, seat, held)
    return Button(f"Spend {item.name}", spend, "flash", detail=effect, color="warn", max_width=360, once=True)


def _pool_line(state: State, seat: int, track: str) -> str:
    made_of, total = pools.breakdown(state, seat, track), level(state, seat, track)
    plain = f"{track.title()} {total}"
    return plain if made_of == plain else f"{plain}: {made_of.replace(track.title(), 'own', 1)}"


def _show_card(card: Any) -> None:
    Dialog(card.name, card_face(card), width=460).open()


def open_player(actions: Actions, seat: int) -> None:
    state = actions.state
    player = state.players[seat]
    status = "Has left the game" if player.left else "Delayed" if player.delayed else ""
    facts = [f"On {state.tile_name(player.position)}", status, f"Sanity {player.sanity}"]
    facts += [_pool_line(state, seat, track) for track in (*SKILLS, "speed")]
    spends = [spend_button(actions, state, seat, held) for held in player.hand if state.item(held).spend]
    cards: list[Any] = [*map(state.item, player.hand), *(state.set.daemons[daemon] for daemon in player.daemons)]
    correct = Button("Correct", partial(corrections.correct_player, actions.app, seat), "pencil")
    Sheet(
        player.name,
        Text("\n".join(filter(None, facts))),
        Text("Holds " + ", ".join(held_label(state, held) for held in player.hand), color="muted")
        if player.hand
        else None,
        *map(card_face, [*cards, state.set.avatars[player.avatar]]),
        actions=[*spends[:2], correct],
    ).open()
