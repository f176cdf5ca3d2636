"""Keeps Python's full collections, which take a tenth of a second, out of play."""

import gc


def before_play() -> None:
    """Modules and the table screen last for the whole game, so the collector need not look at them."""
    gc.freeze()


def after_play() -> None:
    """Widgets are cycles, and would otherwise keep their textures far into the next game."""
    gc.unfreeze()
    gc.collect()
