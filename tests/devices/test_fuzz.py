"""Seeded junk, and valid messages cut and spliced, for every decoder."""

import pickle
import random
from contextlib import suppress

import pytest

from devices import Roll, lines, pn532
from devices.emulators.pixels import EmulatedPixel
from devices.pixels import messages
from devices.pixels.decoder import PixelsDecoder
from devices.tags import Rdm6300Decoder, TextTagDecoder, rdm6300_frame
from tests.devices.rig import only, tag_ids, values


def pn532_sighting(uid):
    return pn532.ACK + pn532.frame(b"\xd5\x4b\x01\x01\x00\x04\x08\x04" + uid[:4])


STREAMS = {
    "checksummed": (lines.LineDecoder, lambda seed: lines.encode(seed.hex(), 1, 1, "settled", 6, 4)),
    "plain": (lambda: lines.LineDecoder(6), lambda seed: b"d%d %d\n" % (seed[0] % 99 + 2, seed[1] % 2 + 1)),
    "pn532": (pn532.Pn532Decoder, pn532_sighting),
    "rdm6300": (Rdm6300Decoder, rdm6300_frame),
    "text-tags": (TextTagDecoder, lambda seed: seed.hex().encode() + b"\r"),
}


def mangled(chance, message):
    data = bytearray(message)
    for _ in range(chance.randrange(3)):
        at = chance.randrange(len(data) + 1)
        data[at : at + chance.randrange(4)] = chance.choice([chance.randbytes(3), b"", message[at:], b"\0\xff"])
    return bytes(data)


@pytest.mark.parametrize("stream", STREAMS)
def test_a_stream_decoder_survives_stays_small_and_recovers(stream):
    make, valid = STREAMS[stream]
    chance, decoder, known = random.Random(stream), make(), b"known"
    decoder.feed(valid(known), 0)
    for step in range(3000):
        kinds = [chance.randbytes(chance.randrange(200)), mangled(chance, valid(chance.randbytes(5)))]
        data = (
            chance.choice(kinds)
            if step % 100
            else chance.choice([b"x", b" ", b"\0", b"\0\xff", b"<DIE,", b"1"]) * 20_000
        )
        decoder.outgoing(step / 50)
        for roll in only(Roll, decoder.feed(data, step / 50)):
            assert 1 <= roll.value <= roll.sides
        if step % 50 == 0:
            assert len(pickle.dumps(decoder)) < 8000
    again = lines.encode(known.hex(), 1, 2, "settled", 6, 4) if stream == "checksummed" else valid(b"fresh")
    readings = decoder.feed(bytes(300) + b"\n" + again, 1000)
    assert values(readings) or tag_ids(readings)


def test_the_pixels_decoder_survives_and_stays_small():
    chance = random.Random(1)
    identities = [EmulatedPixel("x", 1, "d6", built).answer(b"\x01") for built in (1700000000, 1735900000)]
    rolls = 0
    for _ in range(300):
        decoder = PixelsDecoder()
        for now in range(100):
            state = bytes([3, chance.choice([1, 3, chance.randrange(256)]), chance.randrange(8)])
            data = chance.choice(
                [state, state, chance.randbytes(chance.randrange(30)), mangled(chance, chance.choice(identities))]
            )
            for roll in only(Roll, decoder.feed(data, now)):
                assert 1 <= roll.value <= roll.sides
                rolls += 1
            with suppress(messages.BadMessage):
                messages.decode_advertisement(data, data[5:])
        assert len(pickle.dumps(decoder)) < 3000
    assert rolls
