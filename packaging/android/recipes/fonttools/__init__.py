"""Without a recipe, the APK would get the modules compiled for the computer that builds it."""

from pythonforandroid.recipe import PyProjectRecipe


class FonttoolsRecipe(PyProjectRecipe):
    version = "4.69.1"  # with no url, the recipe takes the published pure Python wheel
    site_packages_name = "fontTools"


recipe = FonttoolsRecipe()
