import pytest

from tests.companion.sync.rig import Room
from tests.companion.table.tally import know_tally


@pytest.fixture
def room(tmp_path, monkeypatch):
    know_tally(monkeypatch)
    room = Room(tmp_path)
    yield room
    room.close()
