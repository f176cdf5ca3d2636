"""The ten actions, and spending a Tertiary item. Each returns its label."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from rules.game import Refusal
from rules.iot import board, commands, decks, legal, players, pools, tokens
from rules.iot.apply import steps_for
from rules.iot.card_text import counted
from rules.iot.card_text import tokens as token_words
from rules.iot.components import Effects
from rules.iot.layout import NOTCHES, SERVER, adjacent, tiles_at
from rules.iot.play import Play
from rules.iot.state import TOKEN_FIELDS, Held, Player
from rules.iot.steps import Attack, Draw, FindRoll, RiskRoll


def _present(play: Play, seat: int) -> Player:
    player = play.player(seat)
    if player.left:
        raise Refusal("left", f"{player.name} has left the game.")
    return player


def _pay(play: Play, seat: int, cost: int = 1) -> Player:
    state, player = play.state, _present(play, seat)
    if seat != state.turn.seat:
        play.forbid("not_your_turn", f"It is {state.players[state.turn.seat].name}'s turn.")
        return player
    left = pools.actions_left(state)
    if cost and state.turn.missed:
        play.forbid("delayed", f"{player.name} is Delayed, and misses this Actions Phase.")
    elif left < cost:
        play.forbid("no_actions", f"That costs {counted(cost, 'action')}, and {player.name} has {left or 'none'} left.")
    elif cost and state.steps:
        play.forbid("question_open", "The open question comes first.")
    state.turn.spent += cost
    return player


def _move(play: Play, command: commands.Move) -> str:
    state, seat = play.state, command.seat
    if play.space(command.to) is play.space(play.player(seat).position):
        raise Refusal("already_there", f"{play.player(seat).name} is already there.")
    for position in command.via or ():
        play.space(position)
    player = _pay(play, seat)
    route, speed = _route(play, player.position, command), pools.value(state, seat, "speed")
    if len(route) > speed:
        play.forbid("too_far", f"That is {len(route)} tiles away, and {player.name}'s Speed is {speed}.")
    player.position = command.to
    if seat == state.turn.seat:
        state.turn.last_stop = command.to
    for _ in range(pools.value(state, seat, "trail")):
        tokens.add_vulnerabilities(play, dict.fromkeys(route), f"{player.name}'s trail")
    return f"{player.name} moves to {state.tile_name(command.to)}"


def _route(play: Play, start: int, command: commands.Move) -> list[int]:
    state = play.state
    if command.via is None:
        if routes := board.routes(state, start, command.to):
            return min(routes, key=lambda way: (SERVER in way, sum(state.spaces[at].vulnerabilities for at in way)))
        play.forbid("blocked", "A Block token bars the way there.")
        return [command.to]
    route = [*command.via, command.to]
    if any(state.spaces[position].blocked for position in route):
        play.forbid("blocked", "A Block token bars that way.")
    if any(after not in adjacent(before, len(state.spaces)) for before, after in pairwise([start, *route])):
        play.forbid("broken_route", "A Move goes from each tile to one next to it.")
    return route


def _find(play: Play, command: commands.Find) -> str:
    player = _pay(play, command.seat)
    space = play.space(player.position)
    if command.finds is not None:
        space.finds = command.finds
    if space.finds is None:
        raise Refusal("unknown_eye", "The app does not know yet what this tile's eye shows.")
    if not space.finds:
        play.forbid("no_eye", "This tile has no eye, so there is nothing to Find.")
    play.then(FindRoll(command.seat, max(1, space.finds) + pools.value(play.state, command.seat, "find")))
    return f"{player.name} searches {play.state.tile_name(player.position)}"


def _trade(play: Play, command: commands.Trade) -> str:
    state, partner = play.state, _present(play, command.partner)
    if command.partner == command.seat or (state.settings.hands and not (command.give or command.take)):
        raise Refusal("empty_trade", "A Trade needs another player and at least one item.")
    give = [play.held(command.seat, item) for item in dict.fromkeys(command.give)]
    take = [play.held(command.partner, item) for item in dict.fromkeys(command.take)]
    player = _pay(play, command.seat)
    if partner.position != player.position:
        play.forbid("apart", f"{partner.name} is not on {player.name}'s tile.")
    for giver, taker, items in ((player, partner, give), (partner, player, take)):
        for held in items:
            if not state.item(held).tradable:
                play.forbid("not_tradable", f"{state.item(held).name} cannot be traded.")
            giver.hand.remove(held)
            taker.hand.append(held)
            play.tell(f"{giver.name} gives {state.item(held).name} to {taker.name}.")
    play.hands_changed = True
    return f"{player.name} trades with {partner.name}"


def _rest(play: Play, command: commands.Rest) -> str:
    player = _pay(play, command.seat)
    players.change_sanity(play, command.seat, pools.value(play.state, command.seat, "rest"), "Rest")
    play.then(*players.daemon_tries(play, command.seat))
    return f"{player.name} rests"


def _connect(play: Play, command: commands.Connect) -> str:
    state, seat, corner = play.state, command.seat, play.corner(command.corner)
    if corner in state.connectors:
        raise Refusal("notch_taken", "There is a Connector in that notch already.")
    item = None if command.item is None else play.held(seat, command.item)
    player = _pay(play, seat)
    if corner not in NOTCHES[player.position]:
        play.forbid("not_your_notch", f"That notch is not on {player.name}'s tile.")
    if board.notch_closed(state, corner):
        play.forbid("notch_closed", "That notch touches a Blocked tile.")
    using = _pay_for_connector(play, command, item) if state.settings.hands else ""
    state.connectors = sorted([*state.connectors, corner])
    risky = [position for position in tiles_at(corner, len(state.spaces)) if state.spaces[position].risky]
    if risky:
        play.then(RiskRoll(seat, f"connected to Insecure {state.tile_name(risky[0])}"))
    return f"{player.name} connects at {state.corner_name(corner)}{using}"


def _pay_for_connector(play: Play, command: commands.Connect, item: Held | None) -> str:
    state, seat = play.state, command.seat
    player = state.players[seat]
    printed = board.printed_items(state, player.position)
    with_room = [held for held in pools.primaries_with_room(state, seat) if command.primary in (None, held.id)]
    if not with_room:
        play.forbid("no_primary", f"{player.name} needs a Primary item with room on it.")
    if item is None and printed is not None and command.corner not in printed:
        play.forbid("nothing_to_connect", "No item is printed at that notch, so it takes a Secondary item from hand.")
    if item and state.item(item).kind != "secondary":
        play.forbid("not_secondary", f"{state.item(item).name} is not a Secondary item.")
    covers = command.covers if printed is None else command.corner in printed
    if with_room:
        primary, slots = with_room[0], state.item(with_room[0]).slots
        primary.tokens = min(slots, primary.tokens + (2 if item and covers else 1))
        bonus = " It is full: one more action each turn." if primary.tokens == slots else ""
        play.tell(f"{state.item(primary).name} holds {primary.tokens} of {slots}.{bonus}")
    if item:
        decks.discard_item(play, seat, item)
        return f", discarding {state.item(item).name}"
    return f" with the {(printed or {}).get(command.corner, 'printed item')}"


def _discard(play: Play, command: commands.Discard) -> str:
    held = play.held(command.seat, command.item)
    player = _pay(play, command.seat)
    decks.discard_item(play, command.seat, held, out_of_game=True)
    return f"{player.name} takes {play.state.item(held).name} out of the game"


def _once_a_turn(play: Play, key: str, name: str) -> None:
    if key in play.state.turn.used:
        play.forbid("used", f"{name} has been used this turn.")
    play.state.turn.used.append(key)


def _check_timing(play: Play, seat: int, effects: Effects) -> None:
    if legal.blocks_in_vain(play.state, seat, effects):
        raise Refusal("cannot_block", "The Server, a Databox and a Blocked tile cannot be Blocked.")
    if reason := legal.too_late(play.state, seat, effects):
        play.forbid("too_late", reason)


def _use_ability(play: Play, command: commands.UseAbility) -> str:
    seat, player = command.seat, _present(play, command.seat)
    found = [each for each in pools.abilities(play.state, seat) if each[0].name == command.name]
    if not found:
        raise Refusal("no_such_ability", f"{player.name} has no such ability to use.")
    ability, item = found[0]
    _check_timing(play, seat, ability.effects)
    _pay(play, seat, ability.actions)
    if not ability.actions:
        _once_a_turn(play, f"{seat} {ability.name}", ability.name)
    if player.sanity < ability.sanity:
        play.forbid(
            "no_sanity", f"{ability.name} costs {ability.sanity} Sanity, and {player.name} has {player.sanity}."
        )
    play.then(*steps_for(seat, ability.effects, ability.name, item))
    players.change_sanity(play, seat, -ability.sanity, ability.name)
    return f"{player.name} uses {ability.name}"


def _resolve(play: Play, command: commands.Resolve) -> str:
    state, seat = play.state, command.seat
    player = _pay(play, seat)
    there, name = getattr(play.space(player.position), TOKEN_FIELDS[command.token]), state.tile_name(player.position)
    what = token_words(1, command.token).removeprefix("1 ")
    if not there:
        play.forbid("no_token", f"There is no {what} on {name}.")
    if command.token != "vulnerability":
        play.then(Attack(seat, command.token, player.position))
        return f"{player.name} attacks a {what} on {name}"
    count = min(there, pools.value(state, seat, "resolve"))
    tokens.remove_tokens(play, player.position, command.token, count)
    return f"{player.name} clears {token_words(count, command.token)} on {name}"


def _deploy(play: Play, command: commands.Deploy) -> str:
    state, position = play.state, play.player(command.seat).position
    space, name = state.spaces[position], state.tile_name(position)
    if not space.takes_tokens:
        raise Refusal("cannot_deploy", "This tile has a Databox already." if space.databox else "This tile is Blocked.")
    player = _pay(play, command.seat, 2)
    if command.dots is not None:
        space.dots = command.dots
    have = board.connectors_on(state, position)
    if space.dots is None and have < len(NOTCHES[position]):
        raise Refusal("unknown_dots", "The app does not know yet how many dots this tile shows.")
    if space.dots and have < space.dots:
        play.forbid("too_few_connectors", f"This tile needs {counted(space.dots, 'Connector')}, and has {have}.")
    play.then(Draw(command.seat, "privacy"))
    return f"{player.name} tries to deploy on {name}"


def _skip(play: Play, command: commands.Skip) -> str:
    count = max(1, pools.actions_left(play.state)) if command.all else 1
    return f"{_pay(play, command.seat, count).name} skips {counted(count, 'action')}"


def _spend(play: Play, command: commands.Spend) -> str:
    seat, held = command.seat, play.held(command.seat, command.item)
    item = play.state.item(held)
    if not 0 <= command.option < len(item.spend):
        raise Refusal("cannot_spend", f"{item.name} cannot be spent that way.")
    _check_timing(play, seat, item.spend[command.option])
    if item.kept_when_spent:
        _once_a_turn(play, f"item {held.id}", item.name)
    else:
        decks.discard_item(play, seat, held)
    play.then(*steps_for(seat, item.spend[command.option], item.name, held.id))
    return f"{play.player(seat).name} spends {item.name}"


ACTIONS: dict[type, Callable[[Play, Any], str]] = {
    commands.Move: _move,
    commands.Find: _find,
    commands.Trade: _trade,
    commands.Rest: _rest,
    commands.Connect: _connect,
    commands.Discard: _discard,
    commands.UseAbility: _use_ability,
    commands.Resolve: _resolve,
    commands.Deploy: _deploy,
    commands.Skip: _skip,
    commands.Spend: _spend,
}
