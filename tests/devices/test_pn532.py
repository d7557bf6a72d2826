import random
import threading
from contextlib import suppress

import pytest

from companion.devices.drivers.pn532 import listed_uids
from companion.devices.events import Arrived, Forgotten, Left
from tests.devices.support import device, eventually, health_of, wait_until_ok

UID = "04A1B2C3D4E580"


class FakePn532:
    """The chip's side of its serial frames. It waits for ever for a tag unless told not to."""

    def __init__(self, wire):
        self.wire, self.uids, self.garble = wire, [], 0
        self.lock, self.done = threading.Lock(), threading.Event()
        self._gives_up = self._selected = False

    def serve(self):
        heard = b""
        while not self.done.wait(0.003):
            with self.lock:
                heard += self.wire.read()
                _, found, frame = heard.partition(b"\x00\x00\xff")
                if found and frame and len(frame) >= frame[0] + 4:
                    heard = b""
                    assert sum(frame[2 : frame[0] + 3]) % 256 == 0
                    self._answer(frame[3], frame[4 : frame[0] + 2])

    def _answer(self, command, parameters):
        self.wire.write(b"\x00\x00\xff\x00\xff\x00")
        reply = b"\x32\x01\x06\x07" if command == 0x02 else b""
        if command == 0x32:
            self._gives_up |= parameters[0] == 5 and parameters[3] != 0xFF
            self._selected &= parameters != b"\x01\x00"
        if command == 0x4A:
            tags = [] if self._selected else [bytes.fromhex(uid) for uid in self.uids]
            if not tags and not self._gives_up:
                return
            self._selected = bool(tags)
            reply = bytes([len(tags)]) + b"".join(bytes([1, 0, 0x44, 0, len(tag)]) + tag for tag in tags)
        body = bytes([0xD5, command + 1]) + reply
        check, self.garble = (-sum(body) + bool(self.garble)) % 256, max(0, self.garble - 1)
        self.wire.write(bytes([0, 0, 0xFF, len(body), -len(body) % 256]) + body + bytes([check, 0]))


@pytest.fixture
def chip(wire):
    chip = FakePn532(wire)
    thread = threading.Thread(target=chip.serve)
    thread.start()
    yield chip
    chip.done.set()
    thread.join()


def test_tags_come_and_go_through_noise_and_a_pulled_cable(chip, run_rig, heard):
    hardware = run_rig(device("r", "pn532", port=chip.wire.port, space="a"))
    wait_until_ok(hardware, "r")
    chip.uids = [UID, "00C0FFEE"]
    heard.wait_for(Arrived("r/reader", "a", "00C0FFEE"))
    chip.garble, chip.uids = 6, [UID]
    heard.wait_for(Left("r/reader", "a", "00C0FFEE"))
    # The library flushes the port before each command, which on a vanished port raises termios.error.
    with chip.lock:
        chip.wire.replug()
    heard.wait_for(Arrived("r/reader", "a", UID, fresh=False))
    assert heard.take() == [
        Arrived("r/reader", "a", UID),
        Arrived("r/reader", "a", "00C0FFEE"),
        Left("r/reader", "a", "00C0FFEE"),
        Forgotten("r/"),
        Arrived("r/reader", "a", UID, fresh=False),
    ]


def test_a_silent_chip_is_explained(wire, run_rig):
    hardware = run_rig(device("r", "pn532", port=wire.port))
    eventually(lambda: "switches to HSU" in health_of(hardware, "r").detail)


def test_a_bank_card_s_extra_bytes_are_stepped_over():
    reply = bytes.fromhex("02  01 0004 20 04 08123456 03 7880  02 0044 00 07" + UID)
    assert listed_uids(reply) == ["08123456", UID]


def test_any_reply_gives_whole_uids_or_counts_as_garbled():
    chance, lengths = random.Random(1), set()
    for _ in range(5000):
        with suppress(IndexError):
            lengths.update(
                map(len, listed_uids(bytes(chance.choices([0, 1, 2, 4, 7, 32], k=chance.randrange(30)))))
            )
    assert lengths == {8, 14}
