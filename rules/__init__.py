"""The games, pure: no screen, network, clock or global randomness."""

from functools import cache
from importlib import import_module
from typing import Any

from rules.english import InEnglish
from rules.game import Command, Ending, Game, Played, Refusal
from rules.rolls import DiceGroup, Outcome, RollRequest

__all__ = ["GAMES", "Command", "DiceGroup", "Ending", "Game", "Outcome", "Played", "Refusal", "RollRequest", "game"]

GAMES = ("iot", "hackers")


@cache
def game(name: str) -> Game[Any]:
    """The rules of one of GAMES."""
    return InEnglish(worded_game(name))


def worded_game(name: str) -> Game[Any]:
    """For the app: the same rules, whose words are phrases that can be translated."""
    if name not in GAMES:
        raise ValueError(f"There is no game called {name!r}; choose {' or '.join(GAMES)}.")
    rules: Game[Any] = import_module(f"rules.{name}").GAME
    return rules
