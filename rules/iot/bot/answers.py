"""The bot's answer to an open question."""

from collections.abc import Callable

from rules.game import Command
from rules.iot import roll_requests
from rules.iot.apply import MAX_TRIGGERS
from rules.iot.bot.extras import best_free_extra
from rules.iot.bot.outlook import DATABOX, Outlook
from rules.iot.choices import choice
from rules.iot.state import State
from rules.iot.steps import (
    Attack,
    ChoiceStep,
    ChooseTile,
    DeployCheck,
    Draw,
    LoseItem,
    Penalty,
    Retreat,
    RiskRoll,
    RollStep,
)


def answer(state: State) -> Command:
    step = state.steps[-1]
    if isinstance(step, Draw):
        return {"do": "choose", "question": step.question}
    if isinstance(step, ChoiceStep):
        asked = choice(state, step)
        return asked.answer(max(asked.options, key=_preference(Outlook(state, step.seat), step)))
    assert isinstance(step, RollStep)
    return _before_rolling(state, step) or {"do": "roll", "question": step.question}


def _before_rolling(state: State, step: RollStep) -> Command | None:
    if not isinstance(step, RiskRoll | DeployCheck | Attack) or state.turn.triggered >= MAX_TRIGGERS:
        return None
    outlook = Outlook(state, step.seat)
    if outlook.player.extra_rolls or not _has_second_chance(outlook):
        return best_free_extra(outlook) if isinstance(step, RiskRoll) else None
    if isinstance(step, Attack):
        prize = outlook.privacy_token(step.position) / 2 if step.foe == "privacy" else 1.0
    else:
        prize = outlook.failed_risk if isinstance(step, RiskRoll) else DATABOX / 2
    chance = roll_requests.request(state, step).chance or 0.0
    return best_free_extra(outlook, (1 - chance) * chance * prize)


def _has_second_chance(outlook: Outlook) -> bool:
    state, player = outlook.state, outlook.player
    offers = [ability.effects for ability in state.set.avatars[player.avatar].abilities]
    offers += [effects for held in player.hand for effects in state.item(held).spend]
    return any(effect.kind == "extra roll" for effects in offers for effect in effects)


def _preference(outlook: Outlook, step: ChoiceStep) -> Callable[[str], float]:
    state = outlook.state
    match step:
        case LoseItem():
            hand = {str(held.id): held for held in outlook.player.hand}
            return lambda option: -outlook.item(hand[option])
        case ChooseTile():
            return lambda option: outlook.on_tile(step.effect, int(option))
        case Retreat():
            return lambda option: state.spaces[int(option)].databox - state.spaces[int(option)].risky
        case Penalty():
            return lambda option: outlook.sanity(-1) if option == "sanity" else -1.5 - (option == "security")
    return lambda option: option in ("confirm", "yes")
