import json
from fractions import Fraction
from itertools import product

import pytest

from rules.iot import attack_chance, check_chance
from tests.rules.iot.tabletop import Tabletop


def percentages(chance):
    return pytest.approx([100 * float(chance(dice)) for dice in range(1, 9)], abs=0.0501)


def test_the_odds_match_figures_worked_out_elsewhere():
    assert percentages(check_chance) == [33.3, 55.6, 70.4, 80.2, 86.8, 91.2, 94.1, 96.1]
    assert percentages(lambda dice: check_chance(dice, 4)) == [50.0, 75.0, 87.5, 93.8, 96.9, 98.4, 99.2, 99.6]
    assert percentages(attack_chance) == [13.3, 30.0, 47.5, 64.5, 78.0, 85.7, 88.8, 89.7]
    assert percentages(lambda dice: attack_chance(dice, "hit_higher")) == [0, 0, 0, 0.4, 2.6, 5.9, 8.4, 9.5]


@pytest.mark.parametrize("dice", [1, 2, 3, 4, 5])
def test_the_odds_are_exactly_what_counting_every_throw_gives(dice):
    throws = list(product(range(1, 7), repeat=dice))
    assert check_chance(dice) == Fraction(sum(5 in throw or 6 in throw for throw in throws), len(throws))
    beaten = sum(max(1, min(18, sum(throw) - 1)) for throw in throws)
    assert attack_chance(dice) == Fraction(beaten, 20 * len(throws))


def test_an_open_roll_shows_its_chance():
    game = Tabletop().end_actions()
    assert game.request.chance == pytest.approx(19 / 27)
    assert game.give("toy", "toy").checks_items().request.chance == pytest.approx((19 / 27) ** 2)


@pytest.mark.parametrize(
    ("arguments", "chance"), [(["check", 3], 19 / 27), (["check", 3, "--pass-on", 4], 7 / 8), (["attack", 2], 0.3)]
)
def test_the_odds_command_prints_json(companion, arguments, chance):
    assert json.loads(companion("odds", *arguments, "--json").stdout)["chance"] == pytest.approx(chance)


def test_the_odds_command_prints_words(companion):
    assert companion("odds", "attack", 5).stdout == "78.0% to win with 5 d6; 2.6% to earn another throw\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", 0], "1 to 100 dice"),
        (["attack", 10**9], "1 to 100 dice"),
        (["check", 2, "--pass-on", 7], "on 4 or on 5"),
        (["check", "many"], "Invalid value"),
    ],
)
def test_the_odds_command_refuses_in_one_line(companion, arguments, cause):
    done = companion("odds", *arguments, "--json")
    assert (bool(done.returncode), done.stdout, done.stderr.count("\n")) == (True, "", 1)
    assert cause in done.stderr
