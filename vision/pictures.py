"""Photographs from files, upright and in BGR whatever their format."""

import os
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

__all__ = ["MAX_BYTES", "MAX_PIXELS", "NotAPicture", "PictureError", "load_picture"]

MAX_BYTES = 100_000_000
MAX_PIXELS = 64_000_000
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM")


class PictureError(ValueError):
    """The file cannot be read; the message names it and says why."""


class NotAPicture(PictureError):
    """The file is in no picture format. It may still be a video."""


def load_picture(path: str | os.PathLike[str]) -> np.ndarray:
    """Read a photograph as 8-bit BGR, turned as its EXIF says, with anything transparent on white.

    Raises PictureError if the file is missing, damaged, or over MAX_BYTES or MAX_PIXELS.
    """
    path = Path(path)
    too_large = PictureError(f"{path}: the picture is over the limit of {MAX_PIXELS // 10**6} megapixels")
    try:
        if not path.is_file():
            raise PictureError(f"{path}: {'not a file' if path.exists() else 'no such file'}")
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as picture:
            if path.stat().st_size > MAX_BYTES:
                raise PictureError(f"{path}: the picture is over the limit of {MAX_BYTES // 10**6} MB")
            if picture.width * picture.height > MAX_PIXELS:
                raise too_large
            ImageOps.exif_transpose(picture, in_place=True)
            return np.ascontiguousarray(np.asarray(_rgb(picture))[..., ::-1])
    except PictureError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise NotAPicture(f"{path}: not a JPEG, PNG, WebP, BMP, TIFF or GIF picture") from None
    except PermissionError:
        raise PictureError(f"{path}: no permission to read it") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise PictureError(f"{path}: the picture is damaged ({error})") from None


def _rgb(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # Pillow would clip 16-bit grey instead of scaling it
        picture = Image.fromarray((np.asarray(picture) >> 8).clip(0, 255).astype(np.uint8))
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return picture.convert("RGB")
