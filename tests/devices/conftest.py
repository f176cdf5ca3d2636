import pytest

from tests.devices.rig import Rig


@pytest.fixture
def rig(tmp_path):
    with Rig(tmp_path) as rig:
        yield rig


@pytest.fixture
def instant_throws(monkeypatch):
    """Emulated Pixels need take no time to roll."""
    monkeypatch.setattr("devices.pixels.decoder.SHORTEST_ROLL", 0)
    monkeypatch.setattr("devices.pixels.decoder.SHORTEST_RETHROW", 0)
