"""What the table has still to do to its cardboard, and the story of why."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from companion.table import Change, StorageError, Table
from companion.table.entry import BadEntry
from rules.iot import pools
from rules.iot.card_text import signed
from rules.iot.effects import TRACKS
from rules.iot.net_list import Piece, difference
from rules.iot.state import State
from rules.iot.steps import Attack, ConfirmEnding, Draw, Retreat, RiskRoll

_DISMISSED = "list dismissed"
# For these the player is telling the app what their own hand has just done.
_TOLD = {"move": ("standee",), "connect": ("connector",), "resolve": ("vulnerability",)}


def settled(state: State) -> bool:
    """Whether nothing is half done: an action or a Risk Phase roll comes next."""
    return not state.steps or (
        len(state.steps) == 1 and isinstance(state.steps[0], RiskRoll) and not state.steps[0].why
    )


@dataclass
class NetList:
    title: str
    before: State
    after: State
    pieces: Counter[Piece] = field(default_factory=Counter)
    story: list[str] = field(default_factory=list)
    complete: bool = False  # its cascade has run out
    passed: bool = False  # play has gone on without it being dismissed

    def by_tile(self) -> dict[int, dict[str, int]]:
        tiles: dict[int, dict[str, int]] = {}
        for (position, kind, _), count in self.pieces.items():
            if count:
                tiles.setdefault(position, {})[kind] = count
        return tiles


class Ledger:
    def __init__(self, resumed: bool) -> None:
        self.resumed = resumed
        self.latest: NetList | None = None
        self.earlier: Counter[Piece] = Counter()
        self.news: list[str] = []  # the last change, then what came of it
        self._story: list[str] = []
        self._start: State | None = None
        self._noted: Change | None = None

    @property
    def fresh(self) -> NetList | None:
        """The list that the table is working through now."""
        return self.latest if self.latest and self.latest.complete and not self.latest.passed else None

    def note(self, change: Change) -> None:
        if change is self._noted:
            return
        self._noted = change
        self.news = [f"{change.label}.", *(event for event in change.events if event != f"{change.label}.")]
        played = change.kind == "play"
        if not played or self._start is None or settled(change.before):
            self._story, self._start = [], change.before
        self._story += self.news
        latest = self.latest
        if latest and latest.complete and played and not _is_correction(change):
            same_phase = latest.before.turn.number == change.before.turn.number
            latest.passed = latest.passed or not same_phase or (change.command or {}).get("do") != "roll"
        pieces = _to_move(change)
        if pieces or _failed_risk(change):
            self._list(change, pieces)
        elif latest and not latest.passed and not (played and latest.complete):
            latest.story += self.news
            latest.after = change.after
        if self.latest and not self.latest.passed:
            self.latest.complete = not played or settled(change.after) or _asks_ending(change.after)

    def _list(self, change: Change, pieces: Counter[Piece]) -> None:
        if self.latest and self.latest.passed:
            self.earlier.update(self.latest.pieces)
            self.latest = None
        if self.latest is None:
            self.latest = NetList("Update the board", self._start or change.before, change.after)
            self.latest.story = self._story[: -len(self.news)]
        latest = self.latest
        latest.pieces.update(pieces)
        latest.story += self.news
        latest.after = change.after
        if change.kind != "play":
            latest.title = {"undo": "After the undo", "redo": "After the redo"}.get(change.kind, "After catching up")
        elif _failed_risk(change):
            latest.title = "After the failed Risk roll"


_ledgers: WeakKeyDictionary[Table, Ledger] = WeakKeyDictionary()


def ledger_of(table: Table) -> Ledger:
    """It follows the table from now on, whichever screen is showing."""
    if table not in _ledgers:
        _ledgers[table] = Ledger(resumed=table.entries > 1)
        for change in _unfinished(table):
            _ledgers[table].note(change)
        table.listen(_ledgers[table].note)
    return _ledgers[table]


def dismiss_list(table: Table) -> None:
    """The cardboard now matches the app, and a restart must not ask for the same pieces again."""
    ledger = ledger_of(table)
    ledger.latest, ledger.earlier = None, Counter()
    with suppress(StorageError):
        table.store.write((), {_DISMISSED: table.log.head.key})


def _unfinished(table: Table) -> list[Change]:
    """The last cascade, if it is still under way or this tablet closed before its list was dismissed."""
    changes: list[Change] = []
    with suppress(StorageError, BadEntry):
        for change in table.past_changes(since=table.store.fact(_DISMISSED, str, "")):
            changes.append(change)
            if change.kind != "play" or settled(change.before):
                break
    return changes[::-1] if changes and (changes[0].local or not settled(table.state)) else []


def player_changes(before: State, after: State) -> list[str]:
    """What has changed off the board, a line for the tracker and one for each player."""
    lines = [f"Threat Tracker: {before.tracker} to {after.tracker}"] * (before.tracker != after.tracker)
    for seat, (was, now) in enumerate(zip(before.players, after.players, strict=True)):
        held = Counter([after.item(each).name for each in now.hand] + [after.set.daemons[d].name for d in now.daemons])
        held.subtract([before.item(each).name for each in was.hand] + [before.set.daemons[d].name for d in was.daemons])
        parts = [
            f"{'takes' if count > 0 else 'gives up'} {name}" + f" ×{abs(count)}" * (abs(count) > 1)
            for name, count in held.items()
            if count
        ]
        levels = {track: pools.value(after, seat, track) - pools.value(before, seat, track) for track in TRACKS}
        levels["sanity"] = now.sanity - was.sanity
        parts += [f"{track.title()} {signed(amount)}" for track, amount in levels.items() if amount]
        if parts:
            lines.append(f"{now.name}: {', '.join(parts)}")
    return lines


def _is_correction(change: Change) -> bool:
    return str((change.command or {}).get("do", "")).startswith("correct")


def _asks_ending(state: State) -> bool:
    return bool(state.steps) and isinstance(state.steps[-1], ConfirmEnding)


def _failed_risk(change: Change) -> bool:
    """A Risk roll was answered, and a Risk card is now asked for or has been dealt."""
    asked, next_up = (next(reversed(state.steps), None) for state in (change.before, change.after))
    if change.kind != "play" or (change.command or {}).get("do") != "roll" or not isinstance(asked, RiskRoll):
        return False
    return isinstance(next_up, Draw) or change.before.decks["risks"] != change.after.decks["risks"]


def _to_move(change: Change) -> Counter[Piece]:
    pieces = difference(change.before, change.after)
    if change.kind != "play" or change.command is None:
        return pieces
    if _is_correction(change):
        return Counter()
    do, asked = change.command.get("do", ""), next(reversed(change.before.steps), None)
    told: tuple[str, ...] = ("databox", *_TOLD.get(do, ()))
    if do == "choose" and isinstance(asked, Retreat):
        told += ("standee",)
    if any(kind == "flat" for _, kind, _ in pieces):
        told = tuple(kind for kind in told if kind != "standee")
    if do == "roll" and isinstance(asked, Attack) and pieces[asked.position, asked.foe, 0] == -1:
        del pieces[asked.position, asked.foe, 0]
    return Counter({piece: count for piece, count in pieces.items() if piece[1] not in told})
