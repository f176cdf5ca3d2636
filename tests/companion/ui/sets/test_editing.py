import pypdfium2

from companion.sets import SetShelf
from rules.iot.columns import to_row
from rules.iot.set_files import bundled_set
from tests.companion.sets.folders import add, change
from tests.companion.ui.iot.helpers import NEW_GAME
from tests.companion.ui.sets.helpers import STANDARD, import_folder, open_shelf, open_table_of_set

EDITED = "Standard set (edited)"


def test_a_card_made_by_touch_is_in_the_next_game(ui):
    open_table_of_set(ui, "Risks")
    ui.tap("New Risk card")
    ui.tap("Save")
    assert ui.sees("Give it a name.")
    ui.type("Name", "[b]Brownout[/b]")
    for label in (
        "Threat Tracker steps more",
        "Coding less",
        "Damage: Sanity −1",
        "Add to Then",
        "Block",
        "Random",
        "Done",
    ):
        ui.tap(label)
    ui.tap("Save")
    assert ui.sees("[b]Brownout[/b]") and ui.sees("Block a random tile.")

    ui.restart()
    ui.tap(NEW_GAME)
    ui.tap("Start")
    state = ui.app.table.state
    row = to_row(state.set.risks["b-brownout-b"])
    assert [row[key] for key in ("tracker", "dice", "damage", "effects")] == [
        "1",
        "coding -1",
        "sanity -1",
        "block random",
    ]
    assert state.set.name == EDITED and "b-brownout-b" in state.decks["risks"].draw


def test_saving_any_form_untouched_changes_nothing(ui):
    open_table_of_set(ui, "Tiles")
    forms = {"Tiles": "Living Room", "Avatars": "CRYP2", "Items": "Tablet", "Privacy": "Redrum", "Daemons": "Paranoia"}
    for table, name in (forms | {"Risks": "Virus Attack"}).items():
        for label in table, name, "Save":
            ui.tap(label)
        assert not ui.app.root.dialogs
    assert SetShelf().names() == [STANDARD]


def test_a_deleted_card_comes_back_and_a_needed_one_stays(ui):
    open_table_of_set(ui, "Daemons")
    ui.tap("Delete Infected")
    assert ui.sees("It is named by Virus Attack")
    ui.key("escape")
    ui.tap("Delete Adware")
    assert "adware" not in SetShelf().load(EDITED).daemons
    ui.tap("Undo (notice)")
    assert SetShelf().load(EDITED).daemons == bundled_set().daemons


def test_export_edit_and_import_with_a_mistake_on_the_way(ui):
    open_shelf(ui)
    ui.tap(f"Export {STANDARD}")
    ui.tap("As a folder")
    ui.choose_file(ui.app.files_root)
    folder = ui.app.files_root / "standard-set"
    add(folder / "daemons.csv", name="Gremlin", held="sped -1", removal="roll 7")
    import_folder(ui, folder)
    ui.wait(lambda: ui.sees("Not imported: 2 problems"))
    assert ui.sees("daemons.csv, row 9, held") and SetShelf().names() == [STANDARD]

    change(folder / "daemons.csv", 9, held="speed -1", removal="roll 6")
    ui.tap("Read it again")
    ui.wait(lambda: ui.has(f"Edit {EDITED}"))
    assert "gremlin" in SetShelf().load(SetShelf().default_name).daemons


def test_printing_from_the_app(ui):
    open_shelf(ui)
    for label in f"Print {STANDARD}", "Letter", "Items", "Risk cards", "Privacy cards", "Make the PDF":
        ui.tap(label)
    ui.choose_file(path := ui.app.files_root / "game.pdf")
    ui.wait(lambda: path.exists() and not ui.sees("Making the PDF"))
    document = pypdfium2.PdfDocument(path)
    assert (len(document), [round(side) for side in document[0].get_size()]) == (17, [612, 792])
