import pytest

from companion.hardware.memory import KnownDie
from companion.hardware.throws import Throws
from companion.table.rolls import RollIntake
from rules.rolls import DiceGroup, RollRequest


class Bench:
    """Each answered roll is followed at once by another like it, as in a cascade."""

    def __init__(self, *groups):
        self.groups, self.now, self.answers, self.refused = groups or (DiceGroup("Security", 6, 2),), 0, [], []
        self.rolls = RollIntake(lambda command, _: self.answers.append(command["faces"]) or self.ask() or True)
        self.throws = Throws(self.rolls, lambda: ["Ana", "Ben", "Cy"], str, self.refused.append, lambda: self.now)

    def ask(self):
        self.rolls.ask(RollRequest(self.rolls.serial, 0, "", self.groups))

    def move(self, *dice):
        for die in dice:
            self.throws.began(die, KnownDie(die, 6, ""), self.now)

    def land(self, die, value, after=0.01, sides=6, **owner):
        self.now += after
        self.throws.land(die, KnownDie(die, sides, "", **owner), value, "Dice", self.now)


@pytest.fixture
def bench():
    bench = Bench()
    bench.ask()
    return bench


def test_a_line_too_many_does_not_feed_the_next_roll(bench):
    for value in (1, 2, 3):
        bench.land("tower", value)
    bench.land("tower", 4, after=1)
    assert (bench.answers, bench.rolls.faces) == ([[[1, 2]]], [[4]])
    assert bench.refused == ["tower: 3 not used. It landed after the last roll was complete."]


def test_a_die_that_was_waited_for_in_vain_does_not_feed_the_next_roll(bench):
    bench.move("a", "b", "spinner")
    bench.land("a", 1)
    bench.land("b", 2)
    assert not bench.answers
    bench.throws.finish()
    bench.land("spinner", 3, after=9)
    assert (bench.answers, bench.rolls.faces, len(bench.refused)) == ([[[1, 2]]], [[]], 1)


@pytest.mark.parametrize(("after", "faces"), [(0.5, []), (3, [4])])
def test_a_die_in_the_air_as_the_roll_opens_is_not_used_but_one_still_in_the_hand_is(after, faces):
    bench = Bench()
    bench.move("a")
    bench.now += 1
    bench.ask()
    bench.land("a", 4, after)
    assert bench.rolls.faces == [faces] and len(bench.refused) == 1 - len(faces)


def test_a_reading_that_waited_in_line_while_the_roll_opened_is_not_used():
    bench = Bench()
    bench.now = 5
    bench.ask()
    bench.throws.land("a", KnownDie("a", 6, ""), 4, "Dice", 4.99)
    assert bench.rolls.faces == [[]] and bench.refused


def test_a_die_thrown_while_the_app_was_away_is_not_used(bench):
    bench.now = 60
    bench.throws.land("a", KnownDie("a", 6, ""), 4, "Dice", 10)
    assert bench.rolls.faces == [[]] and "away" in bench.refused[0]


def test_a_die_knocked_by_another_counts_once_with_the_face_it_ends_on(bench):
    bench.move("a", "b")
    bench.land("a", 1)
    bench.move("a")
    bench.land("b", 2)
    bench.land("a", 6)
    assert bench.answers == [[[2, 6]]] and "moved again" in bench.refused[0]


def test_a_die_that_is_put_down_is_not_waited_for(bench):
    bench.move("a", "held")
    bench.land("a", 1)
    bench.throws.ended("held")
    assert bench.rolls.faces == [[1]]


def test_dice_that_landed_for_a_roll_answered_by_hand_are_dropped_aloud(bench):
    bench.move("a", "b")
    bench.land("a", 1)
    bench.ask()
    bench.land("b", 2, after=5)
    assert bench.rolls.faces == [[]] and len(bench.refused) == 2


def test_dice_of_no_use_to_the_roll_neither_count_nor_spoil_it(bench):
    bench.move("a")
    bench.land("big", 17, sides=20)
    bench.land("bens", 5, player="Ben")
    bench.land("spare", 5, used=False)
    bench.land("a", 1, player="Ana")
    assert bench.rolls.faces == [[1]] and len(bench.refused) == 3


@pytest.mark.parametrize(("label", "player", "used"), [("Opponent", "Cy", 1), ("Ben", "Ben", 1), ("Ben", "Cy", 0)])
def test_the_opponent_may_throw_their_own_d20(label, player, used):
    bench = Bench(DiceGroup("Coding", 6, 2), DiceGroup(label, 20, 1))
    bench.ask()
    bench.land("big", 17, sides=20, player=player)
    assert bench.rolls.faces == [[], [17] * used]
