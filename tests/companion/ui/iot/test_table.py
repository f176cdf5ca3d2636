from rules.iot import pools
from tests.companion.ui.iot.helpers import NEW_GAME, corner, dice, open_game, position, set_stepper
from tests.companion.ui.layout import Rect


def give(card, seat=0):
    return {"do": "move_card", "card": card, "to": seat}


def test_legal_targets_are_lit_and_the_rest_can_be_done_anyway(ui):
    state = position()
    state.players[0].damage["speed"] = 2
    table = open_game(ui, state)
    assert sorted(ui.app.page.board.scene.lit_tiles) == [1, 2, 3, 4, 5, 6]

    ui.tap("tile 7")
    assert ui.sees("That is 2 tiles away, and Ana's Speed is 1.") and table.entries == 1
    ui.tap("Do it anyway")
    assert table.state.players[0].position == 7 and table.undo_label.endswith("(done anyway)")


def test_an_action_that_is_not_offered_is_refused_with_its_reason(ui):
    open_game(ui)
    assert not ui.has("Deploy")
    ui.tap("More…")
    ui.tap("Deploy")
    assert ui.sees("This tile needs 6 Connectors, and has 0.") and ui.has("Do it anyway")


def test_only_notches_that_can_be_paid_for_are_lit(ui):
    open_game(ui)
    assert not ui.app.page.board.scene.lit_corners
    ui.tap(f"corner {corner(0, 1, 6)}")
    assert ui.sees("it takes a Secondary item")
    ui.tap("Cancel")
    ui.app.play(give("toaster"))
    assert len(ui.app.page.board.scene.lit_corners) == 6


def test_a_turned_zoomed_and_dragged_board_takes_taps_where_it_shows(ui):
    table = open_game(ui)
    middle = Rect.of(ui.app.page.board).centre
    ui.tap("Turn the board")
    ui.pinch(middle, 1.3)
    ui.drag(middle, (middle[0] + 70, middle[1] + 30))
    assert table.entries == 1
    ui.tap("tile 4")
    assert table.state.players[0].position == 4


def test_a_tile_tapped_during_a_roll_is_only_described(ui):
    table = open_game(ui, None, {"do": "skip", "seat": 0, "all": True})
    ui.tap("tile 1")
    assert ui.sees("Needs 3 Connectors") and ui.sees("Published") and table.entries == 1


def test_a_virus_asks_for_the_way(ui):
    state = position()
    state.players[0].daemons = ["virus"]
    table = open_game(ui, state)
    ui.tap("tile 7")
    ui.tap("Through " + state.tile_name(6))
    assert [at for at, space in enumerate(table.state.spaces) if space.vulnerabilities] == [6, 7]
    assert ui.has("Board is updated")


def test_a_trade(ui):
    table = open_game(ui, position(2), give("toaster", 1))
    firewall, toaster = table.state.players[0].hand[-1], table.state.players[1].hand[-1]
    for label in ("Trade", f"give {firewall.id}", f"take {toaster.id}", "Trade"):
        ui.tap(label)
    assert [[held.card for held in player.hand][1:] for player in table.state.players] == [["toaster"], ["firewall"]]


def test_a_card_can_be_spent_while_a_roll_is_open(ui):
    state = position()
    state.connectors = [corner(0, 1, 6)]
    table = open_game(ui, state, {"do": "skip", "seat": 0, "all": True})
    assert ui.sees("4 d6") and ui.sees("80% chance")
    ui.tap("Spend Firewall")
    assert table.state.connectors == [] and ui.sees("3 d6")


def test_a_misplaced_connector_is_moved_in_three_taps(ui):
    state = position()
    state.connectors = [corner(0, 1, 6)]
    table = open_game(ui, state)
    ui.taps = 0
    for label in ("Correct", f"corner {corner(0, 1, 6)}", f"corner {corner(1, 6, 7)}"):
        ui.tap(label)
    assert (table.state.connectors, ui.taps, table.entries) == ([corner(1, 6, 7)], 3, 2)
    assert ui.has("End actions")


