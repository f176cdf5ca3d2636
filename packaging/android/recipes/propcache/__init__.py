"""Its compiled parts are optional."""

from pythonforandroid.recipe import PyProjectRecipe


class PropcacheRecipe(PyProjectRecipe):
    version = "0.5.4"  # with no url, the recipe takes the published pure Python wheel


recipe = PropcacheRecipe()
