"""Setting a game up."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.chance import Chance
from rules.iot import decks
from rules.iot.components import DECKS, GameSet
from rules.iot.effects import TRACKS
from rules.iot.engine import advance
from rules.iot.layout import AXIAL, SERVER
from rules.iot.play import Play
from rules.iot.state import Deck, Player, Settings, Space, State, Turn


class Mix(NamedTuple):
    regular: int
    insecure: int
    house_rule: bool = False


MIXES = {
    2: (Mix(9, 3), Mix(8, 4)),
    3: (Mix(7, 5), Mix(6, 6), Mix(13, 5, house_rule=True), Mix(12, 6, house_rule=True)),
    4: (Mix(19, 7),),
}
_INFECTIONS = {2: (2, 2, 1, 1), 3: (2, 2, 1, 1, 1, 1), 4: (2, 2, 2, 2, 1, 1, 1, 1)}


class Seat(NamedTuple):
    name: str
    avatar: str
    primary: str | None = None


def _require_players(players: int) -> None:
    if players not in MIXES:
        raise ValueError(f"The game is for 2 to 4 players, not {players}.")


def laid(game_set: GameSet, tile: str, rotation: int | None = None) -> Space:
    space = Space(rotation=rotation)
    space.identify(game_set.tiles[tile])
    return space


def server_space(game_set: GameSet) -> Space:
    server = min((tile.id for tile in game_set.tiles.values() if tile.kind == "server"), default=None)
    return laid(game_set, server, 0) if server else Space()


def deal_layout(game_set: GameSet, players: int, seed: int, mix: Mix | None = None) -> list[Space]:
    """The Server and the tiles drawn for it, all upright, by position."""
    _require_players(players)
    mix, chance, drawn = mix or MIXES[players][0], Chance(seed), []
    for kind, count in (("regular", mix.regular), ("insecure", mix.insecure)):
        pile = sorted(tile.id for tile in game_set.tiles.values() if tile.kind == kind)
        if len(pile) < count:
            raise ValueError(f"{players} players need {count} {kind.title()} tiles, and this set has {len(pile)}.")
        drawn += chance.shuffled(pile, "layout")[:count]
    return [server_space(game_set), *(laid(game_set, tile, 0) for tile in chance.shuffled(drawn, "layout"))]


def infect(spaces: Sequence[Space], players: int, seed: int) -> None:
    """Puts the starting Vulnerabilities on random Regular tiles, in place of any that were there."""
    _require_players(players)
    regular = [position for position, space in enumerate(spaces) if position != SERVER and not space.insecure]
    counts = dict(zip(Chance(seed).shuffled(regular, "infection"), _INFECTIONS[players], strict=False))
    for position, space in enumerate(spaces):
        space.vulnerabilities = counts.get(position, 0)


def new_game(
    game_set: GameSet,
    seats: Sequence[Seat],
    spaces: Sequence[Space],
    seed: int,
    settings: Settings | None = None,
    first_seat: int = 0,
) -> State:
    settings = settings or Settings()
    _require_players(len(seats))
    if not 2 <= len(spaces) <= len(AXIAL):
        raise ValueError(f"A board has the Server and 1 to {len(AXIAL) - 1} tiles, not {len(spaces) - 1}.")
    if not 0 <= first_seat < len(seats):
        raise ValueError(f"There is no seat {first_seat + 1} to take the first turn.")
    if settings.tracker_start >= game_set.tracker_length:
        raise ValueError(f"The Threat Tracker must start below {game_set.tracker_length}.")
    state = State(
        set=game_set,
        settings=settings,
        chance=Chance(seed),
        spaces=list(spaces),
        players=[],
        decks={
            deck: Deck({card.id: card.copies for card in game_set.table(deck).values() if card.copies})
            for deck in DECKS
        },
        turn=Turn(first_seat),
        first_seat=first_seat,
        databoxes_to_win=2 * len(seats),
        token_limit=len(seats),
        tracker=settings.tracker_start,
        track=[settings.tracker_start],
    ).copy()
    for seat in seats:
        _sit_down(state, seat)
    advance(Play(state))
    return state


def _sit_down(state: State, seat: Seat) -> None:
    if (avatar := state.set.avatars.get(seat.avatar)) is None:
        raise ValueError(f"This set has no avatar {seat.avatar!r}.")
    levels = {track: getattr(avatar, track) for track in TRACKS}
    state.players.append(Player(seat.name, avatar.id, avatar.sanity, levels, dict.fromkeys(TRACKS, 0)))
    if not state.settings.hands:
        return
    for name in [seat.primary, *avatar.items] if seat.primary else avatar.items:
        if (card := state.set.lookup("items", name)) is None:
            raise ValueError(f"{avatar.name} starts with {name!r}, which is not among this set's Items.")
        decks.take(state, "items", card)
        decks.give_item(state, len(state.players) - 1, card)


def dealt_game(game_set: GameSet, players: int, seed: int, settings: Settings | None = None) -> State:
    """A game in which chance makes the players' choices too."""
    spaces = deal_layout(game_set, players, seed)
    infect(spaces, players, seed)
    if len(game_set.avatars) < players:
        raise ValueError(f"{players} players need {players} avatars, and this set has {len(game_set.avatars)}.")
    chance = Chance(seed)
    avatars = chance.shuffled(sorted(game_set.avatars), "avatars")[:players]
    copies = [item.id for item in game_set.items.values() if item.kind == "primary" for _ in range(item.copies)]
    primaries: list[str | None] = [*chance.shuffled(sorted(copies), "primaries"), *[None] * players]
    seats = [Seat(game_set.avatars[avatar].name, avatar, primaries[seat]) for seat, avatar in enumerate(avatars)]
    return new_game(game_set, seats, spaces, seed, settings)
