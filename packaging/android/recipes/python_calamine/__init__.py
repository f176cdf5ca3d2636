"""It has a Rust core, which is built as pycrdt's is."""

from pathlib import Path
from runpy import run_path

_PYCRDT = run_path(str(Path(__file__).parents[1] / "pycrdt" / "__init__.py"))["PycrdtRecipe"]


class CalamineRecipe(_PYCRDT):
    name = "python_calamine"
    version = "0.11.0"
    url = "https://github.com/dimastbk/python-calamine/archive/refs/tags/v{version}.tar.gz"


recipe = CalamineRecipe()
