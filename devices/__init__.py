"""Electronic dice and tag readers: bytes in; rolls and tags out."""

from devices.link import RADIO, USUAL_BAUD, Link, Plug, ProtocolName
from devices.ports import READ_WAIT, NoSuchPort, Port, PortError, PortInfo, Ports, SerialPort, SystemPorts
from devices.readings import (
    Battery,
    Cocked,
    Connected,
    DieFound,
    DieLost,
    Lost,
    Missed,
    Notice,
    Reading,
    Roll,
    Rolling,
    Skipped,
    Tag,
)

__all__ = [
    "RADIO",
    "READ_WAIT",
    "USUAL_BAUD",
    "Battery",
    "Cocked",
    "Connected",
    "DieFound",
    "DieLost",
    "Link",
    "Lost",
    "Missed",
    "NoSuchPort",
    "Notice",
    "Plug",
    "Port",
    "PortError",
    "PortInfo",
    "Ports",
    "ProtocolName",
    "Reading",
    "Roll",
    "Rolling",
    "SerialPort",
    "Skipped",
    "SystemPorts",
    "Tag",
]
