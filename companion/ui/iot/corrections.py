"""Forms that set any value to what the cardboard shows. Each makes one entry in the history."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from msgspec import to_builtins

from companion.ui.iot import cards
from companion.ui.iot.house_rules import SettingsForm
from companion.ui.kit import Button, Column, Item, Segmented, Sheet, Stepper, Switch, Text, TextField, choose, confirm
from rules import Command
from rules.iot import pools
from rules.iot.effects import TRACKS
from rules.iot.endings import server_turns_left
from rules.iot.layout import SERVER
from rules.iot.state import Held, State


class Form:
    """Sends only what was touched, so that it cannot overwrite another tablet's change to something else."""

    def __init__(self, app: Any, command: Command) -> None:
        self.app, self.command = app, command
        self.changes: dict[str, Any] = {}
        self.sheet: Any = None

    def setter(self, name: str, within: str = "") -> Callable[[Any], None]:
        return lambda value: (self.changes.setdefault(within, {}) if within else self.changes).update({name: value})

    def number(self, label: str, name: str, value: int, high: int, low: int = 0, within: str = "") -> Stepper:
        return Stepper(value, self.setter(name, within), low, max(high, value), label=label)

    def switch(self, label: str, name: str, value: bool) -> Switch:
        return Switch(label, value, self.setter(name))

    def one_of(self, label: str, name: str, choices: Iterable[Any], value: Any) -> Column:
        return Column(Text(label, "small", "muted"), Segmented(list(choices), value, self.setter(name)), gap=2)

    def link(self, label: str, then: Callable[[], object], icon: str, detail: str = "") -> Item:
        """Leads to another question. What has been entered so far is applied first, not lost."""

        def follow() -> None:
            self.sheet.dismiss()
            self.apply()
            then()

        return Item(label, follow, icon, detail)

    def open(self, title: str, *parts: Any) -> None:
        self.sheet = Sheet(
            title, *parts, actions=[Button("Cancel"), Button("Apply", self.apply, kind="primary")]
        ).open()

    def apply(self) -> None:
        if self.changes:
            self.app.play(self.command | self.changes)


def correct_tile(app: Any, position: int) -> None:
    state: State = app.table.state
    space, command = state.spaces[position], {"do": "correct_tile", "position": position}
    form, server = Form(app, command), position == SERVER

    def identify(tile: str) -> None:
        app.play(command | {"tile": tile})

    def stand_here(seat: int) -> None:
        app.play({"do": "correct_player", "seat": seat, "position": position})

    tiles = [tile for tile in state.set.tiles.values() if (tile.kind == "server") == server]
    new_tile = ("A tile that is not in the set", partial(cards.enter_in_play, app, "tiles", identify), "plus")
    standees = [(state.players[seat].name, partial(stand_here, seat), "account") for seat in state.seats_from(0)]
    form.open(
        f"Correct {state.tile_name(position)}",
        form.number("Vulnerabilities", "vulnerabilities", space.vulnerabilities, 2),
        form.number("Threats", "threats", space.threats, 99),
        form.number("Privacy tokens", "privacy", space.privacy, 99),
        form.switch("Databox", "databox", space.databox),
        None if server else form.switch("Blocked", "blocked", space.blocked),
        None if server else form.switch("Insecure", "insecure", space.insecure),
        form.link("Put a standee here", partial(choose, "Whose standee?", standees), "account"),
        form.link("Say which tile this is", partial(cards.pick, "Which tile?", tiles, identify, new_tile), "hexagon"),
        form.one_of("Dots", "dots", range(1, 7), space.dots),
        form.one_of("Eye", "finds", [(0, "None"), (1, "Eye"), (2, "+1"), (3, "+2")], space.finds),
        form.one_of("Turned clockwise, in sixths", "rotation", range(6), space.rotation) if space.tile else None,
    )


