"""A throw that was not taken: what is wrong with it, and one tap to put it right."""

from functools import partial
from typing import TYPE_CHECKING, Any

from kivy.metrics import dp

from companion.ui.camera.preview import Preview
from companion.ui.camera.referee import Referee
from companion.ui.kit import Button, Column, DieFace, Grid, Sheet, Text, Wrap, draw_panel, draw_text

if TYPE_CHECKING:
    from vision.lookout import View


class _HeldDie(DieFace):
    def __init__(self, sides: int, value: int, on_tap: Any, doubtful: bool, selected: bool) -> None:
        self._doubtful, self._selected = doubtful, selected
        name = f"Seen d{sides} {value}{'?' * doubtful}" if value else f"Missing d{sides}"
        super().__init__(sides, value, on_tap, "warn" if doubtful else "text", name=name)

    def paint(self) -> None:
        super().paint()
        if self._selected:
            draw_panel(self.x - dp(2), self.y - dp(2), self.width + dp(4), self.height + dp(4), "accent", 10, stroke=2)
        if self._doubtful:
            draw_panel(self.right - dp(15), self.top - dp(17), dp(18), dp(18), "background", 9)
            draw_text("?", self.right - dp(6), self.top - dp(8), dp(15), "warn", bold=True)


class CheckSheet(Sheet):
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._preview = Preview(size_hint_y=None, height=dp(200))
        self._problems, self._dice, self._keys = Text(color="warn"), Wrap(gap=6, pad=3), Column(gap=6)
        self._use = Button("", referee.accept, "check-bold", "primary", stay=True, once=True, name="Use these dice")
        super().__init__(
            "",
            self._problems,
            self._dice,
            self._keys,
            self._preview,
            actions=[Button("Not this throw"), self._use],
            on_dismiss=referee.discard,
        )

    def show(self, view: "View | None") -> None:
        held, missing = self._referee.held, self._referee.missing
        first, *others = self._referee.problems or ["Check the dice"]
        self.title.text, self._problems.text = first, "\n".join(others)
        self._preview.show(view, list(held))
        self._use.disabled = not self._referee.usable
        self._use.text = f"Use {len(held)}, throw the rest" if missing and self._referee.usable else "Use these dice"
        doubtful = [index for index, die in enumerate(held) if die.doubt]
        self._select(doubtful[0] if doubtful else len(held) if missing else None)

    def _select(self, chosen: int | None) -> None:
        """`chosen` counts the held dice, then the missing ones."""
        referee = self._referee
        slots = [(die.sides, die.value, bool(die.doubt)) for die in referee.held]
        slots += [(sides, 0, False) for sides, count in sorted(referee.missing.items()) for _ in range(count)]
        self._dice.set(
            *(
                _HeldDie(sides, value, partial(self._select, index), doubtful, index == chosen)
                for index, (sides, value, doubtful) in enumerate(slots)
            )
        )
        if chosen is None:
            self._keys.set(Text("Tap a die to change it or leave it out.", "small", "muted"))
            return
        sides, value, _ = slots[chosen]
        press = partial(referee.correct, chosen) if value else partial(referee.add, sides)
        keys = [
            Button(str(face), partial(press, face), selected=face == value, once=True, name=f"It shows {face}")
            for face in range(1, sides + 1)
        ]
        self._keys.set(
            Text("What does it show?" if value else "If the camera missed a die, tap its value.", "small", "muted"),
            Grid(*keys, columns=6 if sides == 6 else 7, gap=4),
            Button("Leave it out", partial(referee.remove, chosen), "close", once=True) if value else None,
        )
