"""From the home screen to each end, by touch alone. The bot picks the actions and the test picks the luck."""

import pytest

from tests.companion.ui.iot.helpers import GAME, NEW_GAME, answer_roll, touch


@pytest.fixture(autouse=True)
def same_deal(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 7)


def play(ui, lucky):
    table = ui.app.table
    while not table.state.ending and not ui.sees("Is the game lost?"):
        assert table.entries < 600
        entries = table.entries
        if ui.has("Board is updated"):
            ui.tap("Board is updated")
        if ui.app.rolls.request:
            answer_roll(ui, lucky)
        else:
            touch(ui, GAME.bot(table.state))
        assert table.entries > entries, ui.texts()


def test_a_victory(ui):
    ui.tap(NEW_GAME)
    ui.tap("2")
    ui.tap("Start")
    play(ui, lucky=True)

    assert ui.sees("Victory") and ui.sees("4 of 4 Databoxes")
    plot = next(widget for widget in ui.widgets() if widget.name == "Tracker plot")
    assert len(plot.values) == ui.app.table.state.turn.number + 1
    ui.tap("Board or chart")
    assert ui.app.page.board in ui.widgets()
    ui.tap("Play again")
    assert ui.app.screen == "iot.setup"


def test_a_defeat_is_confirmed_and_can_be_undone(ui):
    ui.tap(NEW_GAME)
    ui.tap("We draw real cards")
    ui.tap("Start")
    play(ui, lucky=False)
    assert ui.app.table.state.ending is None

    ui.tap("End the game")
    assert ui.sees("Defeat")
    assert ui.app.games.list()[0].ended
    ui.tap("Undo")
    assert ui.sees("Is the game lost?")
    ui.tap("Play on anyway")
    assert ui.app.table.state.ending is None and not ui.sees("Defeat")
