"""A player's numbers: skills, dice pools, actions and limits, each with what it is made of."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.iot.card_text import signed
from rules.iot.components import Ability
from rules.iot.effects import Check, Modifier
from rules.iot.state import Held, State

TRACK_TOP = 8
_BASE = {"actions": 2, "hand limit": 5, "risk rolls": 1, "resolve": 1, "rest": 1, "daemon tries": 1}
_FLOOR = {"speed": 1, "risk rolls": 1, "resolve": 1, "rest": 1}


class Pool(NamedTuple):
    dice: int
    breakdown: str


def modifiers(state: State, seat: int, stat: str) -> list[tuple[str, int, bool]]:
    """What changes a stat: each source's name, its amount, and whether that is a cap."""
    player, game_set = state.players[seat], state.set
    found = []
    for ability in game_set.avatars[player.avatar].abilities:
        for modifier in ability.passive:
            if modifier.stat == stat:
                found.append(_term(ability.name, modifier))
    for held in player.hand:
        item = game_set.items[held.card]
        for modifier in item.held + item.abilities[0].passive if item.abilities else item.held:
            if modifier.stat == stat:
                found.append(_term(item.name, modifier))
    for daemon_id in player.daemons:
        daemon = game_set.daemons[daemon_id]
        for modifier in daemon.held:
            if modifier.stat == stat:
                found.append(_term(daemon.name, modifier, daemon.corner or 0))
    return found


def _term(source: str, modifier: Modifier, corner: int = 0) -> tuple[str, int, bool]:
    return source, modifier.amount * corner if modifier.corner else modifier.amount, modifier.cap


def value(state: State, seat: int, stat: str, *, capped: bool = True) -> int:
    player, changes = state.players[seat], modifiers(state, seat, stat)
    total = player.levels.get(stat, _BASE.get(stat, 0))
    for _, amount, cap in changes:
        total += 0 if cap else amount
    if stat in player.levels:
        total = min(total, TRACK_TOP) - player.damage[stat]
    for _, amount, cap in changes:
        total = min(total, amount) if cap and capped else total
    return max(total, _FLOOR.get(stat, 0))


def breakdown(state: State, seat: int, track: str) -> str:
    player = state.players[seat]
    terms = [f"{track.title()} {player.levels[track]}"]
    for name, amount, cap in modifiers(state, seat, track):
        terms.append(f"{name} makes it {amount}" if cap else f"{name} {signed(amount)}")
    if player.damage[track]:
        terms.append(f"damage {signed(-player.damage[track])}")
    return ", ".join(terms)


def pool(state: State, seat: int, checks: Sequence[Check]) -> Pool:
    """The skills are summed first and the subtractions made once; at least one die is thrown."""
    levels = [value(state, seat, check.skill) for check in checks]
    change = sum(check.modifier for check in checks)
    if len(checks) == 1:
        text = breakdown(state, seat, checks[0].skill)
    else:
        text = " + ".join(f"{check.skill.title()} {level}" for check, level in zip(checks, levels, strict=True))
    if change:
        text += f", card {signed(change)}"
    dice = sum(levels) + change
    return Pool(max(1, dice), text if dice >= 1 else f"{text}; one die at least")


def is_full(state: State, held: Held) -> bool:
    item = state.item(held)
    return item.kind == "primary" and held.tokens >= item.slots


def primaries_with_room(state: State, seat: int) -> list[Held]:
    """The one nearest to its bonus comes first."""
    hand = state.players[seat].hand
    with_room = [held for held in hand if state.item(held).kind == "primary" and not is_full(state, held)]
    return sorted(with_room, key=lambda held: state.item(held).slots - held.tokens)


def allowance(state: State) -> int:
    seat = state.turn.seat
    player = state.players[seat]
    return value(state, seat, "actions") + player.extra_actions + sum(is_full(state, held) for held in player.hand)


def actions_left(state: State) -> int:
    turn = state.turn
    if turn.missed or turn.risk_rolls or state.players[turn.seat].left:
        return 0
    return max(0, allowance(state) - turn.spent)


def stopped_on_insecure_tile(state: State) -> bool:
    position = state.players[state.turn.seat].position
    return state.turn.last_stop == position and state.spaces[position].risky


def risk_rolls_due(state: State) -> int:
    turn = state.turn
    if turn.risk_rolls:
        return turn.risk_rolls_due
    return value(state, turn.seat, "risk rolls") + stopped_on_insecure_tile(state)


def abilities(state: State, seat: int) -> list[tuple[Ability, int | None]]:
    """Those that can be used, each with the id of the held item that gives it."""
    player = state.players[seat]
    own: list[tuple[Ability, int | None]] = [(each, None) for each in state.set.avatars[player.avatar].abilities]
    own += [(each, held.id) for held in player.hand for each in state.item(held).abilities]
    return [(ability, item) for ability, item in own if ability.effects]
