"""Its compiled parts are optional."""

from pythonforandroid.recipe import PyProjectRecipe


class AiohttpRecipe(PyProjectRecipe):
    version = "3.14.5"  # with no url, the recipe takes the published pure Python wheel


recipe = AiohttpRecipe()
