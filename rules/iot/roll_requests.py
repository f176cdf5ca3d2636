"""Which dice a step needs, why, and the chance."""

from rules.iot import board, pools
from rules.iot.card_text import counted
from rules.iot.effects import Check
from rules.iot.odds import attack_chance, check_chance
from rules.iot.pools import Pool
from rules.iot.state import State
from rules.iot.steps import Attack, DaemonRoll, DeployCheck, FindRoll, ItemChecks, PrivacyRoll, RiskRoll, RollStep
from rules.rolls import DiceGroup, Outcome, RollRequest

PASS_OR_FAIL = (Outcome("passed", "Passed", good=True), Outcome("failed", "Failed"))
_SECURITY = (Check("security"),)


def checked_items(state: State, step: ItemChecks) -> list[tuple[int, str]]:
    """A held item's id and a label for each roll: one an item, but on a Risk card one a token on a Primary."""
    rolls: list[tuple[int, str]] = []
    for held in state.players[step.seat].hand:
        item = state.item(held)
        if item.kind == "primary" and step.risk:
            rolls += [(held.id, f"{item.name}, token {token + 1}") for token in range(held.tokens)]
        elif item.kind != "primary" or held.tokens:
            rolls.append((held.id, item.name))
    return rolls if step.only is None else [roll for roll in rolls if roll[0] == step.only][:1]


def item_pool(state: State, step: ItemChecks) -> Pool:
    return pools.pool(state, step.seat, state.set.risks[step.risk].dice if step.risk else _SECURITY)


def rolled_tokens(state: State, step: PrivacyRoll) -> list[int]:
    return list(step.failed[:1]) or board.privacy_tokens(state)


def is_needed(state: State, step: RollStep) -> bool:
    """False when there is nothing to roll for."""
    player = state.players[step.seat]
    match step:
        case RiskRoll(why=""):
            return not player.skips_risk
        case ItemChecks():
            return bool(checked_items(state, step))
        case PrivacyRoll():
            return bool(rolled_tokens(state, step))
        case DaemonRoll():
            return step.daemon in player.daemons
        case Attack(foe="daemon"):
            return step.source in player.daemons
    return True


def request(state: State, step: RollStep) -> RollRequest:
    match step:
        case RiskRoll():
            return _checks(
                state, step, _risk_reason(state, step), ["Security"], pools.pool(state, step.seat, _SECURITY)
            )
        case FindRoll():
            pool = pools.pool(state, step.seat, [Check("observation")])
            return _checks(state, step, f"Find {counted(step.count, 'Item')}", ["Observation"], pool)
        case ItemChecks():
            labels = [label for _, label in checked_items(state, step)]
            why = f"{step.source}: check {labels[0] if len(labels) == 1 else 'each item'}"
            return _checks(state, step, why, labels, item_pool(state, step))
        case PrivacyRoll():
            labels = [f"Token on {state.tile_name(position)}" for position in rolled_tokens(state, step)]
            return _checks(state, step, "Privacy roll", labels, Pool(1, "One die for each Privacy token"))
        case DeployCheck():
            card = state.set.privacy[step.card]
            check = card.second if step.second else card.first
            why = f"{card.name}: {'second' if step.second else 'first'} check"
            return _checks(state, step, why, [check.skill.title()], pools.pool(state, step.seat, [check]))
        case DaemonRoll():
            daemon = state.set.daemons[step.daemon]
            groups, needs = (DiceGroup(daemon.name, 6, 1),), f"Needs exactly {daemon.removal}"
            return RollRequest(step.question, step.seat, f"Remove {daemon.name}", groups, PASS_OR_FAIL, needs, 1 / 6)
        case Attack():
            return _attack(state, step)


def _risk_reason(state: State, step: RiskRoll) -> str:
    if step.why:
        return f"Risk roll: {step.why}"
    due = pools.risk_rolls_due(state)
    if due == 1:
        return "Risk Phase"
    causes = [name for name, _, _ in pools.modifiers(state, step.seat, "risk rolls")]
    causes += ["Insecure tile"] * pools.stopped_on_insecure_tile(state)
    return f"Risk Phase, roll {state.turn.risk_rolls + 1} of {due}" + (f" ({', '.join(causes)})" if causes else "")


def _checks(state: State, step: RollStep, why: str, labels: list[str], pool: Pool) -> RollRequest:
    pass_on = state.settings.pass_on
    return RollRequest(
        step.question,
        step.seat,
        why,
        tuple(DiceGroup(label, 6, pool.dice) for label in labels),
        PASS_OR_FAIL if len(labels) == 1 else (),
        f"{pool.breakdown}. Any {'5 or 6' if pass_on == 5 else '4, 5 or 6'} passes.",
        float(check_chance(pool.dice, pass_on)) ** len(labels),
    )


def _attack(state: State, step: Attack) -> RollRequest:
    pool = pools.pool(state, step.seat, [Check("coding")])
    outcomes = [Outcome("won", "Won", good=True), Outcome("lost", "Lost"), Outcome("hit", "Hit (19, 20)")]
    if pool.dice * 6 > 19:
        outcomes.append(Outcome("hit_higher", "Hit, but total higher"))
    if step.foe == "daemon":
        why = f"Attack the {state.set.daemons[step.source].name} Daemon"
        outcomes.append(Outcome("skipped", "Do not try"))
    elif step.foe in ("threat", "privacy"):
        why = f"Attack a {'Threat' if step.foe == 'threat' else 'Privacy token'} on {state.tile_name(step.position)}"
    else:
        why = f"{step.source}: Attack Roll"
    opponent = "Opponent" if step.opponent is None else state.players[step.opponent].name
    return RollRequest(
        step.question,
        step.seat,
        why,
        (DiceGroup("Coding", 6, pool.dice), DiceGroup(opponent, 20, 1)),
        tuple(outcomes),
        f"{pool.breakdown}. The total must beat the d20; its 1 wins, and its 19 or 20 hits.",
        float(attack_chance(pool.dice)),
    )
