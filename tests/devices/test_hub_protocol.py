import gc
import random
import sys

import pytest

from companion.devices.drivers.hub import HubDecoder
from companion.devices.events import Arrived, Cocked, Forgotten, Left, Pressed, Rolled, Tapped
from companion.devices.line_protocol import with_checksum
from companion.devices.registry import configure
from tests.devices.support import DecoderHarness

FOUR = Rolled("d1", ("4",))


def make_hub(strict=False):
    hub = DecoderHarness(
        configure("hub", "hub", port="port", spaces="all").capabilities(),
        lambda reporter: HubDecoder(reporter, "port", strict),
    )
    hub.wait(1)
    return hub


@pytest.fixture
def hub():
    return make_hub()


def test_the_bare_forms_always_work(hub):
    hub.send(with_checksum("@a.1 HELLO hub 1"))
    assert hub.send(b"ROLL d1 4\r\nROLL  d1\t4 \nTAG home 0a:1b\rGONE home 0A1B\n") == [
        FOUR,
        FOUR,
        Arrived("hub/home", "start", "0A1B"),
        Left("hub/home", "start", "0A1B"),
    ]


def test_shakes_cocked_dice_buttons_and_magnets(hub):
    assert hub.say("ROLL ship red,blue", "COCKED d1", "PRESS next", "MAG a 1", "MAG a 1", "MAG a 0") == [
        Rolled("ship", ("red", "blue")),
        Cocked("d1"),
        Pressed("next"),
        Arrived("hub/a", "a", None),
        Left("hub/a", "a", None),
    ]


def test_a_sensor_holds_several_tags_and_repeats_are_dropped(hub):
    assert hub.say("TAG a 01", "TAG a 02", "TAG a 01") == [
        Arrived("hub/a", "a", "01"),
        Arrived("hub/a", "a", "02"),
    ]


def test_a_tag_is_in_one_place_even_if_gone_is_never_said(hub):
    hub.say("TAG a 01", "TAG b 01")
    assert hub.say("TAG a 01") == [Left("hub/b", "b", "01"), Arrived("hub/a", "a", "01")]
    assert hub.say("GONE b 01") == []


def test_a_pad_that_never_says_gone_can_be_tapped_again(hub):
    assert hub.say("TAG pad 01", "TAG pad 01") == [Tapped("hub/pad", "01")]
    hub.wait(2)
    assert hub.say("TAG pad 01") == [Tapped("hub/pad", "01")]


def test_a_tag_repeated_after_a_reboot_is_no_new_move(hub):
    hub.say("TAG a 01", "TAG a 02")
    assert hub.say("HELLO", "TAG a 01", "TAG b 02") == [
        Forgotten("hub/"),
        Arrived("hub/a", "a", "01", fresh=False),
        Arrived("hub/b", "b", "02"),
    ]


def test_a_resync_states_what_came_and_went_unless_it_lost_a_line(hub):
    hub.say("TAG a 01")
    assert hub.say("STATE", "HAS b 02", "END 2") == [Arrived("hub/b", "b", "02", fresh=False)]
    assert hub.say("STATE", "HAS b 02", "END 1") == [Left("hub/a", "a", "01")]


def test_a_dead_reader_does_not_take_its_namesakes_pawn(hub):
    hub.say("TAG r1 01", "TAG r10 02")
    assert hub.say("DOWN r1") == [Forgotten("hub/r1"), Arrived("hub/r10", None, "02", fresh=False)]


def test_only_a_hub_that_has_beaten_can_fall_silent(hub):
    hub.wait(3600)
    assert hub.ok
    hub.say("BEAT")
    assert hub.wait(6) == [Forgotten("hub/")]
    assert not hub.ok
    hub.sent.clear()
    hub.say("BEAT")
    assert hub.ok
    assert hub.sent == b"SYNC\n"


def test_a_strict_hub_must_be_heard_and_checked():
    hub = make_hub(strict=True)
    assert hub.say("ROLL d1 4") == []
    assert not hub.ok
    assert hub.send(with_checksum("ROLL d1 4")) == [FOUR]
    assert hub.ok


def test_a_resent_roll_is_acknowledged_again_and_counts_once(hub):
    roll = with_checksum("@a.7 ROLL d1 4")
    assert hub.send(roll) == [FOUR]
    hub.connect()
    hub.wait(1)
    assert hub.send(roll) == []
    assert hub.sent.count(with_checksum("ACK a.7")) == 2


def test_what_a_pico_printed_to_a_closed_port_is_not_acted_on(hub):
    hub.connect()
    assert hub.send(with_checksum("@a.1 ROLL d1 6") + with_checksum("@a.2 TAG a 01")) == []
    assert hub.send(with_checksum("@a.3 STATE") + with_checksum("@a.4 ROLL d1 4")) == [FOUR]


def test_the_checksum_is_crc_16_ccitt_false():
    assert with_checksum("123456789") == b"123456789*29B1\n"


@pytest.mark.parametrize("pause", [0, 2])
@pytest.mark.parametrize("before", [b"\xff\x00\xfe", b"\xf8TAG a 04", b"RO", b"ROLL d1 ", b"ROLL d1 6"])
def test_a_good_line_after_a_reboot_s_junk_and_half_a_line_is_accepted(hub, before, pause):
    hub.send(before)
    hub.wait(pause)
    assert hub.say("ROLL d1 4") == [FOUR]


