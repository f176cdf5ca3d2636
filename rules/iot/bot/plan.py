"""Which tiles the team should secure, and which notches that takes."""

from functools import lru_cache
from math import inf
from typing import NamedTuple

from rules.iot import board
from rules.iot.layout import NOTCHES, adjacent, corner_count, tiles_at
from rules.iot.state import State

_RISKY_NOTCH = 1.2  # of a Connector: the Risk roll that it brings
_ITEM = 0.5  # of a Connector: the card that it takes where nothing is printed


class Site(NamedTuple):
    dots: int | None
    risky: bool
    secured: bool
    blocked: bool
    printed: tuple[int, ...]  # corners


class Plan(NamedTuple):
    corners: dict[int, float]  # the notches to fill, each with how much it helps
    ready: tuple[int, ...]  # tiles that have their Connectors


def plan(state: State) -> Plan:
    sites = [
        Site(space.dots, space.risky, space.databox, space.blocked, tuple(board.printed_items(state, position) or ()))
        for position, space in enumerate(state.spaces)
    ]
    return _plan(tuple(sites), frozenset(state.connectors), state.databoxes_to_win - board.databoxes(state))


def _notch_costs(sites: tuple[Site, ...], filled: frozenset[int]) -> dict[int, float]:
    printed = {corner for site in sites for corner in site.printed}
    costs = {}
    for corner in range(corner_count(len(sites))):
        around = [sites[position] for position in tiles_at(corner, len(sites))]
        if corner not in filled and not any(site.blocked for site in around):
            costs[corner] = 1 + _ITEM * (corner not in printed) + _RISKY_NOTCH * any(site.risky for site in around)
    return costs


@lru_cache(maxsize=16)
def _plan(sites: tuple[Site, ...], filled: frozenset[int], wanted: int) -> Plan:
    """Takes the cheapest tile again and again, filling the notches that its neighbours gain most from."""
    size, costs = len(sites), _notch_costs(sites, filled)
    missing = {
        position: max(0, (6 if site.dots is None else site.dots) - len(filled.intersection(NOTCHES[position])))
        for position, site in enumerate(sites)
        if not (site.secured or site.blocked)
    }
    needs = dict(missing)  # once the notches chosen so far are filled
    tiles: list[int] = []
    corners: list[int] = []

    def price(position: int) -> float:
        notches = sorted([costs[corner] for corner in NOTCHES[position] if corner in costs])
        return sum(notches[: needs[position]]) if needs[position] <= len(notches) else inf

    def net_cost(corner: int) -> float:
        shared = sum([2 / (needs[at] + 1) for at in tiles_at(corner, size) if needs.get(at)])
        return costs[corner] - shared * (len(tiles) < wanted)

    prices = {position: price(position) for position in needs}
    while len(tiles) < wanted and min(prices.values(), default=inf) < inf:
        tiles.append(position := min(prices, key=prices.__getitem__))
        del prices[position]
        for corner in sorted([each for each in NOTCHES[position] if each in costs], key=net_cost)[: needs[position]]:
            del costs[corner]
            corners.append(corner)
            needs.update({at: needs[at] - 1 for at in tiles_at(corner, size) if needs.get(at)})
        prices.update({other: price(other) for other in adjacent(position, size) if other in prices})
    helps = {
        corner: sum([0.5 + 1 / missing[at] for at in tiles_at(corner, size) if at in tiles and missing[at]])
        for corner in corners
    }
    return Plan(helps, tuple(position for position, count in missing.items() if not count))
