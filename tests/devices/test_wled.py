"""The WLED driver, and rigs with several strings."""

import random
from contextlib import ExitStack, closing

import pytest

from companion.devices.drivers.wled import WledDriver
from companion.devices.registry import configure
from companion.devices.simulated.rig import SimulatedRig
from companion.features.doctor.device_checks import led_patterns
from tests.devices.support import BOARD, device, eventually, health_of, wait_until_ok
from tests.support.fake_wled import FakeWled

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


@pytest.fixture
def controller(monkeypatch):
    monkeypatch.setattr(WledDriver, "poll_seconds", 0.02)
    with ExitStack() as running:
        yield lambda count: running.enter_context(closing(FakeWled(count)))


def lights(wled, name="lights", **keys):
    return device(name, "wled", **{"host": wled.host, "port": wled.port, "gamma": 1} | keys)


def milliamps(*controllers):
    return sum(wled.count + sum(map(sum, wled.shown)) * 20 / 255 for wled in controllers)


def test_a_frame_is_one_ddp_packet_in_rgb_order(controller, run_rig):
    wled = controller(2)
    run_rig(lights(wled, count=2)).show({"a": (1, 2, 3)})
    eventually(lambda: wled.packets and wled.packets[-1].endswith(b"\3"))
    packet = wled.packets[-1]
    assert packet[:1] + packet[2:] == bytes.fromhex("41 0B 01 00000000 0006 000000 010203")


@pytest.mark.parametrize(("count", "order"), [(480, "RGB"), (481, "RGB"), (4000, "RGB"), (725, "RGBW")])
def test_a_long_string_shows_whole_frames_however_the_sequence_wraps(controller, run_rig, count, order):
    wled, chance = controller(count), random.Random(count)
    hardware = run_rig(lights(wled, count=count, order=order))
    for _ in range(17):
        frame = [tuple(chance.randbytes(3)) for _ in range(count)]
        hardware.show_raw(dict(enumerate(frame)))
        eventually(lambda: wled.shown == frame)  # noqa: B023
    assert max(map(len, wled.packets)) == 1450
    assert {packet[1] for packet in wled.packets} == set(range(1, 16))


def test_the_length_comes_from_the_controller_and_a_browser_s_address_will_do(controller, run_rig):
    wled = controller(70)
    hardware = run_rig(lights(wled, host=f"http://{wled.host}/"))
    wait_until_ok(hardware, "lights")
    assert hardware.led_count == 70
    assert '70 LEDs on "Table lights"' in health_of(hardware, "lights").detail


@pytest.mark.parametrize("keys", [{"count": 5}, {}])
def test_frames_are_sent_to_a_controller_that_does_not_answer(controller, run_rig, keys):
    wled = controller(5)
    wled.answering = False
    hardware = run_rig(lights(wled, **keys))
    hardware.show({"goal": RED})
    eventually(lambda: wled.lit() == {4: RED})
    eventually(lambda: "No WLED controller answers" in health_of(hardware, "lights").detail)
    wled.answering = True
    wait_until_ok(hardware, "lights")


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ({"override": 1}, "override live data"),
        ({"count": 3}, "has 3 LEDs, and the rig expects 5"),
        ({"reply": b"<html>"}, "is not WLED"),
        ({"reply": b"[" * 100_000}, "is not WLED"),
        ({"reply": b'{"leds": {"count": 5}, "live": false}'}, "gets no frames"),
    ],
    ids=range(5),
)
def test_a_controller_that_would_show_nothing_is_down_with_the_reason(controller, run_rig, fault, said):
    wled = controller(5)
    hardware = run_rig(lights(wled, count=5))
    wait_until_ok(hardware, "lights")
    vars(wled).update(fault)
    eventually(lambda: said in (health := health_of(hardware, "lights")).detail and not health.ok)


def test_a_still_frame_is_resent_and_the_string_is_handed_back_dark(controller, run_rig):
    assert 3 * WledDriver.resend_seconds < 2.5
    wled = controller(5)
    hardware = run_rig(lights(wled, count=5))
    wait_until_ok(hardware, "lights")
    hardware.show({"a": RED})
    eventually(wled.lit)
    wled.shown = []
    eventually(wled.lit)
    hardware.stop()
    assert wled.handed_back
    eventually(lambda: not wled.lit())


def test_a_late_answer_moves_the_later_strings_to_their_places(controller, run_rig):
    first, second = controller(4), controller(3)
    first.answering = False
    hardware = run_rig(lights(first, "first") + lights(second, "second", count=3))
    hardware.show({"start": RED, "goal": BLUE})
    first.answering = True
    eventually(lambda: (first.lit(), second.lit()) == ({0: RED}, {0: BLUE}))
    assert hardware.strings() == {"first": range(4), "second": range(4, 7)}


def test_strings_that_share_a_supply_are_dimmed_alike_to_stay_within_it(controller, run_rig):
    first, second = controller(60), controller(20)
    hardware = run_rig(
        "max_milliamps = 1000\n" + lights(first, "a", count=60) + lights(second, "b", count=20)
    )
    hardware.set_brightness(0.1)
    hardware.show_raw(dict.fromkeys(range(80), WHITE))
    hardware.set_brightness(1)
    eventually(lambda: first.shown[0] == second.shown[0] and 950 < milliamps(first, second) <= 1000)
    hardware.show_raw({0: WHITE, 79: WHITE})
    eventually(lambda: (first.lit(), second.lit()) == ({0: WHITE}, {19: WHITE}))


def test_strings_of_three_kinds_light_one_board_and_the_doctor_counts_each(tmp_path):
    strings = [
        configure("spi", "neopixel_spi", count=2, gamma=1.0),
        configure("pin", "neopixel", count=1, order="WRGB", gamma=1.0),
        configure("far", "wled", host="127.0.0.1", count=2, gamma=1.0),
    ]
    rig = SimulatedRig(tmp_path, devices=strings)
    rig.lay_out(BOARD)
    rig.start(lambda event: None)
    try:
        rig.show({"a": RED, "b": GREEN, "goal": BLUE})
        assert rig.leds() == {"a": RED, "b": GREEN, "goal": BLUE}
        rig.show_raw(led_patterns("count", rig.strings().values()))
        assert rig.raw_leds() == [GREEN, RED, RED, GREEN, RED]
    finally:
        rig.stop()


def test_a_space_can_be_lit_only_while_its_own_string_works(controller, run_rig):
    first, second = controller(2), controller(2)
    hardware = run_rig(lights(first, "first", count=2) + lights(second, "second", count=2))
    wait_until_ok(hardware, "first", "second")
    assert hardware.can_light(["start", "c"])
    assert not hardware.can_light(["goal"])
    second.answering = False
    eventually(lambda: not hardware.can_light(["c"]))
    assert hardware.can_light(["start"])
