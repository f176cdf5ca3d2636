"""Whatever is done to the steppers, the move is legal and its preview is what happens."""

from collections import Counter
from random import Random

from companion.ui.hackers import drafts

from rules.hackers import GAME
from rules.hackers.rulings import RULINGS


def offered(state):
    if state.attack:
        return [(drafts.Defence if state.phase == "defend" else drafts.Share)(state, state.attack)]
    if state.phase == "income":
        return [drafts.Income(state)]
    if state.phase in ("roll", "pick"):
        return []
    own = state.owned(state.turn)
    return drafts.targets(state) + [drafts.Transfer(state, a, b) for a in own for b in drafts.receivers(state, a)]


def fiddle(draft, chance):
    for _ in range(chance.randint(1, 4)):
        node = chance.choice(list(draft.most))
        draft.set(node, chance.randint(-5, 30))
        if isinstance(draft, drafts.Hack) and chance.random() < 0.3:
            draft.lead_with(node)
    while not draft.ready:
        draft.give(chance.choice(list(draft.most)))


def test_no_draft_is_refused_or_misleads():
    seen = Counter()
    for seed in range(60):
        chance = Random(seed)
        options = {ruling.setting: chance.choice(ruling.options).value for ruling in RULINGS}
        state = GAME.quick_start(2 + seed % 3, seed, options)
        while state.phase != "over":
            draft = chance.choice(offered(state) or [None])
            if draft is None:
                state = GAME.play(state, GAME.bot(state)).state
                continue
            if isinstance(draft, drafts.Hack) and len(draft.most) > 1 and chance.random() < 0.5:
                for node in draft.most:
                    draft.set(node, 1)  # a feeble attack from several nodes invites backlash
            else:
                fiddle(draft, chance)
            state = GAME.play(state, draft.command()).state
            seen[type(draft).__name__] += 1
            outcome = state
            if isinstance(draft, drafts.Hack) and draft.sure and state.attack:
                most = state.nodes[draft.target].spare
                outcome = GAME.play(state, {"do": "defend", "question": state.question, "bits": most}).state
            if not outcome.attack:
                for index, node in draft.after().items():
                    assert (outcome.nodes[index].owner, outcome.nodes[index].bits) == (node.owner, node.bits)
    assert min(seen[kind] for kind in ("Income", "Transfer", "Hack", "Defence", "Share")) >= 10
