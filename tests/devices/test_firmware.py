"""The reference sketch, compiled for an ATmega328P and run in simavr, through a pty, into the real driver."""

import shutil
import subprocess
from pathlib import Path

import pytest

import devices
from devices import Battery, Cocked, DieFound, Missed, Roll, Rolling, Skipped
from tests.devices.rig import only, values, wait_until

ARDUINO = Path("/usr/share/arduino/hardware/arduino/avr")
SKETCH = Path(devices.__file__).parent / "firmware" / "die" / "die.ino"
UP = {2: (1, 0, 0), 5: (-1, 0, 0), 3: (0, 1, 0), 4: (0, -1, 0), 1: (0, 0, 1), 6: (0, 0, -1)}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    if not (
        shutil.which("avr-g++") and shutil.which("cc") and ARDUINO.is_dir() and Path("/usr/include/simavr").is_dir()
    ):
        pytest.skip("needs gcc, gcc-avr, avr-libc, arduino-core-avr and libsimavr-dev")
    folder, core = tmp_path_factory.mktemp("firmware"), ARDUINO / "cores" / "arduino"
    flags = ["-Os", "-mmcu=atmega328p", "-DF_CPU=16000000L", "-DARDUINO=10807", "-DDECIMAL_DIG=__DECIMAL_DIG__"]
    flags += ["-ffunction-sections", "-fdata-sections", "-DHAS_BATTERY=true"]
    for headers in (core, ARDUINO / "variants" / "standard", ARDUINO / "libraries" / "EEPROM" / "src"):
        flags += ["-I", headers]
    cpp = ["avr-g++", *flags, "-std=gnu++11", "-fno-exceptions", "-fno-threadsafe-statics", "-c"]

    def run(*command):
        subprocess.run(command, cwd=folder, check=True)

    run("avr-gcc", *flags, "-c", *(core / f"{name}.c" for name in ("hooks", "wiring", "wiring_analog")))
    run(*cpp, *(core / f"{name}.cpp" for name in ("main", "abi", "Print", "HardwareSerial", "HardwareSerial0")))
    run(*cpp, "-Wall", "-Wextra", "-Werror", "-x", "c++", SKETCH)
    run("avr-gcc", "-mmcu=atmega328p", "-Wl,--gc-sections", *folder.glob("*.o"), "-lm", "-o", "die.elf")
    run("cc", "-O1", Path(__file__).with_name("board.c"), "-lsimavr", "-o", "board")
    return folder


class Board:
    def __init__(self, rig, built):
        wire = rig.plug_in().far_end
        command = [built / "board", built / "die.elf", str(wire)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self._process = rig.enter_context(subprocess.Popen(command, pass_fds=[wire], **pipes))

    def order(self, line):
        print(line, file=self._process.stdin, flush=True)
        assert "ok\n" in iter(self._process.stdout.readline, "")

    def hold(self, force, milliseconds):
        self.order(f"hold {' '.join(str(round(1650 + 330 * g)) for g in force)} 1880 {milliseconds}")

    def throw(self, landing):
        for face in (2, 3, 5, 4):
            self.hold([1.8 * g for g in UP[face]], 25)
        self.hold(landing, 480)


def test_the_firmware_from_power_on_to_reset(rig, built):
    board = Board(rig, built)
    board.hold(UP[1], 30)  # its banner goes out before the port is open
    heard = rig.connect("lines")
    wait_until(lambda: board.hold(UP[1], 10) or only(Battery, heard))
    assert only(DieFound, heard) == [DieFound("home-d6", 6, "home-d6")]
    assert abs(only(Battery, heard)[0].percent - 50) <= 2

    for face in range(1, 7):
        board.throw(UP[face])
    assert values(heard.wait_for(Roll, 6)) == [1, 2, 3, 4, 5, 6]

    board.hold(UP[3], 480)  # turned over by hand, which is no throw
    board.throw((0.5, 0, 0.87))  # leaning at 30 degrees
    board.throw((-5, 0, 1))  # a loose wire
    board.throw((0.17, 0, -0.98))  # leaning at 10 degrees
    board.order("reset")
    board.hold(UP[6], 30)
    board.throw(UP[6])
    assert values(heard.wait_for(Roll, 8))[6:] == [6, 6]
    assert (len(only(Cocked, heard)), len(only(Rolling, heard))) == (2, 10)
    assert not only(Skipped | Missed, heard)
