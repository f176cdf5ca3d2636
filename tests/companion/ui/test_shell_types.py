"""Kivy's classes are Any to mypy, which could hide every wrong call that a screen makes."""

import subprocess
import sys
from pathlib import Path

import pytest

SCREEN = """
from companion.ui.page import Page
from companion.ui.sounds import Sounds

class Wrong(Page):
    def build(self) -> None:
        self.app.go("settings")
        self.app.tost("no such method")  # wrong
        self.app.toast(3)  # wrong
        self.app.table.undo()  # wrong
        self.app.on_change.listen(lambda: None)  # wrong
        self.app.service(Sounds)  # wrong
"""


def test_mypy_catches_each_wrong_call_from_a_screen(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "wrong.py").write_text(SCREEN)
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", str(tmp_path / "wrong.py")]
    found = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True).stdout
    caught = {int(line.split("wrong.py:")[1].split(":")[0]) for line in found.splitlines() if ": error:" in line}
    assert caught == {number for number, line in enumerate(SCREEN.splitlines(), 1) if line.endswith("# wrong")}
