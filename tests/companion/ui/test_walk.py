"""Every screen and main dialog, on every size of tablet, at the largest text.

Set WALK_PICTURES to a folder to keep a screenshot of each.
"""

import os
from pathlib import Path

import pytest

from companion.ui import theme
from tests.companion.ui.contrast import faint_text
from tests.companion.ui.scenes import all_scenes

# Sizes that share a scale are reached by resizing, as when a tablet is turned.
SIZES = ((1024, 600), (1280, 800), (800, 1280), (412, 915)), ((2560, 1600),)
SCENES = all_scenes()


@pytest.mark.parametrize("scene", SCENES)
def test_nothing_is_too_small_overlapping_cut_off_or_faint(ui, scene):
    faults = []
    for sizes in SIZES:
        ui.begin_again(sizes[0], max(theme.TEXT_SIZES))
        SCENES[scene](ui)
        if sizes is SIZES[0]:
            faults += faint_text(ui)
        for size in sizes:
            ui.resize(*size)
            faults += [f"{size}: {fault}" for fault in ui.faults()]
            if folder := os.environ.get("WALK_PICTURES"):
                ui.screenshot(Path(folder, f"{scene}-{size[0]}.png"))
    assert faults == []


@pytest.mark.parametrize("language", ["de", "zh"])
@pytest.mark.parametrize("feature", sorted({scene.split("-")[0] for scene in SCENES}))
def test_the_longest_language_and_chinese_fit_too(ui, feature, language):
    """Every third scene, unless WALK_ALL is set. Controls keep their English, so the same taps find them."""
    faults, scenes = [], [scene for scene in SCENES if scene.startswith(f"{feature}-")]
    for scene in scenes if os.environ.get("WALK_ALL") else scenes[language == "zh" :: 3]:
        ui.begin_again((1024, 600), max(theme.TEXT_SIZES), language)
        SCENES[scene](ui)
        for size in (1024, 600), (412, 915):
            ui.resize(*size)
            faults += [f"{scene} {size}: {fault}" for fault in ui.faults()]
            if folder := os.environ.get("WALK_PICTURES"):
                ui.screenshot(Path(folder, f"{scene}-{language}-{size[0]}.png"))
    assert faults == []
