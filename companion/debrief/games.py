"""Which account a table gets."""

from companion.debrief import hackers, iot
from companion.debrief.account import Account
from companion.play.moves import StandingMoves
from companion.table import Table


def account_of(table: Table) -> Account:
    if table.game.id == hackers.GAME.id:
        return hackers.account(StandingMoves[hackers.State](table)(), table.state)
    return iot.account(StandingMoves[iot.State](table)(), table.state)
