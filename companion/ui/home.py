"""The first screen."""

from functools import partial

from companion.table import SavedGame
from companion.ui.catalog import GAME_CARDS
from companion.ui.home_art import Cover, Logo
from companion.ui.kit import Button, Card, Column, Grid, Item, Row, Scroll, Spacer, Text, choose
from companion.ui.page import Page
from companion.ui.saved_games import open_game, title_of, when


class HomePage(Page):
    def build(self) -> None:
        self._continue, self._more = Column(), Grid(cell=180, most=4, gap=14)
        name = Column(
            Text("Databox Companion", "display"), Text("Your board, your dice, less bookkeeping.", color="muted"), gap=0
        )
        games = [self._game_card(id) for id in GAME_CARDS if self.app.has_screen(f"{id}.setup")]
        brand = Row(Logo(), name, gap=18, pad=(0, 8))
        body = Scroll(brand, self._continue, Grid(*games, cell=350, gap=14), self._more, gap=14, pad=24, max_width=1040)
        body.sink = 0.4
        self.add(body)

    def open(self) -> None:
        self.until_close(self.app.on_table.listen(self.refresh))

    def refresh(self) -> None:
        app = self.app
        playable = [saved for saved in app.games.list() if not saved.problem and not saved.ended]
        playable.sort(key=lambda saved: app.table is None or saved.id != app.table.id)
        self._continue.rebuild(playable[:1], lambda: map(self._continue_button, playable[:1]))
        entries = [
            ("Saved games", "content-save", "saved"),
            ("Rules help", "book-open-variant", ""),
            *((entry.title, entry.icon, entry.screen) for entry in app.menu_entries()),
            ("Settings", "cog", "settings"),
            ("About", "information", "about"),
        ]
        self._more.rebuild(entries, lambda: [self._entry(*entry) for entry in entries])

    def _entry(self, title: str, icon: str, screen: str) -> Item:
        return Item(title, partial(self.app.go, screen) if screen else self._choose_rules, icon, tall=True)

    def _continue_button(self, saved: SavedGame) -> Item:
        detail = f"{title_of(saved)} · {saved.summary} · {when(saved.played_at)}"
        return Item("Continue", partial(open_game, self.app, saved), "play", detail, kind="primary", tall=True, lines=2)

    def _game_card(self, id: str) -> Card:
        game = GAME_CARDS[id]
        start = partial(self.app.go, f"{id}.setup")
        return Card(
            Row(Cover(id), Column(Text(game.title, "title"), Text(game.blurb, color="muted"), gap=4), gap=16),
            Spacer(),
            Button("New game", start, "plus", color=game.color, fill=True, tall=True, name=f"New game: {game.title}"),
            pad=18,
        )

    def _choose_rules(self) -> None:
        games = [(id, game) for id, game in GAME_CARDS.items() if self.app.has_screen(f"{id}.rules")]
        choose(
            "Which game?",
            [(game.title, partial(self.app.go, f"{id}.rules", query=""), game.icon) for id, game in games],
        )
