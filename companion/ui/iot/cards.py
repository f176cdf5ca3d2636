"""Showing a component, choosing one, and entering one that the set lacks."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from msgspec import to_builtins

from companion.sets import SetError, SetShelf
from companion.ui.kit import Card, Column, Text, choose
from rules.iot.card_text import ORIGINS, card_text
from rules.iot.components import Avatar, Component, Item, Tile
from rules.iot.state import State


def subtitle(component: Component) -> str:
    kind = component.kind.title() if isinstance(component, Item | Tile) else ""
    role = component.role.capitalize() if isinstance(component, Avatar) else ""
    return " · ".join(filter(None, (kind, role, ORIGINS[component.origin])))


def summary(component: Component) -> str:
    return " ".join(f"{heading}: {text.rstrip('.')}." for heading, text in card_text(component))


def card_in_play(state: State) -> Component | None:
    """The Risk or Privacy card whose steps are being worked through."""
    card = state.set.card(state.turn.card or "")
    named = {getattr(step, field, None) for step in state.steps for field in ("source", "card", "risk")}
    return card if card and named & {card.id, card.name} else None


def card_face(component: Component) -> Card:
    return Card(
        Column(Text(component.name, "heading"), Text(subtitle(component), "small", "accent"), gap=0),
        *(Column(Text(heading, "small", "muted"), Text(text), gap=0) for heading, text in card_text(component)),
        Text(component.note, "small", "muted"),
        background="raised",
        gap=6,
    )


def pick(title: str, components: Iterable[Component], on_pick: Callable[[str], object], *more: tuple[Any, ...]) -> None:
    ordered = sorted(components, key=lambda each: each.name.casefold())
    choices = [(each.name, partial(on_pick, each.id), "", f"{summary(each)} ({subtitle(each)})") for each in ordered]
    choose(title, [*more, *choices])


def enter_in_play(app: Any, table: str, then: Callable[[str], object], component: Component | None = None) -> None:
    """Adds a component to the game, and keeps it for later games."""
    from companion.ui.sets.editor import edit_component

    def entered(new: Component) -> None:
        if not app.play({"do": "define", "component": to_builtins(new)}):
            return
        game_set = app.table.state.set
        try:
            SetShelf().remember(game_set.name, new, playing=game_set)
        except SetError as error:
            app.toast(f"{new.name} is in this game, but could not be kept for later ones: {error}")
        then(new.id)

    edit_component(app, app.table.state.set, table, component, entered)
