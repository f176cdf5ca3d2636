"""A component's text, made from its effects, so that screen, print and rules cannot disagree."""

from collections.abc import Iterable

from rules.iot.components import Ability, Avatar, Component, Daemon, Item, PrivacyCard, Risk, Tile
from rules.iot.effects import ALL, COUNTERS, TOKENS, Check, Effect, Modifier

ORIGINS = {
    "published": "Published",
    "partly published": "Partly published, partly ours",
    "ours": "Invented for this app",
    "yours": "Your own",
}
_TOKEN_NAMES = {
    "vulnerability": ("Vulnerability", "Vulnerabilities"),
    "threat": ("Threat", "Threats"),
    "privacy": ("Privacy token", "Privacy tokens"),
}
_PLACES = {
    "here": "your tile",
    "random": "a random tile",
    "server": "the Server",
    "adjacent": "each adjacent tile",
    "connected": "each tile connected to yours",
    "network": "your tile and each tile connected to it",
    "everywhere": "every tile",
    "chosen": "a tile of your choice",
}
_ORDERS = {
    "check items": "check your items",
    "privacy roll": "make a Privacy roll",
    "risk roll": "make a Risk roll",
    "extra roll": "if your next roll fails, throw it again",
    "skip risk": "miss this turn's Risk Phase",
    "delay": "become Delayed",
    "discard": "discard this card",
    "lose item": "discard an item of your choice",
    "try daemons": "try to remove each of your Daemons",
}
_STATS = {
    "actions": "Actions each turn",
    "hand limit": "Hand limit",
    "risk rolls": "Rolls in your Risk Phase",
    "resolve": "Vulnerabilities cleared by a Resolve",
    "rest": "Sanity from a Rest",
    "find": "Items from a Find",
    "daemon tries": "Tries at each Daemon",
}


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def dice(count: int) -> str:
    return counted(count, "die", "dice")


def tokens(count: int, token: str) -> str:
    return counted(count, *_TOKEN_NAMES[token])


def check_text(check: Check) -> str:
    return check.skill.title() + (f" {signed(check.modifier)}" if check.modifier else "")


def effects_text(effects: Iterable[Effect]) -> str:
    sentences = [_effect_text(effect) for effect in effects]
    return " ".join(text[:1].upper() + text[1:] + ("" if text[-1:] in ".!?" else ".") for text in sentences)


def _effect_text(effect: Effect) -> str:
    text = _order_text(effect)
    if effect.otherwise:
        text += "; unless you win: " + " and ".join(map(_effect_text, effect.otherwise))
    if effect.per:
        text = f"for each {effect.per.title()} card you hold, {text}"
    return {"you": "", "everyone": "everyone: ", "others": "each other player: "}[effect.who] + text


def _order_text(effect: Effect) -> str:
    kind, amount = effect.kind, effect.amount
    if kind == "actions" and amount > 0:
        return "take " + counted(amount, "extra action")
    if kind in COUNTERS:
        return f"{'Threat Tracker' if kind == 'tracker' else kind.title()} {signed(amount)}"
    if kind in TOKENS and amount < 0:
        what = f"every {_TOKEN_NAMES[kind][0]}" if amount == -ALL else tokens(-amount, kind)
        return f"remove {what} from {_PLACES[effect.target]}"
    if kind in TOKENS:
        return f"put {tokens(amount, kind)} on {_PLACES[effect.target]}"
    match kind:
        case "disconnect":
            return f"remove the Connectors from {_PLACES[effect.target]}"
        case "block":
            return f"Block {_PLACES[effect.target]}"
        case "draw":
            return "draw " + counted(amount, "Item")
        case "daemon":
            return f"gain the {effect.target} Daemon" if effect.target else "gain a random Daemon"
        case "attack":
            return "make an Attack Roll" + (" against another player" if effect.target == "player" else "")
        case "manual":
            return effect.target
    return _ORDERS[kind]


def modifiers_text(modifiers: Iterable[Modifier], corner: int | None = None) -> str:
    def text(modifier: Modifier) -> str:
        amount = modifier.amount * (corner or 0) if modifier.corner else modifier.amount
        name = _STATS.get(modifier.stat, modifier.stat.title())
        if modifier.stat == "trail":
            return f"Each tile you move onto gains {tokens(amount, 'vulnerability')}."
        if modifier.stat == "resolve" and amount == ALL and not modifier.cap:
            return "One Resolve clears every Vulnerability on your tile."
        return f"{name} is {amount}." if modifier.cap else f"{name} {signed(amount)}."

    return " ".join(map(text, modifiers))


def ability_cost(ability: Ability) -> str:
    costs = [counted(ability.actions, "action")] * bool(ability.actions)
    costs += [f"{ability.sanity} Sanity"] * bool(ability.sanity)
    return " and ".join(costs) or ("free" if ability.effects else "passive")


def ability_text(ability: Ability) -> str:
    return f"{effects_text(ability.effects)} {modifiers_text(ability.passive)}".strip()


def card_text(component: Component) -> list[tuple[str, str]]:
    """Headed paragraphs, top to bottom."""
    return [(heading, text) for heading, text in _paragraphs(component) if text]


def _abilities(abilities: Iterable[Ability]) -> list[tuple[str, str]]:
    return [(f"{ability.name} ({ability_cost(ability)})", ability_text(ability)) for ability in abilities]


def _paragraphs(component: Component) -> list[tuple[str, str]]:
    match component:
        case Tile():
            return [
                ("Deploy", f"Needs {counted(component.dots, 'Connector')}."),
                ("Find", f"Draws {counted(component.finds, 'Item')}." if component.finds else ""),
                ("Printed items", ", ".join(item.name for item in component.printed)),
            ]
        case Avatar():
            levels = ("speed", "sanity", "security", "observation", "coding")
            return [
                ("Starts with", ", ".join(f"{name.title()} {getattr(component, name)}" for name in levels) + "."),
                ("Brings", ", ".join(component.items)),
                *_abilities(component.abilities),
            ]
        case Item():
            return _item_paragraphs(component)
        case Risk():
            return [
                ("Threat Tracker", signed(component.tracker) if component.tracker else ""),
                ("Hits", "Every player." if component.everyone else ""),
                ("Check items with", ", ".join(map(check_text, component.dice))),
                ("Damage", effects_text(component.damage)),
                ("Then", effects_text(component.effects)),
            ]
        case PrivacyCard():
            return [
                ("First check", check_text(component.first)),
                ("Second check", check_text(component.second)),
                ("Pass both", f"Deploy a Databox. {effects_text(component.success)}".strip()),
                ("Fail either", effects_text(component.failure)),
            ]
        case Daemon():
            removal = f"Roll a {component.removal} on one die" if component.removal else "Win an Attack Roll"
            return [
                ("While held", modifiers_text(component.held, component.corner)),
                ("To remove", f"{removal} during a Rest."),
            ]


def _item_paragraphs(item: Item) -> list[tuple[str, str]]:
    held, fails = modifiers_text(item.held), effects_text(item.fails)
    if item.kind == "primary":
        held = f"Makes {counted(item.slots, 'connection')}. When full, one more action each turn. {held}"
        lost = f"With {item.failure_slots} there, discard it: Threat Tracker +1."
        fails = f"That token moves to a failure slot. {lost} {fails}"
    return [
        ("While held", held.strip() + ("" if item.tradable else " Cannot be traded.")),
        *_abilities(item.abilities),
        ("Once a turn" if item.kept_when_spent else "Spend", " Or: ".join(map(effects_text, item.spend))),
        ("Failed check", fails.strip()),
    ]
