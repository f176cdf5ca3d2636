import pytest

from companion.table import SavedGames
from tests.companion.table.tally import TALLY, know_tally


@pytest.fixture
def games(monkeypatch):
    know_tally(monkeypatch)
    return SavedGames()


@pytest.fixture
def table(games):
    return games.create(TALLY, TALLY.quick_start(), "Friday")
