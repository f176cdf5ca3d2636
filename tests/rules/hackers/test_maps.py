from math import dist

import pytest

from rules.hackers import GAME, MapError, bundled_maps, load_map, map_as_csv
from rules.hackers.mapfile import parse_map
from rules.hackers.nodemap import layout, make_map

TABLE = "node,column,row,links\nCafé,1,1,Bee; Cat\nBee,1,2,Cat\nCat,2,1,Dog\nDog,3,1,\n"
MAP = make_map("Mine", [("Café", 1, 1), ("Bee", 1, 2), ("Cat", 2, 1), ("Dog", 3, 1)], [(0, 1), (0, 2), (1, 2), (2, 3)])


def problems(text):
    with pytest.raises(MapError) as error:
        parse_map(text if isinstance(text, bytes) else text.encode(), "Mine")
    return error.value.problems


def test_there_is_a_bundled_map_for_each_number_of_players():
    assert [len(GAME.quick_start(players, 0).nodes) for players in (2, 3, 4)] == [12, 18, 20]
    assert load_map("three-clouds") == load_map("Three Clouds") == bundled_maps()[1]


@pytest.mark.parametrize(
    "data",
    [
        TABLE.encode(),
        TABLE.encode("utf-8-sig"),
        TABLE.encode("utf-16"),
        TABLE.encode("cp1252"),
        TABLE.replace("\n", "\r").encode(),
        TABLE.replace(",", "\t").encode(),
        TABLE.replace(",", ";").encode(),
        TABLE.replace("; ", ", ").encode(),
        TABLE.replace(",1,1,", ",1E+00,1,").replace("Bee; Cat", "Ｂｅｅ; Cat").encode(),
        TABLE.replace(",1,1,", ", 1.0 ,1,").replace("Bee; Cat", '"bee, CAT"').encode(),
        ("Our map,,,\n\n" + TABLE.replace("node,column,row,links", " Name ,X,Y,LINKS") + ",,,\n").encode(),
        "links,notes,row,node,column\nBee|Cat,home,1,Café,1\nCat,,2,Bee,1\nDog,,1,Cat,2\nCat,,1,Dog,3".encode(),
    ],
)
def test_files_as_people_save_them_give_the_same_map(data):
    assert parse_map(data, "Mine") == MAP


def test_a_map_survives_export_and_its_names_are_not_formulas():
    names = ["=1+1", "'@x", "节点", '-"q"']
    odd = make_map("Mine", [(name, at, 1) for at, name in enumerate(names, 1)], [(0, 1), (1, 2), (2, 3)])
    for node_map in (odd, *bundled_maps()):
        assert parse_map(map_as_csv(node_map), node_map.name) == node_map
    assert b"\n'=1+1," in map_as_csv(odd)


def test_nodes_without_positions_are_laid_out_with_short_links():
    backbone = bundled_maps()[2]
    rows = [f"{p.name},{';'.join(backbone.places[other].name for other in p.links)}" for p in backbone.places]
    arranged = parse_map("\n".join(["node,links", *rows]).encode(), "Mine")
    spots = layout(arranged).nodes
    assert arranged.links() == backbone.links()
    assert sum(dist(spots[a], spots[b]) for a, b in arranged.links()) / len(arranged.links()) < 1.6


def test_all_mistakes_are_reported_at_once_with_their_row():
    assert problems(TABLE.replace("Bee; Cat", "Bea").replace("Cat,2,1", "Cat,two,13")) == [
        "Row 2, links: There is no node called “Bea”. Did you mean “Bee”?",
        "Row 4, column: “two” is not a whole number from 1 to 12.",
        "Row 4, row: “13” is not a whole number from 1 to 12.",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("node,column\nAnt,1\n", "links: This column is missing"),
        ("node,links\n", "4 to 60 nodes"),
        (b"PK\x03\x04\x14\x00\x00\x00", "Save it again as .xlsx"),
        (TABLE + "\n" * 100_000, "100 kB at most"),
        (TABLE + "x,1,1,\n" * 70, "at most 60 nodes"),
        (TABLE + "Elk,4,1," + "Dog;" * 500, "at most 200 links"),
        (TABLE.replace("Dog,3", "Dog,3.5"), "“3.5” is not a whole number"),
        (TABLE + "bee,5,5,Cat\n", "Two nodes are called bee"),
        (TABLE + "Elk,3,1,Dog\n", "Dog and Elk are both at column 3, row 1"),
        (TABLE + "Elk,4,1,\n", "No links lead from Café to Elk"),
        (TABLE + "Elk,4,1,Dog;Elk\n", "Elk is linked to itself"),
        (TABLE + "A very long name indeed,4,1,Dog\n", "1 to 16 characters"),
        (TABLE.replace("column", "links"), "two columns for “links”"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_bad_map_gets_its_cause(text, cause):
    assert cause in " ".join(problems(text))


def test_a_link_goes_round_a_node_that_is_in_its_way():
    drawn = layout(make_map("Row", [(name, at, 1) for at, name in enumerate("abcd", 1)], [(0, 2), (0, 1), (2, 3)]))
    assert len(drawn.links[0, 1]) == 2
    assert min(dist(point, drawn.nodes[1]) for point in drawn.links[0, 2]) > 0.4
