import pytest

from devices import Notice, Skipped, Tag, pn532
from devices.emulators import EmulatedPn532, EmulatedRdm6300, EmulatedTextReader
from devices.tags import Rdm6300Decoder, TextTagDecoder, rdm6300_frame
from tests.devices.rig import only, tag_ids, whole_and_bytewise

FRAME = rdm6300_frame(bytes.fromhex("0A00112233"))


def test_a_resting_tag_fires_once_through_a_flicker_and_again_after_being_lifted():
    """arduino12/rdm6300#14"""
    decoder = Rdm6300Decoder()
    resting = [0.065 * step + (0.2 if step > 20 else 0) for step in range(60)]
    assert [reading for now in resting for reading in decoder.feed(FRAME, now)] == [Tag("0A00112233")]
    assert decoder.feed(FRAME, resting[-1] + 1) == [Tag("0A00112233")]


def test_two_tags_resting_together_fire_once_each():
    decoder = TextTagDecoder()
    assert [reading for step in range(20) for reading in decoder.feed(b"a\nb\n", step)] == [Tag("a"), Tag("b")]


def test_a_cut_frame_does_not_spoil_the_next():
    assert [type(reading) for reading in whole_and_bytewise(Rdm6300Decoder, FRAME[:7] + FRAME)] == [Skipped, Tag]


@pytest.mark.parametrize("form", [b"\n%s\r", b"%s\r\n", b"\x02%s\r\n\x03", b"\x02%s\x03", b"\xff\x00\n  %s \n"])
def test_text_ids_are_opaque_and_arrive_without_waiting_for_the_next(form):
    assert tag_ids(whole_and_bytewise(TextTagDecoder, form % b"UID: 04 a1")) == ["UID: 04 a1"]


class Bench:
    """The PN532 decoder against the emulated chip, on a clock of the test's."""

    def __init__(self):
        self.chip, self.decoder, self.now = EmulatedPn532(), pn532.Pn532Decoder(), 0

    def run(self, seconds, wire=lambda data: data):
        readings = []
        for _ in range(round(seconds / 0.05)):
            self.now += 0.05
            self.chip.write(self.decoder.outgoing(self.now))
            readings += self.decoder.feed(wire(b"" if self.chip._output.empty() else self.chip.read()), self.now)
        return readings


def test_a_tag_on_a_pn532_fires_once_through_faults_and_again_after_being_lifted():
    bench = Bench()
    bench.chip.touch("04a1b2c3d4e580", seconds=600)
    assert bench.run(2) == [Tag("04a1b2c3d4e580")]
    assert not tag_ids(bench.run(0.2, wire=lambda data: data[:-4]) + bench.run(2))
    bench.chip.power_cycle()
    assert bench.run(3) == []
    bench.chip.touch("04a1b2c3d4e580", seconds=0)
    assert bench.run(1) == []
    bench.chip.touch("04a1b2c3d4e580", seconds=600)
    assert bench.run(1) == [Tag("04a1b2c3d4e580")]


def test_a_silent_pn532_gets_a_notice_with_the_remedy_until_it_answers():
    bench = Bench()
    [notice] = only(Notice, bench.run(10, wire=lambda data: b""))
    assert "HSU" in notice.text
    assert bench.run(1) == [Notice("")]


@pytest.mark.parametrize(
    ("protocol", "reader", "tags"),
    [
        ("pn532", EmulatedPn532, ["deadbeef", "04a1b2c3d4e580"]),
        ("rdm6300", EmulatedRdm6300, ["0A00112233", "0A00112234"]),
        ("text-tags", EmulatedTextReader, ["one", "two"]),
    ],
)
def test_each_reader_through_a_port(rig, protocol, reader, tags):
    reader = reader()
    rig.plug_in(reader)
    heard = rig.connect(protocol)
    for count, tag in enumerate(tags, 1):
        reader.touch(tag, seconds=600)
        heard.wait_for(Tag, count)
    assert tag_ids(heard) == tags
