"""A control for each sort of cell in a set's tables."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.ui.kit import Button, Column, Grid, Row, Segmented, Stepper, Switch, Text, TextField, Wrap, choose
from companion.ui.sets import effect_forms
from companion.ui.sets.entries import Entries
from rules.iot import columns
from rules.iot.components import GameSet, PrintedItem
from rules.iot.effects import ALL, ICONS, SKILLS, Check
from rules.spreadsheet import tidy

_CAPTIONS = {
    "number": "d20 number (0 for none)",
    "corner": "Corner number (0 for none)",
    "dots": "Dots: Connectors needed",
    "finds": "Items from a Find",
    "printed": "Printed items, by corner",
    "items": "Starts with",
    "copies": "Copies in the deck",
    "slots": "Connection slots",
    "held": "While held",
    "fails": "When its check fails",
    "spend": "Ways to spend it",
    "kept when spent": "Kept when spent, once a turn",
    "tracker": "Threat Tracker steps",
    "dice": "Check items with",
    "everyone": "Hits every player",
    "effects": "Then",
    "first": "First check",
    "second": "Second check",
    "success": "On passing both",
    "failure": "On failing either",
    "removal": "To remove",
}
_DAMAGE = {f"{name.title()} −1": f"{name} -1" for name in ("sanity", *SKILLS)}
_TOKENS = {"Vulnerability": "add vulnerability here", "Privacy token": "add privacy here"}
_QUICK = {
    "damage": _DAMAGE,
    "failure": _DAMAGE,
    "effects": {"Privacy roll": "privacy roll", **_TOKENS, "Daemon": "daemon random", "Delay": "delay"},
    "fails": {"Discard": "discard", **_TOKENS, "Sanity −1": "sanity -1"},
    "success": {f"{name.title()} +1": f"{name} +1" for name in ("sanity", *SKILLS)},
}
_NOTCHES = ("Top", "Upper right", "Lower right", "Bottom", "Lower left", "Upper left")

Control = tuple[Any, Callable[[], Any]]  # a widget, and what reads its value


class Cell(Column):
    def __init__(
        self, game_set: GameSet, table: str, column: columns.Column, value: Any, on_change: Callable[[Any], None]
    ) -> None:
        self.column, self._set, self._table, self._on_change = column, game_set, table, on_change
        self._caption = _CAPTIONS.get(column.header, column.header.capitalize())
        self.control, self._read = getattr(self, f"_{column.form}")(value)
        self.error = Text(style="small", color="danger")
        caption = None if column.form in ("text", "number", "flag") else Text(self._caption, "small", "muted")
        super().__init__(caption, self.control, self.error, gap=4)

    @property
    def written(self) -> str:
        """As it would stand in a table."""
        value = self._read()
        return "" if value is None and not self.column.required else self.column.write(value)

    def _text(self, value: str) -> Control:
        field = TextField(value, self._caption, max_length=self.column.options[0])
        return field, lambda: field.text

    def _number(self, value: int | None) -> Control:
        optional = columns.defaults(self._table)[self.column.field] is None
        low, high = self.column.options
        stepper = Stepper(value or 0, low=0 if optional else low, high=high, label=self._caption)
        return stepper, lambda: (stepper.value or None) if optional else stepper.value

    def _flag(self, value: bool) -> Control:
        switch = Switch(self._caption, value)
        return switch, lambda: switch.value

    def _choice(self, value: Any) -> Control:
        words = [(word, word.capitalize()) for word in self.column.options]
        choice = Segmented(words, self.column.write(value), self._on_change)
        return choice, lambda: self.column.parse(choice.value)

    def _check(self, value: Check) -> Control:
        skill = Segmented(effect_forms.titled(SKILLS), value.skill)
        change = Stepper(value.modifier, low=-ALL, high=ALL, label="Dice added", name=self._caption)
        return Column(skill, change, gap=4), lambda: Check(skill.value, change.value)

    def _dice(self, value: tuple[Check, ...]) -> Control:
        was, rows = {check.skill: check.modifier for check in value}, {}
        for skill in SKILLS:
            toggle = _toggle(skill.title(), skill in was, fill=True)
            change = Stepper(was.get(skill, 0), partial(_select, toggle), -ALL, ALL, name=skill.title())
            rows[skill] = toggle, change

        def read() -> tuple[Check, ...]:
            order = dict.fromkeys((*was, *SKILLS))
            return tuple(Check(skill, rows[skill][1].value) for skill in order if rows[skill][0].selected)

        return Column(*(Row(*row) for row in rows.values()), gap=4), read

    def _icons(self, value: tuple[str, ...]) -> Control:
        toggles: dict[str, Button] = {icon: _toggle(icon.title(), icon in value) for icon in ICONS}
        order = dict.fromkeys((*value, *ICONS))
        return Wrap(*toggles.values(), gap=6), lambda: tuple(icon for icon in order if toggles[icon].selected)

    def _printed(self, value: tuple[PrintedItem, ...]) -> Control:
        was = {item.notch: item.name for item in value}
        fields = [TextField(was.get(notch, ""), name, max_length=60) for notch, name in enumerate(_NOTCHES)]

        def read() -> tuple[PrintedItem, ...]:
            order = dict.fromkeys((*was, *range(6)))
            return tuple(PrintedItem(name, notch) for notch in order if (name := tidy(fields[notch].text)))

        return Grid(*fields, cell=140), read

    def _items(self, value: tuple[str, ...]) -> Control:
        def ask(_old: str | None, done: Callable[[Any], None]) -> None:
            names = sorted({item.name for item in self._set.items.values()}, key=str.casefold)
            choose("Which item?", [(name, partial(done, name)) for name in names])

        return _listed(Entries(self._caption, value, str, ask, most=5))

    def _effects(self, value: Any) -> Control:
        return _listed(effect_forms.effect_list(self._set, self._caption, value, _QUICK[self.column.header]))

    def _modifiers(self, value: Any) -> Control:
        return _listed(effect_forms.modifier_list(self._caption, value, corner=self._table == "daemons"))

    def _abilities(self, value: Any) -> Control:
        return _listed(effect_forms.ability_list(self._set, value, most=2 if self._table == "avatars" else 1))

    def _spend(self, value: Any) -> Control:
        return _listed(effect_forms.spend_list(self._set, value))


def _listed(entries: Entries) -> Control:
    return entries, lambda: entries.value


def _toggle(text: str, on: bool, **options: Any) -> Button:
    button = Button(text, selected=on, **options)
    button.on_tap = lambda: setattr(button, "selected", not button.selected)
    return button


def _select(button: Button, _value: int) -> None:
    button.selected = True
