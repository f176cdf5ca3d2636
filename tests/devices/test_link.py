"""Serial faults that users of other programs have reported, each named by its thread."""

import os
import subprocess
import sys
import time
from contextlib import closing

import pytest

from devices import Connected, DieFound, Lost, PortError, PortInfo, Roll, Skipped, SystemPorts, Tag
from devices.emulators import EmulatedDice
from devices.lines import QUERY, encode
from devices.ports import READ_WAIT, locate
from devices.tags import rdm6300_frame
from tests.devices.rig import UsbPorts, only, pseudo_terminal, tag_ids, values, wait_until
from tests.machine import list_ports_by


def test_half_a_line_is_not_a_roll(rig):
    """pyserial#248"""
    terminal, heard = rig.plug_in(), rig.connect("lines")
    terminal.send(b"d20 1")
    time.sleep(5 * READ_WAIT)
    terminal.send(b"7\n")
    assert values(heard.wait_for(Roll)) == [17]


def test_an_endless_line_blocks_nothing(rig):
    """pyserial#487"""
    terminal, heard = rig.plug_in(), rig.connect("lines")
    queries = bytearray()
    wait_until(lambda: terminal.send(b"x" * 500) or queries.extend(terminal.receive()) or queries.count(QUERY) > 1)
    terminal.send(b"\nd6 4\n")
    assert values(heard.wait_for(Roll)) == [4]
    assert only(Skipped, heard) == [Skipped("an overlong line")]


def test_an_arduino_that_is_deaf_after_the_port_opens_is_asked_again(rig):
    """pyserial#124"""
    terminal, heard = rig.plug_in(), rig.connect("lines")
    terminal.send(encode("red", 0, 7, "settled", 6, 2))
    heard.wait_for(Roll)
    terminal.close()
    terminal = rig.plug_in()
    heard.wait_for(Connected, 2)
    awake = time.monotonic() + 2
    wait_until(lambda: terminal.receive() and time.monotonic() > awake)
    terminal.send(encode("red", 0, 0, "idle", 6) + encode("red", 0, 1, "settled", 6, 5))
    assert values(heard.wait_for(Roll, 2)) == [2, 5]


def test_a_die_is_found_though_its_banner_was_discarded(rig):
    """pyserial#410"""
    rig.plug_in(EmulatedDice()).send(b"HELLO\nd6 1\n")
    heard = rig.connect("lines")
    assert [found.sides for found in heard.wait_for(DieFound, 2)] == [6, 20]
    assert not values(heard)


def test_boot_junk_is_skipped_and_counted(rig):
    """pyserial#26"""
    terminal, heard = rig.plug_in(), rig.connect("lines")
    terminal.send(b"\xff\xff\x99\x00\r\nd6 3\r\n")
    assert values(heard.wait_for(Roll)) == [3]
    assert len(only(Skipped, heard)) == 1


def test_unplugging_is_reported_once_and_heals(rig):
    """pyserial#86"""
    terminal, heard = rig.plug_in(), rig.connect("lines", sides=20)
    terminal.send(b"noise\nd20 1")
    heard.wait_for(Skipped)
    terminal.close()
    heard.wait_for(Lost)
    time.sleep(0.4)
    terminal = rig.plug_in()
    heard.wait_for(Connected, 2)
    terminal.send(b"7\nd6 6\n")
    assert values(heard.wait_for(Roll)) == [6]
    assert len(only(Lost, heard)) == 1


def test_a_busy_port_names_the_remedy_and_is_taken_once_free(rig):
    """Syncleus/apex#24"""
    with closing(SystemPorts().open(rig.plug_in().name, 9600)):
        heard = rig.start("lines")
        assert "Close the other program" in heard.wait_for(Lost)[0].reason
    heard.wait_for(Connected)


def test_a_forbidden_port_names_the_remedy():
    script = "import os, sys, devices\nif not os.geteuid(): os.seteuid(65534)\n"
    script += "try: devices.SystemPorts().open(sys.argv[1], 9600)\nexcept devices.PortError as error: print(error)"
    with closing(pseudo_terminal()) as terminal:
        os.chmod(terminal.name, 0)
        said = subprocess.run([sys.executable, "-c", script, terminal.name], capture_output=True, text=True).stdout
    assert "No permission" in said and "usermod -aG dialout" in said


def test_what_is_no_port_says_so(tmp_path):
    (tmp_path / "file").write_text("d6 4\n")
    for name, cause in [("file", "not a serial port"), ("missing", "no port")] + [("", "not a serial port")] * (
        os.name == "posix"
    ):
        with pytest.raises(PortError, match=cause):
            SystemPorts().open(str(tmp_path / name), 9600)


def test_a_stall_of_this_machine_does_not_make_a_resting_tag_fire_again(rig):
    frames = [rdm6300_frame(b"first"), rdm6300_frame(b"first"), rdm6300_frame(b"other")]

    class Stalling(UsbPorts):
        def open(self, name, baud, flow_control=False):
            port = super().open(name, baud)
            port.read = lambda: time.sleep(0.8 if len(frames) == 2 else 0.01) or (frames.pop(0) if frames else b"")
            return port

    rig.plug_in()
    assert tag_ids(rig.connect("rdm6300", ports=Stalling()).wait_for(Tag, 2)) == ["6669727374", "6F74686572"]


@pytest.mark.parametrize("serial_number", ["A1B2", ""])
def test_a_device_is_followed_to_a_new_port_name_and_its_neighbour_is_left_alone(rig, serial_number):
    first, second, printer = (rig.enter_context(closing(pseudo_terminal())) for _ in range(3))
    ports = UsbPorts()
    neighbour = PortInfo(printer.name, "USB Serial", "1a86:7523", "", "1-3")
    ports.present = [PortInfo(first.name, "USB Serial", "1a86:7523", serial_number, "1-1"), neighbour]
    heard = rig.connect("lines", port=ports.present[0], ports=ports)
    ports.present = [neighbour]
    first.close()
    heard.wait_for(Lost)
    ports.present = [neighbour, PortInfo(second.name, "USB Serial", "1a86:7523", serial_number, "1-2")]
    assert heard.wait_for(Connected, 2)[1] == Connected(second.name)
    second.send(b"d6 5\n")
    assert values(heard.wait_for(Roll)) == [5]
    assert printer.name not in ports.opened


def test_another_device_under_the_old_name_or_an_unproven_look_alike_is_not_opened():
    mine = PortInfo("COM3", "", "1a86:7523", "", "1-1")
    assert locate(mine, [PortInfo("COM3", "", "2341:0043", "", "1-1")], []) is None
    assert locate(mine, [PortInfo("COM3", "", "1a86:7523", "", "1-2")], None) is None
    assert locate(mine, [PortInfo("COM9", "", "1a86:7523", "", "1-1")], None).name == "COM9"


def test_the_system_list_carries_usb_names(monkeypatch):
    from serial.tools.list_ports_common import ListPortInfo

    usb, built_in = ListPortInfo("COM7", True), ListPortInfo("COM1", True)
    vars(usb).update(vid=0x2341, pid=0x43, manufacturer="Arduino", product="Uno", serial_number="85", location="1-2")
    list_ports_by(monkeypatch, lambda: [built_in, usb])
    assert SystemPorts().list() == [PortInfo("COM7", "Arduino Uno", "2341:0043", "85", "1-2"), PortInfo("COM1")]


def test_a_system_that_will_not_list_its_ports_is_explained(monkeypatch):
    list_ports_by(monkeypatch, lambda: None.SetupDiGetClassDevs)
    with pytest.raises(PortError, match="Give the port by its name"):
        SystemPorts().list()
