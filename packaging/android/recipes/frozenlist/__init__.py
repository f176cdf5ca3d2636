"""Its compiled parts are optional."""

from pythonforandroid.recipe import PyProjectRecipe


class FrozenlistRecipe(PyProjectRecipe):
    version = "1.8.0"  # with no url, the recipe takes the published pure Python wheel


recipe = FrozenlistRecipe()
