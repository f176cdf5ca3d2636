"""The house of hexagon tiles. Points are in units of a hexagon's side, y grows downward, and a corner is at the top."""

from typing import Literal

from companion.play.intents import Intent
from companion.play.views import Board, Shown


class Tokens(Shown, frozen=True):
    kind: str  # vulnerability, threat, privacy, databox or block; its art is "token/KIND"
    count: int


class Standee(Shown, frozen=True):
    seat: int
    name: str
    art: str
    flat: bool = False
    active: bool = False


class Tile(Shown, frozen=True):
    id: str
    position: int
    x: float
    y: float
    number: str
    name: str
    label: str  # all that is shown of it, in words
    ground: Literal["regular", "insecure", "server", "databox", "blocked"]
    intent: Intent | None = None
    icon: str = ""  # its picture, as printed
    insecure: bool = False
    eye: str | None = None  # "" for a plain eye, "+1" and so on; None where nothing can be Found
    connectors: str = ""  # "2/3"
    deploy: str = ""  # the odds of deploying, once it is ready for a Databox
    tokens: tuple[Tokens, ...] = ()
    changes: tuple[Tokens, ...] = ()  # to put on, or with a negative count to take off
    standees: tuple[Standee, ...] = ()
    light: Literal["", "move", "choose", "changed"] = ""
    network: int | None = None  # tiles and Connectors of one network share a number, from 0
    exposed: bool = False  # a failed Risk roll would hit it from where the active player stands


class Corner(Shown, frozen=True):
    id: str
    x: float
    y: float
    label: str
    tiles: tuple[int, ...]  # that meet there, and that a Connector joins
    intent: Intent | None = None
    connector: bool = False
    network: int | None = None
    lit: bool = False  # invites a tap: a Connector can go here, or this one is being moved
    risky: bool = False  # a Connector here forces a Risk roll
    change: int = 0  # 1 to put a Connector on, -1 to take one off


class PrintedItem(Shown, frozen=True):
    x: float
    y: float
    name: str
    icon: str


class House(Board, frozen=True):
    tiles: tuple[Tile, ...]
    corners: tuple[Corner, ...] = ()  # only those that have something to show or can be tapped
    printed: tuple[PrintedItem, ...] = ()  # just inside their tiles, by their notches
