"""One function plays the game."""

from collections.abc import Callable
from typing import Any

import msgspec

from rules.game import Command, Played, Refusal, parse_command
from rules.hackers import combat, commands, corrections, flow
from rules.hackers.rulings import CAP, FLOOR, MAX_ROUNDS
from rules.hackers.state import TURN_PHASES, Amounts, Attack, Node, Phase, State, bits_in_words, listed

_WAITING = {
    "roll": "First settle who starts.",
    "pick": "The starting nodes are still being chosen.",
    "defend": "The defender has yet to reply.",
    "share": "The attacker has yet to share out the damage.",
    "over": "The game is over.",
}


def play(state: State, command: Command) -> Played[State]:
    parsed = parse_command(command, commands.AnyCommand)
    if isinstance(parsed, commands.Answer) and (state.phase != command["do"] or parsed.question != state.question):
        raise Refusal("stale", "That question is no longer open.")
    if isinstance(parsed, commands.Action):
        corrections.check_seat(state, parsed.seat)
    after, events = state.copy(), list[str]()
    label = _HANDLERS[type(parsed)](after, parsed, events)
    return Played(after, label, events)


def _object(command: commands.Action, code: str, reason: str) -> None:
    if not command.anyway:
        raise Refusal(code, reason, overridable=True)


def _check_turn(state: State, seat: int, phases: tuple[Phase, ...] = TURN_PHASES) -> None:
    if state.phase not in phases:
        raise Refusal("not_now", _WAITING.get(state.phase, "That part of the turn is over."))
    if seat != state.turn:
        raise Refusal("not_your_turn", f"It is {state.players[state.turn]}'s turn.")


def _enter(state: State, command: commands.Action, phase: Phase, events: list[str]) -> None:
    """Moves on to a phase; those before it are optional, and are skipped."""
    _check_turn(state, command.seat)
    if state.phase == "income" and state.placeable():
        _object(command, "income_first", f"Place your income of {bits_in_words(state.income)} first.")
        events.append(f"The income of {bits_in_words(state.income)} is not placed.")
    if TURN_PHASES.index(state.phase) > TURN_PHASES.index(phase):
        late = "One transfer a turn, before any Firewall." if phase == "transfer" else "The Boost phase is over."
        _object(command, "phase_over", late)
    else:
        state.phase = phase
    state.income = 0


def _own(state: State, index: int) -> Node:
    corrections.check_node(state, index)
    if state.nodes[index].owner != state.turn:
        raise Refusal("not_yours", f"{state.name(index)} is not {state.players[state.turn]}'s.")
    return state.nodes[index]


def _check_spending(state: State, command: commands.Action, index: int, bits: int) -> None:
    left = _own(state, index).bits - bits
    if left < 0:
        raise Refusal("too_few", f"{state.name(index)} has only {bits_in_words(state.nodes[index].bits)}.")
    if left < FLOOR:
        _object(command, "floor", f"{state.name(index)} must keep {FLOOR} bits; that would leave {left}.")


def _check_room(state: State, index: int, bits: int) -> None:
    if bits > _own(state, index).room:
        raise Refusal("cap", f"{state.name(index)} would hold {state.nodes[index].bits + bits}; the most is {CAP}.")


def _check_link(state: State, command: commands.Action, one: int, other: int) -> None:
    if other not in state.connected(one):
        _object(command, "not_connected", f"{state.name(one)} is not connected to {state.name(other)}.")


def _check_distinct(amounts: Amounts) -> None:
    if len(dict(amounts)) < len(amounts):
        raise Refusal("malformed", "A node is named twice.")


def _pick(state: State, command: commands.Pick, events: list[str]) -> str:
    _check_turn(state, command.seat, ("pick",))
    corrections.check_node(state, command.node)
    node = state.nodes[command.node]
    if node.owner is not None:
        raise Refusal("taken", f"{state.name(command.node)} is already {state.players[node.owner]}'s.")
    state.nodes[command.node] = Node(command.seat, node.bits)
    flow.after_pick(state, events)
    return f"{state.players[command.seat]} starts at {state.name(command.node)}"


