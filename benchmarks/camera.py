"""What the dice camera costs on one core at 1280x720, beside the plain pip counter and a bare blob detector.

Photographs are real ones where the reference material lies beside the checkout, and drawn ones otherwise. The live
figures come from a drawn MJPEG stream with sensor noise, at 30 frames a second over loopback, decoding included.
"""

import os
import queue
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from tests.vision.tray import Phone, frame, spread, tumble
from vision.lookout import Lookout, Sighting
from vision.pictures import load_picture
from vision.pip_counter import count_pips
from vision.reader import DiceReader
from vision.readings import Reading
from vision.sources import open_stream

SIZE = 1280, 720
PHOTOS = Path(__file__).resolve().parents[2] / "shared" / "dice-photos"
Read = Callable[[np.ndarray], Reading]


def filmed(picture: np.ndarray, seed: int = 0) -> np.ndarray:
    """Fitted into 1280x720, with a sensor's noise."""
    scale = min(SIZE[0] / picture.shape[1], SIZE[1] / picture.shape[0])
    picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    picture = cv2.copyMakeBorder(
        picture, 0, SIZE[1] - len(picture), 0, SIZE[0] - picture.shape[1], cv2.BORDER_REPLICATE
    )
    return cv2.add(picture, np.random.default_rng(seed).integers(0, 7, picture.shape, np.uint8))


def photographs() -> dict[str, list[np.ndarray]]:
    many = [die for row in range(3) for die in spread([1, 2, 4, 5, 6], row)]
    sets = {"drawn, 15 dice": [filmed(frame(*many))]}
    for name in "wieser-d6", "byler-d6", "sandrini-d20", "baylor-d6-numerals":
        if files := sorted((PHOTOS / name).glob("*.jpg")):
            sets[name] = [filmed(load_picture(file)) for file in files[:: len(files) // 6]]
    return sets


def cost(work: Callable[[np.ndarray], object], pictures: list[np.ndarray]) -> float:
    """Milliseconds of processor time for a picture: the mean over the pictures of the median of three runs."""

    def once(picture: np.ndarray) -> float:
        start = time.process_time()
        work(picture)
        return time.process_time() - start

    return 1000 * sum(median(once(picture) for _ in range(3)) for picture in pictures) / len(pictures)


def live(read: Read) -> tuple[list[float], float]:
    """Seconds from rest to result for each throw, and the share of a core that a still tray then takes."""
    empty, news, delays = filmed(frame()), queue.SimpleQueue(), []
    phone = Phone(empty)
    lookout = Lookout(partial(open_stream, phone.address), lambda: read, news.put)
    news.get(timeout=10)
    for number in range(5):
        dice = spread([(number + 2 * die) % 6 + 1 for die in range(4)], row=number % 3)
        rolling, resting = [filmed(picture) for picture in tumble(dice)], filmed(frame(*dice))
        phone.show(empty)
        time.sleep(0.6)
        for picture in rolling:
            phone.show(picture)
            time.sleep(1 / 30)
        phone.show(resting)
        rested = time.monotonic()
        while not isinstance(news.get(timeout=10), Sighting):
            pass
        delays.append(time.monotonic() - rested)
    parts = []
    for seed in range(5):
        phone.show(filmed(frame(*dice), seed))
        parts.append(phone.part)
    start, began = time.process_time(), time.monotonic()
    for part in parts * 24:
        phone.part = part
        time.sleep(1 / 30)
    load = (time.process_time() - start) / (time.monotonic() - began)
    lookout.stop(wait=2)
    phone.close()
    return delays, load


def main() -> None:
    cv2.setNumThreads(1)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    read, blobs = DiceReader().read, cv2.SimpleBlobDetector.create()
    print(f"{'A photograph':<22}{'reader':>10}{'pip counter':>14}{'blob pass':>12}   reader / blob pass (target: 5)")
    for name, pictures in photographs().items():
        ours, counter, bare = (cost(work, pictures) for work in (read, count_pips, blobs.detect))
        print(f"{name:<22}{ours:>7.0f} ms{counter:>11.0f} ms{bare:>9.0f} ms   {ours / bare:.1f}")
    for name, reader in ("reader", read), ("pip counter (baseline)", count_pips):
        delays, load = live(reader)
        print(
            f"{name}: rest to result {median(delays):.2f} s, worst {max(delays):.2f} s (target: 0.5 s); "
            f"a still tray takes {load:.1%} of a core (target: 15%)"
        )


if __name__ == "__main__":
    main()
