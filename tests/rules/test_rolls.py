from collections import Counter
from hashlib import blake2b

import pytest

import rules
from rules import DiceGroup, RollRequest
from rules.chance import Chance

ATTACK = RollRequest(7, 0, "Attack", (DiceGroup("Coding", 6, 2), DiceGroup("Opponent", 20, 1)))


def test_every_kind_of_answer_names_its_question():
    answer = {"do": "roll", "question": 7}
    assert ATTACK.by_app() == answer
    assert ATTACK.by_faces(((1, 2), (20,))) == answer | {"faces": [[1, 2], [20]]}
    assert ATTACK.by_outcome("won") == answer | {"outcome": "won"}
    assert ATTACK.by_failures([1, 0]) == answer | {"failed": [0, 1]}


def test_faces_fit_only_with_the_right_dice_in_each_group():
    assert ATTACK.fits([[1, 6], [20]])
    wrong = ([], [[1, 6]], [[1], [20]], [[1, 2, 3], [4]], [[1, 7], [3]], [[0, 1], [3]], [[1, 1], [21]], [[3], [1, 1]])
    assert not any(map(ATTACK.fits, wrong))


def test_chance_depends_on_nothing_but_the_seed_the_stream_and_the_count():
    digests = [blake2b(f"5/d6/{count}".encode(), digest_size=8).hexdigest() for count in range(8)]
    assert Chance(5).dice(6, 8) == [1 + int(digest, 16) % 6 for digest in digests]


def test_one_stream_does_not_disturb_another_nor_a_copy_its_original():
    chance = Chance(1)
    chance.dice(6, 5)
    assert chance.copy().shuffled(range(20), "cards") == Chance(1).shuffled(range(20), "cards") != list(range(20))
    assert chance.drawn == {"d6": 5}


@pytest.mark.parametrize(("sides", "critical"), [(6, 20.5), (20, 43.8)])  # chi-squared at p = 0.001
def test_dice_are_fair(sides, critical):
    counts = Counter(Chance(3).dice(sides, 500 * sides))
    assert sum((counts[face] - 500) ** 2 / 500 for face in range(1, sides + 1)) < critical


def test_an_unknown_game_is_refused_by_name():
    with pytest.raises(ValueError, match="no game called 'chess'"):
        rules.game("chess")