def _place_income(state: State, command: commands.PlaceIncome, events: list[str]) -> str:
    _check_turn(state, command.seat, ("income",))
    _check_distinct(command.place)
    due, placed = state.placeable(), sum(bits for _, bits in command.place)
    for index, bits in command.place:
        _check_room(state, index, bits)
        state.add_bits(index, bits)
        events.append(f"{state.name(index)} gains {bits} and holds {state.nodes[index].bits}.")
    if placed != due:
        _object(command, "income", f"There is an income of {bits_in_words(due)} to place, not {placed}.")
    if placed < state.income:
        events.append(f"The other {bits_in_words(state.income - placed)} of income cannot be kept.")
    state.income = 0
    state.phase = "transfer"
    return f"{state.players[command.seat]} places {bits_in_words(placed)}"


def _transfer(state: State, command: commands.Transfer, events: list[str]) -> str:
    _enter(state, command, "transfer", events)
    if command.source == command.to:
        raise Refusal("same_node", "A transfer goes to another node.")
    _check_room(state, command.to, command.bits)
    _check_spending(state, command, command.source, command.bits)
    _check_link(state, command, command.source, command.to)
    state.add_bits(command.source, -command.bits)
    state.add_bits(command.to, command.bits)
    if state.phase == "transfer":
        state.phase = "boost"
    source, to = state.name(command.source), state.name(command.to)
    events.append(f"{source} keeps {state.nodes[command.source].bits}; {to} holds {state.nodes[command.to].bits}.")
    return f"{state.players[command.seat]} transfers {command.bits} from {source} to {to}"


def _boost(state: State, command: commands.Boost, events: list[str]) -> str:
    _enter(state, command, "boost", events)
    level = state.settings.levels[command.level - 1]
    node, name = _own(state, command.node), state.name(command.node)
    _check_spending(state, command, command.node, level.cost)
    if node.firewall:
        _object(command, "has_firewall", f"{name} already has a Firewall, and they do not stack.")
    state.nodes[command.node] = Node(node.owner, node.bits - level.cost, command.level)
    where = "on every node of the faction" if state.settings.firewalls == "faction" else "there"
    events.append(f"{name} pays {level.cost}; the Firewall stops {level.stops} {where}.")
    return f"{state.players[command.seat]} sets a level {command.level} Firewall on {name}"


def _hack(state: State, command: commands.Hack, events: list[str]) -> str:
    _enter(state, command, "hack", events)
    corrections.check_node(state, command.target)
    _check_distinct(command.send)
    attack = Attack(command.target, tuple(sorted(command.send)))
    target, name = state.nodes[attack.target], state.name(attack.target)
    if target.owner == command.seat:
        raise Refusal("own_node", f"{name} is already yours.")
    if not attack.sent:
        raise Refusal("no_bits", "An attack needs at least 1 bit.")
    for source, bits in attack.sent:
        _check_spending(state, command, source, bits)
        _check_link(state, command, source, attack.target)
    needed = combat.price(state, attack.target)
    if target.owner is None and attack.strength < needed:
        _object(command, "too_weak", f"It takes {bits_in_words(needed)} to capture {name}.")
    if target.owner is not None and target.spare:
        state.attack = attack
        flow.ask(state, "defend")
    else:
        if target.owner is not None:
            events.append(f"{name} has no bits to spare for a defence.")
        _settle(state, attack, None, events)
    sources = listed([state.name(source) for source, _ in attack.sent])
    return f"{state.players[command.seat]} hacks {name} with {attack.strength} from {sources}"


