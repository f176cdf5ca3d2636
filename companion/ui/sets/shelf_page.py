"""This tablet's sets: choose, print, copy, export, import and delete."""

from functools import partial

from msgspec import structs

from companion.sets import SetShelf
from companion.ui.kit import Button, Card, Chip, Row, Scroll, Text, Wrap, ask_text, confirm
from companion.ui.page import Page
from companion.ui.sets.print_dialog import ask_print
from companion.ui.sets.transfer import ask_export, ask_import, or_tell
from rules.iot.card_text import counted
from rules.iot.components import DECKS, GameSet
from rules.iot.set_checks import shortfalls

_ABOUT = (
    "A set is the tiles, avatars and cards of The Internet of Things Board Game. Print one to play it, "
    "or edit one until it matches the copy that you own."
)


class ShelfPage(Page):
    title = "Sets and printing"

    def build(self) -> None:
        self._shelf = SetShelf()
        self.header.add(Button("Import", partial(ask_import, self.app, self._imported), "import"))
        self._list = Scroll(pad=16, gap=12, max_width=1000)
        self.add(self._list)

    def changed(self, change: object) -> None:
        """A game under way has its own copy of its set."""

    def refresh(self) -> None:
        shelf = self._shelf
        self._list.set(
            Text(_ABOUT, color="muted"),
            *(self._card(shelf.load(name), name == shelf.default_name) for name in shelf.names()),
            *(Text(f"A set cannot be read, and is left as it is. {why}", color="warn") for why in shelf.unreadable()),
        )

    def _card(self, game_set: GameSet, chosen: bool) -> Card:
        name, own = game_set.name, game_set.name != self._shelf.bundled_name
        cards = sum(card.copies for deck in DECKS for card in game_set.table(deck).values())
        counts = counted(len(game_set.tiles), "tile"), counted(len(game_set.avatars), "avatar"), counted(cards, "card")
        actions = [
            ("Print", partial(ask_print, self.app, game_set), "printer"),
            ("Edit", partial(self.app.go, "set", name=name), "pencil"),
            ("Copy", partial(self._ask_copy, game_set), "content-copy"),
            ("Export", partial(ask_export, self.app, game_set), "export-variant"),
            *([] if chosen else [("Use", partial(self._choose, name), "check")]),
            *([("Delete", partial(self._ask_delete, name), "delete")] if own else []),
        ]
        return Card(
            Row(Text(name, "title", lines=2), Chip("For new games", "check", "accent") if chosen else None),
            Text(" · ".join(counts) + ("" if own else " · Comes with the app"), color="muted"),
            Text(" ".join(shortfalls(game_set)), "small", "warn"),
            Wrap(*(Button(text, tap, icon, name=f"{text} {name}") for text, tap, icon in actions)),
            outline="accent" if chosen else None,
        )

    def _choose(self, name: str) -> None:
        or_tell("The set was not chosen", partial(self._shelf.choose, name))
        self.refresh()

    def _imported(self, game_set: GameSet) -> None:
        self._choose(game_set.name)
        self.app.toast(f"Imported {game_set.name}. New games will use it.")

    def _ask_copy(self, game_set: GameSet) -> None:
        def copy(name: str) -> None:
            copied = structs.replace(game_set, name=self._shelf.free_name(name))
            if or_tell("The set was not copied", partial(self._shelf.save, copied)):
                self.app.go("set", name=copied.name)

        ask_text("Copy the set", self._shelf.free_name("My set"), copy, "Name", "Copy")

    def _ask_delete(self, name: str) -> None:
        def delete() -> None:
            or_tell("The set was not deleted", partial(self._shelf.delete, name))
            self.refresh()

        text = f"“{name}” will be gone from this tablet for good. Saved games keep their own copy of it."
        confirm("Delete this set?", text, "Delete", delete, danger=True)
