"""The icon and colour of each piece. Colour is never the only sign."""

from typing import NamedTuple


class Symbol(NamedTuple):
    icon: str
    color: str
    name: str


PIECES = {
    "vulnerability": Symbol("bug", "warn", "Vulnerability"),
    "threat": Symbol("skull", "danger", "Threat"),
    "privacy": Symbol("incognito", "violet", "Privacy token"),
    "databox": Symbol("cube", "good", "Databox"),
    "block": Symbol("cancel", "danger", "Block token"),
}
INSECURE = Symbol("lock-open-variant", "danger", "Insecure")
EYE = Symbol("eye", "info", "Eye: you can Find here")
CONNECTOR = Symbol("circle-double", "info", "Connector")
DECKS = {
    "items": Symbol("cellphone", "info", "Items"),
    "risks": Symbol("alert", "danger", "Risk cards"),
    "privacy": Symbol("shield-lock", "warn", "Privacy cards"),
    "daemons": Symbol("emoticon-devil", "violet", "Daemons"),
}
TRACK_ICONS = {
    "sanity": "brain",
    "security": "lock",
    "observation": "eye",
    "coding": "code-tags",
    "speed": "run",
}
