"""Who is connected and whether this tablet is up to date, in words and as the top bar's chip."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from kivy.metrics import sp

from companion.sync.view import Reach, Tablet
from companion.ui.kit import Button, Chip, Dialog, Row, Text
from companion.ui.sync.notices import moves
from companion.ui.sync.service import Tablets

STANDINGS: dict[Reach, tuple[str, str, str]] = {
    "current": ("Up to date", "check-circle", "good"),
    "relayed": ("Connected through another tablet", "transit-connection-variant", "good"),
    "behind": ("Catching up", "sync", "info"),
    "away": ("Away", "wifi-off", "warn"),
    "differs": ("Shows a different game state", "alert-octagon", "danger"),
    "incompatible": ("Runs an incompatible version", "alert-octagon", "danger"),
}


class Status(NamedTuple):
    text: str
    detail: str
    icon: str
    color: str
    on_tap: Callable[[], object]


def part_of(tablet: Tablet, players: Sequence[str]) -> str:
    seats = ", ".join(players[seat] for seat in tablet.seats if seat < len(players))
    return seats or ("Dice station" if tablet.role == "dice" else "Shared board")


def status_of(tablets: Tablets) -> Status | None:
    """The most pressing thing to say."""
    app, sharing, notices = tablets.app, tablets.sharing, tablets.notices
    details, lines = partial(app.go, "share"), partial(app.go, "lines")
    if sharing and sharing.problem:
        return Status("Not up to date", "Cannot save", "alert-octagon", "danger", details)
    if notices.aside:
        return Status(f"{moves(len(notices.aside))} set aside", "Tap to see why", "alert", "warn", lines)
    if sharing is None:
        return Status("Other line", "", "source-branch", "muted", lines) if notices.lines else None

    def names(*standings: Reach) -> str:
        return ", ".join(other.name for other in sharing.view.others if other.standing in standings)

    if differing := names("differs"):
        return Status("States differ", differing, "alert-octagon", "danger", details)
    if incompatible := names("incompatible"):
        return Status("Versions differ", incompatible, "alert-octagon", "danger", details)
    if sharing.view.knocks:
        knock = sharing.view.knocks[0]
        return Status("Asks to join", knock.name, "account-question", "warn", partial(notices.ask_about, knock))
    if abandoned := tablets.abandoned_turn():
        return Status("Take over seat", f"Away: {abandoned[1].name}", "wifi-off", "warn", partial(_offer, tablets))
    if not sharing.view.others:
        return Status("Shared", "Nobody has joined", "access-point", "muted", details)
    if not any(other.connected for other in sharing.view.others):
        return Status("Not connected", f"Away: {names('away')}", "wifi-off", "warn", details)
    if behind := names("behind"):
        return Status("Catching up", behind, "sync", "info", details)
    if away := names("away"):
        return Status("Up to date", f"Away: {away}", "wifi-alert", "warn", details)
    return Status("Up to date", names("current", "relayed"), "check-circle", "good", details)


def _offer(tablets: Tablets) -> None:
    if tablets.sharing is None or (abandoned := tablets.abandoned_turn()) is None:
        return
    table, (_, gone) = tablets.sharing.table, abandoned
    take = partial(tablets.take, "seats", (*tablets.sharing.view.me.seats, *gone.seats))
    Dialog(
        f"{gone.name} is away",
        Text(f"This tablet can play for {part_of(gone, table.game.seats(table.state))}."),
        actions=[
            Button("See all tablets", partial(tablets.app.go, "share")),
            Button("Take over", take, kind="primary"),
        ],
    ).open()


class StatusChip(Row):
    def __init__(self, app: Any) -> None:
        self._tablets = app.service(Tablets)
        # One width, so that the board never shifts under a finger when the words change.
        self._chip = Chip(on_tap=self._tapped, width=round(sp(168)), name="Tablets")
        super().__init__(self._chip, fit=True)
        self._tablets.bind(on_update=self._show)
        self._show()

    def _show(self, *_: Any) -> None:
        status, chip = status_of(self._tablets), self._chip
        self.shown = status is not None
        if status:
            chip.text, chip.detail, chip.icon, chip.color, _tap = status

    def _tapped(self) -> None:
        if status := status_of(self._tablets):
            status.on_tap()
