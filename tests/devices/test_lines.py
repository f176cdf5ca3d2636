import random
import re
import zlib
from pathlib import Path

import pytest

from devices import Battery, Cocked, Connected, DieFound, Lost, Missed, Roll, Rolling, Skipped
from devices.lines import MOST_DICE, QUERY, LineDecoder, encode
from devices.tags import TextTagDecoder
from tests.devices.rig import only, tag_ids, values, wait_until, whole_and_bytewise


def settled(sequence, value, boot=1, die="red"):
    return encode(die, boot, sequence, "settled", 6, value)


@pytest.mark.parametrize("end", [b"\n", b"\r", b"\r\n", b"\n\r"])
@pytest.mark.parametrize(
    ("line", "sides", "value"),
    [
        (b"d6 4", 6, 4),
        (b"D20: 17", 20, 17),
        (b"d6=6", 6, 6),
        (b" d6 = 1\t", 6, 1),
        (b"12", 20, 12),
        (b"\xff\0d6 2", 6, 2),
    ],
)
def test_each_plain_line_is_one_roll(line, sides, value, end):
    readings = whole_and_bytewise(lambda: LineDecoder(sides=20), (line + end) * 2)
    assert readings == [DieFound(f"d{sides}", sides, f"d{sides}"), *[Roll(f"d{sides}", sides, value)] * 2]


@pytest.mark.parametrize(
    "line",
    [
        b"d6 7",
        b"d6 0",
        b"d6 -1",
        b"d0 0",
        b"d64",
        b"2d6 4",
        b"d6 4 5",
        b"d6 4.5",
        b"7",
        b"\xb14",
        b"d6 4\xff",
        b"rst:0x1",
        b" " * 999 + b"d6 4",
    ],
)
def test_noise_and_impossible_values_are_skipped_once(line):
    [reading] = whole_and_bytewise(lambda: LineDecoder(sides=6), line + b"\r\n")
    assert isinstance(reading, Skipped)


def test_a_bare_number_needs_a_die_size():
    [skipped] = LineDecoder().feed(b"4\n", 0)
    assert "no die size" in skipped.reason


def test_a_checksummed_throw():
    data = encode("red", 1, 0, "idle", 20, None, 85) + encode("red", 1, 1, "rolling", 20)
    data += encode("red", 1, 1, "cocked", 20) * 3 + encode("red", 1, 2, "settled", 20, 17, 84) * 3
    assert whole_and_bytewise(LineDecoder, data) == [
        DieFound("red", 20, "red"),
        Battery("red", 85),
        Rolling("red"),
        Cocked("red", 20),
        Battery("red", 84),
        Roll("red", 20, 17),
    ]


def test_the_manuals_example_is_a_throw():
    manual = (Path(__file__).parents[2] / "docs" / "devices.md").read_bytes()
    readings = LineDecoder().feed(b"".join(re.findall(rb"(?m)^<DIE,red.*\n", manual)), 0)
    assert readings == [DieFound("red", 6, "red"), Battery("red", 85), Rolling("red"), Roll("red", 6, 4)]


def test_fields_added_later_are_ignored():
    body = b"DIE,red,1,1,settled,6,4,,extra"
    assert values(LineDecoder().feed(b"<%s*%08x>\n" % (body, zlib.crc32(body)), 0)) == [4]


def test_a_checksum_does_not_make_an_impossible_value_a_roll():
    assert [type(reading) for reading in LineDecoder().feed(settled(1, 7) + settled(2, None), 0)] == [Skipped] * 2


def test_a_gap_in_the_sequence_is_reported():
    assert only(Missed, LineDecoder().feed(settled(1, 4) + settled(4, 2), 0)) == [Missed("red", 2)]


def test_a_restart_is_known_by_boot_number_or_by_a_lower_idle_count():
    data = settled(1, 4) + settled(1, 4, boot=2) + encode("red", 2, 0, "idle", 6) + settled(1, 4, boot=2)
    assert values(LineDecoder().feed(data, 0)) == [4, 4, 4]


def test_a_repeat_is_known_across_a_replug_and_an_identity_reply():
    decoder = LineDecoder()
    assert values(decoder.feed(settled(1, 4), 0)) == [4]
    decoder.restart()
    assert values(decoder.feed(encode("red", 1, 1, "idle", 6) + settled(1, 4) + settled(2, 5), 0)) == [5]


