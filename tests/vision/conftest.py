import cv2
import pytest

from vision.reader import DiceReader


@pytest.fixture(scope="session")
def read():
    cv2.setNumThreads(1)  # its threads spin, which is slow beside other tests
    return DiceReader().read
