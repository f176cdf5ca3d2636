import wave
from io import BytesIO
from typing import get_args

import numpy as np
import pytest

from companion.art import sounds
from companion.art.sounds import SOUNDS, wav
from companion.play.views import Sound


def heard(name):
    with wave.open(BytesIO(wav(name))) as sound:
        return np.frombuffer(sound.readframes(sound.getnframes()), "<i2").astype(float), sound.getframerate()


def test_every_sound_that_a_view_can_name_exists_and_is_its_own():
    assert set(SOUNDS) == set(get_args(Sound)) - {""}
    assert len({wav(name) for name in SOUNDS}) == len(SOUNDS)


@pytest.mark.parametrize("name", SOUNDS)
def test_a_sound_is_short_audible_and_free_of_clicks(name):
    samples, rate = heard(name)
    assert len(samples) / rate < 1.6
    assert 10_000 < abs(samples).max() < 30_000
    assert abs(samples[[0, -1]]).max() < 100


@pytest.mark.parametrize(("name", "rises"), [("passed", True), ("databox", True), ("failed", False), ("lost", False)])
def test_good_news_rises_and_bad_news_falls(name, rises):
    samples, rate = heard(name)
    middle = len(samples) // 2
    first, later = (abs(np.fft.rfft(part, rate)).argmax() for part in (samples[:900], samples[middle : middle + 900]))
    assert (later > first) == rises


def test_a_stored_sound_is_not_taken_for_one_with_other_notes(monkeypatch):
    before = sounds.file_name("won")
    monkeypatch.setitem(sounds._TUNES, "won", sounds._TUNES["lost"])
    assert sounds.file_name("won") != before
