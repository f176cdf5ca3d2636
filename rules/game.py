"""What every game offers, so that saving, undo, sync and bots need not know which game it is."""

from collections.abc import Mapping
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import msgspec

from rules.rolls import RollRequest
from rules.words import say

# A command is JSON: {"do": "move", "seat": 0, "to": 3}. An answer names its "question"; "anyway" overrides a refusal.
Command = dict[str, Any]
State = TypeVar("State")


class Refusal(Exception):
    """A command that was not played. `overridable` means the same command with "anyway" will be."""

    def __init__(self, code: str, reason: str, *, overridable: bool = False) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason
        self.overridable = overridable


class Played(NamedTuple, Generic[State]):
    state: State
    label: str  # the command in players' words
    events: list[str]  # what came of it, in order


class Ending(msgspec.Struct, frozen=True):
    reason: str
    won: bool
    text: str


class Game(Protocol[State]):
    """A game's rules. A state is a msgspec Struct that survives JSON; no method changes the one it is given."""

    id: str
    title: str
    state_type: type[State]

    def quick_start(self, players: int, seed: int, options: Mapping[str, Any] | None = None) -> State:
        """A game set up with no questions asked. Raises ValueError for players or options that it cannot take."""

    def play(self, state: State, command: Command) -> Played[State]:
        """Raises Refusal for anything it will not play, malformed commands included."""

    def seats(self, state: State) -> list[str]:
        """The players' names; commands number seats from 0."""

    def waiting_on(self, state: State) -> int | None:
        """The seat that is to act or answer, or None once the game has ended."""

    def roll_request(self, state: State) -> RollRequest | None: ...

    def bot(self, state: State) -> Command | None:
        """A command for the seat that is waited on, which depends on the state alone. It confirms an ending."""

    def ending(self, state: State) -> Ending | None:
        """How the game ended, once that is final."""

    def rounds(self, state: State) -> int:
        """The round being played, from 1."""

    def summary(self, state: State) -> str:
        """One line for a list of saved games."""


def parse_command(command: Command, command_type: Any) -> Any:
    """Checks a command against a game's union of command Structs."""
    try:
        parsed = msgspec.convert(command, command_type)
        msgspec.json.encode(parsed)  # half a surrogate pair could not be saved
        return parsed
    except msgspec.ValidationError as error:
        raise Refusal("malformed", say("That is not a command of this game: {fault}.", fault=str(error))) from None
    except (RecursionError, UnicodeError):
        raise Refusal("malformed", say("That command has broken text in it, or is nested too deeply.")) from None
