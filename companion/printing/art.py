"""The colours, pictures and markers that the printed pieces share."""

import re
import zlib
from itertools import groupby, pairwise
from random import Random

from companion.printing.sheet import INK, WHITE, Sheets, has_icon, hexagon, tint
from rules.iot.components import Component, Tile, table_of
from vision.markers import CELLS, marker_cells

# Each is dark enough to carry white text, in colour or in grey.
TEAL, BLUE, GREEN, ORANGE, RED, PLUM, GOLD, SLATE = (
    *("#0B6E75", "#1F5FA8", "#2B7438", "#B4500F"),
    *("#A82832", "#66399A", "#866208", "#37415A"),
)
TRACK_COLORS = {"sanity": PLUM, "security": GREEN, "observation": BLUE, "coding": ORANGE, "speed": SLATE}
TRACK_ICONS = {"sanity": "brain", "security": "shield-lock", "observation": "eye", "coding": "code-braces"}
CARD_ICONS = {"sensitive": "fingerprint", "location": "map-marker", "camera": "camera"}

_PLAIN = {"tiles": "floor-plan", "items": "chip", "risks": "alert-decagram", "privacy": "lock", "daemons": "ghost"}
_ICONS = dict(
    pair.split(":")
    for pair in """
    server:server-network living-room:sofa study:bookshelf bathroom:bathtub bedroom:bed meeting-room:presentation
    den:gamepad-variant safe-room:safe laundry-room:washing-machine conservatory:greenhouse shed:shovel office:desk
    closet:hanger kitchen:stove nursery:cradle attic:home-roof hallway:coat-rack garden:flower square:fountain
    alleyway:post-lamp corner-store:storefront tree-house:tree dungeon:castle
    smart-phone:cellphone phone:cellphone bulb:lightbulb-on health-monitor:heart-pulse coffee-mug:coffee
    smart-watch:watch toy:teddy-bear sensor:motion-sensor door-lock:lock-smart drone:quadcopter pet-collar:dog-side
    router:router-wireless social-account:account-heart firewall:wall-fire password-manager:key-chain
    antivirus:shield-bug cloud-backup:cloud-upload patch-kit:bandage
    legislation-change:gavel data-leak:pipe-leak phishing-mail:hook weak-password:form-textbox-password
    forced-update:update botnet:robot-angry spyware:incognito small-print:file-search power-cut:power-plug-off
    impostor:drama-masks ransom-note:email-lock end-of-support:grave-stone tracking-cookie:cookie rumour-mill:forum
    false-alarm:alarm-light chasing-daemons:run-fast one-ring:ring sisyphus-syndrome:slope-uphill redrum:axe
    two-factors:two-factor-authentication paper-trail:file-document-multiple cold-storage:snowflake
    hall-of-mirrors:mirror informed-consent:file-sign clean-room:broom back-door:door-open night-shift:weather-night
    infected:biohazard legal:scale-balance paranoia:eye-circle adware:advertisements bit-rot:harddisk-remove
    doomscroll:gesture-swipe-vertical
    """.split()  # noqa: SIM905
)


def icon_for(component: Component) -> str:
    """The whole name's picture, or else that of one of its words, so that a user's Kettle gets a kettle."""
    words = re.findall(r"[a-z]+", component.name.lower())
    if isinstance(component, Tile) and component.kind == "server":
        words = ["server"]
    for key in ("-".join(words), *map("-".join, pairwise(words)), *(word for word in words[::-1] if len(word) > 2)):
        if has_icon(icon := _ICONS.get(key, key)):
            return icon
    return _PLAIN[table_of(component)]


def chance_for(name: str) -> Random:
    """Gives a piece the same ornament at every printing."""
    return Random(zlib.crc32(name.encode()))


def traces(sheets: Sheets, x: float, y: float, w: float, h: float, color: str, name: str, pitch: float = 3.2) -> None:
    """Circuit tracks that come in from both sides of a rectangle."""
    chance, lanes = chance_for(name), int(h / pitch) - 1
    for edge, way in ((x, 1), (x + w, -1)):
        for lane in range(lanes):
            level = y + (h - (lanes - 1) * pitch) / 2 + lane * pitch
            run, bend = w * (0.06 + 0.22 * chance.random()), pitch * 0.45 * (1 if lane < lanes / 2 else -1)
            end = edge + way * (run + abs(bend) + w * 0.1 * chance.random())
            turn = [(edge + way * run, level), (edge + way * (run + abs(bend)), level + bend)]
            sheets.stroke([(edge, level), *turn, (end, level + bend)], color, 0.3)
            sheets.disc(end, level + bend, 0.55, color)


def medallion(sheets: Sheets, icon: str, x: float, y: float, side: float, color: str) -> None:
    sheets.shape(hexagon(x, y, side), WHITE, color, side / 18)
    sheets.shape(hexagon(x, y, side * 0.87), tint(color, 0.1))
    sheets.icon(icon, x, y, side * 1.15, color)


def marker(sheets: Sheets, id: int | None, x: float, y: float, size: float) -> None:
    """Centred on a point, with the white surround that a camera needs."""
    if id is None:
        return
    cell, left, top = size / CELLS, x - size / 2, y - size / 2
    sheets.box(left - cell, top - cell, size + 2 * cell, size + 2 * cell, WHITE, radius=cell / 2)
    sheets.box(left, top, size, size, "#000000")
    cells = marker_cells(id)
    # Both across and down, so that no viewer shows a hairline between white neighbours.
    for across in (True, False):
        for line, values in enumerate(cells if across else cells.T):
            start = 0
            for white, group in groupby(values):
                length = len(list(group))
                if white and across:
                    sheets.box(left + start * cell, top + line * cell, length * cell, cell, WHITE)
                elif white and length > 1:
                    sheets.box(left + line * cell, top + start * cell, cell, length * cell, WHITE)
                start += length


def badge(sheets: Sheets, text: str, x: float, y: float, radius: float, color: str = INK) -> None:
    sheets.disc(x, y, radius, WHITE, color, 0.4)
    sheets.text(text, x, y, radius * 3.1, color, True, "center", radius * 1.6)
