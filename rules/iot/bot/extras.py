"""Abilities, and cards that can be spent."""

from collections.abc import Iterator

from rules.game import Command
from rules.iot import legal, pools
from rules.iot.bot.outlook import Outlook


def extras(outlook: Outlook, stake: float = 0.0) -> Iterator[tuple[float, int, Command]]:
    """What each is worth after its cost in Sanity or cards, the actions that it takes, and its command."""
    state, seat = outlook.state, outlook.seat
    usable = legal.usable_abilities(state, seat)
    for ability, _ in pools.abilities(state, seat):
        if ability.name in usable:
            usable = [name for name in usable if name != ability.name]  # the command means the first of that name
            worth = outlook.effects(ability.effects, stake) + outlook.sanity(-ability.sanity)
            yield worth, ability.actions, {"do": "use_ability", "seat": seat, "name": ability.name}
    for held in outlook.player.hand:
        item = state.item(held)
        if item.spend and f"item {held.id}" not in state.turn.used:
            cost = 0.0 if item.kept_when_spent else max(0.3, outlook.item(held))
            for option, effects in enumerate(item.spend):
                if not (legal.too_late(state, seat, effects) or legal.blocks_in_vain(state, seat, effects)):
                    command = {"do": "spend", "seat": seat, "item": held.id, "option": option}
                    yield outlook.effects(effects, stake) - 1.5 * cost, 0, command


def best_free_extra(outlook: Outlook, stake: float = 0.0) -> Command | None:
    free = [(worth, command) for worth, actions, command in extras(outlook, stake) if worth > 0 and not actions]
    return max(free, key=lambda each: each[0])[1] if free else None
