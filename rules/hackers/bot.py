"""A player for any seat. It looks one attack ahead, and its choices depend on the state alone."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from rules.chance import Chance
from rules.game import Command
from rules.hackers import combat, starting
from rules.hackers.nodemap import distances
from rules.hackers.rulings import FLOOR, income
from rules.hackers.state import Attack, Node, State

# "useful" buys a Firewall only where it puts nodes out of reach; "always" buys one whenever a rival is next door.
Firewalls = Literal["useful", "always", "never"]


class _Plan(NamedTuple):
    target: int
    short: int  # bits that the attacking nodes still lack


def bot(state: State, firewalls: Firewalls = "useful") -> Command | None:
    if state.phase == "over":
        return None
    if request := starting.roll_request(state):
        return request.by_app()
    if state.attack and state.phase == "defend":
        return {"do": "defend", "question": state.question, "bits": _defence(state, state.attack)}
    if state.attack:
        shares = combat.gentlest_shares(state, state.attack)
        return {"do": "share", "question": state.question, "damage": _pairs(shares)}
    return {"seat": state.turn} | _action(state, firewalls)


def _action(state: State, firewalls: Firewalls) -> Command:
    if state.phase == "pick":
        return {"do": "pick", "node": _starting_node(state)}
    plan = _plan(state)
    if state.phase == "income":
        return {"do": "income", "place": _pairs(_income(state, plan).items())}
    if state.phase == "transfer" and (transfer := _transfer(state, plan)):
        return {"do": "transfer", "source": transfer[1], "to": transfer[2], "bits": transfer[0]}
    attack = combat.cheapest_attack(state, plan.target) if plan and not plan.short else None
    if state.phase != "hack" and firewalls != "never" and (boost := _firewall(state, attack, firewalls)):
        return {"do": "boost", "node": boost[0], "level": boost[1]}
    if attack:
        return {"do": "hack", "target": attack.target, "send": _pairs(attack.sent)}
    return {"do": "end_turn"}


def _pairs(amounts: Iterable[tuple[int, int]]) -> list[list[int]]:
    return [[node, bits] for node, bits in sorted(amounts) if bits]


def _whim(state: State, node: int) -> float:
    """From 0 to 1, and steady through a turn, so that games differ and a plan is kept."""
    return Chance(state.chance.seed).below(1000, f"bot/{state.round}/{state.turn}/{node}") / 1000


def _rivals_at(state: State, node: int) -> set[int]:
    owners = {state.nodes[other].owner for other in state.connected(node)}
    return {owner for owner in owners if owner is not None and owner != state.turn}


def _starting_node(state: State) -> int:
    links = [state.connected(node) for node in range(len(state.nodes))]
    taken = distances(links, [index for index, node in enumerate(state.nodes) if node.owner is not None])

    def worth(node: int) -> float:
        nearer = sum(steps < taken.get(other, 3) for other, steps in distances(links, [node]).items())
        # A node next to a rival falls to the first attack, before its owner has had a turn.
        return nearer + 6 * _whim(state, node) - (100 if taken.get(node) == 1 else 0)

    return max((index for index, node in enumerate(state.nodes) if node.owner is None), key=worth)


def _best_feed(state: State, sources: list[int]) -> tuple[int, int, int]:
    """The largest transfer into an attack: bits, from, to."""
    feeds = (
        (min(state.nodes[other].spare, state.nodes[source].room), other, source)
        for source in sources
        for other in state.attackers(source, state.turn)
        if other not in sources
    )
    return max(feeds, default=(0, 0, 0))


def _plan(state: State) -> _Plan | None:
    """The best node that can still be taken this turn."""
    counts, plans = state.counts(), []
    for target, node in enumerate(state.nodes):
        if node.owner == state.turn or not (sources := state.attackers(target, state.turn)):
            continue
        price = combat.price(state, target)
        short = max(0, price - sum(state.nodes[source].spare for source in sources))
        help_left = state.income + (_best_feed(state, sources)[0] if state.phase in ("income", "transfer") else 0)
        if short > min(help_left, sum(state.nodes[source].room for source in sources)):
            continue
        worth = 1 - 0.04 * price + 0.3 * _whim(state, target) - (0.9 if _rivals_at(state, target) else 0)
        if node.owner is not None:
            leading = counts[node.owner] >= max(count for seat, count in enumerate(counts) if seat != state.turn)
            worth += (0.8 if leading else 0.3) + (1 if counts[node.owner] == 1 else 0)
        plans.append((worth, _Plan(target, short)))
    return max(plans)[1] if plans else None


def _front(state: State) -> dict[int, int]:
    """How far each node is from a rival."""
    rivals = [index for index, node in enumerate(state.nodes) if node.owner not in (None, state.turn)]
    return distances([state.connected(node) for node in range(len(state.nodes))], rivals)


def _income(state: State, plan: _Plan | None) -> dict[int, int]:
    placed, front = dict.fromkeys(state.owned(state.turn), 0), _front(state)
    sources = state.attackers(plan.target, state.turn) if plan else []
    for bit in range(state.placeable()):
        open_nodes = [node for node in placed if placed[node] < state.nodes[node].room]
        needed = [node for node in open_nodes if node in sources] if plan and bit < plan.short else []
        node = min(needed or open_nodes, key=lambda node: (front.get(node, 0), state.nodes[node].bits + placed[node]))
        placed[node] += 1
    return placed


def _transfer(state: State, plan: _Plan | None) -> tuple[int, int, int] | None:
    sources = state.attackers(plan.target, state.turn) if plan else []
    if plan and plan.short:
        return _best_feed(state, sources)
    front = _front(state)
    forward = (
        (min(state.nodes[source].spare, state.nodes[to].room), source, to)
        for source in state.owned(state.turn)
        for to in state.attackers(source, state.turn)
        if front.get(to, 0) < front.get(source, 0) and (to in sources or source not in sources)
    )
    best = max(forward, default=(0, 0, 0))
    return best if best[0] else None


def _exposed(state: State) -> int:
    """How many of the player's nodes a rival could take on their next turn."""
    counts, exposed = state.counts(), 0
    for node in state.owned(state.turn):
        for rival in _rivals_at(state, node):
            sources = state.attackers(node, rival)
            room = sum(state.nodes[source].room for source in sources)
            reach = sum(state.nodes[source].spare for source in sources) + min(room, income(counts[rival]))
            if reach >= combat.price(state, node):
                exposed += 1
                break
    return exposed


