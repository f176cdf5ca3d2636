"""pycrdt has a Rust core, and neither an Android wheel nor a recipe."""

from typing import Any

from pythonforandroid.recipe import RustCompiledComponentsRecipe


class PycrdtRecipe(RustCompiledComponentsRecipe):
    version = "0.14.13"
    url = "https://github.com/y-crdt/pycrdt/archive/refs/tags/{version}.tar.gz"

    def get_recipe_env(self, arch: Any, **options: Any) -> dict[str, str]:
        env: dict[str, str] = super().get_recipe_env(arch, **options)
        # Android's loader finds Python's symbols only in a library that the module names.
        env["RUSTFLAGS"] += f" -Clink-arg=-lpython{self.ctx.python_recipe.link_version}"
        env["ANDROID_API_LEVEL"] = str(self.ctx.ndk_api)  # for maturin's wheel tag
        return env


recipe = PycrdtRecipe()
