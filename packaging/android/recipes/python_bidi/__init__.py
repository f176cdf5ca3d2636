"""It has a Rust core, which is built as pycrdt's is."""

from pathlib import Path
from runpy import run_path

_PYCRDT = run_path(str(Path(__file__).parents[1] / "pycrdt" / "__init__.py"))["PycrdtRecipe"]


class BidiRecipe(_PYCRDT):
    name = "python_bidi"
    version = "0.6.12"
    url = "https://github.com/MeirKriheli/python-bidi/archive/refs/tags/v{version}.tar.gz"


recipe = BidiRecipe()
