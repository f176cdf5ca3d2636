from companion.table.rolls import Die
from tests.companion.ui.hackers.helpers import bar, open_position, slide
from tests.companion.ui.layout import Rect
from tests.rules.hackers.positions import ANT, BEE, CAT, DOG, ELK, held

FIGHT = {ANT: (0, 20), BEE: (0, 14), CAT: (1, 28, 1)}


def test_a_turn_with_every_phase_takes_nine_taps(ui):
    table = open_position(ui, {ANT: (0, 20), BEE: (0, 14)}, phase="income", income=5)
    for tap in ("Ant", "Place 5 bits", "Bee", "Ant", "Transfer 4", "Ant", "Stop 2", "Cat", "Hack with 1"):
        ui.tap(tap)
    assert held(table.state, ANT, BEE, CAT) == [(0, 23), (0, 10), (0, 10)]
    assert table.state.nodes[ANT].firewall == 1 and ui.sees("Ben's income")


def test_income_spills_past_a_full_node_and_must_all_be_placed(ui):
    table = open_position(ui, {ANT: (0, 28), BEE: (0, 12), CAT: (0, 30)}, phase="income", income=7)
    ui.tap("Cat")
    assert ui.sees("Cat is full")
    ui.tap("Ant")
    assert ui.sees("5 to place") and not ui.has("Confirm") and not ui.has("Ant more")
    ui.tap("Bee")
    ui.tap("Bee")
    ui.tap("Confirm")
    assert held(table.state, ANT, BEE) == [(0, 29), (0, 18)]
    ui.tap("Undo")
    ui.tap("Evenly")
    ui.tap("Confirm")
    assert held(table.state, ANT, BEE) == [(0, 30), (0, 17)]


def test_dragging_a_bar_stops_at_the_floor_and_the_cap(ui):
    table = open_position(ui, {ANT: (0, 25), BEE: (0, 22)})
    ui.tap("Ant")
    ui.tap("Bee")
    x, y = Rect.of(bar(ui, "Ant")).centre
    ui.drag((x, y), (0, y))
    assert ui.has("Transfer 1") and not ui.has("Ant less")
    ui.drag((x, y), (1279, y))
    ui.tap("Transfer 8")
    assert held(table.state, ANT, BEE) == [(0, 17), (0, 30)]
    ui.tap("Ant")
    assert ui.sees("One transfer a turn") and ui.has("Stop 3") and not ui.has("Stop 4")


def test_a_fight_is_previewed_answered_and_its_backlash_shared(ui):
    table = open_position(ui, FIGHT)
    ui.tap("Cat")
    assert ui.sees("A sure capture takes 21, and you can send 14.") and ui.sees("It may cost you a node")
    slide(ui, "Ant", 8)
    assert ui.sees("The Firewall stops 2. Cat holds with 18 bits.")
    ui.tap("Rules")
    assert ui.sees("attack a node that is linked")
    ui.tap("Back")
    assert table.entries == 1
    ui.tap("Hack with 12")
    assert ui.sees("Ana hacks Cat with 12.")
    slide(ui, "Cat", 14)
    assert ui.sees("It holds, and hits back")
    ui.tap("Defend with 14")
    assert ui.sees("No node is lost")
    ui.tap("Bee more")
    assert ui.sees("Bee drops under 10")
    ui.tap("Take the damage")
    assert held(table.state, ANT, BEE, CAT) == [(0, 11), (None, 10), (1, 14)]


def test_a_tap_chooses_which_node_pays_and_back_drops_the_move(ui):
    table = open_position(ui, {ANT: (0, 20), BEE: (0, 14)})
    ui.tap("Cat")
    ui.key("escape")
    assert ui.sees("Ana's move")
    for tap in ("Cat", "Bee", "Confirm"):
        ui.tap(tap)
    assert held(table.state, ANT, BEE) == [(0, 20), (0, 13)]


def test_an_attack_without_a_link_is_refused_but_can_be_overridden(ui):
    table = open_position(ui, {ANT: (0, 20)})
    ui.tap("Dog")
    assert ui.sees("Out of reach") and not ui.has("Confirm")
    for tap in ("Our board has a link", "Confirm", "Do it anyway"):
        ui.tap(tap)
    assert held(table.state, DOG) == [(0, 10)]


def test_any_dice_source_settles_who_starts(ui):
    table = ui.start_game("hackers", players=2)
    for face in (2, 6):
        ui.app.rolls.offer([Die(6, face)], "Camera")
    assert ui.sees("Amber chooses")
    for tap in ("Undo", "Undo", "Azure starts", "Core", "Confirm", "Cache"):
        ui.tap(tap)
    assert ui.sees("Next to a rival") and table.state.first == 0


def test_corrections_by_touch(ui):
    table = open_position(ui, FIGHT)
    for tap in ("Cat", "Correct this node", "Ana", "Bits less", "Save"):
        ui.tap(tap)
    assert held(table.state, CAT) == [(0, 27)]
    for tap in ("Menu", "Correct the game", "Last round less", "Capturing a node", "Down to 0"):
        ui.tap(tap)
    ui.tap("Ben", within=next(widget for widget in ui.widgets() if getattr(widget, "name", "") == "Whose turn"))
    ui.type("Player 2", "ana")
    ui.tap("Save")
    assert ui.sees("Two players have the same name")
    ui.tap("OK")
    ui.type("Player 2", "[b]Bo")
    ui.tap("Save")
    assert ui.sees("[b]Bo's move") and ui.sees("Round 1 of 9") and table.state.settings.capture == "zero"
    for tap in ("Menu", "A player leaves", "Ana", "Leave"):
        ui.tap(tap)
    assert ui.sees("last faction standing") and not ui.has("One more round")


def test_a_tie_can_be_played_off(ui):
    table = open_position(ui, {ANT: (0, 10)}, rounds=1)
    for tap in ("End turn", "Confirm", "End turn"):
        ui.tap(tap)
    assert ui.sees("Ana and Ben share the win")
    ui.tap("One more round")
    ui.tap("Menu")
    ui.tap("Let the bot make this move")
    assert ui.sees("Round 2 of 2") and held(table.state, ANT, ELK) == [(0, 15), (1, 15)]


def test_tips_stay_hidden_and_the_rules_follow_the_rulings(ui):
    open_position(ui, FIGHT, firewalls="swapped")
    ui.tap("Hide tips")
    ui.tap("Cat")
    assert not ui.sees("Tip")
    ui.tap("Reconstructed rules")
    assert ui.sees("This game varies the defaults")
    ui.type("Search", "shield")
    assert ui.sees("Level 4: pay 5, stop 12")
