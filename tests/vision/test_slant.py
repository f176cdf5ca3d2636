"""A camera at a slant sees one side of each flat die. A cocked die shows another side, or none."""

import pytest

from tests.vision.tray import frame, rest
from vision.readings import Doubt
from vision.watcher import ThrowWatcher

FLAT = [[(2, 100, 100, 0)], [(5, 300, 220, 10)], [(3, 200, 120, -10)]]
ODD = [[(6, 240, 200, 180)], [(4, 120, 250, 170)], [(3, 350, 100, 185)], [(2, 200, 90, 180)]]


@pytest.fixture
def doubts(read):
    def watch(throws):
        watcher = ThrowWatcher(read)
        frames = [picture for dice in throws for picture in rest() + rest(*dice, side=40)]
        seen = (watcher.feed(picture, number / 30) for number, picture in enumerate(frames))
        return [[die.doubt for die in throw.reading.dice] for throw in seen if throw]

    return watch


def test_a_lone_die_that_leans_unlike_earlier_throws_is_cocked(read, doubts):
    assert read(frame(*ODD[0], side=40)).sure  # one picture cannot tell
    assert doubts([*FLAT, ODD[0], FLAT[0]]) == [[None], [None], [None], [Doubt.COCKED], [None]]


def test_one_earlier_die_is_not_enough_since_it_may_be_the_cocked_one(doubts):
    assert doubts([ODD[0], FLAT[0]]) == [[None], [None]]


def test_a_camera_that_was_moved_is_soon_trusted_again(doubts):
    assert doubts([*FLAT, *FLAT, *ODD])[6:] == [[Doubt.COCKED]] * 3 + [[None]]


def test_dice_that_agree_with_each_other_need_no_earlier_word(doubts):
    assert doubts([*FLAT, ODD[0] + ODD[1]])[3:] == [[None, None]]
