"""The table screen and the sheets that every game has."""

from collections.abc import Collection

from companion.play import help, home, roll
from companion.play.forms import DONE, controls, help_on, parts, some
from companion.play.intents import (
    AskHint,
    BeBoard,
    Bots,
    ForgetFaces,
    Go,
    History,
    HoldBots,
    Menu,
    Opens,
    RulesHelp,
    Seats,
    ShowHome,
    Sit,
    StandIn,
    Undo,
    WhoThrows,
)
from companion.play.sitting import Sitting
from companion.play.viewer import Viewer
from companion.play.views import Control, Line, Panel, Sheet, Switch, TableScreen
from companion.table.rolls import RollIntake
from rules.words import listed, say, say_count

EVERYTHING = "app rolls everything"


def table_screen(sitting: Sitting, rolls: RollIntake, viewer: Viewer, viewers: Collection[Viewer]) -> TableScreen:
    table, seat, moment = sitting.table, sitting.waiting, sitting.moment(viewer)
    game = sitting.presenter.present(moment, viewer)
    if seat is None:
        banner = Line(say("The game is over"), icon="flag-checkered")
    else:
        turn = say("{player} to play", player=sitting.names[seat])
        banner = Line(turn, icon="robot-outline" if seat in sitting.bots else "account", seat=seat)
    close = Control("close hint", say("Close"), AskHint(), "close", tone="quiet")
    hint = Panel("hint", say("Hint"), tuple(map(Line, viewer.hint)), icon="lightbulb-on", tone="info", help=close)
    return TableScreen(
        table.game.id,
        game,
        banner,
        viewer.holds(seat),
        *help.steps(table),
        Control("history", say("History"), History(), "history"),
        Control("rules", say("Rules"), RulesHelp(table.game.id, game.topic), "book-open-variant"),
        Control("menu", say("Menu"), Menu(), "menu"),
        roll.panel(rolls, viewer, help_on(table.game.id, game.topic)) if moment.acting else None,
        None if moment.acting or seat is None or game.question else _waiting(sitting, seat, viewer, viewers),
        hint if viewer.hint else None,
        sitting.results,
        not viewer.seats,
    )


def _holders(sitting: Sitting, seat: int, viewers: Collection[Viewer]) -> list[str]:
    names = [each.name for each in viewers if each.holds(seat) and each.connected]
    return [*names, sitting.tablets[seat]] if seat in sitting.tablets else names


def _waiting(sitting: Sitting, seat: int, viewer: Viewer, viewers: Collection[Viewer]) -> Panel:
    name, request = sitting.names[seat], sitting.table.game.roll_request(sitting.table.state)
    doing = Line(request.why if request else "")
    here = Control("stand in", say("Play this move here"), StandIn(seat), "gesture-tap")
    if seat in sitting.bots:
        held = sitting.bots_held
        hold = Control("hold bots", say("Let the bots play") if held else say("Pause the bots"), HoldBots(not held))
        title = say("The bots are paused") if held else say("A bot is playing {player}", player=name)
        shown = parts(controls([hold, here if held else None]), doing)
        return Panel("bot plays", title, shown, icon="robot-outline", seat=seat)
    holders = _holders(sitting, seat, viewers)
    where = say("On {device}", device=listed(holders)) if holders else say("Nobody holds this seat.")
    take = Control("take seat", say("Take this seat"), Sit(seat), "account-plus", tone="primary")
    shown = parts(Line(where, "small"), doing, controls([take if viewer.guest and not holders else None, here]))
    return Panel(f"waiting {seat}", say("Waiting for {player}", player=name), shown, icon="timer-sand", seat=seat)


def sheet(sitting: Sitting, viewer: Viewer, opened: Opens, viewers: Collection[Viewer], taught: int) -> Sheet | None:
    match opened:
        case Menu():
            return _menu(sitting, viewer, taught)
        case History(skip):
            return help.history(sitting.table, skip, viewer)
        case Seats():
            return _seats(sitting, viewer, viewers)
        case Bots():
            return _bots(sitting)
        case WhoThrows():
            return _who_throws(sitting)
    return sitting.presenter.sheet(sitting.moment(viewer), viewer, opened)


