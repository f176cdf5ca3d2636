import subprocess

import pytest

from tests.companion.sync.processes import Process, Switch
from tests.companion.sync.rig import Room
from tests.companion.table.tally import know_tally


@pytest.fixture
def room(tmp_path, monkeypatch, own_port):
    know_tally(monkeypatch)
    room = Room(tmp_path)
    yield room
    room.close()


@pytest.fixture
def start(tmp_path):
    """Starts `companion table` with the data folder of this name."""
    started = []

    def start(name, *arguments, **options):
        started.append(Process(tmp_path / name, *arguments, **options))
        return started[-1]

    yield start
    for process in started:
        process.end()


@pytest.fixture
def switch():
    try:
        switch = Switch()
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("needs iproute2 and the right to make network namespaces")
    yield switch
    switch.close()
