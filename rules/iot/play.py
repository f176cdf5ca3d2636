"""One command being played: the state it changes, and what it has to tell."""

from rules.game import Refusal
from rules.iot.layout import corner_count
from rules.iot.state import Held, Player, Space, State
from rules.iot.steps import Step


class Play:
    def __init__(self, state: State, anyway: bool = False) -> None:
        self.state = state
        self.anyway = anyway
        self.overridden = False
        self.hands_changed = False
        self.events: list[str] = []

    def tell(self, event: str) -> None:
        self.events.append(event)

    def then(self, *steps: Step) -> None:
        """These come next, in order, before whatever was waiting."""
        self.state.steps.extend(reversed(steps))

    def forbid(self, code: str, reason: str) -> None:
        """Refuses on the rules' grounds, unless the table has said to do it anyway."""
        if not self.anyway:
            raise Refusal(code, reason, overridable=True)
        self.overridden = True
        self.tell(f"Done anyway: {reason}")

    def player(self, seat: int) -> Player:
        if not 0 <= seat < len(self.state.players):
            raise Refusal("no_such_seat", f"There is no seat {seat + 1} at this table.")
        return self.state.players[seat]

    def space(self, position: int) -> Space:
        if not 0 <= position < len(self.state.spaces):
            raise Refusal("no_such_tile", f"There is no tile {position} on this board.")
        return self.state.spaces[position]

    def corner(self, corner: int) -> int:
        if not 0 <= corner < corner_count(len(self.state.spaces)):
            raise Refusal("no_such_corner", "There is no such corner on this board.")
        return corner

    def held(self, seat: int, item: int) -> Held:
        held = self.player(seat).held(item)
        if held is None:
            raise Refusal("not_held", f"{self.player(seat).name} does not hold that item.")
        return held
