from random import Random

import pytest

from tests.companion.web import rig
from tests.companion.web.monkey import tap_at_random


@pytest.mark.parametrize(("game", "size"), [("iot", rig.PHONE), ("hackers", rig.TABLET)])
def test_random_taps_meet_no_error_and_no_dead_end(chromium, held, game, size):
    held.begin(game)
    met = tap_at_random(chromium.open(held.url, size), held, Random(1), 36)
    assert met["taps"] > 18
    assert len(met) > 2
