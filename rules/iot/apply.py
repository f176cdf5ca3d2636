"""Carries out cards and their effects."""

from collections.abc import Iterable

from msgspec import structs

from rules.iot import board, decks, players, pools, tokens
from rules.iot.card_text import counted, effects_text
from rules.iot.components import Risk
from rules.iot.effects import TILE_ORDERS, TOKENS, TRACKS, Effect
from rules.iot.endings import VICTORY
from rules.iot.layout import SERVER, adjacent
from rules.iot.play import Play
from rules.iot.state import State
from rules.iot.steps import (
    Apply,
    Attack,
    ChooseOpponent,
    ChooseTile,
    DeployCheck,
    Draw,
    ItemChecks,
    ItemFails,
    LoseItem,
    Manual,
    PlaceDatabox,
    PrivacyRoll,
    RiskRoll,
    Step,
)

# A player's own cards may set each other off for ever. Past this many in a turn, these orders are passed over.
MAX_TRIGGERS = 24
_TRIGGERS = ("check items", "risk roll", "privacy roll", "attack", "draw", "try daemons", "actions")


def steps_for(seat: int, effects: Iterable[Effect], source: str, item: int | None = None) -> list[Step]:
    return [Apply(seat, effect, source, item) for effect in effects]


def card_drawn(play: Play, step: Draw, card: str) -> None:
    state, seat = play.state, step.seat
    player = state.players[seat]
    if step.deck == "daemons":
        players.gain_daemon(play, seat, card)
        return
    play.tell(f"{player.name} draws {state.set.table(step.deck)[card].name}.")
    if step.deck == "items":
        decks.give_item(state, seat, card)
        return
    decks.put(state.decks[step.deck].discard, card)
    state.turn.card = card
    if step.deck == "privacy":
        play.then(DeployCheck(seat, player.position, card))
    else:
        _risk_card(play, seat, state.set.risks[card])


def _risk_card(play: Play, drawer: int, risk: Risk) -> None:
    tokens.move_tracker(play, risk.tracker, risk.name)
    steps: list[Step] = []
    for seat in play.state.seats_from(drawer) if risk.everyone else [drawer]:
        if risk.dice:
            steps.append(ItemChecks(seat, risk.name, risk.id))
        steps += steps_for(seat, risk.damage + risk.effects, risk.name)
    play.then(*steps)
    if risk.everyone and any(effect.kind == "privacy" and effect.per for effect in risk.effects):
        play.tell("Warning: by our ruling this counts every player's cards, which can lose the game at once.")


def item_fails(play: Play, step: ItemFails) -> None:
    player = play.player(step.seat)
    held = player.held(step.item)
    if held is None:
        return
    item = play.state.item(held)
    if item.kind == "primary":
        if not held.tokens:
            return
        held.tokens -= 1
        held.failed += 1
        play.tell(f"A token on {player.name}'s {item.name} moves to a failure slot.")
        if held.failed >= item.failure_slots:
            decks.discard_item(play, step.seat, held)
            tokens.move_tracker(play, 1, f"{player.name}'s {item.name} is lost")
    else:
        play.tell(f"{player.name}'s {item.name} fails its check.")
    play.then(*steps_for(step.seat, item.fails, item.name, held.id))


def place_databox(play: Play, step: PlaceDatabox) -> None:
    state = play.state
    space = state.spaces[step.position]
    if not space.takes_tokens:
        play.tell(f"No Databox can go on {state.tile_name(step.position)} now.")
        return
    space.databox = True
    play.tell(f"Put a Databox on {state.tile_name(step.position)}.")
    tokens.move_tracker(play, -2 if space.insecure else -1, "Databox")
    if board.databoxes(state) >= state.databoxes_to_win:
        state.ending = VICTORY


def apply(play: Play, step: Apply) -> None:
    state, effect, seat = play.state, step.effect, step.seat
    if effect.who != "you":
        own = structs.replace(effect, who="you")
        seats = [each for each in state.seats_from(seat) if effect.who == "everyone" or each != seat]
        play.then(*(Apply(each, own, step.source, step.item) for each in seats))
    elif not state.settings.hands and (effect.per or effect.kind in ("draw", "lose item")):
        play.then(Manual(seat, f"{step.source}: {effects_text([effect])}"))
    elif effect.per:
        count = sum(effect.per in state.item(held).icons for held in state.players[seat].hand)
        play.then(*[structs.replace(step, effect=structs.replace(effect, per=None))] * count)
    elif effect.kind in (*TOKENS, *TILE_ORDERS):
        if effect.target == "chosen":
            play.then(ChooseTile(seat, effect, step.source))
        elif effect.target == "random":
            apply_to_tiles(play, effect, tokens.random_tile(play, spare_server=effect.kind == "block"), step.source)
        else:
            apply_to_tiles(play, effect, reach(state, seat, effect.target), step.source)
    elif _within_limit(play, step):
        _apply_to_player(play, step)


