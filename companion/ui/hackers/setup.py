"""A new game: who plays, on which map, for how long and under which rulings."""

import secrets
from functools import partial
from typing import Any

from companion.play.hackers.shelf import MapShelf
from companion.table import StorageError
from companion.ui.hackers import map_files
from companion.ui.hackers.factions import emblem, ink
from companion.ui.hackers.network import Thumbnail
from companion.ui.hackers.panel import note
from companion.ui.hackers.rulings import Rulings
from companion.ui.hackers.sketch import Sketch
from companion.ui.kit import (
    Button,
    Card,
    Column,
    Grid,
    Icon,
    Row,
    Scroll,
    Segmented,
    Stepper,
    Text,
    TextField,
    Wrap,
    confirm,
    tell,
)
from companion.ui.page import Page
from rules.hackers import GAME, NodeMap, Settings, State, bundled_maps, new_game
from rules.hackers.corrections import MAX_PLAYER_NAME, changed_settings
from rules.hackers.game import FACTIONS
from rules.hackers.mapfile import map_for
from rules.hackers.rulings import MAX_ROUNDS

NAMES = "hackers_names"
RECONSTRUCTION = (
    "The published rules have no map, and never say how a node is captured. "
    "The three maps and the capture rule here are reconstructions, not the designer's."
)


class SetupPage(Page):
    title = "New game of H.A.C.K.E.R.S."

    def build(self) -> None:
        self._chosen: NodeMap | None = None  # until one is, the map follows the number of players
        self._like: State | None = None
        last = [name for name in self.app.preferences.get(NAMES, []) if isinstance(name, str)][: len(FACTIONS)]
        self._count = Segmented([2, 3, 4], max(2, len(last)), lambda _: self.refresh())
        self._names = [
            TextField(name, hint=faction, name=f"Player {seat + 1}", max_length=MAX_PLAYER_NAME)
            for seat, (faction, name) in enumerate(zip(FACTIONS, last + [""] * len(FACTIONS), strict=False))
        ]
        self._seats = [Row(Icon(emblem(seat), 28, ink(seat)), name) for seat, name in enumerate(self._names)]
        self._rounds = Stepper(Settings().rounds, low=1, high=MAX_ROUNDS, label="Rounds")
        self._maps, self._map_actions, self._shelf_problem = Grid(cell=160), Wrap(gap=6), Text("", "small", "warn")
        self._rulings = Rulings(Settings())
        self._rulings_card = Card(Text("Rulings", "heading"), self._rulings)
        self._summary = Text(color="muted", lines=2)
        players = Card(
            Row(Text("Players", "heading"), self._count),
            Grid(*self._seats, cell=200, most=2),
            Text("In clockwise order. Who starts is rolled next.", "small", "muted"),
            self._rounds,
        )
        self._count.align = "right"
        maps = Card(Text("Map", "heading"), self._maps, self._shelf_problem, self._map_actions)
        about = note("information", "info", "Partly our reconstruction", RECONSTRUCTION)
        columns = Grid(Column(players, maps, gap=12), Column(about, self._rulings_card, gap=12), cell=440, gap=12)
        start = Button("Start the game", self._start, "play", "primary", tall=True, once=True)
        self.add(Scroll(columns, pad=12, max_width=1280), Row(self._summary, start, pad=(16, 8), background="surface"))

    def open(self, like: State | None = None) -> None:
        """`like` is a game whose players, map and settings are offered again."""
        if like is not None and like is not self._like:
            self._like, self._chosen = like, like.map
            self._count.value, self._rounds.value = len(like.players), like.settings.rounds
            for field, name, faction in zip(self._names, like.players, FACTIONS, strict=False):
                field.text = "" if name == faction else name
            self._rulings = Rulings(like.settings)
            self._rulings_card.set(Text("Rulings", "heading"), self._rulings)

    @property
    def node_map(self) -> NodeMap:
        return self._chosen or map_for(self._count.value)

    def refresh(self) -> None:
        shelf, chosen = MapShelf(), self.node_map
        for seat, row in enumerate(self._seats):
            row.shown = seat < self._count.value
        maps = shelf.maps if chosen in shelf.maps else [*shelf.maps, chosen]
        self._maps.rebuild((maps, chosen), lambda: map(self._map_card, maps))
        self._shelf_problem.text = "\n".join(f"The map in {path} cannot be read." for path in shelf.unreadable)
        self._map_actions.rebuild((chosen, chosen in shelf.own), partial(self._make_actions, chosen in shelf.own))
        self._summary.text = f"{self._count.value} players on {chosen.name}"

    def _map_card(self, node_map: NodeMap) -> Card:
        chosen, bundled = node_map == self.node_map, bundled_maps()
        suits = f"for {bundled.index(node_map) + 2} players" if node_map in bundled else "your own"
        return Card(
            Thumbnail(node_map, "accent" if chosen else "muted"),
            Text(node_map.name, bold=True, align="center", lines=2),
            Text(f"{len(node_map.places)} nodes, {suits}", "small", "muted", "center"),
            gap=2,
            pad=8,
            background="chosen" if chosen else "background",
            outline="accent" if chosen else None,
            on_tap=partial(self.choose_map, node_map),
            name=node_map.name,
        )

    def _make_actions(self, own: bool) -> list[Any]:
        app, node_map = self.app, self.node_map
        return [
            Button("Print", lambda: map_files.print_map(app, node_map, self._settings()), "printer"),
            Button("Edit", partial(self._draw, node_map), "pencil"),
            Button("Export", partial(map_files.export_map, app, node_map), "export-variant"),
            Button("Import", partial(map_files.import_map, app, self.choose_map), "import"),
            Button("Draw a map", self._draw, "vector-polyline"),
            Button("Delete", self._ask_to_delete, "delete", "danger") if own else None,
        ]

    def _draw(self, start: NodeMap | None = None) -> None:
        self.app.go("hackers.draw_map", sketch=Sketch(start))

    def choose_map(self, node_map: NodeMap | None) -> None:
        self._chosen = node_map
        self.refresh()

    def _ask_to_delete(self) -> None:
        def delete() -> None:
            try:
                MapShelf().remove(self.node_map)
            except OSError as error:
                tell("The map was not deleted", f"{error.strerror}.")
            else:
                self.choose_map(None)

        confirm(
            f"Delete {self.node_map.name}?", "Games that were started on it keep their copy.", "Delete", delete, True
        )

    def _settings(self) -> Settings:
        return changed_settings(Settings(), {"rounds": self._rounds.value, **self._rulings.chosen})

    def _start(self) -> None:
        typed = [field.text.strip() for field in self._names[: self._count.value]]
        names = [name or faction for name, faction in zip(typed, FACTIONS, strict=False)]
        try:
            table = self.app.games.create(GAME, new_game(names, self.node_map, self._settings(), secrets.randbits(48)))
        except (ValueError, StorageError) as error:
            tell("The game cannot start", str(error))
        else:
            self.app.preferences.set(NAMES, typed)
            self.app.open_table(table)