def _firewall(state: State, attack: Attack | None, policy: Firewalls) -> tuple[int, int] | None:
    """The node and level to buy with bits that the attack does not need."""
    if state.round == state.settings.rounds and (state.turn + 1) % len(state.players) == state.first:
        return None
    ahead, sent = state.copy(), dict(attack.sent) if attack else {}
    if attack:
        for index, node in combat.settled(state, attack).items():
            ahead.nodes[index] = node
    offers = [
        (index, number, level.cost)
        for index in state.owned(state.turn)
        for number, level in enumerate(state.settings.levels, 1)
        if not state.nodes[index].firewall and state.nodes[index].bits - sent.get(index, 0) - level.cost >= FLOOR
    ]
    if policy == "always":
        near = [
            (number, index) for index, number, _ in offers if _rivals_at(ahead, index) and not state.protection(index)
        ]
        return max(near)[::-1] if near else None
    best, choice = (_exposed(ahead), 0), None
    for index, number, cost in offers if best[0] else ():
        node = ahead.nodes[index]
        ahead.nodes[index] = Node(node.owner, node.bits - cost, number)
        if (trial := (_exposed(ahead), cost)) < best:
            best, choice = trial, (index, number)
        ahead.nodes[index] = node
    return choice


def _defence(state: State, attack: Attack) -> int:
    seat = state.nodes[attack.target].owner

    def worth(bits: int) -> int:
        nodes = combat.settled(state, Attack(attack.target, attack.sent, bits)).values()
        return sum((20 + node.bits) * (1 if node.owner == seat else -1) for node in nodes if node.owner is not None)

    return max(range(state.nodes[attack.target].spare + 1), key=worth)
