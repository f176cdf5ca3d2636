"""Positions on a small map: Ant and Bee both touch Cat, which leads on to Dog and Elk."""

import msgspec

from rules.hackers import GAME, Settings, new_game
from rules.hackers.nodemap import make_map
from rules.hackers.state import Node

ANT, BEE, CAT, DOG, ELK = range(5)
MAP = make_map(
    "Small",
    [("Ant", 1, 1), ("Bee", 1, 2), ("Cat", 2, 1), ("Dog", 3, 1), ("Elk", 3, 2)],
    [(ANT, BEE), (ANT, CAT), (BEE, CAT), (CAT, DOG), (DOG, ELK)],
)


def fresh(players=2, **settings):
    return new_game(["Ana", "Ben", "Cy", "Di"][:players], MAP, Settings(**settings), seed=1)


def position(nodes, phase="transfer", income=0, players=2, **settings):
    """Ana's turn. `nodes` gives (owner, bits[, firewall]); Ben holds Elk unless it says otherwise."""
    nodes = {ELK: (1, 10)} | nodes
    placed = [Node(*nodes.get(index, ())) for index in range(5)]
    return msgspec.structs.replace(fresh(players, **settings), nodes=placed, phase=phase, income=income, contenders=())


def do(state, what, **fields):
    who = {"question": state.question} if what in ("roll", "defend", "share") else {"seat": state.turn}
    if what.startswith(("correct", "another")):
        who = {}
    return GAME.play(state, {"do": what, **who, **fields}).state


def fight(state, send, defence=0, target=CAT):
    state = do(state, "hack", target=target, send=list(send.items()))
    return do(state, "defend", bits=defence) if state.phase == "defend" else state


def held(state, *nodes):
    return [(state.nodes[node].owner, state.nodes[node].bits) for node in nodes]
