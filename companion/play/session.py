"""One open game on this machine, and those who look at it. Every command, die and tag enters here, one at a time."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from companion.camera.judge import SeenThrow, judge
from companion.camera.taught import Corrections, Taught
from companion.play import help, home, photograph, refusals, roll, screen
from companion.play.arrangement import faces_of, keep_arrangement, keep_faces
from companion.play.intents import Intent, Languages, PastGames, Play, Redo, RulesHelp, Seats, Undo
from companion.play.presenter import Beginning, Keeping, playable
from companion.play.reacting import Reacting
from companion.play.signals import Signal
from companion.play.sitting import Sitting
from companion.play.viewer import Viewer
from companion.play.views import Beat, Control, HomeScreen, SetupScreen, Sheet, TableScreen, View
from companion.storage.preferences import Preferences
from companion.table import Change, SavedGames, StorageError, Table
from companion.table.rolls import RollIntake
from rules import Command, Refusal, worded_game
from rules.iot.components import GameSet
from rules.words import say

Later = Callable[[float, Callable[[], None]], object]  # runs work on the Session's thread, after so many seconds

BOT_PACE = 1.6  # seconds for people to follow each of a bot's moves


class Session:
    """Use it from one thread. `on_view` is told once after each thing that may have changed a View."""

    def __init__(self, games: SavedGames, keeping: Keeping, later: Later) -> None:
        self.games, self.keeping, self._later = games, keeping, later
        self.sitting: Sitting | None = None
        self.viewers: dict[str, Viewer] = {}
        self.rolls = RollIntake(self._answer)
        self.taught = Taught(Preferences(keeping.preferences.path.with_name("taught-dice.json")))
        self.corrections = Corrections(self.taught, self.rolls)
        self.paused = ""
        self.pace = BOT_PACE
        self.on_view: Signal[[]] = Signal()
        self.on_table: Signal[[]] = Signal()  # another table is open, or none
        self.on_change: Signal[[Change]] = Signal()  # of the open table, wherever it was made
        self._depth = 0
        self._by: str | None = None  # whose intent is being carried out
        self._may_roll = self._following = False
        self._bot_due: object = None
        self._kept_faces: tuple[str, list[list[int]]] = "", []
        self._unlisten: Callable[[], None] = lambda: None
        self.rolls.listen(self.refresh)

    @property
    def table(self) -> Table | None:
        return self.sitting.table if self.sitting else None

    # Viewers

    def seat(self, id: str, viewer: Viewer) -> None:
        """A new viewer, or a new state for one."""
        with self.step():
            self.viewers[id] = viewer

    def leave(self, id: str) -> None:
        with self.step():
            self.viewers.pop(id, None)

    def send(self, id: str, intent: Intent, at: str | None = None) -> None:
        """`at` is that of the View which was tapped."""
        with self.step():
            before, self._by = self._by, id
            try:
                with suppress(LookupError):  # it names a seat, card or tile that there is not
                    Reacting(self, id, at).to(intent)
            finally:
                self._by = before

    def view(self, id: str) -> View:
        viewer, sitting = self.viewers[id], self.sitting
        shown: HomeScreen | SetupScreen | TableScreen
        if viewer.setup:
            shown = viewer.setup.present(viewer)
        elif sitting and not viewer.at_home:
            shown = screen.table_screen(sitting, self.rolls, viewer, self.viewers.values())
        elif "screen" in viewer.places:  # it has a home of its own, and starts sooner without the games' code
            shown = HomeScreen(home.TITLE, ())
        else:
            shown = home.home(self.table, self.games.list(checked=False) if viewer.may_start else (), viewer)
        at, beat = (sitting.at, sitting.beat) if sitting else ("", Beat())
        return View(at, viewer.language, shown, self._sheet(id), viewer.notice, beat, self.paused)

    def component_set(self, id: str) -> GameSet | None:
        """Whose cards, tiles and portraits this viewer's `art` names."""
        holder = getattr(self.viewers[id].setup, "draft", None) or (self.table and self.table.state)
        return getattr(holder, "set", None)

    def _sheet(self, id: str) -> Sheet | None:
        viewer, sitting, sheet = self.viewers[id], self.sitting, None
        if viewer.refusal or viewer.photograph or not viewer.sheets:
            return viewer.refusal or (viewer.photograph.sheet(self.rolls) if viewer.photograph else None)
        with suppress(LookupError):
            match viewer.sheets[-1]:
                case RulesHelp(game, topic):
                    state = sitting.table.state if sitting and sitting.table.game.id == game else None
                    sheet = help.rules_help(playable(game).topics(state), topic, viewer)
                case Languages():
                    sheet = home.languages(viewer)
                case PastGames():
                    sheet = home.past_games(self.keeping.record)
                case opened if viewer.setup:
                    sheet = viewer.setup.sheet(viewer, opened)
                case opened if sitting:
                    sheet = screen.sheet(sitting, viewer, opened, self.viewers.values(), len(self.taught.lessons))
        if sheet is None:
            self.viewers[id] = viewer.closing(1)
        return sheet or self._sheet(id)

    # The table

    def begin(self, game_id: str, beginning: Beginning) -> None:
        """Raises StorageError, and then the open table is as it was."""
        table = self.games.create(worded_game(game_id), beginning.state)
        keep_arrangement(table, beginning.arrangement)
        self.open(table)

    def resume(self, saved: str) -> None:
        """Raises StorageError, and then the open table is as it was."""
        self.open(self.table if self.table and self.table.id == saved else self.games.open(saved))

    def open(self, table: Table | None) -> None:
        previous = self.table
        if table is previous:
            return
        with self.step():
            self._unlisten()
            self.corrections.keep()
            self.rolls.ask(None)
            self.rolls.end_handful()
            self.sitting = (
                Sitting(table, self.keeping, self.sitting.beat.serial if self.sitting else 0) if table else None
            )
            for id, viewer in self.viewers.items():
                fresh = replace(_moved_on(viewer).closing(), setup=None, at_home=False, choice=None, standing_in=None)
                self.viewers[id] = replace(fresh, seats=frozenset(), sheets=(Seats(),) * viewer.guest * bool(table))
            if table:
                self._unlisten = table.listen(self._changed)
                self.rolls.ask(table.game.roll_request(table.state))
                self.rolls.restore(faces_of(table))
            self.on_table.tell()
            if previous:
                previous.close()

    def close(self) -> None:
        self._unlisten()
        if self.table:
            self.table.close()
        self.sitting = None

    def pause(self, why: str) -> None:
        """Nothing is played until it is given ""."""
        with self.step():
            self.paused, self._bot_due = why, None

    def tablets_hold(self, seats: Mapping[int, str]) -> None:
        if self.sitting and seats != self.sitting.tablets:
            with self.step():
                self.sitting.tablets = seats

    def play(self, command: Command, source: str = "") -> bool:
        """True if the command was played and saved. Otherwise its author has been told why not."""
        with self.step():
            if not source:
                self.rolls.end_handful()
            change = self._attempt(lambda table: table.play(command), Play(command))
            if change and source not in ("", roll.KEYPAD):
                self._announce(source, change.label)
            self._may_roll = self._may_roll or change is not None
        return change is not None

    def undo(self, cascade: bool = False) -> None:
        with self.step():
            self.rolls.end_handful()
            while self._attempt(Table.undo, Undo(cascade)) and cascade and (sitting := self.sitting):
                if not sitting.table.undo_label or sitting.presenter.settled(sitting.table.state):
                    break

    def redo(self) -> None:
        with self.step():
            self._attempt(Table.redo, Redo())

    def roll_if_asked(self) -> None:
        """After the table has changed who throws."""
        self._may_roll = True

    def photographed(self, id: str, seen: SeenThrow, at: str) -> None:
        with self.step():
            viewer = self.viewers[id]
            if self.sitting is None or self.sitting.at != at or self.rolls.request is None:
                self.viewers[id] = viewer.told(say("Play had moved on, so that photograph was not used."), "warn")
                return
            offer = judge(seen, self.rolls).offer
            self.viewers[id] = replace(viewer, photograph=None if offer else photograph.Photograph(seen))
            if offer:
                self.rolls.offer(offer, photograph.SOURCE)

    def show_piece(self, id: str, kind: str, piece: str, source: str) -> bool:
        """Offers a tile, card or avatar that this viewer's reader or camera saw. True if it was used."""
        with self.step():
            viewer, sitting = self.viewers[id], self.sitting
            if viewer.setup:
                return viewer.setup.piece(kind, piece)
            if not sitting or not (intent := sitting.presenter.piece(sitting.moment(viewer), viewer, kind, piece)):
                return False
            at = sitting.at
            self.send(id, intent)
            if sitting.at != at:
                self._announce(source, sitting.table.undo_label or "")
        return True

    def refresh(self) -> None:
        """After something that a View shows has changed from outside."""
        with self.step():
            pass

    @contextmanager
    def step(self) -> Iterator[None]:
        self._depth += 1
        try:
            yield
            if self._depth == 1:
                self._carry_on()
        finally:
            self._depth -= 1
        if not self._depth:
            self.on_view.tell()

    def _answer(self, command: Command, source: str) -> bool:
        return self.play(command, source)

    def _attempt(self, work: Callable[[Table], Change], intent: Intent) -> Change | None:
        if self.table is None or self.paused:
            self._tell(lambda viewer: viewer.told(self.paused or say("No game is open."), "warn"))
            return None
        try:
            return work(self.table)
        except Refusal as refusal:
            sheet = refusals.refused(refusal, intent.command if isinstance(intent, Play) else {"anyway": True})
        except StorageError as error:
            sheet = refusals.unsaved(error, intent)
        self._tell(lambda viewer: replace(viewer, refusal=sheet))
        return None

    def _tell(self, told: Callable[[Viewer], Viewer]) -> None:
        """The viewer who caused it. For a device or a bot, the machine's own screen, or else everybody."""
        own = [id for id, viewer in self.viewers.items() if not viewer.guest]
        for id in [self._by] if self._by in self.viewers else own or list(self.viewers):
            self.viewers[id] = told(self.viewers[id])

    def _announce(self, source: str, label: str) -> None:
        words, undo = say("{source}: {step}", source=source, step=label), Control("undo notice", say("Undo"), Undo())
        for id, viewer in self.viewers.items():
            self.viewers[id] = viewer.told(words, "good", undo)

    def _changed(self, change: Change) -> None:
        assert self.sitting
        with self.step():
            sitting = self.sitting
            sitting.note(change, self._following)
            for id, viewer in self.viewers.items():
                standing_in = viewer.standing_in if viewer.standing_in == sitting.waiting else None
                self.viewers[id] = sitting.presenter.moved_on(
                    replace(_moved_on(viewer), standing_in=standing_in), change
                )
            if not change.local:
                self.rolls.end_handful()
            self.rolls.ask(sitting.table.game.roll_request(change.after))
            self.on_change.tell(change)

    def _carry_on(self) -> None:
        """What the app does unasked: the rolls that the table has left to it, and the bots' moves."""
        if (sitting := self.sitting) is None:
            return
        results = sitting.results
        while self._may_roll and (request := self.rolls.request) and sitting.waiting not in sitting.bots:
            self._may_roll = False
            if sitting.presenter.roll_kind(sitting.table.state) in sitting.arrangement.app_rolls:
                fresh = bool(sitting.results) and sitting.results[-1].serial == sitting.beat.serial
                self._following, rest = fresh or sitting.results is not results, self.rolls.rest
                self.play(request.by_app())
                self._following, self.rolls.rest = False, rest
        self._may_roll = False
        if (faces := (sitting.at, self.rolls.faces)) != self._kept_faces:
            if any(self.rolls.faces) or (self._kept_faces[0] == sitting.at and any(self._kept_faces[1])):
                keep_faces(sitting.table, self.rolls.faces)
            self._kept_faces = faces[0], [list(group) for group in self.rolls.faces]
        due = (sitting, sitting.at) if sitting.waiting in sitting.bots and not sitting.bots_held else None
        if due != self._bot_due and not self.paused:
            self._bot_due = due
            if due:
                self._later(self.pace, partial(self._bot_moves, due))

    def _bot_moves(self, due: tuple[Sitting, str]) -> None:
        sitting = due[0]
        if due is self._bot_due and sitting is self.sitting and (command := sitting.bot_move()):
            with self.step():
                sitting.bots_held = not self.play(command)


def _moved_on(viewer: Viewer) -> Viewer:
    """Without all that was offered for a position which has gone."""
    lasting = next((index for index, sheet in enumerate(viewer.sheets) if sheet.passing), len(viewer.sheets))
    notice = None if viewer.notice and viewer.notice.action else viewer.notice
    viewer = viewer.closing(len(viewer.sheets) - lasting)
    return replace(viewer, notice=notice, hint=(), failed=frozenset(), photograph=None)