def _within_limit(play: Play, step: Apply) -> bool:
    turn = play.state.turn
    if step.effect.kind not in _TRIGGERS:
        return True
    turn.triggered += 1
    if turn.triggered > MAX_TRIGGERS:
        play.tell(f"{step.source} is passed over: cards have set each other off {MAX_TRIGGERS} times this turn.")
    return turn.triggered <= MAX_TRIGGERS


def reach(state: State, seat: int, place: str) -> list[int]:
    """The tiles that a place means, unless it is random or chosen."""
    here = state.players[seat].position
    match place:
        case "here":
            return [here]
        case "server":
            return [SERVER]
        case "adjacent":
            return list(adjacent(here, len(state.spaces)))
        case "connected":
            return board.connected(state, here)
        case "network":
            return [here, *board.connected(state, here)]
    return list(range(len(state.spaces)))


def apply_to_tiles(play: Play, effect: Effect, positions: list[int], source: str) -> None:
    if effect.kind in TILE_ORDERS:
        for position in positions:
            (tokens.block if effect.kind == "block" else tokens.disconnect)(play, position)
    elif effect.amount < 0:
        for position in positions:
            tokens.remove_tokens(play, position, effect.kind, -effect.amount)
    else:
        add = {"vulnerability": tokens.add_vulnerabilities, "threat": tokens.add_threats, "privacy": tokens.add_privacy}
        for _ in range(effect.amount):
            add[effect.kind](play, positions, source)


def _apply_to_player(play: Play, step: Apply) -> None:
    state, effect, seat, source = play.state, step.effect, step.seat, step.source
    player = state.players[seat]
    match effect.kind:
        case "tracker":
            tokens.move_tracker(play, effect.amount, source)
        case "sanity":
            players.change_sanity(play, seat, effect.amount, source)
        case track if track in TRACKS:
            players.change_track(play, seat, track, effect.amount, source)
        case "actions":
            _change_actions(play, seat, effect.amount)
        case "daemon":
            _gain_daemon(play, seat, effect.target)
        case "delay":
            players.delay(play, seat)
        case "discard":
            if held := player.held(step.item):
                decks.discard_item(play, seat, held)
                play.tell(f"{player.name} discards {state.item(held).name}.")
        case "extra roll":
            player.extra_rolls += 1
            play.tell(f"If {player.name}'s next roll fails, it is thrown again.")
        case "skip risk":
            player.skips_risk = True
            play.tell(f"{player.name} will miss the Risk Phase.")
        case "try daemons":
            play.then(*players.daemon_tries(play, seat))
        case "draw":
            play.then(*[Draw(seat, "items")] * effect.amount)
        case "attack":
            attack = Attack(seat, "board", source=source, otherwise=effect.otherwise)
            play.then(ChooseOpponent(seat, attack) if effect.target == "player" else attack)
        case "lose item":
            play.then(LoseItem(seat, source))
        case "check items":
            play.then(ItemChecks(seat, source))
        case "privacy roll":
            play.then(PrivacyRoll(seat))
        case "risk roll":
            play.then(RiskRoll(seat, source))
        case "manual":
            play.then(Manual(seat, f"{source}: {effect.target}"))


def _change_actions(play: Play, seat: int, amount: int) -> None:
    state, player = play.state, play.player(seat)
    if amount > 0 and seat == state.turn.seat and not state.turn.risk_rolls:
        # An allowance that fell below what was already spent must not swallow the new action.
        player.extra_actions += max(0, state.turn.spent - pools.allowance(state))
    player.extra_actions += amount
    play.tell(f"{player.name} {'gains' if amount > 0 else 'loses'} {counted(abs(amount), 'action')}.")


def _gain_daemon(play: Play, seat: int, name: str) -> None:
    state = play.state
    if not name:
        play.then(Draw(seat, "daemons"))
    elif (daemon := state.set.lookup("daemons", name)) in state.decks["daemons"].draw and daemon:
        decks.take(state, "daemons", daemon)
        players.gain_daemon(play, seat, daemon)
    else:
        play.tell(f"No {name} Daemon is left to take.")
