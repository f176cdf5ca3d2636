"""Opens the one offscreen window that a process can have. Import it before anything of Kivy's."""

import atexit
import os
import tempfile

from companion.ui.launch import open_window
from tests.machine import WINDOW

_home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
atexit.register(_home.cleanup)
os.environ.update(WINDOW | dict(os.environ), KIVY_HOME=_home.name, KCFG_GRAPHICS_MAXFPS="0")
# An offscreen window can shrink, but never paints beyond the size that it opened at.
open_window((2560, 1600))
del os.environ["KCFG_GRAPHICS_MAXFPS"]
