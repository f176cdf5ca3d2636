"""The printed figures, and the rulings a table may choose where the published rules stop."""

from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

import msgspec

FLOOR = 10
CAP = 30
MAX_ROUNDS = 99


class Level(NamedTuple):
    cost: int
    stops: int


PRINTED_LEVELS = (Level(5, 2), Level(7, 3), Level(9, 4), Level(12, 5))
SWAPPED_LEVELS = tuple(Level(level.stops, level.cost) for level in PRINTED_LEVELS)

Rounds = Annotated[int, msgspec.Meta(ge=1, le=MAX_ROUNDS)]


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    rounds: Rounds = 10
    links: Literal["map", "trusted"] = "map"
    neutrals: Literal["open", "settle", "defend"] = "open"
    capture: Literal["floor", "zero", "breach", "neutral"] = "floor"
    stakes: Literal["spent", "returned"] = "spent"
    firewalls: Literal["printed", "faction", "swapped", "permanent"] = "printed"
    ties: Literal["shared", "bits"] = "shared"

    @property
    def levels(self) -> tuple[Level, ...]:
        return SWAPPED_LEVELS if self.firewalls in ("swapped", "faction") else PRINTED_LEVELS

    @property
    def firewall_life(self) -> str:
        return "" if self.firewalls == "permanent" else "A Firewall goes away when its owner's next turn begins."

    def meaning(self, setting: str) -> str:
        return next(ruling.option(getattr(self, setting)).meaning for ruling in RULINGS if ruling.setting == setting)


class Option(NamedTuple):
    value: str
    label: str
    meaning: str


class Ruling(NamedTuple):
    setting: str
    question: str
    options: tuple[Option, ...]  # the default first

    def option(self, value: str) -> Option:
        return next(option for option in self.options if option.value == value)


RULINGS = (
    Ruling(
        "firewalls",
        "Firewalls",
        (
            Option("printed", "As printed", "Pay 5, 7, 9 or 12 bits to stop 2, 3, 4 or 5 on one node. A net loss."),
            Option("faction", "Faction-wide", "Pay 2, 3, 4 or 5 bits to stop 5, 7, 9 or 12 on every node you own."),
            Option("swapped", "Swapped", "Pay 2, 3, 4 or 5 bits to stop 5, 7, 9 or 12 on one node."),
            Option("permanent", "Permanent", "The printed figures, but a Firewall stays until its node falls."),
        ),
    ),
    Ruling(
        "capture",
        "Capturing a node",
        (
            Option("floor", "Under 10", "A node pushed under 10 bits goes to the attacker."),
            Option("zero", "Down to 0", "A node goes to the attacker only when it has no bits left."),
            Option("breach", "Any damage", "An attack greater than defence and Firewall together takes the node."),
            Option("neutral", "Turns neutral", "A player's node pushed under 10 bits only turns neutral."),
        ),
    ),
    Ruling(
        "neutrals",
        "Neutral nodes",
        (
            Option("open", "1 bit", "A neutral node does not defend, so 1 bit takes it."),
            Option("settle", "Settle for 10", "Pay 10 bits to take a neutral node."),
            Option("defend", "Defend with 10", "A neutral node defends with all its bits, so 11 take it."),
        ),
    ),
    Ruling(
        "stakes",
        "Bits in a fight",
        (
            Option("spent", "Spent", "Both sides lose the bits they commit, and the gap is further damage."),
            Option("returned", "Returned", "Both sides get their bits back, and only the gap is lost."),
        ),
    ),
    Ruling(
        "ties",
        "Ties",
        (
            Option("shared", "Shared win", "Players who are level on nodes share the win."),
            Option("bits", "Most bits", "Of players who are level on nodes, whoever holds most bits wins."),
        ),
    ),
    Ruling(
        "links",
        "Links",
        (
            Option("map", "By the map", "Transfers and attacks follow the links on the map."),
            Option("trusted", "Trust the table", "For a board of your own: the app lets any node reach any other."),
        ),
    ),
)


def house_rules(settings: Settings) -> list[tuple[Ruling, Option]]:
    """The rulings that differ from the defaults."""
    return [
        (ruling, option)
        for ruling in RULINGS
        for option in ruling.options[1:]
        if getattr(settings, ruling.setting) == option.value
    ]


def income(nodes: int) -> int:
    if nodes >= 12:
        return 12 + (nodes - 12) // 2
    return 5 + (0, 2, 4, 5)[nodes // 3]


def income_table() -> list[tuple[str, int]]:
    """Ranges of nodes owned, and their income."""
    return [(f"{low}–{high - 1}", income(low)) for low, high in pairwise((1, 3, 6, 9, 12, 14, 16))]
