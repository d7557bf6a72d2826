import os
import random
import subprocess
import sys
from types import SimpleNamespace

import neopixel_spi
import pytest

from companion.devices.base.lights import LightsDriver
from companion.devices.drivers.neopixel_spi import RESET_SECONDS, open_spi_strip, spi_frame_bytes
from companion.devices.interface import Layout
from companion.devices.registry import configure
from companion.devices.simulated.strip import RecordingSpi
from companion.devices.wiring import BoardMapping
from tests.devices.support import eventually, health_of, lights_on, wait_until_ok

DARK, RED, BLUE = (0, 0, 0), (255, 0, 0), (0, 0, 255)


@pytest.fixture
def light(run_rig):
    def light(text="", count=5, **options):
        bus = RecordingSpi(options.get("order", "GRB"))
        lights = lights_on(bus, count, **options)

        def colours():
            assert lights.wait_until_shown(30)
            return bus.colours()

        return SimpleNamespace(hardware=run_rig(text, [lights]), colours=colours, bus=bus, lights=lights)

    return light


def test_led_n_is_space_n_and_all_go_dark_on_exit(light):
    string = light(count=3)
    string.hardware.show({"a": RED, "goal": BLUE, "nowhere": BLUE})
    assert string.colours() == [DARK, RED, DARK]
    string.hardware.stop()
    assert string.bus.colours() == [DARK] * 3


def test_a_mapping_may_skip_leds_double_them_and_use_aliases(light):
    string = light('[boards.race]\nleds = ["b", "b", "", "home", "typo"]')
    string.hardware.show({"b": RED, "start": BLUE, "a": BLUE})
    assert string.colours() == [RED, RED, DARK, BLUE, DARK]
    [fault] = string.hardware.wiring_faults()
    assert 'LED 4 is mapped to "typo"' in fault


def test_a_board_takes_its_game_s_mapping_until_it_has_its_own(light):
    string = light('[boards.race]\nleds = ["b", "a"]', count=2)
    string.hardware.lay_out(Layout("race/mine", ["a", "b"]))
    string.hardware.show({"a": RED})
    assert string.colours() == [DARK, RED]
    string.hardware.save_mapping("race/mine", BoardMapping(leds=("a", "a")))
    assert string.colours() == [RED, RED]


def test_raw_leds_override_the_game_until_released(light):
    string = light(count=2)
    string.hardware.show_raw({1: BLUE, 99: BLUE, -1: RED})
    string.hardware.show({"start": (300, -4, 0.2)})
    assert string.colours() == [DARK, BLUE]
    string.hardware.show_raw(None)
    assert string.colours() == [RED, DARK]


def test_gamma_and_brightness_dim_a_colour_without_losing_it(light):
    string = light(count=1)
    string.hardware.show({"start": (255, 128, 3)})
    assert string.colours() == [(255, 56, 1)]
    string.hardware.set_brightness(0.5)
    assert string.colours() == [(55, 12, 1)]
    string.hardware.set_brightness(0)
    assert string.colours() == [DARK]


def test_a_white_string_stays_within_its_current(light):
    string = light(count=250, max_milliamps=2000)
    string.hardware.show_raw(dict.fromkeys(range(250), (255, 255, 255)))
    assert 1900 < 250 + sum(map(sum, string.colours())) * 20 / 255 <= 2000


@pytest.mark.parametrize("order", ["GRB", "RGB", "GRBW"])
def test_the_wire_bytes_are_those_of_the_stock_library(light, order):
    chance, stock_bus = random.Random(1), RecordingSpi()
    colours = [tuple(chance.sample(range(256), 3)) for _ in range(400)]
    stock = neopixel_spi.NeoPixel_SPI(
        stock_bus, 400, auto_write=False, pixel_order=order, reset_time=RESET_SECONDS
    )
    stock[:] = colours
    stock.show()
    string = light(count=400, order=order, gamma=1, max_milliamps=99_999)
    string.hardware.show_raw(dict(enumerate(colours)))
    assert string.colours() == colours
    assert string.bus.last_frame == stock_bus.last_frame
    assert len(stock_bus.last_frame) == spi_frame_bytes(400, order)


