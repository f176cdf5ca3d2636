import pytest

from tests.companion.play.desk import Desk


@pytest.fixture
def desk(data_dir):
    desk = Desk(data_dir)
    yield desk
    desk.session.close()


@pytest.fixture
def me(desk):
    return desk.me
