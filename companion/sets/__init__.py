"""This tablet's sets of tiles, avatars and cards."""

from companion.sets.export import export_set
from companion.sets.shelf import SetShelf
from rules.iot.set_files import SetError

__all__ = ["SetError", "SetShelf", "export_set"]
