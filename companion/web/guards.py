"""What is checked of a request before anybody asks who sent it."""

import time
from collections.abc import Callable, Collection
from urllib.parse import urlsplit

from companion.platform.network import ip_of

# Nobody can register a name with one of these endings, so no web site can point its own at this machine.
_PRIVATE_ENDINGS = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localhost", ".test")
_DEVICES = ("iPhone", "iPad", "Android", "Firefox", "Chrome", "Safari")


def is_our_host(header: str, names: Collection[str]) -> bool:
    try:
        address = urlsplit(f"//{header}")
        name = (address.hostname or "").removesuffix(".")
        if address.netloc != header or "@" in header or address.port == 0 or not name:
            return False
    except ValueError:
        return False
    return ip_of(name) is not None or "." not in name or name.endswith(_PRIVATE_ENDINGS) or name in names


def is_our_origin(origin: str | None, host: str) -> bool:
    """A browser always names the page that opens a websocket or posts. Other programs could name any."""
    return origin is None or origin.lower() in (f"http://{host.lower()}", f"https://{host.lower()}")


def device_of(user_agent: str) -> str:
    """Enough for a table to tell its browsers apart."""
    return next((device for device in _DEVICES if device in user_agent), "Browser")


class Allowance:
    """A leaky bucket."""

    def __init__(self, burst: int, a_second: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._burst, self._a_second, self._clock = burst, a_second, clock
        self._empty_at = 0.0

    def wait_for(self, cost: int = 1) -> float:
        """Spends that much, and says how many seconds must pass before it was there to spend."""
        now = self._clock()
        self._empty_at = max(now, self._empty_at) + cost / self._a_second
        return max(0.0, self._empty_at - now - self._burst / self._a_second)

    def has(self) -> bool:
        """Spends one, if there is one."""
        before = self._empty_at
        if self.wait_for() < 1e-9:
            return True
        self._empty_at = before
        return False