def test_an_unchanged_frame_is_written_only_to_heal_glitches(light, monkeypatch):
    monkeypatch.setattr(LightsDriver, "resend_seconds", 600)
    string = light()
    string.hardware.show({"a": RED})
    string.colours()
    written = string.bus.frames_written
    for _ in range(20):
        string.hardware.show({"a": RED})
        string.colours()
    assert string.bus.frames_written == written
    monkeypatch.setattr(LightsDriver, "resend_seconds", 0.001)
    string.hardware.show({"a": BLUE})
    eventually(lambda: string.bus.frames_written > written + 3)


@pytest.mark.parametrize(
    ("kernel", "library", "fix"),
    [(4096, "32768", "spidev.bufsiz=32768"), (32768, "4096", "SPI_BUFSIZE=32768"), (32768, None, None)],
)
def test_a_long_string_warns_unless_both_spi_buffers_suffice(
    run_rig, tmp_path, monkeypatch, kernel, library, fix
):
    bus = RecordingSpi()
    bus.deinit = lambda: None
    monkeypatch.setitem(sys.modules, "board", SimpleNamespace(SPI=lambda: bus))
    monkeypatch.setattr(os, "environ", {"SPI_BUFSIZE": library} if library else {})
    setting = tmp_path / "bufsiz"
    setting.write_text(f"{kernel}\n")
    lights = LightsDriver(
        configure("lights", "neopixel_spi", count=250),
        lambda count, order: open_spi_strip(count, order, setting),
    )
    hardware = run_rig("", [lights])
    if fix:
        eventually(lambda: fix in health_of(hardware, "lights").detail)
    else:
        wait_until_ok(hardware, "lights")
        assert os.environ["SPI_BUFSIZE"] == "32768"
    assert bus.frames_written


ON_A_PIN = """
import board
from adafruit_blinka.microcontroller.generic_agnostic_board import neopixel as backend
from companion.devices.base.driver import DeviceError
from companion.devices.drivers.neopixel import open_pin_strip

board.D18 = board.NEOPIXEL
backend.neopixel_write = lambda pin, frame: print(frame.hex())
strip = open_pin_strip(18, 1, "GRB")
strip.write(bytearray((16, 255, 1)))

def refuse(pin, frame):
    raise RuntimeError("needs sudo")

backend.neopixel_write = refuse
try:
    strip.write(bytearray(3))
except DeviceError as fault:
    print(fault)
strip.close()
"""


ON_THE_PI_4_BACKEND = """
import sys
from unittest.mock import MagicMock

import board
from adafruit_blinka.microcontroller.generic_agnostic_board import neopixel as backend
from companion.devices.drivers.neopixel import open_pin_strip

ws = sys.modules["_rpi_ws281x"] = MagicMock(WS2811_SUCCESS=0)
ws.ws2811_init.return_value = ws.ws2811_render.return_value = 0
ws.ws2811_channel_t_gpionum_get.return_value = board.NEOPIXEL.id
ws.ws2811_channel_t_strip_type_get.return_value = ws.WS2811_STRIP_RGB
from adafruit_blinka.microcontroller.bcm283x import neopixel as pi_4

board.D18, backend.neopixel_write = board.NEOPIXEL, pi_4.neopixel_write
strip = open_pin_strip(18, 1, "GRB")
for blue in (1, 2, 3):
    strip.write(bytearray((16, 255, blue)))
print("starts:", ws.ws2811_init.call_count, *(hex(call.args[2]) for call in ws.ws2811_led_set.call_args_list))
"""


def printed_on_a_generic_board(script):
    # Blinka decides once a process which board it is on.
    result = subprocess.run(
        [sys.executable, "-c", script],
        env=os.environ | {"BLINKA_OS_AGNOSTIC": "1"},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_frames_and_refusals_pass_through_the_neopixel_library():
    assert "10ff01\nGPIO18 refused the LEDs (needs sudo)" in printed_on_a_generic_board(ON_A_PIN)


def test_the_pi_4_backend_starts_dma_once_for_any_number_of_frames():
    assert "starts: 1 0x10ff01 0x10ff02 0x10ff03" in printed_on_a_generic_board(ON_THE_PI_4_BACKEND)
