"""python-for-android's own recipe is for 0.24.5, which has no asyncio interface."""

from typing import Any

from pythonforandroid.recipe import PyProjectRecipe


class ZeroconfRecipe(PyProjectRecipe):
    version = "0.154.1"
    url = "https://github.com/python-zeroconf/python-zeroconf/archive/refs/tags/{version}.tar.gz"
    depends = ["python3", "ifaddr"]

    def get_recipe_env(self, arch: Any, **options: Any) -> dict[str, str]:
        return {**super().get_recipe_env(arch, **options), "SKIP_CYTHON": "1"}  # it is complete as pure Python


recipe = ZeroconfRecipe()
