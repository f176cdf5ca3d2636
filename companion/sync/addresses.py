"""This tablet's addresses, those that players type, and the invitation that a QR code holds."""

import ipaddress
import os
import re
import secrets
import socket
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import parse_qs, urlencode

import ifaddr

from companion.sync.messages import MAX_ADDRESSES, SyncError

DEFAULT_PORT = 47474
MAX_CODE = 64
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is mistaken for another
_INVITATION = "databox://join?"
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "vethernet", "tun", "tap", "utun", "wg", "rmnet")

Ip = ipaddress.IPv4Address | ipaddress.IPv6Address


class Invitation(NamedTuple):
    addresses: tuple[str, ...]
    code: str = ""  # without one, someone at the table must approve
    table: str = ""

    def as_text(self) -> str:
        fields = {"c": self.code, "t": self.table, "a": ",".join(self.addresses)}
        return _INVITATION + urlencode(fields, safe=",:[]")

    @classmethod
    def from_text(cls, text: str) -> "Invitation":
        fields = parse_qs(text.removeprefix(_INVITATION)) if text.startswith(_INVITATION) else {}
        if not {"a", "c", "t"} <= fields.keys():
            raise SyncError("invitation", "That QR code is not an invitation to a table.")
        addresses = tuple(join(*split(address)) for address in fields["a"][0].split(",")[:MAX_ADDRESSES])
        return cls(addresses, tidy_code(fields["c"][0]), fields["t"][0][:64])


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(6))


def tidy_code(text: str) -> str:
    """Case, spaces and hyphens do not count."""
    code = "".join(text.replace("-", "").upper().split())
    if not 0 < len(code) <= MAX_CODE or not code.isprintable():
        raise SyncError("code", f"A code has 1 to {MAX_CODE} letters or digits.")
    return code


def join(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def split(text: str) -> tuple[str, int]:
    """Takes 10.0.0.5, 10.0.0.5:47474, fd00::5, [fd00::5]:47474 and tablet.local."""
    typed = "".join(text.split()).removeprefix("ws://").removesuffix("/")
    if ip_of(typed):
        return typed, DEFAULT_PORT
    if found := re.fullmatch(r"(?:\[(.+)\]|(.+?))(?::([0-9]{1,5}))?", typed):
        host, port = found[1] or found[2], int(found[3] or DEFAULT_PORT)
        named = re.fullmatch(r"(?=.*[A-Za-z])[A-Za-z0-9-]{1,63}(\.[A-Za-z0-9-]{1,63}){0,5}\.?", host)
        if (named or ip_of(host)) and 0 < port < 65536:
            return host, port
    raise SyncError("address", f"{text[:80]!r} is not an address. One looks like 192.168.1.20:{DEFAULT_PORT}.")


def ip_of(host: str) -> Ip | None:
    try:
        ip = ipaddress.ip_address(host)
    except ValueError:
        return None
    return getattr(ip, "ipv4_mapped", None) or ip


def confinement(bind: str | None = None) -> str:
    """The one address to use, or "" for all of them."""
    text = (os.environ.get("COMPANION_BIND", "") if bind is None else bind).strip().strip("[]")
    if not text:
        return ""
    ip = ip_of("127.0.0.1" if text == "localhost" else text)
    if ip is None:
        raise SyncError("bind", f"{text!r} is not an IP address, so it cannot be listened on.")
    return "" if ip.is_unspecified else str(ip)


def own_hosts(bind: str) -> list[str]:
    """Every address of this tablet, the likeliest first. Loopback is offered only when there is nothing else."""
    if bind:
        return [bind.partition("%")[0]]
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for found in adapter.ips:
            ip = ip_of(found.ip if isinstance(found.ip, str) else found.ip[0])
            if ip is not None and not ip.is_loopback:
                ranked.append((virtual, ip.is_link_local, ip.version, str(ip)))
    return list(dict.fromkeys(host for *_, host in sorted(ranked)))[:MAX_ADDRESSES] or ["127.0.0.1"]


def routes(host: str, bind: str) -> list[str]:
    """The ways to dial an IP address from this tablet; none, if that would leave the address it is confined to."""
    ip, own = ip_of(host), ip_of(bind)
    if ip is None or ip.is_multicast or ip.is_unspecified:
        return []
    if own is not None and (own.version != ip.version or (own.is_loopback and not ip.is_loopback)):
        return []
    if ip.version == 4 or not ip.is_link_local or "%" in host:
        return [str(ip)]
    if "%" in bind:
        return [f"{host}%{bind.partition('%')[2]}"]
    # A link-local address does not say which link, so try each.
    found = (found.ip for adapter in ifaddr.get_adapters() for found in adapter.ips)
    return [f"{host}%{scope}" for scope in sorted({ip[2] for ip in found if isinstance(ip, tuple) and ip[2]})]


def listen(bind: str, ports: Iterable[int]) -> socket.socket:
    """Listens on the first of these ports that is free."""
    problem = ""
    for port in ports:
        try:
            if bind:
                family, *_, address = socket.getaddrinfo(bind, port, flags=socket.AI_NUMERICHOST)[0]
                return socket.create_server(address, family=family)
            if socket.has_dualstack_ipv6():
                return socket.create_server(("::", port), family=socket.AF_INET6, dualstack_ipv6=True)
            return socket.create_server(("", port))
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else str(error)
            problem = f"This tablet cannot listen on {join(bind or '*', port)}: {cause.lower()}."
    raise SyncError("listen", problem)
