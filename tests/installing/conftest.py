import json
import os
import subprocess
from pathlib import Path

import cv2
import numpy as np
import pytest

from tests.machine import NO_WINDOW, WINDOW

PIPS = {2: [(-1, -1), (1, 1)], 5: [(-1, -1), (1, 1), (-1, 1), (1, -1), (0, 0)]}


@pytest.fixture
def photograph(tmp_path):
    """A drawn picture of a 2 and a 5."""
    picture = np.full((480, 640, 3), (60, 100, 40), np.uint8)
    for (x, y), pips in zip([(220, 220), (400, 270)], PIPS.values(), strict=True):
        cv2.rectangle(picture, (x - 30, y - 28), (x + 38, y + 40), (35, 60, 25), -1)
        cv2.rectangle(picture, (x - 30, y - 30), (x + 30, y + 30), (230, 235, 235), -1)
        cv2.rectangle(picture, (x - 30, y - 30), (x + 30, y + 30), (205, 210, 210), 7, cv2.LINE_AA)
        for across, down in pips:
            cv2.circle(picture, (x + 17 * across, y + 17 * down), 6, (25, 25, 25), -1, cv2.LINE_AA)
    noisy = cv2.GaussianBlur(picture, (0, 0), 0.8) + np.random.default_rng(0).normal(0, 3, picture.shape)
    cv2.imwrite(str(path := tmp_path / "dice.jpg"), noisy.clip(0, 255).astype(np.uint8))
    return path


@pytest.fixture
def check_app(photograph, tmp_path):
    """Checks that the app which a program starts lies in `home`, opens, plays and reads a photograph."""
    if NO_WINDOW:
        pytest.skip(NO_WINDOW)

    def check(python, program, home, **env):
        env = os.environ | WINDOW | env
        command = [python, "-P", Path(__file__).with_name("tour.py"), program, photograph]
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        seen = json.loads(done.stdout)
        assert all(Path(file).is_relative_to(home) for file in seen.pop("from"))
        assert seen.pop("colours") > 100
        assert seen == {"first": "home", "played": 1, "dice": sorted(PIPS), "last": "table"}

    return check
