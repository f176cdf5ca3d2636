"""Its compiled parts are optional."""

from pythonforandroid.recipe import PyProjectRecipe


class MultidictRecipe(PyProjectRecipe):
    version = "7.3.0"  # with no url, the recipe takes the published pure Python wheel


recipe = MultidictRecipe()
