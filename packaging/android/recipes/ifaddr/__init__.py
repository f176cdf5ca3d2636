"""python-for-android's own recipe is for 0.1.7, patched for Androids older than ours."""

from pythonforandroid.recipe import PyProjectRecipe


class IfaddrRecipe(PyProjectRecipe):
    version = "0.2.0"  # with no url, the recipe takes the published pure Python wheel


recipe = IfaddrRecipe()
