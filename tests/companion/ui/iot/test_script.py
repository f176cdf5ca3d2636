"""Two scripted rounds with real decks and real dice, from the home screen."""

from rules.iot.state import OLD_RULINGS
from tests.companion.ui.iot.helpers import NEW_GAME, corner, dice, set_stepper


def set_up(ui):
    ui.tap(NEW_GAME)
    for number, (name, avatar) in enumerate([("Ana", "CRYP2"), ("Ben", "SP00K"), ("Cy", "DUCH4MP")], 1):
        ui.type(f"Name {number}", name)
        ui.tap(f"Avatar {number}")
        ui.tap(avatar)
    ui.tap("We laid them")
    for position in (4, 8, 9, 10, 12):
        ui.tap(f"tile {position}")
    ui.tap("Vulnerabilities")
    for position in (2, 2, 6, 6, 3, 5, 7, 11):
        ui.tap(f"tile {position}")
    ui.tap("Names")
    for position, name in ((1, "Garage"), (2, "Living Room"), (10, "Garden")):
        ui.tap(f"tile {position}")
        ui.tap(name)
    ui.tap("We draw real cards")
    ui.tap("Guide our first turn")
    ui.tap("Start")
    rulings = {"app_deals": False, "old_rulings": list(OLD_RULINGS)}
    ui.app.play({"do": "correct_table", "settings": rulings})
    ui.tap("Player 3")
    ui.tap("Correct")
    set_stepper(ui, "Sanity", 5)
    ui.tap("Apply")


def taps(ui, *labels):
    for label in labels:
        ui.tap(label)


def test_two_rounds_reach_the_final_position_in_45_taps(ui):
    set_up(ui)
    ui.taps = 0

    taps(ui, "tile 1", "Find", "Passed", "Bulb", "Toaster", f"corner {corner(0, 1, 6)}", "Discard Toaster")
    assert dice(ui, 0, "security") == 5
    taps(ui, "Passed")
    taps(ui, "tile 2", f"corner {corner(1, 2, 10)}")
    assert ui.sees("connected to Insecure Garden")
    taps(ui, "Passed", "Passed")
    taps(ui, "tile 1", "Find", "Passed", "Toaster", "Health Monitor", "Failed", "Virus Attack")
    assert ui.sees("Virus Attack: check each item")
    taps(ui, "Toaster", "Done", "Failed")

    assert ui.app.table.state.tracker == 5
    listed = ui.texts()
    start = listed.index("Server", listed.index("After the failed Risk roll"))
    assert listed[start : start + 14] == [
        *("Server", "Put on 2 Vulnerabilities"),
        *("Garage", "Put on 1 Vulnerability, 1 Threat, 1 Privacy token"),
        *("Living Room", "Take off 1 Vulnerability", "Put on 1 Threat"),
        *("Tile 6", "Take off 1 Vulnerability", "Put on 1 Threat"),
        *("Tile 7", "Put on 1 Vulnerability"),
        *("Garden", "Put on 2 Vulnerabilities"),
    ]
    taps(ui, "Board is updated")

    taps(ui, "Attack Privacy", "Won", "Clear", f"corner {corner(1, 7)}", "Passed")
    taps(ui, "tile 1", "Attack Threat", "Hit (19, 20)", "tile 2", "Sanity", "Passed")
    taps(ui, "Deploy", "Chasing Daemons", "Passed", "Passed", "Passed")

    state = ui.app.table.state
    spaces = dict(enumerate(state.spaces))
    vulnerable = {at: space.vulnerabilities for at, space in spaces.items() if space.vulnerabilities}
    assert vulnerable == {0: 2, 2: 1, 3: 1, 5: 1, 6: 1, 7: 2, 10: 2, 11: 1}
    assert {at: space.threats for at, space in spaces.items() if space.threats} == {1: 1, 2: 1, 6: 1}
    assert [at for at, space in spaces.items() if space.databox] == [1]
    assert not any(space.privacy for space in state.spaces)
    assert (state.tracker, state.turn.round, [player.sanity for player in state.players]) == (4, 3, [6, 2, 6])
    assert not ui.has("Board is updated")
    print(f"{ui.taps} taps")
    assert ui.taps <= 45
