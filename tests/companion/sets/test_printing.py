import json
import math
from collections import Counter

import numpy as np
import pypdfium2
import pytest
from msgspec import structs

from companion.printing.book import print_set
from companion.printing.sheet import PrintError
from rules.iot.columns import from_row
from rules.iot.components import DECKS
from rules.iot.set_files import bundled_set
from tests.companion.sets.folders import change, exported
from vision.markers import find_markers

SET = bundled_set()
PER_MM = 4


def words_of(path):
    return " ".join(" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(path))


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_every_tile_and_card_is_printed_at_true_size_and_reads_in_greyscale(tmp_path, paper, size):
    printed = print_set(SET, tmp_path / "game.pdf", paper)
    pages = list(pypdfium2.PdfDocument(tmp_path / "game.pdf"))
    assert (len(pages), []) == printed
    assert all(np.array(page.get_size()) * 25.4 / 72 == pytest.approx(size, abs=0.1) for page in pages)
    pictures = (np.asarray(page.render(PER_MM * 25.4 / 72, grayscale=True).to_pil()) for page in pages)
    found = [marker for picture in pictures for marker in find_markers(picture)]
    wanted = {card.marker: card.copies for deck in DECKS for card in SET.table(deck).values()}
    assert Counter(marker.id for marker in found) == wanted | {tile.marker: 2 for tile in SET.tiles.values()}
    left, right = (marker.corners.mean(axis=0) for marker in found if marker.id == SET.tiles["server"].marker)
    assert math.dist(left, right) / PER_MM == pytest.approx(58, abs=0.5)
    words = words_of(tmp_path / "game.pdf")
    assert [each.name for each in SET.components() if each.name not in words] == []


def test_users_text_is_printed_as_typed_and_what_does_not_fit_is_named(tmp_path):
    names = ["**Bold** {nb}", "<b>&amp;</b>", "Дракон 龍"]
    cards = [from_row("risks", {"name": name, "tracker": "1", "marker": str(n)}) for n, name in enumerate(names, 500)]
    essay = "; ".join(["manual: " + "word " * 55] * 6)
    cards.append(from_row("risks", {"name": "Essay", "effects": essay, "marker": "600"}))
    game_set = structs.replace(SET, risks={card.id: card for card in cards})
    printed = print_set(game_set, tmp_path / "game.pdf", parts=["risks"])
    assert [name for name in names if name not in words_of(tmp_path / "game.pdf")] == []
    assert printed.notes == ["Essay has more text than fits, and is cut short."]


def test_too_many_cards_are_refused_before_anything_is_written(tmp_path):
    many = {id: structs.replace(card, copies=99) for id, card in SET.risks.items()}
    with pytest.raises(PrintError, match="one file holds 900"):
        print_set(structs.replace(SET, risks=many), tmp_path / "game.pdf")
    assert not list(tmp_path.iterdir())


def test_the_print_command_takes_an_edited_set(companion, tmp_path):
    change(exported(tmp_path / "set") / "daemons.csv", 6, name="Gremlin")
    pdf = tmp_path / "game.pdf"
    run = companion("print", pdf, "--set", tmp_path / "set", "--paper", "letter", "--only", "daemons", "--json")
    assert json.loads(run.stdout)["pages"] == 5 and "Gremlin" in words_of(pdf)
    refused = companion("print", pdf, "--paper", "a3")
    assert refused.returncode == 1 and "letter" in refused.stderr
