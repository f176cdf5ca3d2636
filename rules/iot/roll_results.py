"""What follows from a roll."""

from msgspec import structs

from rules.game import Refusal
from rules.iot import board, players, pools, roll_requests, tokens
from rules.iot.apply import steps_for
from rules.iot.card_text import counted
from rules.iot.commands import Roll
from rules.iot.odds import attack_outcome
from rules.iot.play import Play
from rules.iot.state import State
from rules.iot.steps import (
    Attack,
    DaemonRoll,
    DeployCheck,
    Draw,
    FindRoll,
    ItemChecks,
    ItemFails,
    Penalty,
    PlaceDatabox,
    PrivacyRoll,
    Rethrow,
    Retreat,
    RiskRoll,
    RollStep,
    Step,
)
from rules.rolls import RollRequest

_ATTACK_WORDS = {"won": "won", "lost": "lost", "hit": "hit", "hit_higher": "hit", "skipped": "not tried"}


def answer(play: Play, step: RollStep, roll: Roll) -> str:
    request = roll_requests.request(play.state, step)
    faces = _faces(play, request, roll)
    step = structs.replace(step, question=0)
    if isinstance(step, Attack):
        outcome = attack_outcome(faces[0], faces[1][0]) if faces else str(roll.outcome)
        result = _ATTACK_WORDS[outcome]
        _settle_attack(play, step, outcome)
    else:
        failed = _failed_groups(play, step, roll, faces)
        if len(request.groups) == 1:
            result = "failed" if failed else "passed"
        else:
            result = ", ".join(request.groups[group].label for group in failed) + " failed" if failed else "all passed"
        _settle_checks(play, step, failed)
    shown = " (" + " | ".join(" ".join(map(str, group)) for group in faces) + ")" if faces else ""
    return f"{play.player(step.seat).name}, {request.why}: {result}{shown}"


def _faces(play: Play, request: RollRequest, roll: Roll) -> list[list[int]] | None:
    if sum(part is not None for part in (roll.faces, roll.outcome, roll.failed)) > 1:
        raise Refusal("wrong_answer", "Answer a roll with its faces or with its outcome, not both.")
    if roll.faces is not None:
        if not request.fits(roll.faces):
            needs = ", ".join(f"{group.count} d{group.sides}" for group in request.groups)
            raise Refusal("wrong_dice", f"Those faces do not fit this roll, which needs {needs}.")
        return roll.faces
    if roll.outcome is not None:
        if all(outcome.key != roll.outcome for outcome in request.outcomes):
            raise Refusal("wrong_answer", "That is not an outcome of this roll.")
        return None
    if roll.failed is not None:
        if request.groups[-1].sides == 20 or not set(roll.failed) <= set(range(len(request.groups))):
            raise Refusal("wrong_answer", "Those are not checks of this roll.")
        return None
    return [play.state.chance.dice(group.sides, group.count) for group in request.groups]


def _failed_groups(play: Play, step: RollStep, roll: Roll, faces: list[list[int]] | None) -> list[int]:
    if faces is None:
        return [0] if roll.outcome == "failed" else sorted(set(roll.failed or ()))
    if isinstance(step, DaemonRoll):
        return [] if faces[0][0] == play.state.set.daemons[step.daemon].removal else [0]
    return [index for index, group in enumerate(faces) if max(group) < play.state.settings.pass_on]


def _throws_again(play: Play, seat: int, failed: bool) -> bool:
    """An extra roll is for the player's next roll, and lapses if that one passes."""
    player = play.player(seat)
    again = failed and player.extra_rolls > 0
    player.extra_rolls = player.extra_rolls - 1 if again else 0
    if again:
        play.tell(f"{player.name} has an extra roll, and throws again.")
    return again


def _settle_checks(play: Play, step: RollStep, failed: list[int]) -> None:
    state, seat = play.state, step.seat
    again = _throws_again(play, seat, bool(failed))
    match step:
        case ItemChecks():
            rolls = roll_requests.checked_items(state, step)
            steps: list[Step] = [ItemFails(seat, rolls[group][0]) for group in failed]
            if again:
                steps[0] = structs.replace(step, only=rolls[failed[0]][0])
            play.then(*steps)
        case PrivacyRoll():
            rolled = roll_requests.rolled_tokens(state, step)
            positions = (*(rolled[group] for group in failed), *step.failed[1:])
            if again:
                play.then(PrivacyRoll(seat, positions))
            else:
                tokens.privacy_fails(play, seat, positions)
        case _ if again:
            play.then(step)
        case RiskRoll():
            _settle_risk(play, step, bool(failed))
        case FindRoll() if not failed:
            if state.settings.hands:
                play.then(*[Draw(seat, "items")] * step.count)
            else:
                play.tell(f"{play.player(seat).name} draws {counted(step.count, 'Item')}.")
        case DeployCheck():
            _settle_deploy(play, step, bool(failed))
        case DaemonRoll() if not failed:
            players.shed_daemon(play, seat, step.daemon)
        case DaemonRoll() if step.tries > 1:
            play.then(structs.replace(step, tries=step.tries - 1))


def count_risk_roll(state: State) -> None:
    """The Risk Phase's first roll closes the Actions Phase for good."""
    if not state.turn.risk_rolls:
        state.turn.risk_rolls_due = pools.risk_rolls_due(state)
        state.players[state.turn.seat].extra_actions = 0
    state.turn.risk_rolls += 1


def _settle_risk(play: Play, step: RiskRoll, failed: bool) -> None:
    state, player = play.state, play.player(step.seat)
    if not step.why:
        count_risk_roll(state)
    if failed:
        network = [player.position, *board.connected(state, player.position)]
        tokens.add_vulnerabilities(play, network, "The failed Risk roll spreads")
        play.then(Draw(step.seat, "risks"))


def _settle_deploy(play: Play, step: DeployCheck, failed: bool) -> None:
    card = play.state.set.privacy[step.card]
    if failed:
        play.tell("No Databox is placed.")
        play.then(*steps_for(step.seat, card.failure, card.name))
    elif step.second:
        play.then(*steps_for(step.seat, card.success, card.name), PlaceDatabox(step.seat, step.position))
    else:
        play.then(structs.replace(step, second=True))


def _settle_attack(play: Play, step: Attack, outcome: str) -> None:
    if outcome == "skipped":
        return
    seat = step.seat
    if _throws_again(play, seat, outcome != "won"):
        play.then(step)
    elif outcome != "won":
        steps = steps_for(seat, step.otherwise, step.source)
        if outcome != "lost" and not steps:
            steps = [Retreat(seat), Penalty(seat)]
        if outcome == "hit_higher":
            steps.append(Rethrow(seat, step))
        elif step.tries > 1:
            steps.append(structs.replace(step, tries=step.tries - 1))
        play.then(*steps)
    elif step.foe == "daemon":
        players.shed_daemon(play, seat, step.source)
    elif step.foe in ("threat", "privacy"):
        tokens.remove_tokens(play, step.position, step.foe, 1)
