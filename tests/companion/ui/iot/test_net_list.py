import pytest

from tests.companion.ui.iot.helpers import corner, open_game, position

DONE = "Board is updated"


@pytest.fixture
def table(ui):
    """Ana is about to make her Risk roll on the Server, which is joined to tiles 1 and 6."""
    state = position(app_deals=False)
    state.connectors, state.spaces[1].vulnerabilities = [corner(0, 1, 6)], 2
    return open_game(ui, state, {"do": "skip", "seat": 0, "all": True})


def fail(ui):
    ui.tap("Failed")
    ui.tap("Virus Attack")
    ui.tap("Passed")


def listed(ui):
    return [text for text in ui.texts() if text.startswith(("Put on", "Take off"))]


FAILED = ["Put on 1 Vulnerability", "Take off 2 Vulnerabilities", "Put on 1 Threat", "Put on 1 Vulnerability"]


def test_the_list_comes_when_the_cascade_has_run_out(ui, table):
    ui.tap("Failed")
    ui.tap("Virus Attack")
    assert not ui.has(DONE) and ui.sees("Check items with: Security")
    ui.tap("Passed")
    assert listed(ui) == FAILED
    assert ui.sees("Threat Tracker: 0 to 3") and ui.sees("Ana: takes Infected")
    assert ui.app.page.board.scene.changes[1] == {"vulnerability": -2, "threat": 1}
    ui.tap("Why: Virus Attack")
    assert ui.sees("Risk Phase: failed") and ui.sees("Ana draws Virus Attack.")


def test_it_stays_until_dismissed(ui, table):
    fail(ui)
    ui.tap("History")
    ui.tap("Back")
    ui.text_size(1.15)
    for label in ("tile 2", "End actions", "Passed"):
        ui.tap(label)
    assert listed(ui) == FAILED
    ui.tap(DONE)
    assert listed(ui) == []


def test_a_second_failure_is_not_added_to_a_list_that_play_has_passed(ui, table):
    fail(ui)
    for label in ("tile 3", "End actions", "Failed", "False Alarm"):
        ui.tap(label)
    assert listed(ui) == ["Put on 1 Vulnerability"]
    ui.tap("Earlier list")
    assert listed(ui) == FAILED


def test_undoing_the_cascade_lists_the_way_back(ui, table):
    before = table.digest
    fail(ui)
    ui.tap(DONE)
    ui.tap("Menu")
    ui.tap("Undo the whole cascade")
    assert table.digest == before and ui.sees("After the undo")
    assert listed(ui) == [
        *("Take off 1 Vulnerability", "Take off 1 Threat"),
        *("Put on 2 Vulnerabilities", "Take off 1 Vulnerability"),
    ]


def test_one_tap_undoes_a_cascade_that_is_still_listed(ui, table):
    before = table.digest
    fail(ui)
    ui.tap("Undo it all")
    assert table.digest == before and listed(ui) == []
    assert ui.sees("as it was before the last list")


def test_an_undo_made_on_another_screen_is_listed_too(ui):
    open_game(ui)
    ui.tap("tile 1")
    assert not ui.has(DONE)
    ui.tap("History")
    ui.tap("Undo")
    ui.tap("Back")
    assert listed(ui) == ["Put on Ana's standee, upright", "Take off Ana's standee, upright"]


def test_an_ability_that_moves_pieces_is_listed(ui):
    state = position()
    state.connectors = [corner(0, 1, 6)]
    open_game(ui, state)
    ui.tap("Unplug")
    assert listed(ui) == [
        "Take off Connector at the Server / Garage / Bedroom #4 corner",
        "Put on Ana's standee, lying flat",
    ]


def resume(ui):
    ui.restart()
    ui.tap("Continue")


def test_restarts_lose_no_part_of_a_list_and_bring_back_none_that_was_dismissed(ui, table):
    ui.tap("Failed")
    resume(ui)
    ui.tap("Virus Attack")
    ui.tap("Passed")
    assert listed(ui) == FAILED
    resume(ui)
    assert listed(ui) == FAILED
    ui.tap(DONE)
    resume(ui)
    assert listed(ui) == []


def test_a_board_that_is_rebuilt_needs_no_list(ui, table):
    fail(ui)
    resume(ui)
    ui.tap("Rebuild the board")
    ui.tap("Done")
    assert listed(ui) == []
