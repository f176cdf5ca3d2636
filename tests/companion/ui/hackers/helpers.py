"""Opens positions on the small map of the rules' tests, and makes any command by touch."""

from companion.ui.hackers.amount import Bar

from rules.hackers import GAME
from tests.rules.hackers.positions import position


def open_position(ui, nodes, **options):
    ui.app.open_table(ui.app.games.create(GAME, position(nodes, **options)))
    ui.settle()
    return ui.app.table


def bar(ui, name):
    return next((w for w in ui.widgets() if isinstance(w, Bar) and w.name == f"{name} amount"), None)


def slide(ui, name, value):
    """One tap on the bar, unless it already shows this value."""
    found = bar(ui, name)
    if found.value != value:
        ui.tap_at(*found.to_window(found.x_of(value), found.center_y))
    assert found.value == value


def make(ui, command):
    """As a player would who knows what they want."""
    state = ui.app.table.state
    match command:
        case {"do": "pick", "node": node}:
            ui.tap(state.name(node))
        case {"do": "income", "place": place}:
            place = sorted(place, key=lambda pair: -pair[1])
            for node, bits in place:
                if not bar(ui, state.name(node)):
                    ui.tap(state.name(node))
                if node != place[0][0]:
                    slide(ui, state.name(node), bits)
            for node, bits in place:
                slide(ui, state.name(node), bits)
        case {"do": "transfer", "source": source, "to": to, "bits": bits}:
            ui.tap(state.name(source))
            ui.tap(state.name(to))
            slide(ui, state.name(source), bits)
        case {"do": "boost", "node": node, "level": level}:
            ui.tap(state.name(node))
            return ui.tap(f"Firewall level {level}")
        case {"do": "hack", "target": target, "send": send}:
            ui.tap(state.name(target))
            idle = [[node, 0] for node in ui.app.page.panel.draft.most if node not in dict(send)]
            for node, bits in send + idle:
                slide(ui, state.name(node), bits)
        case {"do": "defend", "bits": bits}:
            slide(ui, state.name(state.attack.target), bits)
        case {"do": "share", "damage": damage}:
            for node, bits in damage:
                slide(ui, state.name(node), bits)
        case {"do": "end_turn"}:
            return ui.tap("End turn")
    return ui.tap("Confirm")
