"""The last rolls and the cards in play. They have a place of their own, so that the next question never hides them."""

import math
from collections.abc import Iterator, Sequence

from kivy.graphics import PopMatrix, PushMatrix, Rotate
from kivy.metrics import dp, sp

from companion.play.views import Dice, Die, Entry, Line, Part, Piece, Result
from companion.ui import theme
from companion.ui.kit import Dialog, Pressable, Scroll, draw_icon, draw_panel, draw_text
from companion.ui.kit.art import shape_of
from companion.ui.kit.box import Box, fit_across, fit_down
from companion.ui.kit.dice import draw_die
from companion.ui.kit.motion import Motion
from companion.ui.kit.text import natural_width
from companion.ui.kit.typeset import break_lines
from companion.ui.table.panels import Parts
from companion.ui.table.pieces import PieceView
from companion.ui.table.prose import Prose
from companion.ui.table.slots import Send, Slots
from rules.words import say

Rect = tuple[float, float, float, float]  # left, top, width and height


class Results(Pressable):
    """A tap shows them all at full size."""

    def __init__(self, send: Send) -> None:
        self._send, self._tumble = send, Motion(self.repaint)
        self.results: tuple[Result, ...] | None = None
        self.tall = False
        super().__init__(name="results", size_hint=(1, 1))

    def show(self, results: tuple[Result, ...]) -> None:
        if results == self.results:
            return
        seen = {result.serial for result in self.results or ()}
        if self.results is not None and any(result.tumbles and result.serial not in seen for result in results):
            self._tumble.start(0.6)
        self.results, self.on_tap = results, self._open if results else None
        self.words = [words for result in results for words in (result.why, result.verdict)]
        self.repaint()

    def paint(self) -> None:
        if not self.results:
            draw_panel(self.x, self.y, self.width, self.height, theme.tint("surface", 0.6))
            size = min(dp(56), self.height * 0.5)
            draw_icon("dice-multiple-outline", self.center_x, self.center_y, size, theme.tint("line", 0.7))
            return
        row, gap = sp(46), dp(4)
        count = min(
            len(self.results), max(1, int(self.height * 0.45 // row + 1 if self.tall else self.width // sp(290)))
        )
        *earlier, last = self.results[-count:]
        if self.tall:
            for index, result in enumerate(earlier):
                self._draw_wide(result, (self.x, self.top - index * row, self.width, row - gap))
            self._draw_tall(last, (self.x, self.top - len(earlier) * row, self.width, self.height - len(earlier) * row))
        else:
            step = (self.width + gap) / count
            for index, result in enumerate([*earlier, last]):
                self._draw_wide(result, (self.x + index * step, self.top, step - gap, self.height))
        for index, result in enumerate(reversed(self.results[:-count][-6:])):
            x, y = self.right - dp(12 + 17 * index), self.y + dp(11)
            draw_icon("circle", x, y, dp(21), "background")
            draw_icon("check-circle" if result.good else "close-circle", x, y, dp(18), _color(result))

    def _draw_wide(self, result: Result, box: Rect) -> None:
        left, top, width, height = _draw_ground(result, box)
        share = 0.58 if any(group.dice for group in result.dice) else 1
        small = min(sp(14), height * 0.36)
        draw_text(result.why, left, top - small * 0.6, small, "text", False, "left", width * share)
        _draw_verdict(result, (left, top - small * 1.25, width * share, height - small * 1.25), "left")
        if share < 1:
            self._draw_dice(result, (left + width * share + dp(4), top, width * (1 - share) - dp(4), height))

    def _draw_tall(self, result: Result, box: Rect) -> None:
        left, top, width, height = _draw_ground(result, box)
        size, bottom = round(sp(14)), top - height
        for line in break_lines(result.why, size, False, int(width), 2):
            draw_text(line, left + width / 2, top - size * 0.8, size)
            top -= size * 1.3
        verdict = min(dp(64), (top - bottom) * 0.42) if result.dice else top - bottom
        _draw_verdict(result, (left, top - dp(2), width, verdict), "center")
        self._draw_dice(result, (left, top - verdict - dp(4), width, top - verdict - dp(4) - bottom))

    def _draw_dice(self, result: Result, box: Rect) -> None:
        left, top, width, height = box
        tries = [(size, True) for size in (44, 36, 30, 24, 20, 16) if len(result.dice) > 1]
        for size, named in [*tries, *((size, False) for size in (56, 46, 38, 32, 26, 22, 18, 14, 11, 8))]:
            lines = list(_flow(result.dice, dp(size), width, sp(15) if named else 0))
            if (taken := sum(line[0] for line in lines)) <= height:
                break
        top -= max(0, height - taken) / 2
        number = 0
        for tall, wide, blocks in lines:
            for across, room, group, dice in blocks:
                x = left + (width - wide) / 2 + across
                if named and dice[:1] == group.dice[:1] and tall > dp(size) * bool(dice):
                    color = {None: "muted", True: "good", False: "danger"}[group.passed]
                    draw_text(group.label, x + room / 2, top - sp(7), sp(12), color, True, max_width=room)
                x += (room - len(dice) * dp(size)) / 2
                for index, die in enumerate(dice):
                    number += 1
                    spot = x + (index + 0.5) * dp(size), top - tall + dp(size) / 2
                    self._draw_die(die, group, spot, dp(size) * 0.94, number if result.tumbles else 0)
            top -= tall

    def _draw_die(self, die: Die, group: Dice, spot: tuple[float, float], size: float, number: int) -> None:
        share = min(1, self._tumble.share * (1 + number % 4 * 0.12)) if number else 1
        if share == 1:
            color = "good" if die.marked else "muted" if group.passed is not None and die.sides == 6 else "text"
            draw_die(die.sides, die.value, *spot, size, color, die.marked and size > dp(15))
            return
        left = (1 - share) ** 2
        x, y = spot[0] - left * size * 0.4, spot[1] + abs(math.sin(share * 7 + number)) * left * size * 0.5
        PushMatrix()
        Rotate(angle=left * 420 * (-1) ** number, origin=(x, y))
        draw_die(die.sides, (die.value + int(left * 9) * 5 - 1) % die.sides + 1, x, y, size)
        PopMatrix()

    def _open(self) -> None:
        parts: list[Part] = []
        for result in self.results or ():
            verdict = Line(result.verdict, "heading", "good" if result.good else "danger")
            parts += [Entry(result.why, (verdict,)), *result.dice]
        Dialog(say("The last rolls"), *Parts(self._send).fill(parts)).open()


def _color(result: Result) -> str:
    return "good" if result.good else "danger"


def _draw_ground(result: Result, box: Rect) -> Rect:
    left, top, width, height = box
    draw_panel(left, top - height, width, height, "calm" if result.good else "alarm")
    return left + dp(10), top - dp(4), width - dp(18), height - dp(8)


def _draw_verdict(result: Result, box: Rect, anchor: str) -> None:
    """As large as fits, on two lines if that is larger."""
    left, top, width, height = box
    stretch = width / max(1, natural_width(result.verdict, 40, True)) * 40 * 0.96
    size = int(min(height * 0.78, dp(48), stretch))
    if (halved := int(min(height * 0.4, stretch * 1.6))) > size:
        size = halved
    lines = break_lines(result.verdict, max(size, round(dp(11))), True, int(width), max(1, int(height / size / 1.2)))
    for index, line in enumerate(lines):
        x, y = left + width / 2 * (anchor == "center"), top - height / 2 - (index - (len(lines) - 1) / 2) * size * 1.15
        draw_text(line, x, y, max(size, round(dp(11))), _color(result), True, anchor)


_Block = tuple[float, float, Dice, tuple[Die, ...]]  # how far across, its width, its group and its dice


def _flow(
    groups: Sequence[Dice], size: float, width: float, label: float
) -> Iterator[tuple[float, float, list[_Block]]]:
    """Lines of dice, each with its height and width. A group is kept together if it can be."""
    most, blocks, across, tall = max(1, int(width // size)), list[_Block](), 0.0, 0.0
    for group in groups:
        for start in range(0, max(len(group.dice), bool(label)), most):
            dice = group.dice[start : start + most]
            name = min(width, sp(96), natural_width(group.label, round(sp(12)), True) + 2) if label else 0
            room = max(len(dice) * size, name)
            if blocks and across + room > width:
                yield tall, across - size * 0.4, blocks
                blocks, across, tall = [], 0, 0
            blocks.append((across, room, group, dice))
            across, tall = across + room + size * 0.4, max(tall, size * bool(dice) + (0 if start else label))
    if blocks:
        yield tall, across - size * 0.4, blocks


class ResultStrip(Box):
    """Across the screen, or `tall` beside the board, where it has room for the story too."""

    def __init__(self, send: Send) -> None:
        self.results, self._story = Results(send), Prose()
        self._told = Scroll(self._story, pad=(2, 8, 6, 0))
        self._cards = Slots[Piece](lambda _: PieceView(send, turns_over=True))
        self._shown: object = None
        super().__init__(self.results, gap=6, size_hint=(1, None))

    def shape(self, tall: bool, extent: float, most_cards: int) -> None:
        self._most = most_cards
        self.results.tall, self._extent, self._shown = tall, math.ceil(extent), None
        self.size_hint = (None, 1) if tall else (1, None)
        if tall:
            self.width = self._extent

    def show(self, results: tuple[Result, ...], cards: tuple[Piece, ...], story: str) -> None:
        self.results.show(results)
        if (cards, story) != self._shown:
            self._shown = cards, story
            self._story.show([Line(story, "story")])
            self.keep(self.results, *self._cards.fill(cards[-self._most :]), self._told if story else None)
            self.invalidate()

    def size_children(self, width: float, height: float) -> float:
        cards = [child for child in self.members() if isinstance(child, PieceView)]
        if self.results.tall:
            return self._size_column(cards, width, height)
        height, right = self._extent, width
        for card in reversed(cards):
            card.fit(height * shape_of(card.art), 0)
            right -= card.width + self.gap
            self.places.append((card, right + self.gap, 0))
        self.results.size = right, height
        self.places.append((self.results, 0, 0))
        return height

    def _size_column(self, cards: list[PieceView], width: float, height: float) -> float:
        self.results.size = width, math.floor(min(height * 0.42, dp(250)))
        self.places.append((self.results, 0, 0))
        down = self.results.height + self.gap
        across, rows = 1 if len(cards) < 2 else 2, 1 if len(cards) < 3 else 2
        cell, room = (width + self.gap) / across - self.gap, (height - down + self.gap) / rows - self.gap
        for index, card in enumerate(cards):
            card.fit(min(cell, (room - sp(36) - dp(3)) * shape_of(card.art)), 2)
            left = index % across * (cell + self.gap) + (cell - card.width) / 2
            self.places.append((card, left, down + index // across * (cards[0].height + self.gap)))
        if self._told.parent:
            fit_across(self._told, width)
            fit_down(self._told, height - down)
            self.places.append((self._told, 0, down))
        return height
