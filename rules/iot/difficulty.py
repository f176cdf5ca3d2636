"""The five difficulties. Each changes only how the game is set up, so play follows the manual at all of them."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.iot.card_text import STAT_NAMES, amount_of, signed
from rules.iot.state import Difficulty
from rules.words import joined, listed, say, say_as

DIFFICULTIES: dict[Difficulty, str] = {
    "story": say_as("difficulty", "Story"),
    "easy": say_as("difficulty", "Easy"),
    "standard": say_as("difficulty", "Standard"),
    "hard": say_as("difficulty", "Hard"),
    "brutal": say_as("difficulty", "Brutal"),
}


class Handicap(NamedTuple):
    tracker: int = 0  # the step on which it starts
    bonus: Mapping[str, int] = {}  # to every avatar's starting values


# At two, three and four players.
_HANDICAPS: dict[Difficulty, tuple[Handicap, ...]] = {
    "story": (Handicap(0, {"security": 1, "observation": 1, "coding": 1}),) * 3,
    "easy": (Handicap(0, {"coding": 1}), Handicap(0, {"coding": 1}), Handicap(0, {"observation": 1, "coding": 1})),
    "standard": (Handicap(),) * 3,
    "hard": (Handicap(0, {"coding": -1}),) * 3,
    "brutal": (
        Handicap(0, {"security": -1, "observation": -1, "coding": -1}),
        Handicap(0, {"security": -1, "coding": -1}),
        Handicap(0, {"security": -1, "coding": -1}),
    ),
}


def handicap(difficulty: Difficulty, players: int) -> Handicap:
    if difficulty not in _HANDICAPS:
        raise ValueError(f"There is no difficulty called {difficulty!r}; choose one of {', '.join(DIFFICULTIES)}.")
    return _HANDICAPS[difficulty][players - 2]


def difficulty_text(difficulty: Difficulty, players: int) -> str:
    tracker, bonus = handicap(difficulty, players)
    skills = listed([amount_of(STAT_NAMES[skill], signed(amount)) for skill, amount in bonus.items()])
    changes = [say("Everyone starts with {skills}.", skills=skills)] * bool(bonus)
    changes += [say("The Threat Tracker starts at {step}.", step=tracker)] * bool(tracker)
    return joined(changes) or say("The manual's rules.")
