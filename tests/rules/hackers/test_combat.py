from itertools import product

import msgspec
import pytest

from rules import Refusal
from rules.hackers import GAME, State, combat
from rules.hackers.state import Attack, Node
from tests.rules.hackers.positions import ANT, BEE, CAT, ELK, do, fight, held, position


@pytest.mark.parametrize(
    ("attackers", "target", "sent", "defence", "after"),
    [
        pytest.param([30], (1, 25), [10], 15, [(0, 15), (1, 10)], id="the published example"),
        pytest.param([20], (1, 20), [10], 10, [(0, 10), (1, 10)], id="a tie holds"),
        pytest.param([21], (1, 20), [11], 10, [(0, 10), (0, 10)], id="one more captures"),
        pytest.param([22], (1, 20, 1), [12], 10, [(0, 10), (1, 10)], id="held by the Firewall"),
        pytest.param([30], (1, 25), [10], 0, [(0, 20), (1, 15)], id="no defence"),
        pytest.param([20], (1, 25), [10], 11, [(None, 10), (1, 14)], id="the attacker turns neutral"),
        pytest.param([15], (None, 10), [1], 0, [(0, 14), (0, 10)], id="a neutral node"),
        pytest.param([30, 11], (1, 30), [20, 1], 20, [(0, 10), (0, 10), (0, 10)], id="two take a full node"),
    ],
)
def test_combat_cases(attackers, target, sent, defence, after):
    state = position({node: (0, bits) for node, bits in enumerate(attackers)} | {CAT: target})
    state = fight(state, dict(enumerate(sent)), defence)
    assert held(state, *range(len(attackers)), CAT) == after


def test_an_attack_that_would_leave_nine_is_refused():
    with pytest.raises(Refusal, match="would leave 9") as refused:
        fight(position({ANT: (0, 15), CAT: (1, 20)}), {ANT: 6})
    assert refused.value.overridable


@pytest.mark.parametrize(
    ("capture", "stakes"), list(product(["floor", "zero", "breach", "neutral"], ["spent", "returned"]))
)
def test_the_price_is_the_least_that_no_defence_can_stop(capture, stakes):
    for bits, firewall in product((10, 11, 17, 19), (0, 2)):
        state = position({ANT: (0, 30), BEE: (0, 30), CAT: (1, bits, firewall)}, capture=capture, stakes=stakes)

        def always_falls(strength, state=state, bits=bits):
            sent = ((ANT, strength // 2), (BEE, strength - strength // 2))
            return all(combat.fight(state, Attack(CAT, sent, defence)).fallen for defence in range(bits - 9))

        price = combat.price(state, CAT)
        assert always_falls(price) and not always_falls(price - 1)


@pytest.mark.parametrize(
    ("settings", "sent", "defence", "after"),
    [
        ({"capture": "zero"}, 15, 0, [(0, 15), (1, 1)]),
        ({"capture": "zero"}, 16, 6, [(0, 14), (0, 10)]),
        ({"capture": "breach"}, 3, 2, [(0, 27), (0, 10)]),
        ({"capture": "breach"}, 3, 3, [(0, 27), (1, 13)]),
        ({"capture": "neutral"}, 7, 0, [(0, 23), (None, 10)]),
        ({"stakes": "returned"}, 2, 6, [(0, 26), (1, 16)]),
        ({"stakes": "returned"}, 10, 6, [(0, 30), (1, 12)]),
    ],
)
def test_other_rulings_on_a_fight(settings, sent, defence, after):
    state = fight(position({ANT: (0, 30), CAT: (1, 16)}, **settings), {ANT: sent}, defence)
    assert held(state, ANT, CAT) == after


@pytest.mark.parametrize(("neutrals", "price"), [("settle", 10), ("defend", 11)])
def test_other_rulings_on_neutral_nodes(neutrals, price):
    state = position({ANT: (0, 30)}, neutrals=neutrals)
    with pytest.raises(Refusal, match=f"takes {price} bits"):
        fight(state, {ANT: price - 1})
    assert held(fight(state, {ANT: price}), ANT, CAT) == [(0, 30 - price), (0, 10)]


def test_a_captured_node_loses_its_firewall():
    assert fight(position({ANT: (0, 30), CAT: (1, 10, 4)}), {ANT: 6}).nodes[CAT] == Node(0, 10, 0)


def test_a_firewall_does_not_add_to_the_defence():
    state = fight(position({ANT: (0, 30), CAT: (1, 20, 4)}), {ANT: 4}, 5)
    assert held(state, ANT, CAT) == [(0, 25), (1, 15)]


def test_a_faction_wide_firewall_covers_every_node_of_its_owner():
    nodes = {ANT: (0, 30), CAT: (1, 10), ELK: (1, 10, 4)}
    assert combat.price(position(nodes, firewalls="faction"), CAT) == 13
    assert combat.price(position(nodes, firewalls="swapped"), CAT) == 1


def test_the_attacker_shares_the_backlash_among_the_nodes_that_sent_bits():
    state = fight(position({ANT: (0, 14), BEE: (0, 13), CAT: (1, 30)}), {ANT: 1, BEE: 1}, 8)
    assert (state.phase, GAME.waiting_on(state)) == ("share", 0)
    for wrong in ([[ANT, 5]], [[ANT, 7]], [[CAT, 6]], [[ANT, 3], [ANT, 3]]):
        with pytest.raises(Refusal):
            do(state, "share", damage=wrong)
    assert held(do(state, "share", damage=[[ANT, 4], [BEE, 2]]), ANT, BEE, CAT) == [(None, 10), (0, 10), (1, 22)]
    assert held(GAME.play(state, GAME.bot(state)).state, ANT, BEE) == [(0, 13), (None, 10)]


def test_the_defender_is_waited_on_and_keeps_ten():
    state = do(position({ANT: (0, 30), CAT: (1, 14)}), "hack", target=CAT, send=[[ANT, 2]])
    assert GAME.waiting_on(state) == 1
    with pytest.raises(Refusal, match="4 at most"):
        do(state, "defend", bits=5)
    with pytest.raises(Refusal, match="yet to reply"):
        do(state, "end_turn")


def test_a_reply_to_an_attack_that_was_undone_does_not_fit_the_next():
    before = position({ANT: (0, 30), CAT: (1, 20)})
    first, second = (do(before, "hack", target=CAT, send=[[ANT, bits]]) for bits in (2, 9))
    with pytest.raises(Refusal, match="no longer open"):
        GAME.play(second, {"do": "defend", "question": first.question, "bits": 3})


@pytest.mark.parametrize(
    ("target", "settings", "holds"),
    [
        ((None, 10), {}, 21),
        ((1, 15), {}, 16),
        ((1, 15, 1), {}, 14),
        ((1, 15), {"surplus": "lost"}, 10),
        ((1, 15), {"stakes": "returned"}, 10),
    ],
)
def test_bits_beyond_the_price_move_in_whatever_the_defence(target, settings, holds):
    state = position({ANT: (0, 30), CAT: target}, **settings)
    for defence in (0, 5):
        assert held(fight(state, {ANT: 12}, defence), CAT) == [(0, holds)]


def test_a_captured_node_is_capped():
    assert held(fight(position({ANT: (0, 30), BEE: (0, 30)}), {ANT: 20, BEE: 20}), CAT) == [(0, 30)]


def test_a_game_that_began_before_the_ruling_loses_the_surplus():
    stored = msgspec.json.encode(position({ANT: (0, 30)})).replace(b',"surplus":"moves"', b"")
    assert held(fight(msgspec.json.decode(stored, type=State), {ANT: 12}), CAT) == [(0, 10)]
