"""Its compiled parts are optional."""

from pythonforandroid.recipe import PyProjectRecipe


class ChardetRecipe(PyProjectRecipe):
    version = "7.8.0"  # with no url, the recipe takes the published pure Python wheel


recipe = ChardetRecipe()
