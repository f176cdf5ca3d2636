"""Two short chimes, synthesised on first use."""

import math
import os
import struct
import wave
from pathlib import Path
from typing import Any

from companion.storage.paths import data_dir
from companion.storage.preferences import Preferences

RATE = 22_050
# Each note's pitch in hertz and its length in seconds: rising for yes, falling for look here.
TUNES = {"taken": ((784, 0.07), (1175, 0.2)), "attention": ((440, 0.11), (330, 0.22))}


def write_tune(name: str, path: Path) -> None:
    samples = []
    for pitch, seconds in TUNES[name]:
        count = int(RATE * seconds)
        for n in range(count):
            swell = min(1, n / 100) * (1 - n / count) ** 2  # no click at either end
            phase = math.tau * pitch * n / RATE
            samples.append(int(11_000 * swell * (math.sin(phase) + 0.25 * math.sin(2 * phase))))
    with path.open("wb") as file, wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        sound.writeframes(struct.pack(f"<{len(samples)}h", *samples))


class Sounds:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._loaded: dict[str, Any] = {}

    def play(self, name: str) -> None:
        if not self._preferences.get("sound", True):
            return
        if name not in self._loaded:
            self._loaded[name] = _load(name)
        if sound := self._loaded[name]:
            sound.stop()
            sound.play()


def _load(name: str) -> Any:
    """None on a tablet with no speaker or no room: each sound has a notice on screen too."""
    path = data_dir() / "sounds" / f"{name}.wav"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_tune(name, path)
    except OSError:
        return None
    os.environ.setdefault("KIVY_AUDIO", "android,sdl2")
    from kivy.core.audio import SoundLoader

    return SoundLoader.load(str(path))
