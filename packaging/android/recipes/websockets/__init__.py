"""Without a recipe, the APK would get the module compiled for the computer that builds it."""

from pythonforandroid.recipe import PyProjectRecipe


class WebsocketsRecipe(PyProjectRecipe):
    version = "17.4"  # with no url, the recipe takes the published pure Python wheel


recipe = WebsocketsRecipe()
