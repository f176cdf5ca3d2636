"""The cardboard is right: these set values, and start no cascade. Each returns its label."""

from collections.abc import Callable, Iterable
from typing import Any

from rules.game import Refusal
from rules.iot import commands, decks, players, pools, tokens
from rules.iot.components import DECKS, Item, Tile, table_of
from rules.iot.layout import SERVER
from rules.iot.play import Play
from rules.iot.roll_results import count_risk_roll
from rules.iot.state import Turn
from rules.iot.steps import ConfirmEnding, Draw, RiskRoll

MAX_HAND = 30
_PILES = {"draw": "the deck", "discard": "the discards", "out": "the box"}


def _set_values(target: object, command: object, names: Iterable[str]) -> list[str]:
    changes = []
    for name in names:
        if (value := getattr(command, name)) is not None:
            setattr(target, name, value)
            words = name.replace("_", " ")
            changes.append((words if value else f"not {words}") if isinstance(value, bool) else f"{words} {value}")
    return changes


def _label(subject: str, changes: list[str]) -> str:
    if not changes:
        raise Refusal("no_change", "That correction changes nothing.")
    return f"Correction to {subject}: {', '.join(changes)}"


def _correct_tile(play: Play, command: commands.CorrectTile) -> str:
    state, space, changes = play.state, play.space(command.position), []
    if command.position == SERVER and (command.blocked or command.insecure):
        raise Refusal("server", "The Server is never Blocked or Insecure.")
    if command.tile is not None:
        tile = state.set.tiles.get(command.tile)
        if tile is None or (tile.kind == "server") != (command.position == SERVER):
            raise Refusal("no_such_tile", "This set has no such tile for that position.")
        space.identify(tile)
        changes.append(f"it is {tile.name}")
    fields = ("vulnerabilities", "threats", "privacy", "databox", "blocked", "insecure", "rotation", "dots", "finds")
    changes += _set_values(space, command, fields)
    tokens.match_server_deadlines(state)
    return _label(state.tile_name(command.position), changes)


def _correct_connectors(play: Play, command: commands.CorrectConnectors) -> str:
    state, before = play.state, set(play.state.connectors)
    after = before - set(map(play.corner, command.remove)) | set(map(play.corner, command.add))
    state.connectors = sorted(after)
    changes = [f"none at {state.corner_name(corner)}" for corner in sorted(before - after)]
    changes += [f"one at {state.corner_name(corner)}" for corner in sorted(after - before)]
    return _label("Connectors", changes)


def _correct_player(play: Play, command: commands.CorrectPlayer) -> str:
    state, player = play.state, play.player(command.seat)
    subject, changes = player.name, _set_values(player, command, ("name", "sanity", "delayed"))
    if command.avatar is not None:
        if (avatar := state.set.avatars.get(command.avatar)) is None:
            raise Refusal("no_such_avatar", "This set has no such avatar.")
        player.avatar, player.levels = avatar.id, {track: getattr(avatar, track) for track in player.levels}
        changes.append(f"plays {avatar.name}")
    if command.position is not None:
        play.space(command.position)
        player.position = command.position
        changes.append(f"on {state.tile_name(command.position)}")
    for track, level in sorted(command.levels.items()):
        player.levels[track] = level
        changes.append(f"{track.title()} {level}")
    for track, level in sorted(command.damage.items()):
        player.damage[track] = level
        changes.append(f"{track.title()} damage {level}")
    if command.delayed is False and command.seat == state.turn.seat:
        state.turn.missed = False
    return _label(subject, changes)


def _correct_item(play: Play, command: commands.CorrectItem) -> str:
    held = play.held(command.seat, command.item)
    item, changes = play.state.item(held), _set_values(held, command, ("tokens", "failed"))
    if held.tokens > item.slots or held.failed > item.failure_slots:
        raise Refusal("no_room", f"{item.name} has {item.slots} slots and {item.failure_slots} failure slots.")
    return _label(f"{play.player(command.seat).name}'s {item.name}", changes)


def _correct_table(play: Play, command: commands.CorrectTable) -> str:
    state = play.state
    if (command.tracker or 0) > state.set.tracker_length:
        raise Refusal("off_the_tracker", f"The Threat Tracker ends at {state.set.tracker_length}.")
    changes = _set_values(state, command, ("tracker", "databoxes_to_win", "token_limit"))
    if command.settings is not None:
        state.settings = command.settings
        changes.append("table settings")
    if command.active_seat is not None:
        player = play.player(command.active_seat)
        if player.left:
            raise Refusal("left", f"{player.name} has left the game.")
        state.players[state.turn.seat].skips_risk = False
        state.turn = Turn(command.active_seat, state.turn.number, state.turn.round, missed=player.delayed)
        state.steps = []
        changes.append(f"{player.name}'s turn begins")
    if command.actions_left is not None:
        if state.turn.risk_rolls:
            raise Refusal("too_late", "The Risk Phase has begun. Undo its roll, or begin the turn again.")
        state.turn.missed = False
        state.turn.spent = pools.allowance(state) - command.actions_left
        changes.append(f"actions left {command.actions_left}")
    if command.server_turns_left is not None and state.server_deadlines:
        first = state.turn.number + command.server_turns_left - (state.turn.phase == "actions")
        state.server_deadlines = [first, *(max(first, later) for later in state.server_deadlines[1:])]
        changes.append(f"turns left for the Server {command.server_turns_left}")
    return _label("the table", changes)


