"""A real `Link` on a real port, with everything it says kept for inspection."""

import time
from contextlib import ExitStack, closing

import pytest

from devices import Connected, Link, Plug, PortInfo, Roll, SystemPorts, Tag


def pseudo_terminal(device=None, link=None):
    return pytest.importorskip("devices.emulators.terminal", reason="needs a pseudo-terminal").Terminal(device, link)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return result


def only(kind, readings):
    return [reading for reading in readings if isinstance(reading, kind)]


def values(readings):
    return [roll.value for roll in only(Roll, readings)]


def tag_ids(readings):
    return [tag.id for tag in only(Tag, readings)]


def whole_and_bytewise(make_decoder, data):
    whole, decoder = make_decoder().feed(data, 0), make_decoder()
    assert whole == [reading for byte in data for reading in decoder.feed(bytes([byte]), 0)]
    return whole


class Heard(list):
    def wait_for(self, kind, count=1):
        wait_until(lambda: len(only(kind, self)) >= count)
        return only(kind, self)


class Rig(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.path = folder / "port"

    def plug_in(self, device=None):
        return self.enter_context(closing(pseudo_terminal(device, self.path)))

    def start(self, protocol, port=None, ports=None, **settings):
        heard = Heard()
        plug = Plug(port or PortInfo(str(self.path)), protocol, **settings)
        self.link = Link(plug, ports or SystemPorts(), heard.append)
        self.link.start()
        self.callback(self.link.stop, 30)
        return heard

    def connect(self, protocol, **settings):
        heard = self.start(protocol, **settings)
        heard.wait_for(Connected)
        return heard


class UsbPorts(SystemPorts):
    """Opens real pseudo-terminals, and lists them as the USB devices that a test says they are."""

    def __init__(self):
        self.present, self.opened = [], []

    def list(self):
        return list(self.present)

    def open(self, name, baud, flow_control=False):
        self.opened.append(name)
        return super().open(name, baud, flow_control)
