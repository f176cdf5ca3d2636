"""Cards moving between piles and hands."""

from rules.iot.components import DeckName
from rules.iot.play import Play
from rules.iot.state import Deck, Held, State

CARD_NAMES = {"items": "Item", "risks": "Risk card", "privacy": "Privacy card", "daemons": "Daemon"}


def put(pile: dict[str, int], card: str, count: int = 1) -> None:
    if left := pile.get(card, 0) + count:
        pile[card] = left
    else:
        pile.pop(card, None)


def still_to_come(deck: Deck) -> dict[str, int]:
    return deck.draw or deck.discard


def reshuffle(deck: Deck) -> None:
    for card, count in deck.discard.items():
        put(deck.draw, card, count)
    deck.discard = {}


def take(state: State, deck_name: DeckName, card: str) -> bool:
    """Takes a named card from whichever pile has it. False means that the table owns a copy we did not know of."""
    deck = state.decks[deck_name]
    for pile in (deck.draw, deck.discard, deck.out):
        if card in pile:
            put(pile, card, -1)
            return True
    return False


def draw(play: Play, deck_name: DeckName, named: str | None = None) -> str | None:
    """The card that the table names, or else one that the app deals."""
    state = play.state
    deck = state.decks[deck_name]
    if not deck.draw and deck.discard:
        reshuffle(deck)
        play.tell(f"The discarded {CARD_NAMES[deck_name]}s are shuffled into a new deck.")
    if named is None:
        if not deck.draw:
            play.tell(f"No {CARD_NAMES[deck_name]} is left to draw.")
            return None
        cards = [card for card, count in sorted(deck.draw.items()) for _ in range(count)]
        named = state.chance.pick(cards, deck_name)
    elif named not in deck.draw:
        play.tell(f"The app had no {state.set.table(deck_name)[named].name} left in that deck; the table's is used.")
    take(state, deck_name, named)
    return named


def give_item(state: State, seat: int, card: str) -> None:
    state.items_dealt += 1
    state.players[seat].hand.append(Held(state.items_dealt, card))


def discard_item(play: Play, seat: int, held: Held, *, out_of_game: bool = False) -> None:
    deck = play.state.decks["items"]
    play.state.players[seat].hand.remove(held)
    put(deck.out if out_of_game else deck.discard, held.card)
    play.hands_changed = True
