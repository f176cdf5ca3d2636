"""`companion listen`, `emulate` and `ports`, as processes."""

import json
import signal
import subprocess
import sys

import pytest

from tests.machine import posix


class Command:
    def __init__(self, rig, *arguments):
        command = [sys.executable, "-m", "companion", *arguments, "--json"]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = rig.enter_context(subprocess.Popen(command, text=True, **pipes))
        rig.callback(self.process.kill)

    def next(self):
        return json.loads(self.process.stdout.readline())

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)


def test_listen_prints_rolls_and_survives_a_replug(rig):
    terminal = rig.plug_in()
    listen = Command(rig, "listen", terminal.name, "--protocol", "lines", "--sides", "6")
    assert listen.next() == {"event": "connected"}
    terminal.send(b"boot noise\nd6 9\nD20: 17\r")
    assert listen.next() == {"event": "roll", "sides": 20, "value": 17, "die": "d20"}
    terminal.close()
    assert listen.next() == {"event": "lost"}
    terminal = rig.plug_in()
    assert listen.next() == {"event": "connected"}
    terminal.send(b"4\n")
    assert listen.next() == {"event": "roll", "sides": 6, "value": 4, "die": "d6"}
    listen.process.send_signal(signal.SIGINT)
    assert listen.process.communicate(timeout=60) == ("", "")


def test_listen_fails_in_one_line_on_a_missing_port(companion, tmp_path):
    result = companion("listen", tmp_path / "nothing", "--protocol", "rdm6300", "--json")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "There is no port" in result.stderr


@posix
@pytest.mark.parametrize(
    ("protocol", "dice", "typed", "expected"),
    [
        ("lines", 2, "d20 17", {"event": "roll", "sides": 20, "value": 17, "die": "emulated-d20"}),
        ("pixels", 2, "d6 4", {"event": "roll", "sides": 6, "value": 4, "die": "00000006"}),
        ("pn532", 0, "DEADBEEF", {"event": "tag", "id": "deadbeef"}),
    ],
)
def test_an_emulator_is_labelled_and_heard(rig, protocol, dice, typed, expected):
    emulator = Command(rig, "emulate", protocol)
    started = emulator.next()
    assert started["label"].startswith("Emulated")
    listen = Command(rig, "listen", started["port"], "--protocol", protocol, "--all")
    assert listen.next() == {"event": "connected"}
    assert [listen.next()["event"] for _ in range(2 * dice)] == ["die", "battery"] * dice
    emulator.type("d6 7")
    assert emulator.process.stderr.readline().startswith("companion: ")
    emulator.type(typed)
    assert expected in iter(listen.next, None)


@posix
def test_an_emulator_is_listed_while_it_runs_and_its_stale_port_is_never_opened(rig, companion):
    emulator = Command(rig, "emulate")
    port = emulator.next()["port"]
    assert f"{port}  Emulated dice" in companion("ports").stdout
    assert "running already" in companion("emulate").stderr
    emulator.process.kill()
    emulator.process.wait()
    assert "not running" in companion("listen", port).stderr
