"""One photograph of a throw, from a phone."""


class Photograph:
    pass
