"""What things are worth to one player, counted roughly in actions."""

from functools import cache, cached_property

from rules.iot import board, decks, pools
from rules.iot.apply import reach
from rules.iot.components import Effects, Item
from rules.iot.effects import SKILLS, TOKENS, Effect
from rules.iot.layout import SERVER
from rules.iot.odds import check_chance
from rules.iot.state import Held, State

TRACKER_STEP = 2.0
DATABOX = 7.5
_HELD = {"security": 0.9, "observation": 0.45, "coding": 0.5, "actions": 2.5, "speed": 0.2}
_HAZARDS = {"privacy": 0.7, "threat": 0.4, "tracker": 0.4, "daemon": 0.3, "vulnerability": 0.1, "sanity": 0.1}
_ORDERS = {"delay": -3.0, "block": -4.0, "disconnect": -3.0, "daemon": -2.0, "risk roll": -1.5, "lose item": -1.0}
_VULNERABILITIES = (0.0, 0.25, 0.8)  # by how many lie on one tile


@cache
def pass_chance(dice: int, pass_on: int) -> float:
    return float(check_chance(max(1, dice), pass_on))


def _benefit(item: Item) -> float:
    held = sum([_HELD.get(modifier.stat, 0.1) * modifier.amount for modifier in item.held if not modifier.cap])
    return held - sum([_HAZARDS.get(effect.kind, 0) for effect in item.fails]) - 0.3 * ("location" in item.icons)


class Outlook:
    def __init__(self, state: State, seat: int) -> None:
        self.state, self.seat, self.player = state, seat, state.players[seat]
        self.secondaries = [held for held in self.player.hand if state.item(held).kind == "secondary"]
        self.with_room = pools.primaries_with_room(state, seat)

    @cached_property
    def skills(self) -> dict[str, int]:
        return {skill: pools.value(self.state, self.seat, skill) for skill in SKILLS}

    def chance(self, skill: str, modifier: int = 0) -> float:
        return pass_chance(self.skills[skill] + modifier, self.state.settings.pass_on)

    @cached_property
    def deploy_chance(self) -> float:
        to_come, total = decks.still_to_come(self.state, "privacy"), 0.0
        for card_id, copies in sorted(to_come.items()):
            first, second = self.state.set.privacy[card_id].first, self.state.set.privacy[card_id].second
            total += copies * self.chance(first.skill, first.modifier) * self.chance(second.skill, second.modifier)
        return total / max(1, sum(to_come.values()))

    @cached_property
    def risk_roll(self) -> float:
        """What one more Risk roll is expected to cost."""
        return (1 - self.chance("security")) * 2.5 * TRACKER_STEP

    @cached_property
    def failed_risk(self) -> float:
        state, here = self.state, self.player.position
        network = [state.spaces[position] for position in (here, *board.connected(state, here))]
        spread = sum([(1 + space.vulnerabilities) / 6 for space in network if space.takes_tokens])
        return (1.5 + spread) * TRACKER_STEP

    def item(self, held: Held) -> float:
        item = self.state.item(held)
        worth = _benefit(item)
        if item.kind == "secondary":
            return worth + 0.6
        if item.kind == "tertiary":
            return worth + 0.3 * bool(item.spend or item.abilities)
        if held.tokens >= item.slots:
            return worth + _HELD["actions"] + 1
        return worth + (5 if held is self.with_room[0] else 0.8)

    def draw(self, count: int) -> float:
        """Cards past the hand limit are worth what they add to the weakest one held."""
        if not (self.state.settings.hands and decks.still_to_come(self.state, "items")):
            return 0.0
        room = max(0, pools.value(self.state, self.seat, "hand limit") - len(self.player.hand))
        kept, each = min(count, room), 2.2 if len(self.secondaries) < 2 else 1.5
        upgrade = max(0.0, 1.5 - min(map(self.item, self.player.hand), default=0.0)) if count > kept else 0.0
        return kept * each + (count - kept) * upgrade + 0.4 * count * (not self.with_room)

    def sanity(self, change: int) -> float:
        levels = (-6.0, -3.2, -1.4, -0.6, -0.3, -0.15, -0.07, -0.03, 0.0)
        return levels[max(0, min(pools.TRACK_TOP, self.player.sanity + change))] - levels[self.player.sanity]

    def daemon_tries(self) -> float:
        daemons = self.state.set.daemons
        return sum([0.4 if daemons[each].removal else 0.15 * self.skills["coding"] for each in self.player.daemons])

    def privacy_token(self, position: int) -> float:
        state = self.state
        if position == SERVER and "server" not in state.waived:
            return 40.0
        spare = state.token_limit - len(board.privacy_tokens(state))
        return 0.0 if state.spaces[position].blocked else (11.0, 6.0, 4.0)[max(0, min(2, spare))]

    def vulnerabilities(self, position: int, removed: int) -> float:
        space = self.state.spaces[position]
        if not space.takes_tokens:
            return 0.0
        worth = _VULNERABILITIES[space.vulnerabilities] - _VULNERABILITIES[max(0, space.vulnerabilities - removed)]
        return worth * (1.5 if board.connectors_on(self.state, position) else 0.6)

    def effects(self, effects: Effects, stake: float = 0.0) -> float:
        """`stake` is what throwing the open roll again would be worth."""
        return sum([self._effect(effect, stake) for effect in effects])

    def _effect(self, effect: Effect, stake: float) -> float:
        state, kind, amount = self.state, effect.kind, effect.amount
        if effect.who != "you":
            seats = state.seats_from(self.seat)[effect.who == "others" :]
            own = Effect(kind, amount, effect.target)
            return sum([Outlook(state, seat)._effect(own, 0.0) for seat in seats])
        if kind in TOKENS:
            if effect.target == "chosen":
                return max(self.on_tile(effect, position) for position in range(len(state.spaces)))
            if effect.target == "random":
                return -0.7 * amount if amount > 0 else 0.0
            return sum([self.on_tile(effect, position) for position in reach(state, self.seat, effect.target)])
        match kind:
            case "tracker":
                urgency = 2 * state.tracker / state.set.tracker_length
                return TRACKER_STEP * (min(-amount, state.tracker) * urgency if amount < 0 else -amount)
            case "sanity":
                return self.sanity(amount)
            case "draw":
                return self.draw(amount)
            case "try daemons":
                return self.daemon_tries()
            case "extra roll":
                return stake
            case "actions":
                return amount * (6.0 if state.server_deadlines and self.player.position == SERVER else 0.8)
            case "skip risk":
                due = state.turn.phase == "risk" and not self.player.skips_risk
                return due * pools.risk_rolls_due(state) * (1 - self.chance("security")) * self.failed_risk
        return _ORDERS.get(kind, _HELD.get(kind, 0.0) * amount)

    def on_tile(self, effect: Effect, position: int) -> float:
        space, amount = self.state.spaces[position], effect.amount
        if effect.kind not in TOKENS:
            return -board.connectors_on(self.state, position) - 1 / (1 + (space.dots or 0))
        if amount < 0 and effect.kind == "vulnerability":
            return self.vulnerabilities(position, -amount)
        if amount < 0:
            return min(-amount, space.privacy) * self.privacy_token(position) if effect.kind == "privacy" else 0.0
        if effect.kind == "privacy":
            return -amount * space.takes_tokens * self.privacy_token(position)
        steps = 1 if effect.kind == "threat" else (1 + space.vulnerabilities) / 6
        return -amount * space.takes_tokens * steps * TRACKER_STEP * (1 + (position == SERVER))
