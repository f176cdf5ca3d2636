"""A table screen with only the parts that every game's shares: the top bar and the roll panel."""

from functools import cache

from companion.ui.roll_panel import RollPanel
from companion.ui.top_bar import TopBar

import rules
from companion.ui.kit import Chip, Scroll, Spacer, Split
from companion.ui.page import Page

GAME = rules.game("iot")


class BareTable(Page):
    def build(self):
        self.add(TopBar(self, Chip("Counter")), Split(Spacer(), Scroll(RollPanel(self), pad=8)))


def use_bare_table(ui):
    ui.app.screens["iot.table"] = f"{__name__}:BareTable"


def open_bare_table(ui, state=None, name=""):
    use_bare_table(ui)
    ui.app.open_table(ui.app.games.create(GAME, state or GAME.quick_start(3, 1), name))
    ui.settle()
    return ui.app.table


@cache
def position_where(wanted):
    """The first position in the bot's games whose open roll is `wanted`."""
    for seed in range(40):
        state = GAME.quick_start(3, seed)
        while command := GAME.bot(state):
            state = GAME.play(state, command).state
            if (request := GAME.roll_request(state)) and wanted(request):
                return state
    raise AssertionError("The bot never met such a roll")


def a_check(request):
    return request.why == "Risk Phase" and request.groups[0].count == 3


def an_attack(request):
    return request.groups[-1].sides == 20 and request.groups[0].count == 2


def item_checks(request):
    return len(request.groups) >= 3 and not request.outcomes and request.groups[0].count == 2


def rename(name, seat=0):
    return {"do": "correct_player", "seat": seat, "name": name}


def set_tracker(step):
    return {"do": "correct_table", "tracker": step}
