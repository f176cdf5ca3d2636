"""Slow work, off the thread that draws."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any


def in_background(app: Any, work: Callable[[], Any], done: Callable[[Any], object]) -> None:
    """`done` gets the result, or the exception. A ValueError is for it to explain; the app reports any other too."""

    def run() -> None:
        try:
            result = work()
        except Exception as error:
            result = error
            if not isinstance(error, ValueError):
                app.post(partial(app.report, error))
        app.post(partial(done, result))

    threading.Thread(target=run, name="sets", daemon=True).start()
