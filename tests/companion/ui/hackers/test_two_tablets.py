import os
import subprocess
import sys
from pathlib import Path

from tests.companion.ui.hackers.helpers import open_position, slide
from tests.rules.hackers.positions import ANT, BEE, CAT, held

FIGHT = {ANT: (0, 30), BEE: (0, 14), CAT: (1, 28)}


def test_each_defender_answers_on_their_own_tablet(ui, tmp_path):
    table = open_position(ui, FIGHT)
    tablets = ui.app.service("sync")
    tablets.share()
    invitation = tablets.sharing.invitation
    with subprocess.Popen(
        [sys.executable, "-m", "tests.companion.ui.hackers.other_tablet", invitation.addresses[0], invitation.code],
        cwd=Path(__file__).parents[4],
        env=os.environ | {"COMPANION_DATA_DIR": str(tmp_path / "other")},
        stdout=subprocess.PIPE,
        text=True,
    ) as other:
        try:
            ui.wait(lambda: ui.app.seats == (0,), timeout=60)
            ui.tap("Cat")
            slide(ui, "Ant", 12)
            slide(ui, "Bee", 2)
            ui.tap("Hack with 14")
            ui.wait(lambda: ui.sees("Ana takes 4 damage"))
            ui.tap("Take the damage")
            ui.wait(lambda: ui.sees("Ben hacks Ant with 5."))
            assert ui.sees("No defence can hold it")
            ui.tap("Do not defend")
            ui.wait(lambda: other.poll() is not None)
            assert other.stdout.read().strip() == table.digest
        finally:
            other.kill()
    assert held(table.state, ANT, BEE, CAT) == [(1, 10), (0, 12), (1, 10)]


def test_the_attacker_waits_but_can_answer_for_a_tablet_that_has_gone(ui):
    table = open_position(ui, FIGHT)
    ui.app.service("sync").share()
    ui.app.service("sync").take("seats", [0])
    ui.wait(lambda: ui.app.seats == (0,))
    ui.tap("Cat")
    ui.tap("Confirm")
    assert ui.sees("Ben is deciding how to defend Cat against 19") and not ui.has("Confirm")
    ui.tap("Answer here")
    ui.tap("Do not defend")
    assert held(table.state, CAT) == [(0, 10)]
