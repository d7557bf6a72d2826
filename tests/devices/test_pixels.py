import random
from types import SimpleNamespace

import bleak
import pytest

from companion.devices.drivers.pixels import SERVICES, PixelsDie, RollDecoder
from companion.devices.events import Cocked, Rolled
from tests.devices.support import device, eventually, health_of, wait_until_ok

FIVE = Rolled("d", ("5",))


@pytest.mark.parametrize(
    ("messages", "events"),
    [
        ("030200 030300 030104 030104", [Cocked("d"), FIVE]),
        ("030300 030200 030104", [Cocked("d"), FIVE]),
        ("030200 030104", []),
        ("030300 030504 030104", [Cocked("d")]),
        ("030300 030404 030104", [Cocked("d"), Cocked("d")]),
        ("030300 020104 03 0301ff", [Cocked("d")]),
    ],
)
def test_only_a_rest_after_rolling_is_a_roll(messages, events):
    decoder = RollDecoder("d")
    assert [event for text in messages.split() if (event := decoder.decode(bytes.fromhex(text)))] == events


def test_any_bytes_give_only_faces_that_a_die_has():
    chance, decoder = random.Random(1), RollDecoder("d")
    events = {
        decoder.decode(bytes(chance.choices([0, 1, 3, 19, 20, 255], k=chance.randrange(5))))
        for _ in range(50_000)
    }
    assert {event.faces[0] for event in events if isinstance(event, Rolled)} == {"1", "2", "4", "20"}


@pytest.mark.parametrize("service", SERVICES)
def test_a_die_is_found_by_name_and_again_after_it_sleeps(run_rig, heard, monkeypatch, service):
    near, clients = [], []

    async def find(matches, timeout):
        return next((die for die in near if matches(die, None)), None)

    class Client:
        services = SimpleNamespace(get_service=lambda uuid: uuid == service)

        def __init__(self, die):
            clients.append(self)

        async def connect(self):
            self.is_connected = True

        async def disconnect(self):
            self.is_connected = False

        async def start_notify(self, source, notify):
            assert source == SERVICES[service]
            self.notify = notify

    monkeypatch.setattr(bleak.BleakScanner, "find_device_by_filter", find)
    monkeypatch.setattr(bleak, "BleakClient", Client)
    monkeypatch.setattr(PixelsDie, "retry_seconds", 0.01)
    hardware = run_rig(device("d", "pixels", die="lucky"))
    eventually(lambda: "Wake it" in health_of(hardware, "d").detail)
    near.append(SimpleNamespace(name="Lucky", address="00:11"))
    wait_until_ok(hardware, "d")
    clients[0].is_connected = False
    eventually(lambda: len(clients) == 2)
    wait_until_ok(hardware, "d")
    for message in (b"\3\3\0", b"\3\1\4"):
        clients[1].notify(None, bytearray(message))
    assert heard.take() == [Cocked("d"), FIVE]


def test_a_time_out_is_named(run_rig, monkeypatch):
    async def find(matches, timeout):
        raise TimeoutError

    monkeypatch.setattr(bleak.BleakScanner, "find_device_by_filter", find)
    hardware = run_rig(device("d", "pixels", die="lucky"))
    eventually(lambda: "Bluetooth failed (it timed out)" in health_of(hardware, "d").detail)
