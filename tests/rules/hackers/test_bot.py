from benchmarks.firewalls import buyers_share
from rules.hackers import GAME
from tests.rules.hackers.positions import ANT, BEE, CAT, DOG, ELK, do, position


def test_it_combines_income_and_a_transfer_to_capture():
    state = position({ANT: (0, 20), BEE: (0, 10), CAT: (0, 10), DOG: (1, 22)}, "income", 7)
    while state.turn == 0:
        state = GAME.play(state, GAME.bot(state)).state
    assert state.nodes[DOG].owner == 0


def test_it_overspends_in_defence_when_that_costs_the_attacker_a_node():
    state = do(position({ANT: (0, 12), BEE: (0, 10), CAT: (1, 25), ELK: (1, 10)}), "hack", target=CAT, send=[[ANT, 2]])
    assert GAME.bot(state)["bits"] == 3


def test_it_never_buys_a_printed_firewall_but_wins_with_faction_wide_ones():
    assert not any(buyers_share("printed", "useful", 2, seed)[1] for seed in range(6))
    with_firewalls, without = (
        sum(buyers_share("faction", policy, 2, seed)[0] for seed in range(24)) for policy in ("useful", "never")
    )
    assert without == 12 and with_firewalls > 15
