import subprocess
import sys

from typer.main import get_command

from companion.cli import expanded
from companion.cli._parser import build


def test_each_command_is_found_without_the_others():
    everything = get_command(build()).commands
    for name in everything:
        alone = get_command(build(name)).commands
        assert name in alone
        assert len(alone) <= 2


def test_a_command_imports_only_what_it_needs():
    script = "import sys; from companion.cli import _run; _run(['odds', 'check', '3']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"companion.cli.table", "kivy", "cv2", "numpy", "fpdf", "zeroconf", "aiohttp", "sqlite3"} & set(loaded)


def test_wildcards_are_expanded_for_shells_that_do_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.jpg", "a1.jpg", "a[1].jpg", "c.png"):
        (tmp_path / name).touch()
    assert expanded("*.jpg") == ["a1.jpg", "a[1].jpg", "b.jpg"]
    assert expanded("a[1].*") == expanded("a[1].jpg") == ["a[1].jpg"]
    assert expanded("*.gif") == ["*.gif"]
