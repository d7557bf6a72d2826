import gc
from types import SimpleNamespace

import pytest
from gpiozero import DigitalInputDevice
from gpiozero.pins.mock import MockFactory

from companion.devices.drivers.buttons import Buttons
from companion.devices.events import Pressed
from companion.devices.registry import configure
from tests.devices.support import eventually, health_of, wait_until_ok


@pytest.fixture
def contact(run_rig):
    """Takes the milliseconds for which the contact stays closed, open, closed, and so on."""
    pins, clock = MockFactory(), SimpleNamespace(now=0.0)
    wait_until_ok(
        run_rig("", [Buttons(configure("keys", "buttons", roll=17), lambda: pins, lambda: clock.now)]), "keys"
    )
    gc.collect()

    def contact(*spells):
        for number, spell in enumerate(spells):
            (pins.pin(17).drive_high if number % 2 else pins.pin(17).drive_low)()
            clock.now += spell / 1000

    return contact


def test_bounce_on_pressing_and_after_a_long_hold_is_one_roll(contact, heard):
    contact(1, 1, 2, 1, 3000, 1, 2, 3, 1, 500)
    assert heard.take() == [Pressed("roll")]


def test_a_very_short_tap_counts_and_so_does_the_next(contact, heard):
    contact(2, 200, 80, 200)
    assert heard.take() == [Pressed("roll")] * 2


def test_a_pin_in_use_is_named_and_taken_once_free(run_rig, monkeypatch):
    monkeypatch.setattr(Buttons, "retry_seconds", 0.01)
    pins = MockFactory()
    with DigitalInputDevice(27, pin_factory=pins):
        hardware = run_rig("", [Buttons(configure("keys", "buttons", roll=17, next=27), lambda: pins)])
        eventually(lambda: "GPIO27 cannot be used" in health_of(hardware, "keys").detail)
    wait_until_ok(hardware, "keys")
