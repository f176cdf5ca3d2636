"""Keeps Python's full collections, which take a tenth of a second, out of play."""

import ctypes
import gc
import sys

from kivy.clock import Clock


def before_play() -> None:
    """Modules and the table screen last for the whole game, so the collector need not look at them."""
    gc.freeze()


def after_play() -> None:
    """Widgets are cycles, and would otherwise keep their textures far into the next game."""
    gc.unfreeze()
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)  # glibc keeps the holes that a game's textures leave, some 40 MB


def tidy(_: float = 0) -> None:
    gc.collect()


_pause = Clock.create_trigger(tidy, 0.4)


def after_command() -> None:
    """Replaced widgets go while the players read the screen, before they add up to a stall in some later tap."""
    _pause.cancel()
    _pause()
