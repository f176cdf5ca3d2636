"""A second app, in a process of its own: it joins as Ben, defends by touch, and strikes back."""

import sys

from tests.companion.ui.driver import Driver  # isort: skip
from companion.sync.addresses import Invitation
from companion.sync.joining import Joining, seat_at


def main(address, code):
    ui, outcomes = Driver(), []
    Joining(Invitation((address,), code), "Ben's tablet", ui.app.post, outcomes.append, patience=20)
    admission = ui.wait(lambda: outcomes)[0]
    table, tablets = seat_at(ui.app.games, admission.welcome), ui.app.service("sync")
    tablets.connect(table, admission.hints)
    ui.app.open_table(table)
    ui.wait(lambda: tablets.sharing.view.caught_up)
    tablets.take("seats", [1])

    ui.wait(lambda: ui.sees("Ana hacks Cat with 14."))
    ui.tap("All 18")
    ui.tap("Defend with 18")
    assert ui.sees("Waiting for Ana") and not ui.has("Confirm")
    ui.wait(lambda: ui.sees("Ben's income"))
    for tap in ("Cat", "Place 5 bits", "Ant", "Confirm"):
        ui.tap(tap)
    ui.wait(lambda: ui.sees("Round 2 of 10"))
    print(table.digest, flush=True)
    ui.stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
