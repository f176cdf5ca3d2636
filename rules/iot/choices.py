"""Questions that are not rolls: which card, which tile, which option."""

from typing import Literal

from msgspec import Struct, structs

from rules.game import Refusal
from rules.iot import board, decks, players, pools, tokens
from rules.iot.apply import apply_to_tiles, card_drawn
from rules.iot.card_text import effects_text, signed
from rules.iot.effects import SKILLS, Effect
from rules.iot.endings import ENDINGS
from rules.iot.play import Play
from rules.iot.state import TOKEN_FIELDS, State
from rules.iot.steps import (
    ChoiceStep,
    ChooseOpponent,
    ChooseTile,
    ConfirmEnding,
    Draw,
    LoseItem,
    Manual,
    Penalty,
    Rethrow,
    Retreat,
)


class Choice(Struct, frozen=True):
    """`options` maps each answer to its label. A tile's key is its position, and a card's is its id."""

    id: int
    seat: int
    kind: Literal["card", "tile", "option", "ending"]
    prompt: str
    options: dict[str, str]
    deck: str = ""

    def answer(self, option: str | None = None) -> dict[str, object]:
        """For a card, no option lets the app deal."""
        return {"do": "choose", "question": self.id, "option": option}


def _changes_tile(state: State, effect: Effect, position: int) -> bool:
    if effect.kind == "block":
        return tokens.can_block(state, position)
    if effect.kind == "disconnect":
        return board.connectors_on(state, position) > 0
    space = state.spaces[position]
    return getattr(space, TOKEN_FIELDS[effect.kind]) > 0 if effect.amount < 0 else space.takes_tokens


def choice(state: State, step: ChoiceStep) -> Choice:
    seat, player = step.seat, state.players[step.seat]

    def of_tiles(prompt: str, positions: list[int]) -> Choice:
        return Choice(step.question, seat, "tile", prompt, {str(at): state.tile_name(at) for at in positions})

    def of_options(prompt: str, options: dict[str, str]) -> Choice:
        return Choice(step.question, seat, "option", prompt, options)

    match step:
        case Draw():
            cards = state.set.table(step.deck)
            options = {card: cards[card].name for card in sorted(decks.still_to_come(state.decks[step.deck]))}
            return Choice(step.question, seat, "card", f"Which {decks.CARD_NAMES[step.deck]}?", options, step.deck)
        case Retreat():
            return of_tiles("Hit! Retreat to which tile?", board.open_neighbours(state, player.position))
        case ChooseTile():
            positions = [at for at in range(len(state.spaces)) if _changes_tile(state, step.effect, at)]
            return of_tiles(f"{step.source}: {effects_text([step.effect])}", positions)
        case Penalty():
            levels = {"sanity": player.sanity} | {skill: pools.value(state, seat, skill) for skill in SKILLS}
            options = {name: f"{name.title()} {signed(-1)} (has {level})" for name, level in levels.items() if level}
            return of_options("What does the hit cost?", options)
        case Rethrow():
            return of_options("The total was higher. Throw again?", {"yes": "Throw again", "no": "Stop"})
        case ChooseOpponent():
            others = {str(other): state.players[other].name for other in state.seats_from(seat) if other != seat}
            return of_options(f"{step.attack.source}: who throws the d20?", others)
        case LoseItem():
            limit = pools.value(state, seat, "hand limit")
            hand = {str(held.id): state.item(held).name for held in player.hand}
            if step.source:
                return of_options(f"{step.source}: discard which item?", hand)
            return of_options(f"The hand limit is {limit}. Discard which item?", hand if len(hand) > limit else {})
        case Manual():
            return of_options(step.text, {"done": "Done"})
        case ConfirmEnding():
            options = {"confirm": "End the game"} | ({"play_on": "Play on anyway"} if state.seats_from(0) else {})
            return Choice(step.question, seat, "ending", ENDINGS[step.reason], options)


def settles_itself(play: Play, step: ChoiceStep) -> bool:
    """Settles a step that leaves nothing to choose."""
    state = play.state
    if isinstance(step, Manual):
        return False
    if isinstance(step, Draw):
        if state.settings.app_deals:
            _draw(play, step, None)
        return state.settings.app_deals or (step.deck == "daemons" and not state.decks["daemons"].draw)
    options = choice(state, step).options
    if len(options) == 1:
        play.tell(answer(play, step, next(iter(options))) + ".")
    elif not options and isinstance(step, ChooseOpponent):
        play.then(step.attack)
    return len(options) <= 1


def _draw(play: Play, step: Draw, named: str | None) -> str | None:
    card = decks.draw(play, step.deck, named)
    play.hands_changed = True  # even with no card: the limit was not enforced while this draw was waiting
    if card:
        card_drawn(play, step, card)
    return card


def answer(play: Play, step: ChoiceStep, option: str | None) -> str:
    state, seat = play.state, step.seat
    player = state.players[seat]
    if isinstance(step, Draw):
        cards = state.set.table(step.deck)
        if option is not None and option not in cards:
            raise Refusal("wrong_deck", f"That is not one of this set's {decks.CARD_NAMES[step.deck]}s.")
        card = _draw(play, step, option)
        return f"{player.name} draws {cards[card].name if card else 'nothing'}"
    asked = choice(state, step)
    if option is None or option not in asked.options:
        if asked.kind != "tile" or option is None or option not in map(str, range(len(state.spaces))):
            raise Refusal("wrong_answer", "That is not one of the answers to this question.")
        play.forbid("wrong_tile", "That tile is not one of those that can be chosen.")
    match step:
        case Retreat():
            player.position = int(option)
            return f"{player.name} retreats to {state.tile_name(player.position)}"
        case ChooseTile():
            apply_to_tiles(play, step.effect, [int(option)], step.source)
            return f"{player.name} chooses {state.tile_name(int(option))}"
        case Penalty():
            if option == "sanity":
                players.change_sanity(play, seat, -1, "The hit")
            else:
                players.change_track(play, seat, option, -1, "The hit")
            return f"{player.name} loses 1 {option.title()}"
        case Rethrow():
            if option == "yes":
                play.then(step.attack)
            return f"{player.name} {'throws again' if option == 'yes' else 'stops attacking'}"
        case ChooseOpponent():
            play.then(structs.replace(step.attack, foe="player", opponent=int(option)))
            return f"{asked.options[option]} opposes {player.name}"
        case LoseItem():
            decks.discard_item(play, seat, play.held(seat, int(option)))
            return f"{player.name} discards {asked.options[option]}"
        case Manual():
            return f"Done: {step.text}"
        case ConfirmEnding():
            if option == "confirm":
                state.ending = step.reason
                return "The game ends"
            state.waived.append(step.reason)
            play.hands_changed = True
            return "The table plays on anyway"