def test_a_player_and_a_hand_are_corrected_as_logged_entries(ui):
    table = open_game(ui)
    ui.tap("Player 2")
    ui.tap("Correct")
    set_stepper(ui, "Coding damage", 1)
    for label in ("Delayed", "Items and Daemons", "Add a Daemon", "Legal", "Tokens on Smart Phone"):
        ui.tap(label)
    set_stepper(ui, "Tokens in slots", 2)
    ui.tap("Apply")

    ben = table.state.players[1]
    assert (dice(ui, 1, "coding"), ben.delayed, ben.daemons, ben.hand[0].tokens) == (2, True, ["legal"], 2)
    assert [item.label.split()[0].rstrip(":") for item in table.history()] == ["Correction"] * 3


def test_a_deck_shows_what_can_come_and_is_repaired(ui):
    table = open_game(ui)
    cards = sum(risk.copies for risk in table.state.set.risks.values())
    ui.tap("Decks")
    assert ui.sees(f"{cards} to draw, 0 discarded")
    for label in ("Risk cards", "draw: data-leak", "To the discards"):
        ui.tap(label)
    assert ui.sees(f"{cards - 1} to draw, 1 discarded") and ui.has("discard: data-leak")
    ui.tap("Shuffle discards in")
    assert table.state.decks["risks"].discard == {}


def test_without_hands_the_dice_counts_are_set_directly(ui):
    open_game(ui, position(hands=False))
    set_stepper(ui, "Security dice", 5)
    ui.tap("End actions")
    assert ui.sees("5 d6")


def test_a_player_leaves_and_comes_back(ui):
    table = open_game(ui)
    for label in ("Menu", "A player leaves", "Ben leaves", "Leave", "End actions", "Passed"):
        ui.tap(label)
    assert ui.sees("Cy's turn")
    for label in ("Menu", "A player leaves", "Ben comes back"):
        ui.tap(label)
    assert table.state.seats_from(0) == [0, 1, 2]


def test_a_resumed_game_shows_how_to_rebuild_the_board_and_can_still_be_undone(ui):
    state = position(app_deals=False)
    state.spaces[2].threats, state.spaces[2].rotation = 1, 2
    open_game(ui, state)
    for label in ("tile 1", "End actions", "Failed", "Virus Attack"):
        ui.tap(label)
    assert not ui.has("Rebuild the board")

    ui.restart()
    ui.tap("Continue")
    assert ui.sees("Virus Attack: check Firewall")
    ui.tap("Rebuild the board")
    for words in (
        "Living Room, turned 120° clockwise",
        "1 Threat",
        "1 Vulnerability, Ana's standee",
        "Virus Attack",
    ):
        assert ui.sees(words)
    ui.tap("Done")
    assert ui.sees("Ana draws Virus Attack")
    ui.tap("Undo")
    assert ui.sees("Which Risk card?")


def test_a_seat_leads_with_its_own_player(ui):
    table = open_game(ui)
    ui.app.seats = {2}
    ui.app.page.refresh()
    assert ui.sees("Cy's dice and hand") and ui.sees("Ana's turn") and not ui.has("End actions")
    ui.tap("tile 1")
    assert table.entries == 1
    ui.tap("Close")
    ui.tap("Play this turn here")
    ui.tap("tile 1")
    assert pools.actions_left(table.state) == 1


def test_the_rules_are_one_tap_from_a_question(ui):
    open_game(ui, position(app_deals=False), {"do": "skip", "seat": 0, "all": True})
    ui.tap("Failed")
    ui.tap("Rules for this question")
    assert ui.app.screen == "iot.rules" and ui.sees("Risk card")


def test_an_unknown_risk_card_is_entered_played_and_remembered(ui):
    table = open_game(ui, position(app_deals=False), {"do": "skip", "seat": 0, "all": True})
    ui.tap("Failed")
    ui.taps = 0
    ui.tap("New card")
    ui.type("Name", "Worm")
    for label in ("Threat Tracker steps more", "Security less", "Damage: Sanity −1", "Save"):
        ui.tap(label)
    assert ui.taps <= 6 and ui.sees("Worm: check Firewall") and ui.sees("3 d6")
    ui.tap("Passed")
    assert (table.state.tracker, table.state.players[0].sanity) == (1, 5)

    ui.restart()
    for label in (NEW_GAME, "Start", "Decks", "Risk cards"):
        ui.tap(label)
    assert ui.sees("Worm") and ui.sees("Your own")
