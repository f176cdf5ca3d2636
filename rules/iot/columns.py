"""The columns of a set's six tables: a row of text in, a component out, and back."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, get_args

import msgspec

from rules.iot import notation
from rules.iot.card_text import ability_cost
from rules.iot.components import TABLES, Ability, Component, Origin, PrintedItem, table_of
from rules.iot.effects import ICONS
from rules.iot.notation import not_understood, parts, plain


class Column(NamedTuple):
    header: str
    parse: Callable[[str], Any]
    write: Callable[[Any], str] = str
    required: bool = False

    @property
    def field(self) -> str:
        return self.header.replace(" ", "_")


class RowError(ValueError):
    """Every fault in a row, by column."""

    def __init__(self, faults: dict[str, str]) -> None:
        super().__init__("; ".join(f"{header}: {fault}" for header, fault in faults.items()))
        self.faults = faults


def slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.casefold()))[:60] or name


def _text(header: str, limit: int, required: bool = False) -> Column:
    def parse(cell: str) -> str:
        if len(cell) > limit:
            raise ValueError(f"{len(cell)} characters is too long; shorten it to {limit}")
        return cell

    return Column(header, parse, required=required)


def _number(header: str, low: int, high: int, required: bool = False) -> Column:
    def parse(cell: str) -> int:
        match = re.fullmatch(r"([+-]?\d{1,6})(?:[.,]0{1,2})?", plain(cell))
        if not match or not low <= int(match[1]) <= high:
            raise ValueError(f'"{cell[:40]}" will not do; write a whole number from {low} to {high}')
        return int(match[1])

    return Column(header, parse, required=required)


def _word(cell: str, words: Sequence[str]) -> str:
    if plain(cell) not in words:
        raise not_understood(cell, words)
    return plain(cell)


def _choice(header: str, words: Sequence[str], required: bool = False) -> Column:
    return Column(header, lambda cell: _word(cell, words), required=required)


def _flag(header: str) -> Column:
    yes, no = ("yes", "y", "true", "1", "x"), ("no", "n", "false", "0")
    return Column(header, lambda cell: _word(cell, (*yes, *no)) in yes, lambda value: "yes" if value else "no")


def _several(header: str, parse: Callable[[str], Any], write: Callable[[Any], str] = str, between: str = ";") -> Column:
    joint = "; " if between == ";" else f" {between} "
    return Column(
        header, lambda cell: tuple(map(parse, parts(cell, between))), lambda values: joint.join(map(write, values))
    )


def _effects(header: str) -> Column:
    return Column(header, notation.parse_effects, notation.write_effects)


def _printed_item(text: str) -> PrintedItem:
    if not (match := re.fullmatch(r"(.{1,60}) at ([1-6])", text, re.IGNORECASE)):
        raise ValueError(f'"{text[:80]}" needs a notch from 1 to 6; write something like "kettle at 2"')
    return PrintedItem(match[1], int(match[2]) - 1)


def _ability(text: str) -> Ability:
    match = re.fullmatch(r"(.{1,60}?) ?\(([^()]+)\) ?: ?(.+)", text)
    if not match:
        raise ValueError(f'"{text[:80]}" is not an ability; write something like "Patch (1 action): sanity +2"')
    cost = plain(match[2])
    if cost == "passive":
        return Ability(match[1], passive=notation.parse_modifiers(match[3]))
    paid = re.fullmatch(r"free|(?:([0-8]) actions?)?(?: and )?(?:([0-8]) sanity)?", cost)
    if not paid:
        raise not_understood(cost, ("1 action", "2 sanity", "1 action and 1 sanity", "free", "passive"))
    return Ability(match[1], int(paid[1] or 0), int(paid[2] or 0), notation.parse_effects(match[3]))


def _write_ability(ability: Ability) -> str:
    what = notation.write_effects(ability.effects) or notation.write_modifiers(ability.passive)
    return f"{ability.name} ({ability_cost(ability).lower()}): {what}"


def _removal(cell: str) -> int | None:
    word = _word(cell, ("attack", *(f"roll {face}" for face in range(1, 7))))
    return None if word == "attack" else int(word[-1])


_NAME = _text("name", 60, required=True)
_COPIES = _number("copies", 0, 99)
_HELD = Column("held", notation.parse_modifiers, notation.write_modifiers)
_ABILITIES = _several("abilities", _ability, _write_ability, "|")
_LAST = (_choice("origin", get_args(Origin)), _text("note", 300), _text("id", 60), _number("marker", 0, 999))

COLUMNS: dict[str, tuple[Column, ...]] = {
    "tiles": (
        _NAME,
        _choice("kind", ("regular", "insecure", "server"), required=True),
        _number("number", 1, 20),
        _number("dots", 0, 6, required=True),
        _number("finds", 0, 6),
        _several("printed", _printed_item, lambda item: f"{item.name} at {item.notch + 1}"),
        *_LAST,
    ),
    "avatars": (
        _NAME,
        _text("role", 60),
        *(_number(header, 1, 8, required=True) for header in ("speed", "sanity")),
        *(_number(header, 0, 8, required=True) for header in ("security", "observation", "coding")),
        _several("items", str),
        _ABILITIES,
        *_LAST,
    ),
    "items": (
        _NAME,
        _COPIES,
        _choice("kind", ("secondary", "primary", "tertiary"), required=True),
        _several("icons", lambda text: _word(text, ICONS)),
        _number("slots", 0, 12),
        _number("failure slots", 0, 12),
        _HELD,
        _effects("fails"),
        _several("spend", notation.parse_effects, notation.write_effects, "|"),
        _flag("kept when spent"),
        _flag("tradable"),
        _ABILITIES,
        *_LAST,
    ),
    "risks": (
        _NAME,
        _COPIES,
        _number("tracker", 0, 20),
        _several("dice", notation.parse_check, notation.write_check),
        _flag("everyone"),
        _effects("damage"),
        _effects("effects"),
        *_LAST,
    ),
    "privacy": (
        _NAME,
        _COPIES,
        *(Column(header, notation.parse_check, notation.write_check, True) for header in ("first", "second")),
        _effects("success"),
        _effects("failure"),
        *_LAST,
    ),
    "daemons": (
        _NAME,
        _COPIES,
        _number("corner", 0, 8),
        _HELD,
        Column("removal", _removal, lambda face: f"roll {face}" if face else "attack", required=True),
        *_LAST,
    ),
}


def from_row(table: str, row: Mapping[str, str]) -> Component:
    """`row` is keyed by header. Raises RowError."""
    values: dict[str, Any] = {}
    faults: dict[str, str] = {}
    for column in COLUMNS[table]:
        cell = row.get(column.header, "").strip()
        try:
            if cell:
                values[column.field] = column.parse(cell)
            elif column.required:
                raise ValueError("this cell is empty; fill it in")
        except ValueError as error:
            faults[column.header] = str(error)
    if values.get("kind") == "primary":
        for header in ("slots", "failure slots"):
            if not values.get(header.replace(" ", "_")):
                faults.setdefault(header, "a Primary item needs at least 1")
    if any(modifier.corner for modifier in values.get("held", ())) and "corner" not in values:
        faults.setdefault("held", '"corner" needs a Daemon with a corner number; write the number itself')
    if faults:
        raise RowError(faults)
    values.setdefault("id", slug(values["name"]))
    try:
        component: Component = msgspec.convert(msgspec.to_builtins(values), TABLES[table])
    except msgspec.ValidationError as error:
        field = re.search(r"`\$\.(\w+)", str(error))
        raise RowError(
            {field[1].replace("_", " ") if field else "name": f"this cell holds too much ({error})"}
        ) from None
    return component


def to_row(component: Component) -> dict[str, str]:
    """Optional cells that hold their default stay empty."""
    defaults = {field.name: field.default for field in msgspec.structs.fields(component)}
    row = {}
    for column in COLUMNS[table_of(component)]:
        value = getattr(component, column.field)
        needed = column.required or column.header in ("copies", "origin") or value != defaults[column.field]
        row[column.header] = column.write(value) if needed else ""
    return row
