"""A correction sets values and starts nothing."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from rules.game import Refusal
from rules.hackers.commands import CorrectGame, CorrectNode
from rules.hackers.rulings import RULINGS, Settings
from rules.hackers.state import TURN_PHASES, Node, State

MAX_PLAYER_NAME = 40


def check_node(state: State, node: int) -> None:
    if node >= len(state.nodes):
        raise Refusal("no_such_node", "There is no such node on this map.")


def check_seat(state: State, seat: int) -> None:
    if seat >= len(state.players):
        raise Refusal("no_such_seat", "There is no such player in this game.")


def player_names(names: Sequence[str]) -> tuple[str, ...]:
    """Raises ValueError."""
    tidy = tuple(" ".join(name.split()) for name in names)
    if not 2 <= len(tidy) <= 4:
        raise ValueError(f"H.A.C.K.E.R.S. is for 2 to 4 players, not {len(tidy)}.")
    if not all(1 <= len(name) <= MAX_PLAYER_NAME for name in tidy):
        raise ValueError(f"Each player needs a name of 1 to {MAX_PLAYER_NAME} characters.")
    if len({name.casefold() for name in tidy}) < len(tidy):
        raise ValueError("Two players have the same name.")
    return tidy


def changed_settings(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    """Raises ValueError."""
    choices = {ruling.setting: [option.value for option in ruling.options] for ruling in RULINGS}
    for key, value in changes.items():
        if key not in Settings.__struct_fields__:
            raise ValueError(f"H.A.C.K.E.R.S. has no option “{key}”; it has {', '.join(Settings.__struct_fields__)}.")
        if key in choices and value not in choices[key]:
            raise ValueError(f"The option “{key}” is one of {', '.join(choices[key])}, not “{value}”.")
    try:
        return msgspec.convert(msgspec.structs.asdict(settings) | dict(changes), Settings)
    except msgspec.ValidationError:
        raise ValueError(f"A game lasts 1 to 99 rounds, not {changes.get('rounds')}.") from None


def correct_node(state: State, command: CorrectNode, events: list[str]) -> str:
    check_node(state, command.node)
    old, name = state.nodes[command.node], state.name(command.node)
    owner = old.owner if command.owner is msgspec.UNSET else command.owner
    if owner is not None:
        check_seat(state, owner)
    if state.phase in ("roll", "pick") and owner != old.owner:
        raise Refusal("not_now", "Choose the starting nodes first; Undo takes a choice back.")
    firewall = old.firewall if command.firewall is None else command.firewall
    new = Node(owner, old.bits if command.bits is None else command.bits, 0 if owner is None else firewall)
    if new.owner != old.owner:
        events.append(f"{name} is now " + ("neutral." if owner is None else f"{state.players[owner]}'s."))
    if new.bits != old.bits:
        events.append(f"Bits on {name}: {old.bits} to {new.bits}.")
    if new.firewall != old.firewall:
        events.append(f"Firewall level on {name}: {old.firewall} to {new.firewall}.")
    _check_changed(events)
    state.nodes[command.node] = new
    if state.attack and command.node in (state.attack.target, *dict(state.attack.sent)):
        _withdraw_attack(state, events)
    return f"Correct {name}"


def correct_game(state: State, command: CorrectGame, events: list[str]) -> str:
    old = state.copy()
    try:
        if command.players is not None:
            state.players = player_names(command.players)
        rounds = {} if command.rounds is None else {"rounds": command.rounds}
        state.settings = changed_settings(state.settings, {**command.rulings, **rounds})
    except ValueError as error:
        raise Refusal("malformed", str(error)) from None
    if len(state.players) != len(old.players):
        raise Refusal("malformed", f"This game has {len(old.players)} players.")
    for field in ("round", "first", "turn", "phase", "income"):
        value = getattr(command, field)
        if value is not None and value != getattr(old, field):
            if old.phase in ("roll", "pick"):
                raise Refusal("not_now", "Choose the starting nodes first; Undo takes a choice back.")
            setattr(state, field, value)
    check_seat(state, max(state.first, state.turn))
    if state.round > state.settings.rounds:
        raise Refusal("rounds", f"Round {state.round} is past the last round, {state.settings.rounds}.")
    if state.phase != "income":
        state.income = 0
    del state.tally[state.round - 1 :]
    state.tally += [state.counts()] * (state.round - 1 - len(state.tally))
    was = _facts(old)
    events += [f"{fact}: {was[fact]} to {value}." for fact, value in _facts(state).items() if value != was[fact]]
    _check_changed(events)
    if state.attack and (state.phase, state.turn, state.settings) != (old.phase, old.turn, old.settings):
        _withdraw_attack(state, events)
    return "Correct the game"


def _facts(state: State) -> dict[str, object]:
    rulings = {ruling.question: ruling.option(getattr(state.settings, ruling.setting)).label for ruling in RULINGS}
    return {
        "Players": ", ".join(state.players),
        "Round": state.round,
        "Last round": state.settings.rounds,
        "First player": state.players[state.first],
        "Turn": state.players[state.turn],
        "Phase": state.phase.title(),
        "Income to place": state.income,
        **rulings,
    }


def _check_changed(events: list[str]) -> None:
    if not events:
        raise Refusal("no_change", "That changes nothing.")


def _withdraw_attack(state: State, events: list[str]) -> None:
    state.attack = None
    if state.phase not in TURN_PHASES:
        state.phase = "hack"
    events.append("The attack is withdrawn, and costs nothing.")
