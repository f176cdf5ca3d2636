from tests.companion.ui.iot.helpers import NEW_GAME, corner, open_game, position
from tests.companion.ui.names import NAMES

SKIP = {"do": "skip", "seat": 0, "all": True}


def crowded(**settings):
    state = position(4, NAMES, **settings)
    state.connectors = sorted(corner(*tiles, size=27) for tiles in [(0, 1, 6), (1, 2, 10), (0, 3, 4), (4, 5, 11)])
    for at, space in enumerate(state.spaces):
        space.vulnerabilities, space.threats = at % 3, int(at % 7 == 0)
    state.spaces[0].privacy, state.server_deadlines = 1, [9]
    state.spaces[0].vulnerabilities, state.spaces[5].databox, state.spaces[20].blocked = 1, True, True
    state.players[1].daemons, state.players[2].delayed = ["virus", "legal"], True
    return state


def held(*cards):
    return [{"do": "move_card", "card": card, "to": 0} for card in cards]


def setup(ui):
    ui.tap(NEW_GAME)
    ui.tap("4")
    for number, name in enumerate(NAMES[:4], 1):
        ui.type(f"Name {number}", name)


def setup_told(ui):
    ui.tap(NEW_GAME)
    ui.tap("We laid them")
    ui.tap("tile 4")


def setup_house_rules(ui):
    ui.tap(NEW_GAME)
    ui.tap("House rules")


def setup_avatars(ui):
    ui.tap(NEW_GAME)
    ui.tap("Avatar 1")


def table(ui):
    open_game(ui, crowded(), *held("bulb", "vpn", "toaster"))


def guided(ui):
    ui.tap(NEW_GAME)
    ui.tap("Start")


def without_hands(ui):
    open_game(ui, crowded(hands=False))


def risk_roll(ui):
    open_game(ui, crowded(app_deals=False), *held("bulb", "toaster"), SKIP)


def which_card(ui):
    risk_roll(ui)
    ui.tap("Failed")


def item_checks(ui):
    which_card(ui)
    ui.tap("Weak Password")


def net_list(ui):
    item_checks(ui)
    ui.tap("All passed")


def why(ui):
    net_list(ui)
    ui.tap("Why")


def attack(ui):
    table(ui)
    ui.tap("Attack Threat")


def retreat(ui):
    attack(ui)
    ui.tap("Hit (19, 20)")


def defeat_asked(ui):
    open_game(ui, crowded(), {"do": "correct_table", "tracker": 19})


def ending(ui):
    state = crowded()
    state.track, state.turn.number = [0, 0, 2, 2, 5, 4, 4, 8, 9, 8, 12, 15], 12
    open_game(ui, state, {"do": "correct_table", "tracker": 19})
    ui.tap("End the game")


def at_the_table(*labels):
    def scene(ui):
        table(ui)
        for label in labels:
            ui.tap(label, index=0)

    scene.__name__ = "_".join(labels).lower().replace(" ", "_").replace("…", "").replace(":", "")
    return scene


def rules(ui):
    table(ui)
    ui.tap("Rules")


SCENES = [
    *(setup, setup_told, setup_house_rules, setup_avatars, table, guided, without_hands, risk_roll, which_card),
    *(item_checks, net_list, why, attack, retreat, defeat_asked, ending, rules),
    at_the_table("More…"),
    at_the_table("Player 2"),
    at_the_table("tile 0"),
    at_the_table("Correct"),
    at_the_table("Correct", "tile 1"),
    at_the_table("Player 1", "Correct"),
    at_the_table("Tracker"),
    at_the_table("Decks", "Risk cards"),
    at_the_table("Decks", "Risk cards", "Virus Attack"),
    at_the_table("Trade", NAMES[1]),
    at_the_table("Menu", "Rebuild the board"),
    at_the_table("Menu", "What the signs mean"),
]
