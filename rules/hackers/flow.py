"""Whose move it is: who starts, starting nodes, turns, rounds and the end."""

from hashlib import blake2b

import msgspec

from rules.game import Ending, Refusal
from rules.hackers.commands import Roll
from rules.hackers.rulings import income
from rules.hackers.state import Node, Phase, State, bits_in_words, listed, nodes_in_words
from rules.rolls import DiceGroup, Outcome, RollRequest


class Standing(Ending, frozen=True):
    winners: tuple[int, ...] = ()


def ask(state: State, phase: Phase) -> None:
    # The id depends on what is asked, so an answer to an attack that was undone cannot fit the next attack.
    asked = msgspec.json.encode([state.question, phase, state.round, state.turn, state.attack, state.rolled])
    state.phase = phase
    state.question = int.from_bytes(blake2b(asked, digest_size=4).digest()) >> 1


def waiting_on(state: State) -> int | None:
    if state.phase == "over":
        return None
    if state.phase == "roll":
        return state.contenders[len(state.rolled)]
    if state.phase == "defend" and state.attack:
        return state.nodes[state.attack.target].owner
    return state.turn


def roll_request(state: State) -> RollRequest | None:
    if state.phase != "roll":
        return None
    seat = state.contenders[len(state.rolled)]
    so_far = [
        f"{state.players[other]} rolled {face}." for other, face in zip(state.contenders, state.rolled, strict=False)
    ]
    return RollRequest(
        id=state.question,
        seat=seat,
        why="Who starts?",
        groups=(DiceGroup(state.players[seat], 6, 1),),
        outcomes=tuple(Outcome(str(other), f"{name} starts", good=True) for other, name in enumerate(state.players)),
        detail=" ".join(["The highest die starts; ties roll again.", *so_far]),
    )


def roll(state: State, answer: Roll, events: list[str]) -> str:
    request = roll_request(state)
    assert request
    name = state.players[request.seat]
    if answer.faces is not None:
        if not request.fits(answer.faces):
            raise Refusal("faces", "This roll is one d6.")
        _take_die(state, answer.faces[0][0], events)
        return f"{name} rolls {answer.faces[0][0]}"
    if answer.outcome is not None:
        if answer.outcome not in [outcome.key for outcome in request.outcomes]:
            raise Refusal("outcome", "That is not one of the players.")
        _narrow(state, (int(answer.outcome),), events)
    elif answer.failed is not None:
        if answer.failed not in ([], [0]):
            raise Refusal("outcome", "This roll is one d6.")
        others = tuple(seat for seat in state.contenders if seat != request.seat)
        _narrow(state, others if answer.failed else (request.seat,), events)
    else:
        state.chance = state.chance.copy()
        while state.phase == "roll":
            face = state.chance.dice(6, 1)[0]
            events.append(f"{state.players[state.contenders[len(state.rolled)]]} rolls {face}.")
            _take_die(state, face, events)
        return "The app rolls for who starts"
    return "The table settles who starts"


def _take_die(state: State, face: int, events: list[str]) -> None:
    state.rolled += (face,)
    if len(state.rolled) < len(state.contenders):
        ask(state, "roll")
        return
    best = max(state.rolled)
    _narrow(state, tuple(s for s, die in zip(state.contenders, state.rolled, strict=True) if die == best), events)


def _narrow(state: State, contenders: tuple[int, ...], events: list[str]) -> None:
    state.rolled = ()
    if len(contenders) > 1:
        state.contenders = contenders
        events.append(f"{listed([state.players[seat] for seat in contenders])} roll again.")
        ask(state, "roll")
    else:
        state.contenders = ()
        state.first = state.turn = contenders[0]
        state.phase = "pick"
        events.append(f"{state.players[state.first]} starts.")


def after_pick(state: State, events: list[str]) -> None:
    state.turn = (state.turn + 1) % len(state.players)
    if state.turn == state.first:
        begin_turn(state, events)


def begin_turn(state: State, events: list[str]) -> None:
    owned = state.owned(state.turn)
    for node in owned:
        if state.nodes[node].firewall and state.settings.firewalls != "permanent":
            state.nodes[node] = Node(state.turn, state.nodes[node].bits)
            events.append(f"The Firewall on {state.name(node)} goes away.")
    state.income = income(len(owned))
    state.phase = "income"
    name = state.players[state.turn]
    events.append(f"{name} gets {bits_in_words(state.income)} for {nodes_in_words(len(owned))}.")
    if not state.placeable():
        events.append(f"All of {name}'s nodes are full, so that income is lost.")
        state.income = 0
        state.phase = "transfer"


def end_turn(state: State, events: list[str]) -> None:
    state.attack = None
    state.income = 0
    counts = state.counts()
    if sum(map(bool, counts)) <= 1:
        finish(state, events)
        return
    while True:
        state.turn = (state.turn + 1) % len(state.players)
        if state.turn == state.first:
            if state.round >= state.settings.rounds:
                finish(state, events)
                return
            state.tally.append(counts)
            state.round += 1
            events.append(f"Round {state.round} of {state.settings.rounds} begins.")
        if counts[state.turn]:
            begin_turn(state, events)
            return


def finish(state: State, events: list[str]) -> None:
    state.phase = "over"
    state.attack = None
    state.income = 0
    events.append(standing(state).text)


def standing(state: State) -> Standing:
    """The result if the game ended now."""
    counts = state.counts()
    most = max(counts)
    winners = level = tuple(seat for seat, count in enumerate(counts) if count == most)
    if state.settings.ties == "bits":
        winners = tuple(seat for seat in level if state.bits(seat) == max(map(state.bits, level)))
    names = listed([state.players[seat] for seat in winners])
    if len(winners) > 1:
        return Standing("tie", False, f"{names} share the win with {nodes_in_words(most)} each.", winners)
    if len(level) > 1:
        return Standing("most_bits", True, f"{names} is level on nodes, and wins with the most bits.", winners)
    if sum(counts) == most:
        return Standing("last_standing", True, f"{names} wins as the last faction standing.", winners)
    return Standing("most_nodes", True, f"{names} wins with {nodes_in_words(most)}.", winners)
