"""Every screen and main dialog, on every size of tablet, at the largest text."""

import os
from pathlib import Path

import pytest

from companion.ui import theme
from tests.companion.ui.contrast import faint_text
from tests.companion.ui.scenes import all_scenes

SIZES = (1024, 600), (1280, 800), (800, 1280), (2560, 1600)
SCENES = all_scenes()


@pytest.mark.parametrize("scene", SCENES)
def test_nothing_is_too_small_overlapping_cut_off_or_faint(ui, scene):
    faults = []
    for size in SIZES:
        ui.begin_again(size, max(theme.TEXT_SIZES))
        SCENES[scene](ui)
        faults += [f"{size}: {fault}" for fault in ui.faults()]
        if size == SIZES[0]:
            faults += faint_text(ui)
        if folder := os.environ.get("WALK_PICTURES"):
            ui.screenshot(Path(folder, f"{scene}-{size[0]}.png"))
    assert faults == []
