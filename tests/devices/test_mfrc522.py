import random

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockSPIDevice

from companion.devices.events import Arrived, Left
from companion.devices.portable.mfrc522 import Mfrc522, NoResponseError
from tests.devices.support import device, eventually, health_of, wait_until_ok
from tests.firmware.on_board.fake_mfrc522 import FakeMfrc522

UID = "04A1B2C3D4E580"


def scan(chip):
    return Mfrc522(chip.transfer, lambda ms: None).scan()


def test_a_seven_byte_tag_is_read_in_the_standard_s_frames():
    chip = FakeMfrc522()
    chip.frames = []
    chip.put(UID)
    assert scan(chip) == ([UID], True)
    assert chip.frames == ["26", "9320", "93708804A1B29FAE4B", "9520", "9570C3D4E580723BB1", "500057CD", "26"]
    assert not chip.antenna_on


def test_a_halted_tag_is_seen_on_every_scan():
    chip = FakeMfrc522()
    chip.put(UID)
    reader = Mfrc522(chip.transfer, lambda ms: None)
    assert [reader.scan() for _ in range(4)] == [([UID], True)] * 4


@pytest.mark.parametrize("seeds", [100, pytest.param(10_000, marks=pytest.mark.soak)])
def test_any_handful_of_tags_is_told_apart_however_alike(seeds):
    for seed in range(seeds):
        chance, chip = random.Random(seed), FakeMfrc522()
        for _ in range(chance.randint(1, 5)):
            rest = chance.choices(["00", "01", "80", "A1", "FF"], k=chance.choice([3, 6, 9]))
            chip.put("04" + "".join(rest))
        uids, complete = scan(chip)
        assert (sorted(uids), complete) == (sorted(chip.tags), True)


def test_noise_on_the_bus_never_makes_up_a_uid():
    chance, chip, seen = random.Random(3), FakeMfrc522(), set()
    chip.put(UID)

    def noisy(frame):
        return bytes(
            chance.randrange(256) if chance.random() < 0.02 else byte for byte in chip.transfer(frame)
        )

    reader = Mfrc522(noisy, lambda ms: None)
    for _ in range(400):
        try:
            seen.update(reader.scan()[0])
        except NoResponseError:
            continue
    assert seen == {UID}


class OnPins(MockSPIDevice):
    """The chip behind gpiozero's mock pins, a bit at a time."""

    def __init__(self, chip, select, pins):
        super().__init__(11, 10, 9, select, pin_factory=pins)
        self.chip, self.frame = chip, []

    def on_start(self):
        super().on_start()
        self.frame = []
        self.tx_word(0)

    def on_bit(self):
        if self.rx_bit % 8 == 0:
            self.frame.append(self.rx_word() & 0xFF)
            if self.frame[0] & 0x80:
                self.tx_word(self.chip.read(self.frame[-1] >> 1 & 0x3F) if self.frame[-1] else 0)
            elif len(self.frame) > 1:
                self.chip.write(self.frame[0] >> 1, self.frame[-1])


def test_a_reader_works_through_gpiozero_beside_one_that_is_not_wired(monkeypatch, run_rig, heard):
    pins, chip = MockFactory(), FakeMfrc522()
    monkeypatch.setattr(Device, "pin_factory", pins)
    OnPins(chip, 8, pins)
    hardware = run_rig(device("a", "mfrc522", space="a") + device("b", "mfrc522", select=1, space="b"))
    wait_until_ok(hardware, "a")
    chip.put(UID)
    heard.wait_for(Arrived("a/reader", "a", UID))
    chip.lift(UID)
    heard.wait_for(Left("a/reader", "a", UID))
    eventually(lambda: "No MFRC522 answers on SPI0, selected by GPIO7" in health_of(hardware, "b").detail)
    assert (hardware.senses("a"), hardware.senses("b")) == (True, False)
