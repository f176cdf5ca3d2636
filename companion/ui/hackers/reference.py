"""The rules in our own words, under the rulings of the open game."""

from collections.abc import Sequence

from companion.ui.hackers.setup import RECONSTRUCTION
from companion.ui.reference import ReferencePage, Topic
from rules.hackers import GAME, Settings
from rules.hackers.rulings import CAP, FLOOR, house_rules, income_table

_OURS = "Reconstruction"


class RulesPage(ReferencePage):
    title = "Rules of H.A.C.K.E.R.S."

    def topics(self) -> Sequence[Topic]:
        table = self.app.table
        return topics(table.state.settings if table is not None and table.game.id == GAME.id else Settings())


def topics(settings: Settings) -> list[Topic]:
    varied = " ".join(f"{ruling.question}: {option.meaning}" for ruling, option in house_rules(settings))
    levels = "\n".join(
        f"Level {number}: pay {level.cost}, stop {level.stops}" for number, level in enumerate(settings.levels, 1)
    )
    return [
        Topic(
            "Winning",
            f"The game lasts an agreed number of rounds, here {settings.rounds}. Whoever then owns most nodes wins. "
            f"{settings.meaning('ties')} The table may also agree to play one more round.",
            "The game",
            "goal victory end tie draw limit",
        ),
        Topic(
            "Reconstruction",
            f"{RECONSTRUCTION} So are neutral nodes, elimination and ties.\n"
            + (f"This game varies the defaults. {varied}" if varied else "Every ruling is at its default."),
            "The game",
            "unofficial house rules settings source",
        ),
        Topic(
            "Who starts",
            "Everyone rolls a d6 and the highest starts; ties roll again. Or settle it by rock-paper-scissors, and "
            "tap the winner. Play goes clockwise.",
            "The game",
            "first player dice order",
        ),
        Topic(
            "Starting nodes",
            f"In turn order, each player chooses one free node. Every node starts with {FLOOR} bits; those that nobody "
            "chose are neutral.",
            "The game",
            "setup pick",
        ),
        Topic(
            "Bits",
            f"A node holds {CAP} bits at most. Its first {FLOOR} keep it yours, so only the bits above {FLOOR} can be "
            "transferred, paid for a Firewall or put into a fight. On the map, a node's ring shows those spare bits.",
            "The game",
            "floor cap beads limit minimum maximum",
        ),
        Topic(
            "Elimination",
            "A player with no nodes is out. If only one player is left, they win at once.",
            "The game",
            "leave survivor lose",
            _OURS,
        ),
        Topic(
            "Phases",
            "Place your income. Then Transfer, Boost and Hack, in that order; each is optional.",
            "A turn",
            "order skip pass",
        ),
        Topic(
            "Income",
            "Share your income among your nodes. What fits nowhere is lost.\n"
            + "\n".join(f"{nodes} nodes: {bits} bits" for nodes, bits in income_table())
            + "\nEvery two further nodes add 1.",
            "A turn",
            "bonus gain chart",
        ),
        Topic(
            "Transfer",
            f"Once a turn, move bits between two of your nodes that are linked. {settings.meaning('links')}",
            "A turn",
            "send connected",
        ),
        Topic(
            "Firewalls",
            "In the Boost phase each of your nodes may pay for one Firewall. It cuts the damage of every attack, and "
            f"adds nothing to your defence. {settings.meaning('firewalls')} {settings.firewall_life}\n{levels}",
            "A turn",
            "boost shield protect cost",
        ),
        Topic(
            "Hack",
            "Once a turn, attack a node that is linked to yours. Each of your nodes next to it may send bits, and "
            f"must keep {FLOOR}. The defender then replies, the fight is settled and your turn ends.",
            "A turn",
            "attack combat",
        ),
        Topic(
            "Defence",
            f"Knowing the attack, the defender commits bits from the attacked node, which must keep {FLOOR}. "
            f"{settings.meaning('stakes')} Equal amounts do no damage.",
            "A fight",
            "defend reply",
            _OURS,
        ),
        Topic(
            "Capturing a node",
            "If the attack is greater than the defence, the target takes the gap as damage, less what a Firewall "
            f"stops. {settings.meaning('capture')} A node that falls starts again with {FLOOR} bits and no Firewall.",
            "A fight",
            "take win",
            _OURS,
        ),
        Topic(
            "Backlash",
            "If the defence is greater than the attack, the attacking nodes take the gap as damage: 10 against 15 "
            f"costs them 5. The attacker shares it out. A node that drops under {FLOOR} turns neutral.",
            "A fight",
            "counter share",
        ),
        Topic(
            "Neutral nodes",
            f"{settings.meaning('neutrals')} That uses up your attack.",
            "A fight",
            "expand empty",
            _OURS,
        ),
    ]
