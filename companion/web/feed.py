"""Keeps a page's copy of its view current by sending only what has changed. `link/patch.js` applies it.

[path, value] sets. [path] drops a key, or cuts a list short at an index.
"""

from collections.abc import Callable

from msgspec.json import encode

from companion.web.messages import written

Path = tuple[str | int, ...]
Step = tuple[Path] | tuple[Path, object]


class Feed:
    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send
        self._view: object = None
        self._edition: str | None = None

    def show(self, view: object, edition: str = "") -> None:
        """`edition` changes whenever the art that goes by a name may have."""
        patch = difference(self._view, view)
        if edition != self._edition:
            self._send(written("view", patch=patch, edition=edition))
        elif patch:
            self._send(written("view", patch=patch))
        self._view, self._edition = view, edition


def difference(old: object, new: object, path: Path = ()) -> list[Step]:
    if old == new and type(old) is type(new):
        return []
    steps: list[Step]
    if isinstance(old, dict) and isinstance(new, dict):
        steps = [((*path, key),) for key in old if key not in new]
        for key, value in new.items():
            steps += difference(old[key], value, (*path, key)) if key in old else [((*path, key), value)]
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple):
        steps = [((*path, len(new)),)] if len(new) < len(old) else []
        for at, value in enumerate(new):
            steps += difference(old[at], value, (*path, at)) if at < len(old) else [((*path, at), value)]
    else:
        return [(path, new)]
    whole: list[Step] = [(path, new)]
    return whole if len(steps) > 1 and len(encode(whole)) < len(encode(steps)) else steps
