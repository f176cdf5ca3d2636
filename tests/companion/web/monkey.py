"""Taps at random on a page."""

from collections import Counter

from tests.companion.web.playing import waited_on

_PAPER_CLOSES = "dialog.link-paper[open] button:last-child"
_NEVER = ("who is in",)  # from there it would turn itself out
_WORDS = ("", "Zoë", "<b>", "名前", "W" * 40, "{player}", " ")
_STUCK = 400  # taps without a move, in a game that has not ended


def tap_at_random(tab, held, chance, taps):
    """Fails at a script error, a covered control or a dead end. Returns how often each screen and sheet was met."""
    met, at, idle = Counter(), None, 0
    for _ in range(taps):
        if tab.js(f"!!document.querySelector('{_PAPER_CLOSES}')"):
            tab.page.tap(_PAPER_CLOSES)
        now = tab.ask("situation")
        ids = [id for id in now["ids"] if id not in _NEVER]
        assert ids, f"a dead end on {now['where']}"
        met[now["where"]] += 1
        if now["fields"] and chance.random() < 0.05:
            tab.page.fill(f"[data-field='{chance.choice(now['fields'])}']", chance.choice(_WORDS))
        leading = [id for id in now["leading"] if id in ids]
        id = chance.choice(leading if leading and chance.random() < 0.5 else ids)
        spot = tab.ask("aim", id, 0 if id in now["fleeting"] else 10_000)
        if "problem" in spot:
            assert id in now["fleeting"] or tab.js(f"!!document.querySelector('{_PAPER_CLOSES}')"), spot["problem"]
            continue
        tab.touch(spot["x"], spot["y"])
        tab.ask("caughtUp")
        met["taps"] += 1
        assert not tab.errors + held.faults, f"after {id} on {now['where']}: {tab.errors + held.faults}"
        playing = held.table and waited_on(held.table) is not None
        at, idle = now["at"], idle + 1 if playing and now["at"] == at else 0
        assert idle < _STUCK, f"no way on from {now['where']}"
    return met
