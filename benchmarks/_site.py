"""The site of a browser alone, for the benchmarks that need it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.companion.web.alone import site

SITE_HELP = "a folder that packaging/web/build.py wrote; without it, one is built"


@contextmanager
def serving(built: Path | None) -> Iterator[tuple[site.Server, Path]]:
    """With the folder that is served, which is temporary."""
    with TemporaryDirectory() as name:
        root = Path(name)
        shutil.copytree(built, root / site.FOLDER) if built else site.build(root)
        with site.served(root) as server:
            yield server, root
