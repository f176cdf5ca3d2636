"""Turns a tap into an action, asking only what the app cannot know."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.ui.kit import Button, Dialog, Grid, Switch, Text, choose
from rules import Command
from rules.iot import board, legal, pools
from rules.iot.card_text import counted, effects_text, modifiers_text
from rules.iot.layout import tiles_at
from rules.iot.state import Held, State


class Actions:
    """Each is for the player whose turn it is when the tap is made."""

    def __init__(self, app: Any) -> None:
        self.app = app

    @property
    def state(self) -> State:
        state: State = self.app.table.state
        return state

    def command(self, do: str, **details: Any) -> Command:
        return {"do": do, "seat": self.state.turn.seat, **details}

    def do(self, do: str, **details: Any) -> bool:
        return bool(self.app.play(self.command(do, **details)))

    def move(self, position: int) -> None:
        state, seat = self.state, self.state.turn.seat
        routes = board.routes(state, state.players[seat].position, position)
        if len(routes) < 2 or not pools.value(state, seat, "trail") or position not in legal.move_targets(state, seat):
            self.do("move", to=position)
            return
        ways = [
            (
                "Through " + ", ".join(map(state.tile_name, route[:-1])),
                partial(self.app.play, self.command("move", to=position, via=route[:-1])),
                "shoe-print",
            )
            for route in routes
        ]
        choose("The Virus infects each tile on the way. Which way?", ways)

    def find(self) -> None:
        if self._space().finds is not None:
            self.do("find")
            return
        eyes = {1: "An eye", 2: "Eye +1", 3: "Eye +2", 0: "No eye"}
        self._ask_number("What does this tile show?", eyes, partial(self._find_with, self.command("find")))

    def deploy(self) -> None:
        if self._space().dots is not None:
            self.do("deploy")
            return
        command = self.command("deploy")
        dots = {count: str(count) for count in range(1, 7)}
        self._ask_number("How many dots does this tile show?", dots, lambda n: self.app.play(command | {"dots": n}))

    def connect(self, corner: int) -> None:
        state, seat = self.state, self.state.turn.seat
        player = state.players[seat]
        ways = legal.ways_to_connect(state, seat, corner) or [self.command("connect", corner=corner)]
        primaries = pools.primaries_with_room(state, seat) if state.settings.hands else []
        if len(ways) == 1 and len(primaries) < 2:
            self.app.play(ways[0])
            return
        printed = board.printed_items(state, player.position)
        choices = []
        for way in ways:
            held = player.held(way.get("item"))
            if held:
                item = state.item(held)
                label, detail = f"Discard {item.name}", modifiers_text(item.held)
                if printed and corner in printed:
                    detail = f"Covers the {printed[corner]}, for two tokens. {detail}"
            else:
                label, detail = f"The printed {(printed or {}).get(corner, 'item')}", "No card is spent"
            choices.append((label, partial(self._pay, way, primaries), "cards" if held else "hexagon", detail))
            if held and printed is None:
                cover = partial(self._pay, way | {"covers": True}, primaries)
                choices.append((f"Cover a printed item with {item.name}", cover, "layers", "Two tokens"))
        choose("Connect with what?", choices)

    def choose_notch(self) -> None:
        state = self.state
        here = state.players[state.turn.seat].position
        printed = board.printed_items(state, here) or {}

        def label(corner: int) -> str:
            others = [state.tile_name(at) for at in tiles_at(corner, len(state.spaces)) if at != here]
            return "Towards " + " and ".join(others) if others else "At the edge of the board"

        notches = [
            (label(at), partial(self.connect, at), "link-variant", f"Printed: {printed[at]}" if at in printed else "")
            for at in board.empty_notches(state, here)
        ]
        if notches:
            choose("Which notch? Tapping it on the board is quicker.", notches)
        else:
            self.app.toast("This tile has no empty notch.")

    def trade(self) -> None:
        state, seat = self.state, self.state.turn.seat
        others = state.seats_from(seat)[1:]
        near = [other for other in others if state.players[other].position == state.players[seat].position] or others
        if len(near) == 1:
            self._trade_with(near[0])
        else:
            choose("Trade with whom?", [(state.players[at].name, partial(self._trade_with, at)) for at in near])

    def discard(self) -> None:
        state = self.state
        hand = state.players[state.turn.seat].hand
        items = [
            (state.item(held).name, partial(self.app.play, self.command("discard", item=held.id))) for held in hand
        ]
        choose("Take which item out of the game?", items)

    def spend(self, seat: int, held: Held) -> None:
        item, command = self.state.item(held), {"do": "spend", "seat": seat, "item": held.id}
        ways = [
            (effects_text(effects), partial(self.app.play, command | {"option": option}))
            for option, effects in enumerate(item.spend)
        ]
        if len(ways) == 1:
            ways[0][1]()
        else:
            choose(f"Spend {item.name}", ways)

    def _space(self) -> Any:
        return self.state.spaces[self.state.players[self.state.turn.seat].position]

    def _find_with(self, command: Command, finds: int) -> None:
        if finds:
            self.app.play(command | {"finds": finds})
        else:
            position = self.state.players[command["seat"]].position
            self.app.play({"do": "correct_tile", "position": position, "finds": 0})

    def _ask_number(self, title: str, labels: dict[int, str], on_number: Callable[[int], object]) -> None:
        def answer(number: int) -> None:
            dialog.dismiss()
            on_number(number)

        buttons = [Button(label, partial(answer, number), tall=True) for number, label in labels.items()]
        dialog = Dialog(title, Grid(*buttons, columns=len(buttons) // 2), Text("The app asks once.", "small", "muted"))
        dialog.open()

    def _pay(self, command: Command, primaries: list[Held]) -> None:
        state = self.state
        if len(primaries) < 2:
            self.app.play(command)
            return
        choices = [
            (
                state.item(held).name,
                partial(self.app.play, command | {"primary": held.id}),
                "cellphone",
                f"{counted(held.tokens, 'token')} of {state.item(held).slots}",
            )
            for held in primaries
        ]
        choose("Which Primary item takes the token?", choices)

    def _trade_with(self, partner: int) -> None:
        state, command = self.state, self.command("trade", partner=partner)
        if not state.settings.hands:
            self.app.play(command)
            return
        parts: list[Any] = []
        switches: dict[str, dict[int, Switch]] = {}
        for way, seat in (("give", state.turn.seat), ("take", partner)):
            player = state.players[seat]
            switches[way] = {held.id: Switch(state.item(held).name, name=f"{way} {held.id}") for held in player.hand}
            parts += [Text(f"{player.name} gives", "heading"), *switches[way].values()]
            parts += [Text("Nothing to give.", color="muted")] * (not player.hand)

        def trade() -> None:
            chosen = {way: [item for item, switch in each.items() if switch.value] for way, each in switches.items()}
            self.app.play(command | chosen)

        Dialog("Trade", *parts, actions=[Button("Cancel"), Button("Trade", trade, kind="primary", once=True)]).open()
