"""python-for-android's own recipe builds, but its module cannot be loaded: it is not linked with Python."""

from typing import Any

from pythonforandroid.recipes.cryptography import CryptographyRecipe


class LinkedCryptographyRecipe(CryptographyRecipe):
    def get_recipe_env(self, arch: Any, **options: Any) -> dict[str, str]:
        env: dict[str, str] = super().get_recipe_env(arch, **options)
        env["RUSTFLAGS"] += f" -Clink-arg=-lpython{self.ctx.python_recipe.link_version}"
        env["ANDROID_API_LEVEL"] = str(self.ctx.ndk_api)
        return env


recipe = LinkedCryptographyRecipe()
