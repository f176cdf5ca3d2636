"""Where frames come from: a camera, a phone's stream, a video file or a photograph."""

import os
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol
from urllib.parse import urlsplit

import cv2
import numpy as np

from vision.pictures import MAX_PIXELS, NotAPicture, load_picture

MAX_VIDEO_BYTES = 2_000_000_000
_SCHEMES = ("http", "https", "rtsp", "rtsps")
_OPEN_MS, _READ_MS = 4000, 3000
# How each kind of video starts. FFmpeg itself would also play text files, and follow playlists to other places.
_SIGNATURES = (
    (4, b"ftyp"), (4, b"moov"), (4, b"mdat"), (4, b"wide"), (8, b"AVI "), (0, b"\x1a\x45\xdf\xa3"), (0, b"GIF8"),
    (0, b"OggS"), (0, b"\x00\x00\x01\xba"), (0, b"\x30\x26\xb2\x75"), (0, b"FLV\x01"),
)  # fmt: skip


class SourceError(OSError):
    """No frames can be had; the message tells a player why."""


class FrameSource(Protocol):
    """Used from one thread. Taking a frame and decoding it are separate, so that a still tray costs little."""

    live: bool  # a live source goes on without us, and is worth opening again when it fails

    def advance(self) -> float | None:
        """Wait for the next frame and return its time in seconds, or None at the end. Raises SourceError."""

    def picture(self) -> np.ndarray | None:
        """That frame in BGR, or None if it is damaged."""

    def close(self) -> None: ...


@dataclass
class Photograph:
    pixels: np.ndarray
    live: bool = False
    _shown: bool = False

    def advance(self) -> float | None:
        shown, self._shown = self._shown, True
        return None if shown else 0.0

    def picture(self) -> np.ndarray:
        return self.pixels

    def close(self) -> None:
        pass


class _Capture:
    def __init__(self, capture: cv2.VideoCapture, lost: str = "", packets: bool = False) -> None:
        self.live = bool(lost)
        self._capture, self._lost, self._packets = capture, lost, packets
        rate = capture.get(cv2.CAP_PROP_FPS)
        self._period, self._frames = 1 / rate if 1 <= rate <= 1000 else 1 / 30, 0

    def advance(self) -> float | None:
        if not self._capture.grab():
            if self.live:
                raise SourceError(self._lost)
            return None
        self._frames += 1
        return time.monotonic() if self.live else (self._frames - 1) * self._period

    def picture(self) -> np.ndarray | None:
        decoded, frame = self._capture.retrieve()
        if not decoded or frame is None or not frame.size:
            return None
        return cv2.imdecode(frame, cv2.IMREAD_COLOR) if self._packets else frame

    def close(self) -> None:
        self._capture.release()


def _quieten() -> None:
    """OpenCV and FFmpeg write their own complaints to the terminal; ours say the same once."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


def cameras(devices: Path = Path("/sys/class/video4linux")) -> dict[int, str]:
    """Cameras to offer, by number. Only Linux names them without switching each on."""
    if not sys.platform.startswith("linux"):
        return {number: f"Camera {number + 1}" for number in range(3)}
    found = {}
    for device in devices.glob("video[0-9]*"):
        try:
            if (device / "index").read_text().strip() == "0":  # the others carry metadata
                found[int(device.name[5:])] = (device / "name").read_text(errors="replace").split(":")[0].strip()
        except OSError:  # unplugged just now
            continue
    return dict(sorted(found.items()))


def open_camera(number: int) -> FrameSource:
    _quieten()
    device = Path(f"/dev/video{number}")
    if sys.platform.startswith("linux"):
        if not device.exists():
            raise SourceError("The camera is not plugged in")
        if not os.access(device, os.R_OK | os.W_OK):
            raise SourceError("This account may not use the camera: add it to the video group")
    capture = cv2.VideoCapture(number)
    if not capture.isOpened():
        raise SourceError("The camera did not open: it is missing, in use, or not allowed in the privacy settings")
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
    return _Capture(capture, lost="The camera was unplugged or stopped")


def check_address(address: str) -> str:
    """The address as it will be opened; without a scheme it is taken as HTTP. Raises SourceError."""
    address = address.strip()
    address = address if "://" in address else f"http://{address}"
    try:
        parts = urlsplit(address)
        usable = parts.scheme in _SCHEMES and parts.hostname and parts.port != 0 and len(address.split()) == 1
    except ValueError:
        usable = False
    if not usable:
        raise SourceError("Type the http:// or rtsp:// address that the phone's camera app shows")
    return parts.geturl()


def open_stream(address: str) -> FrameSource:
    _quieten()
    address = check_address(address)
    timeouts = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _OPEN_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, _READ_MS]
    capture = cv2.VideoCapture(address, cv2.CAP_FFMPEG, timeouts)
    if not capture.isOpened():
        raise SourceError(f"No video from {urlsplit(address).hostname}: check the address and the phone's app")
    _check_size(capture, "The stream")
    # Every frame of MJPEG stands alone, so those that are skipped need not be decoded.
    jpeg = int(capture.get(cv2.CAP_PROP_FOURCC)) == cv2.VideoWriter.fourcc(*"MJPG")
    return _Capture(capture, lost="The stream stopped", packets=jpeg and capture.set(cv2.CAP_PROP_FORMAT, -1))


def _check_size(capture: cv2.VideoCapture, name: str) -> None:
    if capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > MAX_PIXELS:
        capture.release()
        raise SourceError(f"{name}: its frames are over the limit of {MAX_PIXELS // 10**6} megapixels")


def open_file(path: str | os.PathLike[str]) -> FrameSource:
    """A photograph or a video, by its content. Raises PictureError or SourceError."""
    path = Path(path)
    try:
        photograph = Photograph(load_picture(path))
    except NotAPicture:
        photograph = None
    with path.open("rb") as file:
        start = file.read(16)
    if photograph and not start.startswith(b"GIF8"):
        return photograph
    if not any(start.startswith(signature, offset) for offset, signature in _SIGNATURES):
        raise SourceError(f"{path}: not a picture or a video" if start else f"{path}: the file is empty")
    if path.stat().st_size > MAX_VIDEO_BYTES:
        raise SourceError(f"{path}: the video is over the limit of {MAX_VIDEO_BYTES // 10**9} GB")
    _quieten()
    capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
    if photograph and capture.get(cv2.CAP_PROP_FRAME_COUNT) <= 1:
        capture.release()
        return photograph
    if not capture.isOpened():
        raise SourceError(f"{path}: it is damaged, or in a format that cannot be read (HEIC and AVIF cannot)")
    _check_size(capture, str(path))
    return _Capture(capture)
