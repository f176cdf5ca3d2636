"""The panels of a fight: the attack, the defender's reply, and sharing out the backlash."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from companion.ui.hackers import drafts
from companion.ui.hackers.corrections import correct_node
from companion.ui.hackers.factions import emblem, ink
from companion.ui.hackers.network import Marks
from companion.ui.hackers.panel import DraftPanel, heading, note
from companion.ui.kit import Button, Card, Column, Grid, IconButton
from rules.hackers import State, combat
from rules.hackers.rulings import FLOOR
from rules.hackers.state import Amounts, Attack, bits_in_words


class HackPanel(DraftPanel[drafts.Hack]):
    topic = "Hack"
    tip = "You get one attack, and it ends your turn. Any of your nodes next to the target may join in."

    def __init__(self, page: Any, draft: drafts.Hack, choose_node: Callable[[int], object]) -> None:
        state, target = draft.state, draft.state.nodes[draft.target]
        super().__init__(page, draft, state.turn, "target")
        self._choose_node, self._forecast = choose_node, Column()
        facts = ["Neutral" if target.owner is None else f"{state.players[target.owner]}'s", bits_in_words(target.bits)]
        if stops := state.protection(draft.target):
            facts.append(f"Firewall stops {stops}")
        correct = IconButton("pencil", partial(correct_node, page.app, draft.target), "Correct this node")
        top = heading(f"Hack {state.name(draft.target)}", " · ".join(facts), "target", ink(target.owner), correct)
        self.add(top, self.steppers, self._forecast)
        self.actions.insert(0, Button("Cancel", page.reset, tall=True))
        self.update()

    def nodes(self) -> Sequence[int]:
        return super().nodes() if self.draft.ready else ()

    def describe(self) -> None:
        self.confirm.text = f"Hack with {self.draft.total}" if self.draft.ready else "Hack"
        self.confirm.detail = self._verdict() if self.draft.ready else ""
        self._forecast.set(*(self._outcomes() if self.draft.ready else self._obstacle()))

    def marks(self) -> Marks:
        marks = super().marks() if self.draft.ready else Marks()
        return marks._replace(halos=dict.fromkeys(self.nodes(), "accent"), chosen=[self.draft.target])

    def tapped(self, node: int | None) -> None:
        if node is not None and node in self.nodes():
            self.draft.lead_with(node)
            self.update()
        elif node is not None and node != self.draft.target:
            self._choose_node(node)

    def go_back(self) -> bool:
        self.page.reset()
        return True

    def _verdict(self) -> str:
        """On the button itself, since a small pane may have scrolled the forecast away."""
        if self.draft.sure:
            return "It is sure to fall"
        fiercest = self.draft.attack(self.state.nodes[self.draft.target].spare)
        return "It may cost you a node" if _loses_a_node(self.state, fiercest) else "It can hold out"

    def _outcomes(self) -> list[Card]:
        state, draft = self.state, self.draft
        target = state.nodes[draft.target]
        if draft.sure:
            title = "A sure capture" if draft.after()[draft.target].owner is not None else "It is sure to fall"
            return [note("check-circle", "good", title, _told(state, draft.attack()))]
        short = f"A sure capture takes {draft.price}"
        short += "." if draft.reach >= draft.price else f", and you can send {draft.reach}."
        if not target.spare:
            return [note("shield", "warn", short, _told(state, draft.attack()))]
        fiercest = draft.attack(target.spare)
        color = "danger" if _loses_a_node(state, fiercest) else "warn"
        return [
            note("information", "info", short),
            note("shield-off", "muted", "With no defence", _told(state, draft.attack())),
            note(
                "shield",
                color,
                f"With a full defence of {target.spare}",
                _told(state, fiercest),
            ),
        ]

    def _obstacle(self) -> list[Any]:
        state, draft = self.state, self.draft
        name = state.name(draft.target)
        if state.attackers(draft.target, state.turn):
            reason = f"A node keeps {FLOOR}, so yours next to {name} can send {draft.reach}."
            return [note("alert", "warn", f"It takes {bits_in_words(draft.price)}", reason)]
        unlinked = drafts.Hack(state, draft.target, state.owned(state.turn))
        override = Button(
            "Our board has a link", lambda: self.page.show(HackPanel(self.page, unlinked, self._choose_node))
        )
        reason = f"None of your nodes is linked to {name}."
        return [note("link-off", "warn", "Out of reach", reason), override if unlinked.ready else None]


class DefendPanel(DraftPanel[drafts.Defence]):
    topic = "Defence"

    def __init__(self, page: Any, state: State, attack: Attack) -> None:
        seat, spare = state.nodes[attack.target].owner, state.nodes[attack.target].spare
        assert seat is not None
        super().__init__(page, drafts.Defence(state, attack), seat, "shield-sword")
        self._forecast = Column()
        amounts = {0: "None", min(attack.strength, spare): "Match", spare: "All"}
        self._quick = {
            bits: Button(f"{word} {bits}" if bits else word, partial(self.ask, attack.target, bits), name=word)
            for bits, word in amounts.items()
        }
        threat = f"{state.players[state.turn]} hacks {state.name(attack.target)} with {attack.strength}."
        self.add(
            heading(f"{state.players[seat]} defends", threat, emblem(seat), ink(seat)),
            self.steppers,
            Grid(*self._quick.values(), columns=len(amounts), gap=6),
            self._forecast,
        )
        self.update()

    def describe(self) -> None:
        state, attack = self.state, self.draft.attack()
        self.confirm.text = f"Defend with {attack.defence}" if attack.defence else "Do not defend"
        for bits, button in self._quick.items():
            button.selected = bits == attack.defence
        fight, told = combat.fight(state, attack), _told(state, attack)
        if attack.strength >= combat.price(state, attack.target):
            verdict = ("alert", "danger", "No defence can hold it")
        elif fight.fallen:
            verdict = ("alert", "danger", "It falls unless you defend with more")
        else:
            verdict = ("shield-check", "good", "It holds, and hits back" if fight.backlash else "It holds")
        if fight.backlash and len(attack.sent) > 1:
            told += " The attacker may share the damage differently."
        self._forecast.set(note(*verdict, told))

    def marks(self) -> Marks:
        return super().marks()._replace(chosen=list(self.draft.most))


class SharePanel(DraftPanel[drafts.Share]):
    topic = "Backlash"

    def __init__(self, page: Any, state: State, attack: Attack) -> None:
        super().__init__(page, drafts.Share(state, attack), state.turn, "check-bold")
        self._forecast = Column()
        title = f"{state.players[state.turn]} takes {self.draft.backlash} damage"
        top = heading(title, "Share it among the nodes that attacked.", emblem(state.turn), ink(state.turn))
        self.add(top, self.steppers, self._forecast)
        self.confirm.text = "Take the damage"
        self.update()

    def describe(self) -> None:
        fight = self.state, self.draft.attack, self.draft.pairs
        verdict = (
            ("alert", "danger", "You lose ground") if _loses_a_node(*fight) else ("check", "good", "No node is lost")
        )
        self._forecast.set(note(*verdict, _told(*fight)))

    def tapped(self, node: int | None) -> None:
        if node in self.draft.most:
            self.ask(node, self.draft.amounts[node] + 1)


def _told(state: State, attack: Attack, shares: Amounts | None = None) -> str:
    return " ".join(combat.told(state, attack, shares))


def _loses_a_node(state: State, attack: Attack, shares: Amounts | None = None) -> bool:
    nodes = combat.settled(state, attack, shares)
    return any(nodes[source].owner is None for source, _ in attack.sent)
