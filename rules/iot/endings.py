"""Victory, and every defeat."""

from rules.iot.state import State

VICTORY = "victory"
ENDINGS = {
    VICTORY: "Every Databox is deployed.",
    "tracker": "The Threat Tracker reached its last cell.",
    "delayed": "Everyone is Delayed at once.",
    "privacy": "Privacy tokens outnumber the players.",
    "blocks": "Block tokens outnumber the players.",
    "server": "A Privacy token outlasted a round on the Server.",
    "sanity": "Sanity ran out (house rule).",
}


def server_turns_left(state: State) -> int | None:
    """Actions Phases left in which to clear the Server, the current one included."""
    if not state.server_deadlines:
        return None
    return min(state.server_deadlines) - state.turn.number + (state.turn.phase == "actions")


def endings_met(state: State) -> list[str]:
    databoxes = privacy = blocks = 0
    for space in state.spaces:
        databoxes += space.databox
        if space.blocked:
            blocks += 1
        else:
            privacy += space.privacy
    playing = [player for player in state.players if not player.left]
    turns_left = server_turns_left(state)
    met = {
        VICTORY: databoxes >= state.databoxes_to_win,
        "tracker": state.tracker >= state.set.tracker_length,
        "delayed": bool(playing) and all(player.delayed for player in playing),
        "privacy": privacy > state.token_limit,
        "blocks": blocks > state.token_limit,
        "server": turns_left is not None and turns_left <= 0,
        "sanity": not playing or (state.settings.sanity_zero == "defeat" and any(not each.sanity for each in playing)),
    }
    return [reason for reason, holds in met.items() if holds]