def _menu(sitting: Sitting, viewer: Viewer, taught: int) -> Sheet:
    playing, cascade = sitting.waiting is not None, Undo(cascade=True) if sitting.table.undo_label else None
    began = say("Back to the roll or action that began it")
    forget, which = say_count("Forget {n} face", "Forget {n} faces", taught), say("Of dice that the camera was taught")
    entries = some(
        Control("ask hint", say("Hint"), AskHint() if playing else None, "lightbulb-on", say("What the bot would do")),
        Control("undo cascade", say("Undo the whole cascade"), cascade, "undo-variant", began),
        Control("seats", say("Seats"), Seats(), "account-group") if viewer.guest else None,
        Control("who throws", say("Who throws the dice"), WhoThrows(), "dice-multiple"),
        Control("bots", say("Bots"), Bots(), "robot-outline", say("Any seat can be a bot")),
        *viewer.menu,
        Control("forget faces", forget, ForgetFaces(), "eraser", which)
        if taught and "photograph" in viewer.places
        else None,
        *sitting.presenter.menu(sitting.moment(viewer), viewer),
        Control("debrief now", say("Debrief"), Go("debrief"), "file-chart") if "debrief" in viewer.places else None,
        Control("export", say("Export this game"), Go("export"), "export-variant")
        if "export" in viewer.places
        else None,
        home.LANGUAGE,
        Control("home", say("Home"), ShowHome(), "home", say("The game is saved after every move"))
        if viewer.may_start
        else None,
    )
    return Sheet("menu", say("Menu"), (controls(entries),))


def _seats(sitting: Sitting, viewer: Viewer, viewers: Collection[Viewer]) -> Sheet:
    def offer(seat: int, name: str) -> Control:
        mine, holders = viewer.holds(seat), _holders(sitting, seat, viewers)
        free = say("A bot plays it") if seat in sitting.bots else say("Free")
        detail = say("On {device}", device=listed(holders)) if holders else free
        icon = "check-bold" if mine else "account"
        return Control(f"sit {seat}", name, Sit(seat, not mine), icon, detail, selected=mine, seat=seat)

    shows = say("Shows the whole table, and anyone may play on it")
    board = Control("be board", say("Be the shared board"), BeBoard(), "view-dashboard", shows)
    present = [each.name for each in viewers if each.connected]
    return Sheet(
        "seats",
        say("Who plays on this screen?"),
        (
            controls([*(offer(seat, name) for seat, name in enumerate(sitting.names)), board]),
            Line(say("This is {device}.", device=viewer.name), "small"),
            Line(say("Connected: {devices}.", devices=listed([*present, *set(sitting.tablets.values())])), "small"),
        ),
        (DONE,),
    )


def _bots(sitting: Sitting) -> Sheet:
    switches = (
        Line(say("{player} is played on {device}.", player=name, device=sitting.tablets[seat]))
        if seat in sitting.tablets and seat not in sitting.bots
        else Switch(f"bot {seat}", say("A bot plays {player}", player=name), seat in sitting.bots)
        for seat, name in enumerate(sitting.names)
    )
    note = Line(say("A bot throws the app's dice, and says what to move on the table."), "small")
    return Sheet("bots", say("Bots"), (*switches, note), (DONE,))


def _who_throws(sitting: Sitting) -> Sheet:
    kinds, chosen = sitting.playable.roll_kinds, sitting.arrangement.app_rolls
    shown = parts(
        Switch(EVERYTHING, say("The app rolls everything"), chosen.issuperset(kinds)),
        Line(say("Or only these, and we throw the rest:"), "small"),
        *(Switch(f"app rolls {kind}", name, kind in chosen) for kind, name in kinds.items()),
    )
    return Sheet("who throws", say("Who throws the dice"), shown, (DONE,))
