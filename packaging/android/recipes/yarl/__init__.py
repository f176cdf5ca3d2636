"""Its compiled parts are optional."""

from pythonforandroid.recipe import PyProjectRecipe


class YarlRecipe(PyProjectRecipe):
    version = "1.25.1"  # with no url, the recipe takes the published pure Python wheel


recipe = YarlRecipe()
