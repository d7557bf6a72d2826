"""The readers that only send: RDM6300, ID-12 and keyboard-style."""

import random

import pytest

from companion.devices.drivers.id12 import Id12Decoder
from companion.devices.drivers.keyboard import INPUT_EVENT, KeyboardDecoder
from companion.devices.drivers.rdm6300 import Rdm6300Decoder
from companion.devices.events import Arrived, Left, Tapped
from companion.devices.portable.presence import MAX_GARBLED_SCANS, Presence
from companion.devices.registry import configure
from companion.devices.simulated.wire import em4100_frame
from tests.devices.support import DecoderHarness, device, eventually, health_of, wait_until_ok

UID = "0C000621A5"
FRAME = bytes.fromhex("02 30 43 30 30 30 36 32 31 41 35 38 45 03")
ARRIVED, LEFT = Arrived("r/reader", "a", UID), Left("r/reader", "a", UID)


def em4100(driver, space=None, settle=1):
    capabilities = configure("r", driver, port="port", space=space).capabilities()
    decoder = {"rdm6300": Rdm6300Decoder, "id12": Id12Decoder}[driver]
    reader = DecoderHarness(capabilities, lambda reporter: decoder(reporter, "port"))
    reader.wait(settle)
    return reader


def keyboard():
    return DecoderHarness(
        configure("r", "keyboard", port="port").capabilities(),
        lambda reporter: KeyboardDecoder(reporter, "port"),
    )


def typed(text):
    codes = [{"\n": 28, "0": 11, "a": 30}.get(key) or int(key) + 1 for key in text]
    return b"".join(
        INPUT_EVENT.pack(0, 0, *event)
        for code in codes
        for event in ((4, 4, 7), (1, code, 1), (1, code, 0), (0, 0, 0))
    )


def test_a_minute_of_repeats_is_one_tap_and_a_lift_allows_another():
    pad = em4100("rdm6300")
    events = [event for _ in range(920) for event in pad.send(FRAME) + pad.wait(0.065)]
    assert events == [Tapped("r/reader", UID)]
    pad.wait(0.6)
    assert pad.send(FRAME) == [Tapped("r/reader", UID)]


def test_missed_frames_are_no_departure_but_silence_is():
    reader = em4100("rdm6300", "a")
    assert reader.send(FRAME) + reader.wait(0.3) + reader.send(FRAME) == [ARRIVED]
    assert reader.wait(0.6) == [LEFT]


def test_a_tag_that_was_there_when_the_port_opened_is_no_move():
    assert em4100("rdm6300", "a", settle=0.06).send(FRAME) == [Arrived("r/reader", "a", UID, fresh=False)]
    assert em4100("rdm6300", settle=0.06).send(FRAME) == []


def test_a_reader_that_sends_once_never_reports_a_departure():
    reader = em4100("id12", "a")
    frame = FRAME[:-1] + b"\r\n\x03"
    assert frame == em4100_frame(UID, id12=True)
    assert reader.send(frame) + reader.wait(600) + reader.send(frame) == [ARRIVED, ARRIVED]
    assert not reader.reporter.watches("reader")


def test_a_damaged_frame_is_no_tag():
    reader = em4100("rdm6300", "a")
    for at in range(len(FRAME)):
        for byte in set(range(256)) - {FRAME[at], FRAME.lower()[at]}:
            assert reader.send(FRAME[:at] + bytes([byte]) + FRAME[at + 1 :]) == []


@pytest.mark.parametrize("driver", ["rdm6300", "id12"])
def test_a_frame_of_zeros_passes_the_checksum_but_is_no_tag(driver):
    reader, zeros = em4100(driver, "a"), em4100_frame("0000000000")
    assert reader.send(FRAME) == [ARRIVED]
    assert reader.send(zeros) + reader.wait(0.1) + reader.send(zeros * 3) + reader.send(FRAME) == []
    assert em4100(driver).send(zeros) == []


def test_frames_of_zeros_do_not_hide_a_lift():
    reader = em4100("rdm6300", "a")
    reader.send(FRAME)
    assert [e for _ in range(9) for e in reader.wait(0.065) + reader.send(em4100_frame("0" * 10))] == [LEFT]


