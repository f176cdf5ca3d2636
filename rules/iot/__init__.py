"""The Internet of Things Board Game."""

from rules.game import Game
from rules.iot.game import InternetOfThings
from rules.iot.odds import attack_chance, check_chance
from rules.iot.state import State

__all__ = ["GAME", "attack_chance", "check_chance"]

GAME: Game[State] = InternetOfThings()
