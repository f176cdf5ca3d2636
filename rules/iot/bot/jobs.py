"""The Actions Phase: of all the jobs on the board, start on the one that is worth most for each action it takes."""

from collections.abc import Iterator
from functools import cache, lru_cache

from rules.game import Command
from rules.iot import board, pools
from rules.iot.apply import MAX_TRIGGERS
from rules.iot.bot.extras import extras
from rules.iot.bot.outlook import DATABOX, Outlook
from rules.iot.bot.plan import Plan, plan
from rules.iot.layout import NOTCHES, adjacent, tiles_at
from rules.iot.odds import attack_chance
from rules.iot.state import State

_CONNECTOR = 1.2
_PATIENCE = 10  # rounds, after which building counts for more and more against playing safe

# Where it is done, what it is worth, the actions that it takes there, and the command that starts it.
Job = tuple[int, float, int, Command]


def next_action(state: State) -> Command:
    seat = state.turn.seat
    outlook, left = Outlook(state, seat), pools.actions_left(state)
    here, speed = outlook.player.position, pools.value(state, seat, "speed")
    blocked = frozenset([at for at, space in enumerate(state.spaces) if space.blocked])
    steps = _distances(len(state.spaces), blocked, here)
    jobs = [*_at_hand(outlook), *_on_the_board(outlook, plan(state))]
    for worth, actions, command in extras(outlook) if state.turn.triggered < MAX_TRIGGERS else ():
        if actions:
            jobs.append((here, worth, actions, command))
        elif worth > 0:
            return command
    trail = 0.7 * pools.value(state, seat, "trail")

    def rate(job: Job) -> float:
        position, worth, actions, _ = job
        if position == here:
            return worth / actions
        if position not in steps:
            return -1.0
        moves = -(-steps[position] // speed)
        toll = outlook.risk_roll * state.spaces[position].risky + trail * steps[position]
        return (worth - toll) / (actions + moves)

    position, _, actions, command = max(jobs, key=rate)
    if position != here:
        return {"do": "move", "seat": seat, "to": _stop_on_the_way(state, blocked, steps, speed, position)}
    if actions > left:  # it has to wait for the next turn, so do something useful without leaving
        command = max((job for job in jobs if job[0] == here and job[2] <= left), key=rate)[3]
    return command | {"seat": seat}


@lru_cache(maxsize=256)
def _distances(size: int, blocked: frozenset[int], start: int) -> dict[int, int]:
    steps, queue = {start: 0}, [start]
    for position in queue:
        for other in adjacent(position, size):
            if other not in steps and other not in blocked:
                steps[other] = steps[position] + 1
                queue.append(other)
    return steps


def _stop_on_the_way(state: State, blocked: frozenset[int], steps: dict[int, int], speed: int, goal: int) -> int:
    beyond = _distances(len(state.spaces), blocked, goal)
    return min(
        (position for position, far in steps.items() if 0 < far <= speed and position in beyond),
        key=lambda position: (-(-beyond[position] // speed), state.spaces[position].risky, beyond[position]),
    )


def _at_hand(outlook: Outlook) -> Iterator[Job]:
    state, player = outlook.state, outlook.player
    here = player.position
    yield here, outlook.sanity(pools.value(state, outlook.seat, "rest")) + outlook.daemon_tries(), 1, {"do": "rest"}
    if not state.settings.hands or outlook.with_room:
        return
    for seat in state.seats_from(outlook.seat)[1:]:
        for spare in pools.primaries_with_room(state, seat)[1:2]:
            if state.item(spare).tradable:
                yield state.players[seat].position, 3.0, 1, {"do": "trade", "partner": seat, "take": [spare.id]}


def _on_the_board(outlook: Outlook, goals: Plan) -> Iterator[Job]:
    state, seat = outlook.state, outlook.seat
    others = [state.players[other].position for other in state.seats_from(seat)[1:]]
    for position in goals.ready:
        worth = (
            DATABOX * max(1, state.turn.round / _PATIENCE) * outlook.deploy_chance * (0.6 if position in others else 1)
        )
        yield position, worth * (1.3 if position == outlook.player.position else 1), 2, {"do": "deploy"}
    if outlook.with_room or not state.settings.hands:
        yield from _connections(outlook, goals)
    draws: dict[int, float] = {}
    clears, bonus = pools.value(state, seat, "resolve"), pools.value(state, seat, "find")
    for position, space in enumerate(state.spaces):
        if space.privacy:
            worth = outlook.privacy_token(position) * _attack_chance(outlook.skills["coding"])
            yield position, worth, 1, {"do": "resolve", "token": "privacy"}
        if space.vulnerabilities > 1 or (space.vulnerabilities and position == outlook.player.position):
            yield position, outlook.vulnerabilities(position, clears), 1, {"do": "resolve", "token": "vulnerability"}
        if space.finds:
            if space.finds not in draws:
                draws[space.finds] = outlook.draw(space.finds + bonus) * outlook.chance("observation")
            yield position, draws[space.finds], 1, {"do": "find"}


@cache
def _attack_chance(dice: int) -> float:
    return float(attack_chance(max(1, dice)))


def _connections(outlook: Outlook, goals: Plan) -> Iterator[Job]:
    state, size = outlook.state, len(outlook.state.spaces)
    cheapest = min(
        [held for held in outlook.secondaries if [held] != outlook.with_room], key=outlook.item, default=None
    )
    card_cost = 0.5 * outlook.item(cheapest) if cheapest else 0.0
    urgency = _CONNECTOR * max(1, state.turn.round / _PATIENCE)
    for position in sorted({at for corner in goals.corners for at in tiles_at(corner, size)}):
        if state.spaces[position].databox:
            continue
        printed = board.printed_items(state, position) or {}
        ways: list[tuple[float, Command]] = []
        for corner in NOTCHES[position]:
            if corner in goals.corners:
                risky = any(state.spaces[at].risky for at in tiles_at(corner, size))
                worth = urgency * (1 + goals.corners[corner] / 2) - 0.5 * risky * outlook.risk_roll
                if corner in printed or not state.settings.hands:
                    ways.append((worth, {"do": "connect", "corner": corner}))
                elif cheapest:
                    ways.append((worth - card_cost, {"do": "connect", "corner": corner, "item": cheapest.id}))
        if ways:
            worth, command = max(ways, key=lambda way: way[0])
            yield position, worth, 1, command