def correct_player(app: Any, seat: int) -> None:
    state: State = app.table.state
    player, command = state.players[seat], {"do": "correct_player", "seat": seat}
    form = Form(app, command)

    def rename(name: str) -> None:
        form.setter("name")(name.strip() or player.name)

    def become(avatar: str) -> None:
        app.play(command | {"avatar": avatar})

    places = [(state.tile_name(at), partial(app.play, command | {"position": at})) for at in range(len(state.spaces))]
    new_avatar = ("An avatar that is not in the set", partial(cards.enter_in_play, app, "avatars", become), "plus")
    avatars = partial(cards.pick, "Which avatar?", state.set.avatars.values(), become, new_avatar)
    top = pools.TRACK_TOP
    form.open(
        f"Correct {player.name}",
        form.link("Items and Daemons", partial(correct_hand, app, seat), "cards"),
        form.link("Standee", partial(choose, "On which tile?", places), "map-marker", state.tile_name(player.position)),
        form.switch("Delayed", "delayed", player.delayed),
        form.number("Sanity", "sanity", player.sanity, top),
        Text("Black tokens", "heading"),
        *(form.number(f"{each.title()} damage", each, player.damage[each], top, within="damage") for each in TRACKS),
        Text("Levels, before items", "heading"),
        *(form.number(each.title(), each, player.levels[each], top, within="levels") for each in TRACKS),
        form.link("Avatar", avatars, "account-box", state.set.avatars[player.avatar].name),
        TextField(player.name, "Name", on_change=rename, max_length=60),
        form.link("Come back" if player.left else "Leave the game", partial(leave_or_rejoin, app, seat), "exit-run"),
    )


def correct_hand(app: Any, seat: int) -> None:
    state: State = app.table.state
    player = state.players[seat]

    def move(**details: Any) -> None:
        if app.play({"do": "move_card", **details}):
            correct_hand(app, seat)

    def add(deck: str, title: str) -> None:
        def give(card: str) -> None:
            move(card=card, to=seat)

        new = ("A card that is not in the set", partial(cards.enter_in_play, app, deck, give), "plus")
        cards.pick(title, state.set.table(deck).values(), give, new)

    choices: list[Any] = [
        ("Add an Item", partial(add, "items", "Which Item?"), "plus"),
        ("Add a Daemon", partial(add, "daemons", "Which Daemon?"), "plus"),
    ]
    for held in player.hand:
        name, remove = state.item(held).name, partial(move, card=held.card, source=seat, item=held.id, to="discard")
        if state.item(held).kind == "primary":
            choices.append((f"Tokens on {name}", partial(_correct_item, app, seat, held), "pencil"))
        choices.append((f"Remove {name}", remove, "minus"))
    for daemon in player.daemons:
        remove = partial(move, card=daemon, source=seat, to="draw")
        choices.append((f"Remove {state.set.daemons[daemon].name}", remove, "minus"))
    choose(f"{player.name}'s cards", choices, sheet=True)


def _correct_item(app: Any, seat: int, held: Held) -> None:
    item, form = app.table.state.item(held), Form(app, {"do": "correct_item", "seat": seat, "item": held.id})
    form.open(
        f"Correct {item.name}",
        form.number("Tokens in slots", "tokens", held.tokens, item.slots),
        form.number("Tokens in failure slots", "failed", held.failed, item.failure_slots),
    )


def correct_table(app: Any) -> None:
    state: State = app.table.state
    form, turns = Form(app, {"do": "correct_table"}), server_turns_left(state)
    seats = [(seat, state.players[seat].name[:16]) for seat in state.seats_from(0)]
    drop = {"do": "drop_question", "question": state.steps[-1].question if state.steps else 0}
    form.open(
        "Correct the table",
        form.number("Threat Tracker", "tracker", state.tracker, state.set.tracker_length),
        None if turns is None else form.number("Turns to clear the Server", "server_turns_left", max(0, turns), 9),
        form.number("Actions left", "actions_left", pools.actions_left(state), 20),
        form.one_of("Begin a turn for", "active_seat", seats, None),
        form.number("Databoxes to win", "databoxes_to_win", state.databoxes_to_win, len(state.spaces), low=1),
        form.number("Most Privacy or Block tokens", "token_limit", state.token_limit, 99),
        form.link("Pass over the open question", partial(app.play, drop), "debug-step-over") if state.steps else None,
        form.link("House rules and decks", partial(change_settings, app), "tune"),
    )


def change_settings(app: Any) -> None:
    form = Form(app, {"do": "correct_table"})
    settings = SettingsForm(app.table.state.settings, lambda new: form.setter("settings")(to_builtins(new)))
    form.open("Table settings", *settings.keeping(), *settings.house_rules())


def leave_or_rejoin(app: Any, seat: int) -> None:
    player = app.table.state.players[seat]
    if player.left:
        app.play({"do": "rejoin", "seat": seat})
        return
    text = (
        "Their cards are discarded and their turns are passed over. The Databoxes to win stay, unless you correct them."
    )
    confirm(f"{player.name} leaves?", text, "Leave", partial(app.play, {"do": "leave", "seat": seat}))


def who_leaves(app: Any) -> None:
    players = enumerate(app.table.state.players)
    choices = [
        (f"{each.name} {'comes back' if each.left else 'leaves'}", partial(leave_or_rejoin, app, seat), "exit-run")
        for seat, each in players
    ]
    choose("Who?", choices)
