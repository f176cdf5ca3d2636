"""Asks for the open roll, and takes its answer by outcome, by faces, or from the app's own dice."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.metrics import sp

from companion.table.rolls import Die, dice_in_words
from companion.ui.kit import Button, Card, Chip, Column, DieFace, Grid, IconButton, Row, Text, Wrap
from companion.ui.shell import KEYPAD
from companion.ui.top_bar import open_rules
from rules import Command, RollRequest


def chance_in_words(chance: float) -> str:
    """Never rounds a possibility to a certainty."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def _dice_to_throw(request: RollRequest) -> str:
    first, *others = request.groups
    if others and all((group.sides, group.count) == (first.sides, first.count) for group in others):
        return f"{first.count} d{first.sides} for each of {len(request.groups)}"
    counts: dict[int, int] = {}
    for group in request.groups:
        counts[group.sides] = counts.get(group.sides, 0) + group.count
    return dice_in_words(counts)


class RollPanel(Card):
    def __init__(self, page: Any, rules_query: Callable[[], str] | None = None, every_roll: bool = False) -> None:
        self.page, self.app = page, page.app
        self._rules_query = rules_query
        self._every_roll = every_roll  # whichever seats this tablet has
        self._serial = -1
        self._failed: set[int] = set()
        self._keypad = False  # stays as the table left it, from one roll to the next
        self._here = False  # another tablet's roll, to be answered on this one
        self._why, self._detail = Text(style="heading"), Text(style="small", color="muted")
        self._facts, self._answers, self._faces = Wrap(gap=6), Column(), Column(gap=4)
        self._sources, self._notice = Column(), Text(style="small", color="warn")
        self._switch = Button("", self._switch_keypad, fill=True)
        self._app_rolls = Button("App rolls", None, "dice-multiple", fill=True, once=True)
        self._others = Row(self._switch, self._app_rolls)
        heading = Row(self._why, IconButton("help-circle-outline", self._open_rules, "Rules for this roll"))
        super().__init__(
            Column(heading, self._facts, self._detail, gap=4),
            self._answers,  # above all that grows as dice arrive, so that a key never moves under a finger
            self._notice,
            self._faces,
            self._others,
            self._sources,
            outline="accent",
            pad=(14, 6, 14, 14),
            shown=False,
        )
        page.parts.append(self)

    def enter(self) -> None:
        self._sources.set(*self.app.feature_widgets("roll_widget"))
        self.page.until_close(self.app.rolls.listen(self.refresh))
        self.refresh()

    def refresh(self, *_: Any) -> None:
        rolls = self.app.rolls
        request: RollRequest | None = rolls.request
        self.shown = request is not None
        if request is None:
            return
        if rolls.serial != self._serial:
            self._serial, self._failed, self._here = rolls.serial, set(), self._every_roll
            self._why.text, self._detail.text = request.why, request.detail
            self._app_rolls.on_tap = partial(self.app.play, request.by_app())
            self._facts.rebuild((request.groups, request.chance, request.seat), partial(self._make_facts, request))
        elsewhere = self.app.seats is not None and request.seat not in self.app.seats and not self._here
        self._others.shown = not elsewhere
        self._notice.text = rolls.notice
        self._switch.text, self._switch.icon = ("Result only", "check") if self._keypad else ("Enter dice", "dialpad")
        faces = [list(group) for group in rolls.faces] if self._keypad or any(rolls.faces) else None
        self._faces.rebuild((rolls.serial, faces), partial(self._make_faces, request, faces))
        if elsewhere:
            self._answers.rebuild("elsewhere", self._make_elsewhere)
        elif self._keypad:
            sides, group = min(rolls.open_groups().items(), default=(6, 0))  # one keypad at a time keeps it in view
            prompt = f"{request.groups[group].label}: tap each die" if len(request.groups) > 1 else ""
            self._answers.rebuild((sides, prompt), lambda: [Text(prompt, lines=1, bold=True), self._make_keys(sides)])
        else:
            self._answers.rebuild((rolls.serial, sorted(self._failed)), partial(self._make_results, request))

    def _make_facts(self, request: RollRequest) -> list[Any]:
        names = self.app.table.game.seats(self.app.table.state)
        facts = [Chip(_dice_to_throw(request), "dice-d20" if request.groups[0].sides == 20 else "dice-5", "text")]
        if request.chance is not None:
            facts.append(Chip(f"{chance_in_words(request.chance)} chance", color="info"))
        if 0 <= request.seat < len(names) and names[request.seat] not in request.why:
            facts.append(Chip(names[request.seat], "account", max_width=160))
        return facts

    def _make_faces(self, request: RollRequest, faces: list[list[int]] | None) -> list[Any]:
        if faces is None:
            return []
        rows: list[Any] = []
        throwing = self.app.rolls.open_groups().values()
        for index, (group, shown) in enumerate(zip(request.groups, faces, strict=True)):
            if shown or index in throwing:
                dice = [DieFace(group.sides, face, partial(self._remove, index, n)) for n, face in enumerate(shown)]
                dice += [DieFace(group.sides, 0) for _ in range(group.count - len(shown))]
                label = Text(group.label, "small", lines=2, width=round(sp(104))) if len(faces) > 1 else None
                rows.append(Row(label, Wrap(*dice, gap=2)))
        have, need = sum(map(len, faces)), sum(group.count for group in request.groups)
        return [
            *rows,
            Text(f"{have} of {need} dice" + (". Tap one to take it back." if have else ""), "small", "muted"),
        ]

    def _make_keys(self, sides: int) -> Grid:
        keys = [Button(str(n), partial(self._press_key, sides, n), name=f"d{sides} {n}") for n in range(1, sides + 1)]
        return Grid(*keys, columns=6 if sides == 6 else 5, gap=4)

    def _make_results(self, request: RollRequest) -> list[Any]:
        if request.outcomes:
            answers = [(outcome.label, request.by_outcome(outcome.key), outcome.good) for outcome in request.outcomes]
        elif len(request.groups) == 1:
            answers = [("Passed", request.by_failures([]), True), ("Failed", request.by_failures([0]), False)]
        else:
            return self._make_groups(request)
        buttons = [self._answer(*answer) for answer in answers]
        across = 1 if any(len(word) > 11 for button in buttons for word in button.text.split()) else 2
        lines = (buttons[start : start + across] for start in range(0, len(buttons), across))
        return [Grid(*line, columns=len(line)) for line in lines]

    def _make_groups(self, request: RollRequest) -> list[Any]:
        groups = [
            Button(
                group.label,
                partial(self._mark, index),
                "close-thick" if index in self._failed else "",
                "danger" if index in self._failed else "plain",
                "Failed" if index in self._failed else dice_in_words({group.sides: group.count}),
                selected=index in self._failed,
                name=group.label,
            )
            for index, group in enumerate(request.groups)
        ]
        finish = self._answer("All passed", request.by_failures([]), True)
        if self._failed:
            done = partial(self.app.play, request.by_failures(list(self._failed)))
            detail = f"{len(self._failed)} failed, {len(groups) - len(self._failed)} passed"
            finish = Button("Done", done, kind="primary", detail=detail, fill=True, tall=True, once=True)
        return [finish, Text("Or tap each that failed:", "small", "muted"), Grid(*groups, cell=130, gap=6)]

    def _make_elsewhere(self) -> list[Any]:
        return [Text("This is rolled on another tablet.", color="muted"), Button("Answer here", self._answer_here)]

    def _answer(self, label: str, command: Command, good: bool) -> Button:
        icon, kind = ("check-bold", "good") if good else ("close-thick", "danger")
        return Button(label, partial(self.app.play, command), icon, kind, fill=True, tall=True, once=True)

    def _press_key(self, sides: int, value: int) -> None:
        self.app.rolls.offer([Die(sides, value)], KEYPAD, whole=False)

    def _remove(self, group: int, index: int) -> None:
        self.app.rolls.remove(group, index)

    def _mark(self, group: int) -> None:
        self._failed ^= {group}
        self.refresh()

    def _switch_keypad(self) -> None:
        self._keypad = not self._keypad
        self.refresh()

    def _answer_here(self) -> None:
        self._here = True
        self.refresh()

    def _open_rules(self) -> None:
        open_rules(self.app, self._rules_query() if self._rules_query else self._why.text)
