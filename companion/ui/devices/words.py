"""How devices are put to the player."""

from collections.abc import Sequence

from companion.hardware.memory import KnownDie
from devices import Battery, PortInfo, ProtocolName

LOW_BATTERY = 15
KINDS: dict[ProtocolName, str] = {
    "lines": "Serial dice",
    "pixels": "Pixels dongle",
    "pn532": "PN532 reader",
    "rdm6300": "RDM6300 reader",
    "text-tags": "Other tag reader",
}


def reads_tags(protocol: ProtocolName) -> bool:
    return protocol not in ("lines", "pixels")


def port_title(port: PortInfo) -> str:
    return port.label or port.name


def owner_in_words(die: KnownDie, players: Sequence[str]) -> tuple[str, str, str]:
    """The owner, an explanation if one is needed, and an icon."""
    if not die.used:
        return "Not used", "", "cancel"
    if die.player and players and die.owner(players) is None:
        return "Table", f"Without {die.player}", "account-group"
    return (die.player, "", "account") if die.player else ("Table", "", "account-group")


def battery_in_words(battery: Battery | None) -> str:
    return f"battery {battery.percent}%{', charging' * battery.charging}" if battery else ""


def is_low(battery: Battery | None) -> bool:
    return battery is not None and battery.percent <= LOW_BATTERY and not battery.charging
