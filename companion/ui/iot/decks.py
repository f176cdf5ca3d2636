"""The four decks: what has gone, what can still come, and putting that right."""

from functools import partial
from typing import Any

from companion.ui.iot import cards
from companion.ui.iot.symbols import DECKS
from companion.ui.kit import Button, Dialog, Item, Sheet, Text, choose
from rules.iot.state import Deck, State

_PILES = {"draw": "Can still come", "discard": "Discarded", "out": "Out of the game"}
_MOVES = {"draw": "Into the deck", "discard": "To the discards", "out": "Out of the game"}


def counts(deck: Deck) -> str:
    return f"{sum(deck.draw.values())} to draw, {sum(deck.discard.values())} discarded"


def open_decks(app: Any) -> None:
    piles = app.table.state.decks
    choices = [
        (each.name, partial(open_deck, app, deck), each.icon, counts(piles[deck])) for deck, each in DECKS.items()
    ]
    choose("Decks", choices, sheet=True)


def open_deck(app: Any, deck: str) -> None:
    state: State = app.table.state
    piles, known = state.decks[deck], state.set.table(deck)

    def repair(card: str, pile: str) -> None:
        sheet.dismiss()
        _repair(app, deck, card, pile)

    rows: list[Any] = [Text(f"{counts(piles)}. Tap a card to read or move it.", color="muted")]
    for pile, heading in _PILES.items():
        held = getattr(piles, pile)
        rows += [Text(heading, "heading")] * bool(held)
        for card in sorted(held, key=lambda card: known[card].name.casefold()):
            chance = f", {held[card] / sum(held.values()):.0%} next" if pile == "draw" else ""
            detail = f"×{held[card]}{chance} · {cards.subtitle(known[card])}"
            rows.append(Item(known[card].name, partial(repair, card, pile), detail=detail, name=f"{pile}: {card}"))
    reshuffle = partial(_play, app, deck, {"do": "reshuffle", "deck": deck})
    sheet = Sheet(
        DECKS[deck].name,
        *rows,
        actions=[
            Button("New card", partial(cards.enter_in_play, app, deck, lambda _: open_deck(app, deck)), "plus"),
            Button("Shuffle discards in", reshuffle, "shuffle") if piles.discard else None,
        ],
    ).open()


def _play(app: Any, deck: str, command: dict[str, Any]) -> None:
    if app.play(command):
        open_deck(app, deck)


def _repair(app: Any, deck: str, card: str, pile: str) -> None:
    component = app.table.state.set.table(deck)[card]
    move = {"do": "move_card", "card": card, "source": pile}
    targets = [to for to in _MOVES if to != pile and (deck, to) != ("daemons", "discard")]
    edit = partial(cards.enter_in_play, app, deck, lambda _: open_deck(app, deck), component)
    Dialog(
        component.name,
        cards.card_face(component),
        Text("If the real decks differ, move one copy:", "small", "muted"),
        actions=[
            Button("Edit", edit, "pencil"),
            *(Button(_MOVES[to], partial(_play, app, deck, move | {"to": to})) for to in targets),
        ],
    ).open()
