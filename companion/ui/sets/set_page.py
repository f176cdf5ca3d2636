"""One set's tiles, avatars and cards, to read and to change. Every change is saved at once."""

from functools import partial
from typing import Any

from msgspec import structs

from companion.sets import SetError, SetShelf, editing
from companion.ui.kit import (
    Button,
    Column,
    Dialog,
    IconButton,
    Item,
    LazyList,
    Row,
    Segmented,
    Stepper,
    Text,
    TextField,
)
from companion.ui.page import Page
from companion.ui.sets.editor import NOUNS, edit_component
from companion.ui.sets.transfer import or_tell
from rules.iot.card_text import ORIGINS, card_text
from rules.iot.components import TABLES, Component, GameSet
from rules.spreadsheet import tidy


class SetPage(Page):
    title = "Set"

    def build(self) -> None:
        self._shelf = SetShelf()
        self._tables = Segmented([(table, table.title()) for table in TABLES], "tiles", self._show_table)
        self._search = TextField(hint="Search", on_change=self._show_table)
        self._new = Button("New", partial(self._edit, None), "plus", kind="primary")
        self._note = Text(style="small", color="muted")
        self._list = LazyList(pad=(16, 8), gap=6)
        self.header.add(Button("Name and tracker", self._ask_settings, "cog"))
        self.add(Column(self._tables, Row(self._search, self._new), self._note, pad=(16, 12, 16, 0)), self._list)

    def open(self, name: str = "") -> None:
        if not hasattr(self, "_set"):  # on coming back, it may have been renamed or copied since
            self._set = self._shelf.load(name if name in self._shelf.names() else self._shelf.default_name)

    def changed(self, change: object) -> None:
        """A game under way has its own copy of its set."""

    def refresh(self) -> None:
        self.heading.text = self._set.name
        bundled = self._set.name == self._shelf.bundled_name
        self._note.text = "This set comes with the app, so your first change makes a copy of it." * bundled
        offset = self._list.offset
        self._show_table()
        while offset and self._list.more():
            pass
        self._list.content.measure()
        self._list.scroll_by(offset)

    def _show_table(self, *_: Any) -> None:
        table, query = self._tables.value, self._search.text.strip().casefold()
        self._new.text = f"New {NOUNS[table]}"
        if found := [each for each in self._set.table(table).values() if query in each.name.casefold()]:
            self._list.show(found, self._row)
        else:
            self._list.show(["None has that name." if query else "None yet."], partial(Text, color="muted"))

    def _row(self, component: Component) -> Row:
        copies, kind = getattr(component, "copies", 1), getattr(component, "kind", "")
        facts = " · ".join(filter(None, (kind.title(), f"{copies} copies" * (copies != 1), ORIGINS[component.origin])))
        text = " ".join(f"{heading}: {words.rstrip('.')}." for heading, words in card_text(component))
        return Row(
            Item(component.name, partial(self._edit, component), detail=f"{facts}\n{text}".strip(), lines=4),
            IconButton("delete", partial(self._delete, component), f"Delete {component.name}"),
            gap=4,
        )

    def _edit(self, component: Component | None) -> None:
        def done(new: Component) -> None:
            if new != component and self._save(editing.put(self._set, new)) and component is None:
                self._search.text = new.name
                self._show_table()

        edit_component(self.app, self._set, self._tables.value, component, done)

    def _delete(self, component: Component) -> None:
        def remove() -> None:
            before = self._set
            if self._save(editing.remove(before, component)):
                self.app.toast(f"Deleted {component.name}.", ("Undo", partial(self._restore, before, self._set)))

        or_tell("It was not deleted", remove)

    def _restore(self, before: GameSet, after: GameSet) -> None:
        if self._set is after:
            self._save(structs.replace(before, name=after.name))
        else:
            self.app.toast("The set has changed since, so that can no longer be undone.")

    def _ask_settings(self) -> None:
        def save() -> None:
            wanted = tidy(name.text)
            if not wanted or (
                wanted.casefold() != self._set.name.casefold() and self._shelf.free_name(wanted) != wanted
            ):
                name.error = "Another set has that name." if wanted else "Give it a name."
                return
            dialog.dismiss()
            if (changed := structs.replace(self._set, name=wanted, tracker_length=length.value)) != self._set:
                self._save(changed)

        name = TextField(self._set.name, "Name", max_length=60)
        length = Stepper(self._set.tracker_length, low=1, high=99, label="The Threat Tracker's step that loses")
        actions = [Button("Cancel"), Button("Save", save, kind="primary", stay=True)]
        dialog = Dialog("This set", name, length, actions=actions).open()

    def _save(self, changed: GameSet) -> bool:
        shelf, was = self._shelf, self._set.name
        try:
            if was != shelf.bundled_name:
                self._set = shelf.save(changed, replacing=was)
            else:
                self._set = shelf.save(structs.replace(changed, name=shelf.free_name(shelf.saved_name(changed.name))))
                shelf.choose(self._set.name)
                self.app.toast(f"Saved as {self._set.name}. New games will use it.")
        except SetError as error:
            again = Button("Try again", partial(self._save, changed), kind="primary")
            Dialog("The change was not saved", Text(str(error)), actions=[Button("Discard it"), again]).open()
            return False
        self.refresh()
        return True
