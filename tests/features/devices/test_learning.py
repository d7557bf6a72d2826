"""What the page works out for itself: a port's driver, a string's colour order, and what is near."""

import os
import socket
import termios
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations
from types import SimpleNamespace

import bleak
import pytest

from companion.devices.drivers.keyboard import INPUT_EVENT, KeyboardConfig
from companion.devices.simulated.wire import em4100_frame
from companion.errors import UserError
from companion.features.devices import listener
from companion.features.devices.colour_order import corrected_order
from companion.features.devices.discovery import Found, find_dice
from companion.features.devices.guards import local_controller
from companion.features.devices.listener import PortListener
from companion.pi.machine import Machine
from tests.devices.test_pn532 import FakePn532
from tests.features.devices.bench import KEYBOARD, PICO, Bench
from tests.firmware.pico import HubPico
from tests.support.served import eventually

NAMES = {"R": "red", "G": "green", "B": "blue", "W": "white"}


@pytest.fixture
def bench(tmp_path):
    with Bench(tmp_path / "root") as bench:
        yield bench


def listen(bench, path, port=PICO):
    listening = PortListener(port, path)
    bench.callback(listening.stop)
    return listening


def verdict(listening):
    eventually(lambda: listening.hearing.ended)
    return listening.hearing.driver, listening.hearing.baud


def keys(*codes):
    return b"".join(INPUT_EVENT.pack(0, 0, 1, code, 1) for code in codes)


@pytest.mark.parametrize(
    ("sent", "found"),
    [
        (b"\xf8\0boot v2\r\nROLL d1 4\r\n", ("hub", 115200)),
        (em4100_frame("0C000621A5"), ("rdm6300", None)),
        (em4100_frame("0C000621A5", id12=True), ("id12", None)),
    ],
)
def test_a_throw_or_a_tap_tells_the_driver(bench, sent, found):
    wire = bench.plug()
    listening = listen(bench, wire.port)
    assert wire.read(30)
    wire.write(sent)
    assert verdict(listening) == found


def test_a_pico_hub_and_a_pn532_answer_for_themselves(bench, tmp_path):
    with HubPico(tmp_path, readers=["pad"]) as hub, hub.ticking():
        assert verdict(listen(bench, hub.port)) == ("hub", 115200)
    chip = FakePn532(bench.plug())
    thread = threading.Thread(target=chip.serve)
    thread.start()
    bench.callback(thread.join)
    bench.callback(chip.done.set)
    assert verdict(listen(bench, chip.wire.port)) == ("pn532", None)


def test_a_sketch_at_another_speed_is_found_at_the_second_throw(bench, monkeypatch):
    monkeypatch.setattr(listener, "BOOT_SECONDS", 0)
    wire = bench.plug()
    listening = listen(bench, wire.port)
    assert wire.read(30)
    wire.write(b"\0\x80\0\0\x80\0")
    with open(wire.port, "rb", opener=lambda path, flags: os.open(path, flags | os.O_NOCTTY)) as port:
        eventually(lambda: termios.tcgetattr(port)[4] == termios.B9600)
    assert "once more" in listening.hearing.note
    wire.say("roll d1 6")
    eventually(lambda: listening.hearing.heard == "roll d1 6")
    assert "capitals" in listening.hearing.note
    wire.say("ROLL d1 6")
    assert verdict(listening) == ("hub", 9600)


def test_a_usb_reader_is_told_from_a_person_typing(bench):
    assert not KeyboardConfig.recognises(keys(2, 3, 35, 18, 38, 38, 24, 28))
    wire = bench.plug(KEYBOARD)
    wire.write(keys(11, 11, 2, 11, 6, 10, 8, 11, 7, 11, 28))
    assert verdict(listen(bench, wire.port, KEYBOARD)) == ("keyboard", None)


def test_a_pulled_cable_ends_the_listening_with_the_reason(bench):
    wire = bench.plug()
    listening = listen(bench, wire.port)
    assert wire.read(30)
    wire.unplug()
    assert verdict(listening) == (None, None)
    assert "unplugged" in listening.hearing.note


@pytest.mark.parametrize("letters", ["RGB", "RGBW"])
def test_any_order_is_learned_from_any_other(letters):
    orders = ["".join(order) for order in permutations(letters)]
    for believed in orders:
        for real in orders:
            seen = [NAMES[real[believed.index(sent)]] for sent in "RGB"[: len(letters) - 1]]
            assert corrected_order(believed, seen) == real


def test_a_mix_of_colours_means_a_white_and_an_impossible_answer_is_refused():
    assert (corrected_order("GRB", ["mixed"]), corrected_order("GRBW", ["red", "mixed"])) == ("GRBW", "GRB")
    for seen in ([], ["red", "red"], ["red", "white"], ["red", "green", "blue"]):
        with pytest.raises(UserError, match="No string shows"):
            corrected_order("GRB", seen)


def test_a_controller_must_be_on_a_private_network(monkeypatch):
    """The guard only judges: nothing is connected to, and names are looked up in this table."""
    names = {"near.local": "192.168.1.50", "far.local": "203.0.113.9"}
    monkeypatch.setattr(socket, "gethostbyname", names.__getitem__)
    assert local_controller("near.local") == ("192.168.1.50", 80)
    assert local_controller("10.42.0.7:8080") == ("10.42.0.7", 8080)
    for host in ("far.local", "203.0.113.9", "wled.example", "0.0.0.0", "0x7f.1", "10.0.0.1:0", ""):
        with pytest.raises(UserError, match="own network"):
            local_controller(host)


def test_dice_are_sought_only_where_there_is_a_radio(bench, monkeypatch):
    async def discover(seconds, return_adv, service_uuids):
        return {"00:11": (SimpleNamespace(name="Aurora", address="00:11"), None)}

    monkeypatch.setattr(bleak.BleakScanner, "discover", discover)
    assert find_dice(Machine(bench.root)) == []
    bench.put("/sys/class/bluetooth/hci0")
    # As in the server, on a thread with no event loop. Playwright may have one running on this thread.
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(find_dice, Machine(bench.root)).result() == [Found("pixels", "Aurora", "00:11")]
