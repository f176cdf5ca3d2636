"""A new game. Everything has a default, so Start alone is enough."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec

from companion.sets import SetError, SetShelf
from companion.table import StorageError
from companion.ui import theme
from companion.ui.iot import cards, guide, house_rules
from companion.ui.iot.board import Board, Scene
from companion.ui.iot.draft import Draft
from companion.ui.kit import (
    Button,
    Card,
    Column,
    Dialog,
    Row,
    Scroll,
    Segmented,
    Split,
    Stack,
    Switch,
    Text,
    TextField,
    Wrap,
    choose,
    tell,
)
from companion.ui.page import Page
from rules import game
from rules.iot.card_text import counted
from rules.iot.layout import SERVER
from rules.iot.setup import MIXES, Mix
from rules.iot.state import Settings

_LAST = "iot.setup"
_TOOLS = {
    "insecure": ("Insecure", "Tap each Insecure tile. The app asks for anything else only when it matters."),
    "infected": ("Vulnerabilities", "The app has chosen. To place them yourselves, tap a tile once for each."),
    "name": ("Names", "Optional: tap a tile to say which it is, or touch tagged tiles to the reader in order."),
}


class SetupPage(Page):
    title = "New game"

    def build(self) -> None:
        self._shelf, self._tool, self._next_seat = SetShelf(), "insecure", 0
        self._guided = not self.app.preferences.get(guide.SEEN, False)
        self.board, self._hint = Board(self._tile_tapped), Text(align="center")
        self._players, self._layout, self._options = Card(), Card(), Card()
        self.header.add(Button("Start", self._start, "play", "primary", once=True))
        main = Column(self._hint, Stack(self.board, self.board.controls()), fill=True)
        self.add(Split(main, Scroll(self._players, self._layout, self._options), side_width=470, pad=8))
        last = self._last_time()
        self._names: list[str] = last.names
        self._default = self._shelf.default_name
        self._use_set(self._default, last.settings)

    def open(self) -> None:
        """The set may have been edited, or another chosen, on the page that we are back from."""
        name = self._set_name if self._shelf.default_name == self._default else self._shelf.default_name
        self._default = self._shelf.default_name
        if name not in self._shelf.names() or self._shelf.load(name) != self.draft.set:
            self._use_set(name if name in self._shelf.names() else self._default, self.draft.settings)

    def refresh(self) -> None:
        draft = self.draft
        self.board.show(Scene(draft.spaces, draft.set.tiles))
        dealt = "Lay these tiles upright, as shown, and put the Vulnerabilities on."
        self._hint.text = dealt if draft.dealt else _TOOLS[self._tool][1]
        seats = [seat._replace(name="") for seat in draft.seats]
        self._players.rebuild((id(draft), seats, draft.first_seat, draft.settings.hands), self._player_parts)
        insecure = sum(space.insecure for space in draft.spaces)
        self._layout.rebuild((len(seats), draft.dealt, draft.mix, len(draft.spaces), insecure), self._layout_parts)
        self._options.rebuild((id(draft), house_rules.changed_count(draft.settings)), self._option_parts)

    def take_piece(self, kind: str, id: str) -> bool:
        draft = self.draft
        if kind == "avatar" and id in draft.set.avatars and self._next_seat < max(MIXES):
            if self._next_seat == len(draft.seats):
                self._seat(self._next_seat + 1)
            self._change(draft.choose_avatar, self._next_seat, id)
            self._next_seat += 1
        elif kind == "tile" and draft.touch_tile(id):
            self._tool = "name"
            self.refresh()
        else:
            return False
        self.app.sound("taken")
        return True

    def _last_time(self) -> "_LastTime":
        try:
            return msgspec.convert(self.app.preferences.get(_LAST, {}), _LastTime)
        except msgspec.ValidationError:
            return _LastTime()

    def _use_set(self, name: str, settings: Settings) -> None:
        try:
            game_set = self._shelf.load(name)
        except SetError as error:
            self.app.toast(f"{name} could not be opened, so the bundled set is used. {error}")
            name = self._shelf.bundled_name
            game_set = self._shelf.load(name)
        self._set_name = name
        self.draft = Draft(game_set, self._names, settings, secrets.randbits(31))
        self._seat(len(self._names))

    def _change(self, change: Callable[..., object], *arguments: Any) -> None:
        try:
            change(*arguments)
        except ValueError as error:
            self.draft.dealt = False
            self.app.toast(str(error))
        self.refresh()

    # Players

    def _seat(self, players: int) -> None:
        self._change(self.draft.seat, players)
        self._names = [seat.name for seat in self.draft.seats] or self._names

    def _player_parts(self) -> list[Any]:
        draft = self.draft
        count = Segmented(list(MIXES), len(draft.seats), self._seat, name="Players")
        self._starter = Column()
        self._show_starter()
        return [
            Row(Text("Players", "heading"), count),
            *map(self._seat_row, range(len(draft.seats))),
            Text("Who starts? Whoever last ran an antivirus.", "small", "muted"),
            self._starter,
        ]

    def _show_starter(self) -> None:
        draft = self.draft
        starts = [(index, seat.name.strip()[:12] or f"Player {index + 1}") for index, seat in enumerate(draft.seats)]
        self._starter.set(Segmented(starts, draft.first_seat, partial(setattr, draft, "first_seat")))

    def _seat_row(self, index: int) -> Row:
        draft, seat = self.draft, self.draft.seats[index]

        def update(**values: Any) -> None:
            draft.seats[index] = draft.seats[index]._replace(**values)
            self._names = [each.name for each in draft.seats]
            self._show_starter()

        def take(primary: str) -> None:
            update(primary=primary)
            self.refresh()

        def pick_avatar() -> None:
            cards.pick("Which avatar?", draft.set.avatars.values(), partial(self._change, draft.choose_avatar, index))

        def pick_primary() -> None:
            cards.pick("Which Primary item?", [draft.set.items[item] for item in draft.primaries], take)

        number, button = index + 1, partial(Button, fill=True, lines=2)
        name = TextField(seat.name, hint=f"Name {number}", on_change=lambda text: update(name=text), max_length=60)
        avatar = draft.set.avatars[seat.avatar].name
        primary = draft.set.items[seat.primary].name if seat.primary and draft.settings.hands else ""
        return Row(
            name,
            button(avatar, pick_avatar, color=theme.seat_color(index), name=f"Avatar {number}"),
            button(primary, pick_primary, name=f"Primary {number}") if primary else None,
            gap=6,
        )

    # The board

    def _layout_parts(self) -> list[Any]:
        draft = self.draft
        ways = Segmented([(True, "App deals the tiles"), (False, "We laid them")], draft.dealt, self._lay)
        mixes = [
            (mix, f"{mix.regular} + {mix.insecure}" + " (house rule)" * mix.house_rule)
            for mix in MIXES[len(draft.seats)]
        ]
        parts = [Text("Board", "heading"), ways]
        if len(mixes) > 1:
            parts += [Text("Regular + Insecure tiles", "small", "muted"), Segmented(mixes, draft.mix, self._mix)]
        if not draft.dealt:
            insecure = sum(space.insecure for space in draft.spaces)
            told = f"{counted(len(draft.spaces) - 1, 'tile')}, {insecure} Insecure. A tap on the board marks:"
            tools = Segmented([(tool, label) for tool, (label, _) in _TOOLS.items()], self._tool, self._take_tool)
            parts += [Text(told, "small", "muted"), tools]
        again = Button("Deal again" if draft.dealt else "Infect again", self._shuffle, "shuffle")
        scan = partial(self.app.go, "scan_board", game_set=draft.set, on_done=self._scanned)
        return [*parts, Wrap(again, Button("Scan the board", scan, "camera"))]

    def _mix(self, mix: Mix) -> None:
        self._change(self.draft.lay, self.draft.dealt, mix, True)

    def _lay(self, dealt: bool) -> None:
        self._change(self.draft.lay, dealt)

    def _take_tool(self, tool: str) -> None:
        self._tool = tool
        self.refresh()

    def _shuffle(self) -> None:
        self._change(self.draft.infect, True)
        if self.draft.dealt:
            self._lay(True)

    def _scanned(self, tiles: list[tuple[int, str | None, int | None]]) -> None:
        self._tool = "infected"
        self._change(self.draft.scanned, tiles)

    def _tile_tapped(self, position: int) -> None:
        draft = self.draft
        if draft.dealt:
            if tile := draft.set.tiles.get(draft.spaces[position].tile or ""):
                Dialog(tile.name, cards.card_face(tile), width=460).open()
        elif self._tool == "insecure":
            self._change(draft.toggle_insecure, position)
        elif self._tool == "infected":
            self._change(draft.cycle_vulnerabilities, position)
        elif position != SERVER:
            laid = {space.tile for at, space in enumerate(draft.spaces) if at != position}
            tiles = [tile for tile in draft.set.tiles.values() if tile.kind != "server" and tile.id not in laid]
            cards.pick(f"Which tile is at {position}?", tiles, partial(self._change, draft.name_tile, position))

    # Cards, rules and the start

    def _option_parts(self) -> list[Any]:
        draft = self.draft
        changed = house_rules.changed_count(draft.settings)
        under_way = "Start, then make the app match your table"
        return [
            Text("Cards and rules", "heading"),
            *house_rules.SettingsForm(draft.settings, self._keep_settings).keeping(),
            Wrap(
                Button(
                    "House rules", self._house_rules, "tune", detail=f"{changed} changed" if changed else "Defaults"
                ),
                Button("Set", self._choose_set, "cards", detail=self._set_name, lines=1, max_width=240),
            ),
            Switch("Guide our first turn", self._guided, partial(setattr, self, "_guided")),
            Switch("Take over a game under way", draft.under_way, self._take_over, detail=under_way),
        ]

    def _keep_settings(self, settings: Settings) -> None:
        self.draft.settings = settings
        self.refresh()

    def _house_rules(self) -> None:
        form = house_rules.SettingsForm(self.draft.settings, self._keep_settings)
        parts = form.house_rules(self.draft.set.tracker_length)
        Dialog("House rules", *parts, actions=[Button("Done", kind="primary")], width=640).open()

    def _choose_set(self) -> None:
        sets = [(name, partial(self._use_set, name, self.draft.settings), "cards") for name in self._shelf.names()]
        choose("Which set?", [*sets, ("Make or import a set", partial(self.app.go, "sets"), "plus")])

    def _take_over(self, under_way: bool) -> None:
        self.draft.under_way = under_way
        self._change(self.draft.lay, self.draft.dealt and not under_way, None, not self.draft.dealt)

    def _start(self) -> None:
        app, draft = self.app, self.draft
        try:
            table = app.games.create(game("iot"), draft.game(secrets.randbits(31)))
        except (ValueError, StorageError) as error:
            tell("The game could not start", str(error))
            return
        last = _LastTime([seat.name for seat in draft.seats], draft.settings)
        app.preferences.set(_LAST, msgspec.to_builtins(last))
        with suppress(SetError):  # the game is saved; only next time's default is lost
            self._shelf.choose(self._set_name)
        app.open_table(table)
        if draft.under_way:
            app.page.correcting.start(taking_over=True)
        elif self._guided:
            app.page.guide.start()


class _LastTime(msgspec.Struct):
    names: list[str] = msgspec.field(default_factory=lambda: ["", "", ""])
    settings: Settings = Settings()

    def __post_init__(self) -> None:
        if len(self.names) not in MIXES:
            raise ValueError("The game is for 2 to 4 players.")
