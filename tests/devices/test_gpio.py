"""gpiozero's real lgpio factory, on a stand-in for lgpio that has each kernel's chips."""

import sys
from importlib.machinery import ModuleSpec
from unittest.mock import MagicMock

import pytest
from gpiozero import Device

from companion.devices.base.driver import DeviceError
from companion.devices.base.gpio import pi_pins

PI_5_REVISION = 0xC04170


class LgpioError(Exception):
    pass


@pytest.fixture
def open_pins(tmp_path, monkeypatch):
    """Takes each chip's label by its number. A chip whose label is None may not be opened."""

    def open_pins(labels):
        def open_chip(number):
            if labels.get(number) is None:
                raise LgpioError("can not open gpiochip")
            return number

        lgpio = MagicMock(__spec__=ModuleSpec("lgpio", None), error=LgpioError, gpiochip_open=open_chip)
        lgpio.gpio_get_chip_info = lambda number: [0, 54, f"gpiochip{number}", labels[number]]
        monkeypatch.setitem(sys.modules, "lgpio", lgpio)
        for number in labels:
            (tmp_path / f"gpiochip{number}").touch()
        return pi_pins(tmp_path)

    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: PI_5_REVISION)
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    yield open_pins
    sys.modules.pop("gpiozero.pins.lgpio", None)


@pytest.mark.parametrize(
    ("labels", "chip"),
    [
        ({11: "gpio-brcmstb@107d508500", 12: None, 15: "pinctrl-rp1"}, 15),
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: "9030000.pl061"}, 0),
    ],
)
def test_the_header_s_chip_is_found_by_its_label(open_pins, labels, chip):
    assert open_pins(labels).chip == chip


def test_a_chip_that_will_not_open_gives_its_own_error_and_no_advice_to_install(open_pins):
    with pytest.raises(DeviceError, match=r"\(can not open gpiochip\)\. Join the gpio group"):
        open_pins({15: None})