def test_no_damaged_byte_turns_a_line_into_a_roll():
    line = encode("d6", 4, 4, "settled", 6, 4, 4).rstrip()
    for at in range(len(line)):
        damaged = [line[:at] + bytes([byte]) + line[at + 1 :] for byte in range(256)]
        damaged += [line[:at] + line[at + 1 :], line[:at], line[at + 1 :]]
        for data in damaged:
            same_checksum = at > line.index(b"*") and data.upper() == line.upper()
            if data != line and not same_checksum:
                assert not values(LineDecoder(sides=6).feed(data + b"\n", 0)), data


def test_dice_past_the_limit_are_refused():
    readings = LineDecoder().feed(b"".join(settled(1, 1, die=f"n{die}") for die in range(MOST_DICE + 1)), 0)
    assert (len(values(readings)), type(readings[-1])) == (MOST_DICE, Skipped)


def test_a_plain_sketch_is_soon_left_in_peace():
    silent, plain = LineDecoder(), LineDecoder()
    assert b"".join(silent.outgoing(second) for second in range(100)) == QUERY * 10
    plain.feed(b"d6 4\n", 0)
    assert plain.outgoing(0) == b""


def test_ten_thousand_rolls_through_a_bad_wire(rig):
    chance = random.Random(4)
    dice = {"red": 6, "blue": 6, "big": 20}
    boots, counts = dict.fromkeys(dice, 1), dict.fromkeys(dice, 0)
    terminal = rig.plug_in()
    heard = rig.connect("lines", sides=6)
    terminal.send(encode("red", 1, 0, "idle", 6))
    thrown, line = [], b""
    for number in range(10_000):
        die = chance.choice(list(dice))
        data = line * chance.randrange(2)  # the previous roll once more
        if number % 2500 == 1250:
            heard.wait_for(Roll, number)
            terminal.send(line[:20])
            terminal.close()
            heard.wait_for(Lost, number // 2500 + 1)
            terminal = rig.plug_in()
            heard.wait_for(Connected, number // 2500 + 2)
        if chance.random() < 0.02:
            boots[die], counts[die] = boots[die] + chance.randrange(2), 0
            data += chance.randbytes(40) + encode(die, boots[die], 0, "idle", dice[die])
        counts[die] += 1
        thrown.append(Roll(die, dice[die], chance.randint(1, dice[die])))
        line = encode(die, boots[die], counts[die], "settled", dice[die], thrown[-1].value, 50)
        # Were a damaged line ever taken, it would show: it has the next roll's number and another face.
        damaged = bytearray(encode(die, boots[die], counts[die], "settled", dice[die], thrown[-1].value % 6 + 1))
        damaged[chance.randrange(damaged.index(b"*"))] ^= chance.randrange(1, 256)
        data += chance.choice([b"", bytes(damaged), chance.randbytes(chance.randrange(400)), b"\nd6 3\n", b"\n5\n"])
        data += line * chance.randint(1, 3)
        cut = chance.randrange(len(data))
        terminal.send(data[:cut])
        terminal.send(data[cut:])
    terminal.send(settled(1, 1, die="last"))
    wait_until(lambda: Roll("last", 6, 1) in heard[-2:])
    assert only(Roll, heard)[:-1] == thrown
    assert len(only(Skipped, heard)) > 5000
    assert not only(Missed, heard)


@pytest.mark.parametrize(
    ("before", "silence", "after", "rolled"),
    [
        (b"d20 1", 30, b"7\n8\n", [8]),
        (b"1", 0, b"7\r\n8\r\n", [8]),
        (b"", 0, b"7\n8\n", [8]),  # its start went by while the plug was out
        (b"", 2, b"7\n8\n", [7, 8]),
        (b"d20 1", 0, b"\n7\n", [7]),
        (b"d20 1", 0, b"d20 7\n", [7]),
    ],
)
def test_the_rest_of_a_line_that_a_replug_cut_is_no_roll(before, silence, after, rolled):
    decoder = LineDecoder(sides=20)
    decoder.feed(before, 0)
    for _ in range(2):  # a loose plug
        decoder.restart()
        decoder.feed(b"", 5)
    assert values([reading for byte in after for reading in decoder.feed(bytes([byte]), 5 + silence)]) == rolled


def test_the_rest_of_a_tags_id_is_no_tag():
    decoder = TextTagDecoder()
    decoder.feed(b"tile-1", 0)
    decoder.restart()
    assert tag_ids(decoder.feed(b"2\ntile-12\n", 5)) == ["tile-12"]