def test_a_line_may_come_a_byte_at_a_time(hub):
    events = [event for byte in b"ROLL d1 4\n" for event in hub.wait(1) + hub.send(bytes([byte]))]
    assert events == [FOUR]


@pytest.mark.parametrize(
    "line",
    [
        "ROLL d1",
        "ROLL d1 4 5",
        "SCROLL d1 4",
        "# ROLL d1 4",
        "ROLL d1 4*0000",
        "@a.1 ROLL d1 4",
        "ROLL d1 ４",
        "TAG a",
        "TAG a 0\x001",
        "MAG a 2",
        "PRESS fire",
        "END x",
        "ROLL d1 " + "4" * 5000,
    ],
    ids=lambda line: repr(line[:16]),
)
def test_a_bad_line_does_nothing(hub, line):
    assert hub.say(line, "ROLL d1 4") == [FOUR]


def test_no_damage_to_a_checked_line_makes_another_event(hub):
    line = with_checksum("@a1b2c3.17 ROLL d1 4")
    flips = [line[:at] + bytes([byte]) + line[at + 1 :] for at in range(len(line)) for byte in range(256)]
    cuts = [line[:start] + line[end:] for end in range(len(line)) for start in range(end)]
    events = {event for damaged in flips + cuts for event in hub.send(damaged + b"\n")}
    assert events == {FOUR}


@pytest.mark.parametrize("seeds", [30, pytest.param(5000, marks=pytest.mark.soak)])
def test_noise_invents_nothing_and_a_jumble_of_words_breaks_nothing(seeds):
    verbs = "ROLL TAG GONE MAG HAS STATE END DOWN UP HELLO BEAT"
    words = f"{verbs} a pad magnets m1 0 1 01 @a.1 * , \n \n \n".split(" ")
    for seed in range(seeds):
        chance, hub = random.Random(seed), make_hub()
        assert hub.send(chance.randbytes(2000) + b"\n") == []
        hub.send(" ".join(chance.choices(words, k=1000)).encode() + b"\n")
        assert hub.say("ROLL d1 4") == [FOUR]


def test_floods_take_bounded_memory_and_leave_the_pawns_alone(hub):
    def memory_after_flood(first):
        for n in range(first, first + 2500, 100):
            hub.say(*(f"TAG s{n + k} A{n + k}\nTAG pad B{n + k}\nDOWN d{n + k}" for k in range(100)))
        hub.send(b"x" * 100_000)
        gc.collect()
        return sys.getallocatedblocks()

    hub.say("TAG a 01")
    full = memory_after_flood(1000)
    assert memory_after_flood(10_000) - full < 1000
    assert hub.say("", "TAG a 01") == []


def test_a_uid_of_zeros_is_no_tag_but_a_sketch_may_number_a_pawn_0():
    hub = make_hub()
    assert hub.say("TAG a 00000000", "GONE a 00:00:00:00", "TAG pad 0000000000") == []
    assert hub.say("TAG a 0") == [Arrived("hub/a", "a", "0")]


@pytest.mark.parametrize(
    "uid", ["7A 0C 11 F2", "7A:C:11:F2", "7a c 11 f2", "0x7A0C11F2", "0x7A 0xC 0x11 0xF2"]
)
def test_a_uid_may_be_printed_a_byte_at_a_time(hub, uid):
    assert hub.say(f"TAG a {uid}", f"GONE a {uid}") == [
        Arrived("hub/a", "a", "7A0C11F2"),
        Left("hub/a", "a", "7A0C11F2"),
    ]


def test_the_first_line_after_boot_junk_that_ends_in_letters_counts(hub):
    assert hub.send(b"rl\0l\x9c\x9e|\0\x8cl\xe0|\x02lnROLL d1 4\r\n") == [FOUR]
    assert hub.say("débogué: ROLL d1 4") == []
    assert [line.text for line in hub.ignored] == [r"d\xc3\xa9bogu\xc3\xa9: ROLL d1 4"]


@pytest.mark.parametrize(
    ("sent", "why"),
    [
        (b"roll d1 6\n", "capitals: `ROLL d1 6`"),
        (b"6\r\n", "print `ROLL d1 6`"),
        (b"ROLL d1 6\0\n", "the byte 0x00"),
        (b"ROLL 6\n", "like `ROLL d1 4`"),
        (b"TAG:pad:0A\n", "like `TAG pad 04A1B2C3`"),
        (b"ROLL d1 4*0000\n", "checksum"),
        (b"Card UID: 0A\n", "does not begin with a word of the protocol"),
        (b"ROLL d1 6", "Serial.println"),
        (b"\0\x80\0\0\xf8", "baud rate"),
        (b"x" * 999 + b"\n", "longer than 256"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_an_ignored_line_is_kept_with_the_reason(hub, sent, why):
    assert hub.send(b"BEAT\n" + sent) + hub.wait(2) + hub.wait(2) == []
    [line] = hub.ignored
    assert why in line.why
    assert line.text.isprintable()


def test_a_strict_hub_says_that_a_line_lacked_its_checksum():
    hub = make_hub(strict=True)
    hub.say("ROLL d1 4")
    assert "no checksum" in hub.ignored[0].why