def _move_card(play: Play, command: commands.MoveCard) -> str:
    state, card = play.state, play.state.set.card(command.card)
    if card is None:
        raise Refusal("no_such_card", "This set has no such card.")
    deck: Any = table_of(card)
    source, target = command.source, command.to
    if deck not in ("items", "daemons") and (isinstance(source, int) or isinstance(target, int)):
        raise Refusal("not_held", "Players hold only Items and Daemons.")
    held = None
    if source is None:
        decks.take(state, deck, card.id)
    elif isinstance(source, str):
        if card.id not in (pile := getattr(state.decks[deck], source)):
            raise Refusal("not_there", f"There is no {card.name} in {_PILES[source]}.")
        decks.put(pile, card.id, -1)
    else:
        player = play.player(source)
        held = next((each for each in player.hand if each.card == card.id and command.item in (None, each.id)), None)
        if held:
            player.hand.remove(held)
        elif card.id in player.daemons:
            player.daemons.remove(card.id)
        else:
            raise Refusal("not_held", f"{player.name} does not hold {card.name}.")
    if isinstance(target, str):
        decks.put(getattr(state.decks[deck], "draw" if (deck, target) == ("daemons", "discard") else target), card.id)
        return f"Correction: {card.name} goes to {_PILES[target]}"
    player = play.player(target)
    if len(player.hand) + len(player.daemons) >= MAX_HAND:
        raise Refusal("hand_full", f"The app keeps {MAX_HAND} cards for a player at most.")
    if deck == "daemons":
        player.daemons.append(card.id)
    elif held:
        player.hand.append(held)
    else:
        decks.give_item(state, target, card.id)
    return f"Correction: {card.name} goes to {player.name}"


def _reshuffle(play: Play, command: commands.Reshuffle) -> str:
    decks.reshuffle(play.state.decks[command.deck])
    return f"Correction: the discarded {decks.CARD_NAMES[command.deck]}s are shuffled back"


def _drop_question(play: Play, command: commands.DropQuestion) -> str:
    state = play.state
    if not state.steps or state.steps[-1].question != command.question or isinstance(state.steps[-1], ConfirmEnding):
        raise Refusal("stale", "That question is no longer open.")
    step = state.steps.pop()
    if isinstance(step, RiskRoll) and not step.why:
        count_risk_roll(state)
    play.hands_changed = isinstance(step, Draw)
    return "Correction: the open question is passed over"


def _define(play: Play, command: commands.Define) -> str:
    state, component = play.state, command.component
    table = table_of(component)
    before = state.set.table(table).get(component.id)
    if table in DECKS and before is None and state.set.card(component.id):
        raise Refusal("name_taken", f"Another deck has a card called {component.name}.")
    if (
        isinstance(component, Item)
        and component.kind == "primary"
        and not (component.slots and component.failure_slots)
    ):
        raise Refusal("no_slots", "A Primary item needs at least one slot and one failure slot.")
    if isinstance(component, Tile) and before and (before.kind == "server") != (component.kind == "server"):
        raise Refusal("server", "The Server cannot become another kind of tile, nor another tile the Server.")
    state.set = state.set.including(component)
    if table in DECKS:
        pile, added = state.decks[table].draw, getattr(component, "copies", 0) - (before.copies if before else 0)
        decks.put(pile, component.id, max(added, -pile.get(component.id, 0)))
    if isinstance(component, Tile):
        for space in state.spaces:
            if space.tile == component.id:
                space.identify(component)
    return f"{component.name} is {'changed' if before else 'added to the set'}"


def _leave(play: Play, command: commands.Leave) -> str:
    player = play.player(command.seat)
    if player.left or len(play.state.seats_from(0)) == 1:
        raise Refusal("cannot_leave", f"{player.name} has left already." if player.left else "Someone has to stay.")
    players.leave(play, command.seat)
    return f"{player.name} leaves the game"


def _rejoin(play: Play, command: commands.Rejoin) -> str:
    player = play.player(command.seat)
    if not player.left:
        raise Refusal("no_change", f"{player.name} is in the game.")
    player.left, player.sanity = False, max(1, player.sanity)
    return f"{player.name} comes back"


CORRECTIONS: dict[type, Callable[[Play, Any], str]] = {
    commands.CorrectTile: _correct_tile,
    commands.CorrectConnectors: _correct_connectors,
    commands.CorrectPlayer: _correct_player,
    commands.CorrectItem: _correct_item,
    commands.CorrectTable: _correct_table,
    commands.MoveCard: _move_card,
    commands.Reshuffle: _reshuffle,
    commands.DropQuestion: _drop_question,
    commands.Define: _define,
    commands.Leave: _leave,
    commands.Rejoin: _rejoin,
}
