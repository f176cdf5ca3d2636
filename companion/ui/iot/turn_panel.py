"""Whose turn it is, and what they can do."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from companion.ui import theme
from companion.ui.iot.actions import Actions
from companion.ui.iot.symbols import PIECES
from companion.ui.kit import Button, Card, Chip, Grid, Row, Text, choose
from rules.iot import legal, pools
from rules.iot.card_text import ability_cost, ability_text, counted
from rules.iot.effects import Check
from rules.iot.odds import attack_chance, check_chance
from rules.iot.state import State

_SLOTS = 8


class Offer(NamedTuple):
    label: str
    act: Callable[[], object]
    icon: str
    detail: str = ""
    legal: bool = True


def offers(state: State, actions: Actions) -> list[Offer]:
    """Every action but Move. Those that are not legal can still be asked for, and are refused with the reason."""
    seat = state.turn.seat
    player = state.players[seat]
    space, usable = state.spaces[player.position], legal.usable_abilities(state, seat)
    find = check_chance(pools.pool(state, seat, [Check("observation")]).dice, state.settings.pass_on)
    win = f"{float(attack_chance(pools.pool(state, seat, [Check('coding')]).dice)):.0%} to win"
    near = any(state.players[other].position == player.position for other in state.seats_from(seat)[1:])

    def resolve(label: str, token: str, detail: str, there: int) -> Offer:
        return Offer(label, partial(actions.do, "resolve", token=token), PIECES[token].icon, detail, there > 0)

    def ability(name: str) -> Callable[[], object]:
        return partial(actions.do, "use_ability", name=name)

    return [
        Offer("Deploy", actions.deploy, PIECES["databox"].icon, "2 actions", legal.can_deploy(state, seat)),
        Offer("Find", actions.find, "eye", f"{float(find):.0%} chance", space.finds != 0),
        resolve("Clear", "vulnerability", "a Vulnerability", space.vulnerabilities),
        resolve("Attack Threat", "threat", win, space.threats),
        resolve("Attack Privacy", "privacy", win, space.privacy),
        Offer("Rest", partial(actions.do, "rest"), "sleep", "Sanity, Daemons" if player.daemons else "Gain Sanity"),
        Offer("Trade", actions.trade, "swap-horizontal", "", near),
        *(
            Offer(each.name, ability(each.name), "star-four-points", ability_cost(each), each.name in usable)
            for each, _ in pools.abilities(state, seat)
        ),
        Offer("Connect", actions.choose_notch, "link-variant", "Or tap a lit notch on the board", False),
        *[Offer("Discard", actions.discard, "delete", "Take an item out of the game", False)] * bool(player.hand),
        Offer("Skip one action", partial(actions.do, "skip"), "debug-step-over", "", False),
    ]


class TurnPanel(Card):
    def __init__(self, actions: Actions, act_here: Callable[[], object]) -> None:
        self._actions = actions
        self._who, self._left = Text(style="title", lines=1), Chip(color="accent", name="Actions left")
        self._hint = Text(style="small", color="muted")
        # Buttons are relabelled, not remade, because this panel changes with every command.
        self._buttons = [Button(fill=True, lines=2, once=True) for _ in range(_SLOTS)]
        self._end = Button("End actions", None, "skip-next", fill=True, once=True)
        self._grid = Grid(*self._buttons, self._end, Button("More…", self._more, "dots-horizontal"), cell=150, gap=6)
        self._here = Button("Play this turn here", act_here, "tablet", fill=True)
        super().__init__(Row(self._who, self._left), self._hint, self._grid, self._here, gap=6, name="Turn")

    def show(self, state: State, mine: bool) -> None:
        turn, acting = state.turn, legal.can_act(state)
        player = state.players[turn.seat]
        self._who.text, self._who.color = f"{player.name}'s turn", theme.seat_color(turn.seat)
        left = pools.actions_left(state)
        self._left.text = "Risk Phase" if turn.phase == "risk" else f"{counted(left, 'action')} left"
        self._grid.shown, self._here.shown = acting and mine, acting and not mine
        self._hint.text = ""
        if not acting:
            return
        where = f"Round {turn.round}, on {state.tile_name(player.position)}."
        self._hint.text = f"{where} Tap a tile to Move." if mine else where
        legal_offers = [offer for offer in offers(state, self._actions) if offer.legal]
        for index, button in enumerate(self._buttons):
            button.shown = index < len(legal_offers)
            if button.shown:
                button.text, button.on_tap, button.icon, button.detail, _ = legal_offers[index]
                button.kind = "primary" if button.text == "Deploy" else "plain"
        self._end.on_tap = partial(self._actions.app.play, self._actions.command("skip", all=True))

    def _more(self) -> None:
        state = self._actions.state
        texts = {each.name: ability_text(each) for each, _ in pools.abilities(state, state.turn.seat)}
        every: list[Any] = sorted(offers(state, self._actions), key=lambda offer: offer.legal)
        choose(
            "Every action",
            [
                (label, act, icon, f"{detail}. {texts[label]}" if label in texts else detail)
                for label, act, icon, detail, _ in every
            ],
        )
