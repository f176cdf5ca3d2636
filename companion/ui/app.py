"""The app: which page shows, which table is open, and the one way that commands reach it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from kivy.app import App
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.properties import ObjectProperty, StringProperty

from companion import platform
from companion.storage.preferences import Preferences
from companion.table import Change, SavedGames, StorageError, Table
from companion.table.rolls import RollIntake
from companion.ui import catalog, errors, garbage
from companion.ui.display import Display
from companion.ui.feature import MenuEntry
from companion.ui.kit import Button, Dialog, Text, tell
from companion.ui.page import Page
from companion.ui.sounds import Sounds
from companion.ui.stage import Stage
from rules import Command, Refusal

KEYPAD = "Keypad"
_ESCAPE = 27  # and Android's Back


@dataclass
class Visit:
    screen: str
    arguments: dict[str, Any]
    page: Page | None = None


class CompanionApp(App):
    __events__ = ("on_change", "on_error")

    title = "Databox Companion"
    table = ObjectProperty(None, allownone=True)
    seats = ObjectProperty(None, allownone=True)  # this tablet's seats; None is all of them
    wanted_piece = StringProperty("")
    screen = StringProperty("")

    def __init__(self, fullscreen: bool = False) -> None:
        super().__init__()
        self.platform = platform.current()
        self.preferences = Preferences()
        self.games = SavedGames()
        self.rolls = RollIntake(self.play)
        self.features = catalog.load_features()
        self.screens = dict(catalog.SCREENS)
        for feature in self.features.values():
            self.screens.update(feature.screens)
        self.files_root: Path | None = None  # if set, the file choosers stay inside it
        self.display = Display(self.preferences, self._remake_pages, self._at_rest, fullscreen)
        self._sounds = Sounds(self.preferences)
        self._visits: list[Visit] = []
        self._services: dict[str, Any] = {}
        self._feature_widgets: dict[str, list[Any]] = {}
        self._stop_listening: Callable[[], None] = lambda: None
        self._stale_on_change: list[Any] = []
        self._stopped = False

    # Kivy's life cycle

    def build(self) -> Stage:
        self.display.start()
        self.root = Stage()
        self.go("home")
        return self.root

    def load_kv(self, filename: str | None = None) -> bool:
        return False

    def open_settings(self, *_: Any) -> bool:
        """Kivy would show its own panel on F1."""
        return False

    def on_start(self) -> None:
        Window.bind(on_keyboard=self._key, on_flip=self._first_frame)
        if self.preferences.problem:
            self.toast(self.preferences.problem)

    def on_pause(self) -> bool:
        self.platform.pause()
        return True

    def on_resume(self) -> None:
        self.platform.resume()

    def on_stop(self) -> None:
        if self._stopped:
            return
        self._stopped = True
        Window.unbind(on_keyboard=self._key, on_flip=self._first_frame)
        self.root.dismiss_dialogs()
        self.root.hide_toast()
        self._attempt(self.page._leave)
        for service in reversed(list(self._services.values())):
            self._attempt(service.stop)
        self.display.stop()
        self._stop_listening()
        if self.table is not None:
            self.table.close()

    def on_change(self, change: Change) -> None:
        """After each change of the open table, wherever it was made."""

    def on_error(self, error: BaseException) -> None:
        errors.report(self, error)

    # Pages

    @property
    def page(self) -> Any:
        return self.root.page

    def has_screen(self, screen: str) -> bool:
        return screen in self.screens

    def go(self, screen: str, /, **arguments: Any) -> None:
        """Back returns to the page that was showing. Going to a page that is already on the way back unwinds to it."""
        names = [visit.screen for visit in self._visits]
        if screen in names:
            index = names.index(screen)
            self._show([*self._visits[:index], Visit(screen, arguments, self._kept_page(index, arguments))])
        else:
            self._show([*self._visits, Visit(screen, arguments)])

    def replace(self, screen: str, /, **arguments: Any) -> None:
        self._show([*(self._visits[:-1] or self._visits), Visit(screen, arguments)])

    def back(self) -> None:
        if len(self._visits) > 1:
            self._show(self._visits[:-1])

    def menu_entries(self) -> list[MenuEntry]:
        entries = [entry for feature in self.features.values() for entry in feature.menu]
        return [entry for entry in entries if self.table is not None or not entry.needs_table]

    def feature_widgets(self, slot: str) -> list[Any]:
        """The features' "roll_widget"s or "status_widget"s, which move from page to page."""
        if slot not in self._feature_widgets:
            makers = [getattr(feature, slot) for feature in self.features.values()]
            self._feature_widgets[slot] = [self._attempt(partial(self._make, maker)) for maker in makers if maker]
        return self._feature_widgets[slot]

    def _kept_page(self, index: int, arguments: dict[str, Any]) -> Page | None:
        return self._visits[index].page if self._visits[index].arguments == arguments else None

    def _show(self, visits: list[Visit]) -> None:
        visit = visits[-1]
        if visit.page is None:
            page_class = catalog.resolve(self.screens[visit.screen])
            if page_class.needs_table and self.table is None:
                self.toast("Open a game first.")
                return
            visit.page = page_class(self)  # if this fails, the page that was showing stays
        self.root.dismiss_dialogs()
        if self.page is not None:
            self._attempt(self.page._leave)
        self._visits = visits
        self.wanted_piece = ""
        self.root.show_page(visit.page)
        self.screen = visit.screen
        visit.page._enter(visit.arguments)
        self.display.rescale_soon()

    def _at_rest(self) -> bool:
        """Whether the pages could be made anew without losing anything half entered."""
        resting = all(visit.screen in catalog.SCREENS or visit.screen.endswith(".table") for visit in self._visits)
        return resting and not self.root.dialogs

    def _remake_pages(self) -> None:
        """Sizes are fixed when a widget is made, so a new scale takes new widgets."""
        self._feature_widgets.clear()
        self._show([Visit(visit.screen, visit.arguments) for visit in self._visits])

    def _key(self, _window: Any, key: int, *_: Any) -> bool:
        if key != _ESCAPE:
            return False
        if self.root.dialogs:
            self.root.dialogs[0].dismiss()
        else:
            self.page.back()
        return True

    # The table

    def open_table(self, table: Table) -> None:
        self._set_table(table)
        self._show([self._visits[0], Visit(f"{table.game.id}.table", {})])

    def open_saved(self, id: str) -> None:
        """Raises StorageError, and then the open table is as it was."""
        self.open_table(self.table if self.table is not None and self.table.id == id else self.games.open(id))

    def close_table(self) -> None:
        """Pages that showed the table go with it."""
        keep = [visit for visit in self._visits if not self._needs_table(visit)]
        if keep[-1] is not self._visits[-1]:
            self._show(keep)
        self._visits = keep
        self._set_table(None)

    def play(self, command: Command, source: str = "") -> bool:
        """True if the command was played and saved. Otherwise the player has been told why not."""
        if self.table is None:
            self.toast("No game is open.")
            return False
        try:
            change = self.table.play(command)
        except Refusal as refusal:
            self._show_refusal(refusal, command, source)
            return False
        except StorageError as error:
            self._show_unsaved(error, partial(self.play, command, source))
            return False
        if source not in ("", KEYPAD):
            self.sound("taken")
            self.toast(f"{source}: {change.label}", ("Undo", self.undo))
            self._stale_on_change.append(self.root.toast)
        return True

    def undo(self) -> None:
        if self.table is not None:
            self._step(self.table.undo)

    def redo(self) -> None:
        if self.table is not None:
            self._step(self.table.redo)

    def show_piece(self, kind: str, id: str, source: str) -> bool:
        before = self.table and self.table.entries
        if not self.page.take_piece(kind, id):
            self.sound("attention")
            self.toast(f"{source}: that {kind} is not needed just now.")
            return False
        if self.table is not None and self.table.entries != before and not self._stale_on_change:
            self.sound("taken")
            self.toast(f"{source}: {self.table.undo_label}", ("Undo", self.undo))
            self._stale_on_change.append(self.root.toast)
        return True

    def _needs_table(self, visit: Visit) -> bool:
        return visit.screen.endswith(".table") or catalog.resolve(self.screens[visit.screen]).needs_table

    def _set_table(self, table: Table | None) -> None:
        previous = self.table
        if table is previous:
            return
        self._stop_listening()
        self._drop_stale()
        self.rolls.ask(None)
        if table is not None:
            self._stop_listening = table.listen(self._changed)
        self.table = table
        if previous is not None:
            previous.close()
            self.post(garbage.after_play)
        if table is not None:
            self.post(garbage.before_play)
            self.rolls.ask(table.game.roll_request(table.state))
        self.display.playing = table is not None

    def _changed(self, change: Change) -> None:
        garbage.after_command()
        # A fault in drawing must not reach the table, which has other listeners to tell.
        self._drop_stale()
        self._attempt(partial(self.rolls.ask, self.table.game.roll_request(self.table.state)))
        for part in self.page.parts:
            self._attempt(part.refresh)
        self._attempt(partial(self.page.changed, change))
        self._attempt(partial(self.dispatch, "on_change", change))

    def _drop_stale(self) -> None:
        """An offer to undo, retry or override was made for a position that has now gone."""
        while self._stale_on_change:
            self._stale_on_change.pop().dismiss()

    def _step(self, step: Callable[[], object]) -> None:
        try:
            step()
        except Refusal as refusal:
            self.toast(refusal.reason)
        except StorageError as error:
            self._show_unsaved(error, partial(self._step, step))

    def _show_refusal(self, refusal: Refusal, command: Command, source: str) -> None:
        self.sound("attention")
        if not refusal.overridable or command.get("anyway"):
            tell("That cannot be done", refusal.reason)
            return
        dialog = Dialog(
            "The rules say no",
            Text(refusal.reason),
            Text("If the app's copy of the board is wrong, go ahead: the history will note it.", "small", "muted"),
            actions=[
                Button("Do it anyway", partial(self.play, command | {"anyway": True}, source), once=True),
                Button("Cancel", kind="primary"),
            ],
        )
        self._stale_on_change.append(dialog.open())

    def _show_unsaved(self, error: StorageError, retry: Callable[[], object]) -> None:
        self.sound("attention")
        dialog = Dialog(
            "Not saved, so not played",
            Text(str(error)),
            Text("Everything before it is safe.", color="muted"),
            actions=[Button("Cancel"), Button("Try again", retry, kind="primary")],
        )
        self._stale_on_change.append(dialog.open())

    # Services and notices

    def service(self, name: str) -> Any:
        if name not in self._services:
            self._services[name] = self._make(self.features[name].service)
        return self._services[name]

    def start_services(self) -> None:
        for name, feature in self.features.items():
            if feature.service:
                self.post(partial(self._attempt, partial(self.service, name)))

    def post(self, work: Callable[[], object]) -> None:
        """Runs `work` on the Kivy thread. Safe from any thread."""
        Clock.schedule_once(lambda _: None if self._stopped else work())

    def toast(self, text: str, action: tuple[str, Callable[[], object]] | None = None) -> None:
        self.root.show_toast(text, action)

    def sound(self, name: str) -> None:
        self.post(partial(self._sounds.play, name))

    def _first_frame(self, *_: Any) -> None:
        Window.unbind(on_flip=self._first_frame)
        self.start_services()

    def _make(self, maker: str) -> Any:
        return catalog.resolve(maker)(self)

    def _attempt(self, work: Callable[[], Any]) -> Any:
        try:
            return work()
        except Exception as error:
            self.dispatch("on_error", error)
            return None
