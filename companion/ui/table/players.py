"""The players, each with a portrait and their skills."""

import math

from kivy.metrics import dp, sp

from companion.play.views import Player
from companion.ui import theme
from companion.ui.kit import Pressable, draw_icon, draw_panel, draw_text
from companion.ui.kit.art import draw_art
from companion.ui.kit.box import Box, fit_across
from companion.ui.kit.typeset import text_width
from companion.ui.table.slots import Send, Slots, ink, tap_for


class PlayerView(Pressable):
    def __init__(self, send: Send) -> None:
        self._send, self.player = send, Player(0, "", ())
        super().__init__(size_hint_y=None, height=math.ceil(dp(8) + sp(70)))

    def show(self, player: Player) -> None:
        self.player, self.on_tap = player, tap_for(self._send, player.intent)
        self.name, self.label = f"player {player.seat}", player.name
        self.words = [words for words in (player.name, player.status, *(stat.name for stat in player.stats)) if words]
        self.repaint()

    def paint(self) -> None:
        player, color, box = self.player, ink("plain", self.player.seat), (self.x, self.y, self.width, self.height)
        draw_panel(*box, "raised" if self.pressed else theme.tint(color, 0.14 * player.active, "surface"))
        if player.active:
            draw_panel(*box, color, stroke=2)
        roomy = self.width > sp(270)
        side = self.height - dp(14) if roomy else sp(32)
        x, y, left = self.x + dp(6) + side / 2, self.top - dp(5) - side / 2, self.x + side + dp(12)
        if player.art:
            draw_art(player.art, x, y, side)
        else:
            draw_icon(player.icon or "account", x, y, side * 0.8, color)
        room, top = self.right - dp(6) - left, self.top - dp(4)
        draw_text(player.name, left, top - sp(10 if player.status else 17), sp(16), color, True, "left", room)
        draw_text(player.status, left, top - sp(27), sp(12), "muted", False, "left", room)
        left = left if roomy else self.x + dp(8)
        self._draw_stats(left, self.right - dp(6) - left)

    def _draw_stats(self, left: float, room: float) -> None:
        """By name on two lines where that fits, and otherwise by icon."""
        stats = self.player.stats
        half = math.ceil(len(stats) / 2)
        for points in (13, 12, 11, 10):
            size, gap = round(sp(points)), sp(points * 0.55)
            widths = [text_width(stat.name, size) + size * (0.3 + 0.6 * len(str(stat.value))) + gap for stat in stats]
            cuts = [(max(sum(widths[:cut]), sum(widths[cut:])), cut) for cut in (half, len(stats) - half)]
            if min(cuts)[0] - gap <= room:
                x, cut = left, min(cuts)[1]
                for index, (stat, width) in enumerate(zip(stats, widths, strict=True)):
                    x, y = left if index == cut else x, self.y + dp(3) + sp(25 if index < cut else 9)
                    draw_text(stat.name, x, y, size, "muted", anchor="left")
                    draw_text(str(stat.value), x + width - gap, y, size + 1, bold=True, anchor="right")
                    x += width
                return
        for index, stat in enumerate(stats):
            step = room / half
            size = min(sp(15), step / 2.4)
            x, y = left + index % half * step, self.y + dp(3) + sp(25 if index < half else 9)
            draw_icon(stat.icon, x + size / 2, y, size, "muted")
            draw_text(str(stat.value), x + size * 1.1, y, size, bold=True, anchor="left")


class Players(Box):
    """All on one line, or with `wraps` as many as have room for their skills' names."""

    def __init__(self, send: Send) -> None:
        self._cards, self.wraps = Slots[Player](lambda _: PlayerView(send)), False
        super().__init__(gap=6)

    def show(self, players: tuple[Player, ...]) -> None:
        self.keep(*self._cards.fill(players))

    def size_children(self, width: float, height: float) -> float:
        members = self.members()
        across = max(1, min(len(members), int(width // (sp(170) if self.wraps else dp(72)))))
        for index, card in enumerate(members):
            fit_across(card, (width + self.gap) / across - self.gap)
            down = index // across * (card.height + self.gap)
            self.places.append((card, index % across * (width + self.gap) / across, down))
        return float(self.places[-1][2] + members[-1].height) if members else 0