def test_stray_frames_of_other_numbers_do_not_lift_a_resting_pawn():
    reader, chance = em4100("rdm6300", "a"), random.Random(1)
    events = reader.send(FRAME)
    for _ in range(200):
        strays = b"".join(em4100_frame(chance.randbytes(5).hex()) for _ in range(chance.randrange(3)))
        events += reader.send(strays) + reader.wait(0.065) + reader.send(FRAME)
    assert [event for event in events if event.uid == UID] == [ARRIVED]


def test_a_tag_that_keeps_being_read_replaces_the_one_before():
    reader, other = em4100("rdm6300", "a"), "0C000621A6"
    reader.send(FRAME)
    assert reader.send(em4100_frame(other)) == [Arrived("r/reader", "a", other)]
    assert reader.send(em4100_frame(other)) == [LEFT]


def test_a_keyboard_reader_that_types_zeros_has_read_no_tag():
    assert keyboard().send(typed("0000000000\n")) == []


def test_a_polled_reader_that_reads_zeros_keeps_its_pawn():
    presence = Presence()
    assert presence.update(["04A1B2C3"], True) == (["04A1B2C3"], [])
    assert all(presence.update(["00000000"], True) == ([], []) for _ in range(MAX_GARBLED_SCANS))
    assert (presence.tags, presence.noisy) == (["04A1B2C3"], True)


@pytest.mark.parametrize("seeds", [100, pytest.param(20_000, marks=pytest.mark.soak)])
def test_a_frame_is_found_among_noise_however_it_is_cut(seeds):
    for seed in range(seeds):
        chance, reader, events = random.Random(seed), em4100("rdm6300", "a"), []
        stream = chance.randbytes(200) + FRAME[: chance.randrange(13)] + FRAME + chance.randbytes(50)
        while stream:
            size = chance.randint(1, 30)
            events += reader.send(stream[:size])
            stream = stream[size:]
        assert events == [ARRIVED]


def test_a_keyboard_reader_keeps_leading_zeros_with_or_without_enter():
    pad = keyboard()
    keys = typed("0077705923\n")
    assert pad.send(keys[:50]) + pad.send(keys[50:]) + pad.wait(600) == [Tapped("r/reader", "0077705923")]
    assert pad.send(typed("04a1a2a3")) + pad.wait(1) == [Tapped("r/reader", "04A1A2A3")]


def test_half_a_number_or_noise_spoils_no_later_tag():
    pad = keyboard()
    for junk in (typed("007"), typed("1" * 500), *(random.Random(seed).randbytes(999) for seed in range(50))):
        assert pad.send(junk) + pad.wait(1) == []
        assert pad.send(typed("0077705923\n")) == [Tapped("r/reader", "0077705923")]
        pad.wait(1)


def test_one_pawn_is_known_to_readers_that_disagree_on_its_number(run_rig, wire, heard):
    hardware = run_rig(
        device("usb", "keyboard", port=wire.port) + '[pawns]\nred = ["04a1b2c3", "3283263748"]'
    )
    wait_until_ok(hardware, "usb")
    wire.unplug()
    eventually(lambda: not health_of(hardware, "usb").ok)
    wire.plug()
    wait_until_ok(hardware, "usb")
    wire.write(typed("3283263748\n"))
    heard.wait_for(Tapped("usb/reader", "3283263748"))
    assert hardware.pawn_of("3283263748") == hardware.pawn_of("04A1B2C3") == "red"


def test_a_reader_that_types_on_a_french_keyboard_keeps_its_a():
    pad = DecoderHarness(
        configure("pad", "keyboard", port="port").capabilities(),
        lambda reporter: KeyboardDecoder(reporter, "port"),
    )
    presses = b"".join(INPUT_EVENT.pack(0, 0, 1, code, 1) for code in (42, 8, 16, 11, 46, 2, 2, 33, 3, 28))
    assert pad.send(presses) == [Tapped("pad/reader", "7A0C11F2")]
