"""What happens to a player: Sanity, damage, Delay, Daemons, and leaving the game."""

from rules.iot import decks, pools
from rules.iot.card_text import signed
from rules.iot.play import Play
from rules.iot.steps import Attack, ConfirmEnding, DaemonRoll, Draw, Step


def change_sanity(play: Play, seat: int, amount: int, why: str) -> None:
    player = play.player(seat)
    before, player.sanity = player.sanity, max(0, min(pools.TRACK_TOP, player.sanity + amount))
    if player.sanity == before:
        return
    play.tell(f"{why}: {player.name}'s Sanity {signed(player.sanity - before)}, now {player.sanity}.")
    if player.sanity == 0:
        match play.state.settings.sanity_zero:
            case "delay":
                delay(play, seat)
            case "daemon":
                player.sanity = 1
                play.tell(f"{player.name} takes a Daemon and goes back to Sanity 1.")
                play.then(Draw(seat, "daemons"))
            case "out":
                leave(play, seat)


def change_track(play: Play, seat: int, track: str, amount: int, why: str) -> None:
    state, player = play.state, play.player(seat)
    if amount >= 0:
        change = min(amount, pools.TRACK_TOP - player.levels[track])
        player.levels[track] += change
    else:
        floor = 1 if track == "speed" else 0
        change = max(amount, floor - pools.value(state, seat, track, capped=False))
        player.damage[track] -= change
    if change:
        play.tell(f"{why}: {player.name}'s {track.title()} {signed(change)}, now {pools.value(state, seat, track)}.")


def delay(play: Play, seat: int) -> None:
    player = play.player(seat)
    if not player.delayed:
        player.delayed = True
        play.tell(f"{player.name} is Delayed: lay the standee flat.")


def gain_daemon(play: Play, seat: int, daemon: str) -> None:
    play.player(seat).daemons.append(daemon)
    play.hands_changed = True
    play.tell(f"{play.player(seat).name} gains the {play.state.set.daemons[daemon].name} Daemon.")


def shed_daemon(play: Play, seat: int, daemon: str) -> None:
    play.player(seat).daemons.remove(daemon)
    decks.put(play.state.decks["daemons"].draw, daemon)
    play.hands_changed = True
    play.tell(f"{play.player(seat).name} is rid of {play.state.set.daemons[daemon].name}.")


def daemon_tries(play: Play, seat: int) -> list[Step]:
    tries = pools.value(play.state, seat, "daemon tries")
    return [
        DaemonRoll(seat, daemon, tries)
        if play.state.set.daemons[daemon].removal
        else Attack(seat, "daemon", source=daemon, tries=tries)
        for daemon in play.player(seat).daemons
        if tries
    ]


def leave(play: Play, seat: int) -> None:
    state, player = play.state, play.player(seat)
    # The Server's clock counts turns, and this player's next one will not come.
    next_turn = state.turn.number + 1 + state.seats_from((state.turn.seat + 1) % len(state.players)).index(seat)
    state.server_deadlines = [last - (last >= next_turn) for last in state.server_deadlines]
    for held in list(player.hand):
        decks.discard_item(play, seat, held)
    for daemon in player.daemons:
        decks.put(state.decks["daemons"].draw, daemon)
    player.daemons, player.left, player.delayed = [], True, False
    state.steps = [step for step in state.steps if step.seat != seat or isinstance(step, ConfirmEnding)]
    play.tell(f"{player.name} is out of the game: take the standee off, and discard the hand.")