def _defend(state: State, command: commands.Defend, events: list[str]) -> str:
    assert state.attack
    attack = Attack(state.attack.target, state.attack.sent, command.bits)
    target, name = state.nodes[attack.target], state.name(attack.target)
    assert target.owner is not None
    if command.bits > target.bits:
        raise Refusal("too_few", f"{name} has only {bits_in_words(target.bits)}.")
    if command.bits > target.spare and not command.anyway:
        reason = f"{name} must keep {FLOOR} bits, so it can defend with {target.spare} at most."
        raise Refusal("floor", reason, overridable=True)
    backlash = combat.fight(state, attack).backlash
    if backlash and len(attack.sent) > 1:
        state.attack = attack
        flow.ask(state, "share")
        events.append(f"{state.players[state.turn]} has {backlash} damage to share among the attacking nodes.")
    else:
        _settle(state, attack, None, events)
    return f"{state.players[target.owner]} defends {name} with {command.bits}"


def _share(state: State, command: commands.Share, events: list[str]) -> str:
    assert state.attack
    _check_distinct(command.damage)
    result, name = combat.fight(state, state.attack), state.players[state.turn]
    for source, bits in command.damage:
        if source not in dict(state.attack.sent):
            raise Refusal("not_attacking", "Only the nodes that sent bits take damage.")
        if bits > result.nodes[source].bits:
            raise Refusal("too_few", f"{state.name(source)} has only {bits_in_words(result.nodes[source].bits)}.")
    if sum(bits for _, bits in command.damage) != result.backlash:
        raise Refusal("damage", f"The damage must add up to {result.backlash}.")
    _settle(state, state.attack, command.damage, events)
    return f"{name} shares out {result.backlash} damage"


def _settle(state: State, attack: Attack, shares: Amounts | None, events: list[str]) -> None:
    before = state.counts()
    events += combat.told(state, attack, shares)
    for index, node in combat.settled(state, attack, shares).items():
        state.nodes[index] = node
    for name, had, has in zip(state.players, before, state.counts(), strict=True):
        if had and not has:
            events.append(f"{name} has no nodes left and is out.")
    flow.end_turn(state, events)


def _end_turn(state: State, command: commands.EndTurn, events: list[str]) -> str:
    _enter(state, command, "hack", events)
    flow.end_turn(state, events)
    return f"{state.players[command.seat]} ends the turn"


def _leave(state: State, command: commands.Leave, events: list[str]) -> str:
    _check_turn(state, state.turn)
    owned, name = state.owned(command.seat), state.players[command.seat]
    if not owned:
        raise Refusal("out", f"{name} is already out.")
    for index in owned:
        state.nodes[index] = Node()
    events.append(f"{name}'s nodes turn neutral.")
    if command.seat == state.turn or sum(map(bool, state.counts())) <= 1:
        flow.end_turn(state, events)
    return f"{name} leaves the game"


def can_play_on(state: State) -> bool:
    return state.phase == "over" and state.round < MAX_ROUNDS and sum(map(bool, state.counts())) > 1


def _another_round(state: State, command: commands.AnotherRound, events: list[str]) -> str:
    if not can_play_on(state):
        raise Refusal("not_now", "Another round can follow only the last one, with two factions still in.")
    state.settings = msgspec.structs.replace(state.settings, rounds=state.round + 1)
    state.turn = (state.first - 1) % len(state.players)
    flow.end_turn(state, events)
    return "One more round"


_HANDLERS: dict[type, Callable[[State, Any, list[str]], str]] = {
    commands.Roll: flow.roll,
    commands.Pick: _pick,
    commands.PlaceIncome: _place_income,
    commands.Transfer: _transfer,
    commands.Boost: _boost,
    commands.Hack: _hack,
    commands.Defend: _defend,
    commands.Share: _share,
    commands.EndTurn: _end_turn,
    commands.Leave: _leave,
    commands.AnotherRound: _another_round,
    commands.CorrectNode: corrections.correct_node,
    commands.CorrectGame: corrections.correct_game,
}
