"""packaging/start.py, in a clone of a tiny project that pip can install with no network."""

import json
import os
import shutil
import site
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import os, zipfile

def build_editable(folder, config_settings=None, metadata_directory=None):
    with zipfile.ZipFile(os.path.join(folder, "tiny-1-py3-none-any.whl"), "w") as wheel:
        wheel.writestr("tiny.pth", "\\n".join([os.getcwd(), *{borrowed!r}]))
        wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: tiny\\nVersion: 1")
        wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any")
        wheel.writestr("tiny-1.dist-info/RECORD", "")
    return "tiny-1-py3-none-any.whl"
"""


@pytest.fixture
def clone(tmp_path):
    clone = tmp_path / "my clone ü"
    shutil.copytree(ROOT / "companion" / "platform", clone / "companion" / "platform")
    for name, text in {
        "packaging/start.py": (ROOT / "packaging" / "start.py").read_text(encoding="utf-8"),
        "pyproject.toml": PYPROJECT,
        "backend.py": BACKEND.format(borrowed=site.getsitepackages()),
        "companion/__init__.py": "",
        "companion/__main__.py": "import json, os, sys; print(json.dumps([sys.prefix, os.getcwd(), *sys.argv[1:]]))",
        "test_tiny.py": "def test_good(worker_id): assert worker_id != 'master'\ndef test_bad(): assert False",
    }.items():
        (clone / name).parent.mkdir(exist_ok=True)
        (clone / name).write_text(text, encoding="utf-8")
    return clone


def start(clone, *arguments):
    env = {name: value for name, value in os.environ.items() if not name.startswith(("PYTEST", "PIP_", "PYTHONPATH"))}
    env |= {"PIP_NO_INDEX": "1", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_PLUGINS": "xdist.plugin"}
    command = [sys.executable, "-S", clone / "packaging" / "start.py", *arguments]  # -S: the standard library alone
    return subprocess.run(command, cwd=clone.parent, env=env, capture_output=True, text=True)


def test_it_installs_once_runs_and_installs_again_when_the_project_changes(clone):
    first = start(clone, "test", "-k", "good or bad", "--maxprocesses", "1")
    assert "Installing" in first.stderr
    assert (first.returncode, "1 failed, 1 passed" in first.stdout) == (1, True), first.stdout + first.stderr

    (clone.parent / "companion.py").write_text("raise SystemExit('a stranger in the current folder')")
    again = start(clone, "odds", "two words")
    assert (again.returncode, again.stderr) == (0, "")
    assert json.loads(again.stdout) == [str(clone / ".venv"), str(clone.parent), "odds", "two words"]

    (clone / "pyproject.toml").write_text("[not toml")
    failed = start(clone)
    assert (failed.returncode, failed.stdout, "The installation failed" in failed.stderr) == (1, "", True)
    assert not (clone / ".venv" / "companion-installed").exists()


def test_a_folder_in_the_way_is_left_alone(clone):
    (clone / ".venv").mkdir()
    (clone / ".venv" / "notes").write_text("mine")
    assert "is in the way" in start(clone).stderr
    assert (clone / ".venv" / "notes").read_text() == "mine"


def test_another_system_s_environment_is_left_alone(clone):
    python = clone / ".venv" / ("bin/python" if os.name == "nt" else "Scripts/python.exe")
    python.parent.mkdir(parents=True)
    python.write_text("theirs")
    (clone / ".venv" / "pyvenv.cfg").write_text("")
    assert "another operating system" in start(clone).stderr
    assert python.read_text() == "theirs"


def test_our_folder_does_not_hide_the_packaging_library():
    subprocess.run([sys.executable, "-c", "import packaging.version"], cwd=ROOT, check=True)
