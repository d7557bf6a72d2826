"""Searching the air for WLED controllers and Pixels dice. It happens only when the host's page asks."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import Any

from companion.devices.base.driver import DeviceError
from companion.devices.wled_api import HTTP_PORT, resolve, split_host
from companion.features.devices.guards import is_local
from companion.pi.machine import Machine

SEARCH_SECONDS = 2.5
MAX_FOUND = 16
WLED_SERVICE = "_wled._tcp.local."
# A die advertises the first of these, or on its first firmware the second, which other gadgets share.
PIXELS_SERVICE = "a6b90001-7a5a-43f2-a962-350c8edc9b5b"
UART_SERVICE = "6e400001-b5a3-f393-e0a9-e50e24dcca9e"


@dataclass(frozen=True, slots=True)
class Found:
    """`address` is what the rig calls it: a controller's `host`, or a die's `die`."""

    driver: str
    title: str
    address: str


@dataclass(slots=True)
class SearchResult:
    found: list[Found] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Why a kind of device could not be looked for."""


def search(machine: Machine, bound_to: str) -> SearchResult:
    """Controllers are sought only on the network that the table serves, which is `bound_to`'s."""
    result = SearchResult()
    with ThreadPoolExecutor() as pool:
        for pending in [pool.submit(find_controllers, bound_to), pool.submit(find_dice, machine)]:
            try:
                result.found += pending.result()[:MAX_FOUND]
            except DeviceError as fault:
                result.notes.append(str(fault))
    return result


def find_controllers(bound_to: str) -> list[Found]:
    from zeroconf import DNSQuestionType, InterfaceChoice, IPVersion, ServiceBrowser, ServiceInfo, Zeroconf

    names: set[str] = set()
    interfaces = InterfaceChoice.All if bound_to in ("0.0.0.0", "::") else [bound_to]
    try:
        with Zeroconf(interfaces, ip_version=IPVersion.V4Only) as mdns:
            # A Pi runs Avahi on the same port, and an answer that is not multicast might go to it instead.
            multicast = DNSQuestionType.QM
            ServiceBrowser(mdns, WLED_SERVICE, [lambda name, **_: names.add(name)], question_type=multicast)
            time.sleep(SEARCH_SECONDS)
            services = [ServiceInfo(WLED_SERVICE, name) for name in sorted(names.copy())[:MAX_FOUND]]
            described = [each for each in services if each.request(mdns, 500, multicast)]
    except Exception as error:
        # The network may be down, and anything on it may answer with nonsense.
        raise DeviceError(f"The network could not be searched ({error}). Add WLED by its address.") from None
    return [
        Found("wled", each.get_name()[:40], _host(each.server or "", address, each.port or HTTP_PORT))
        for each in described
        for address in each.parsed_addresses(IPVersion.V4Only)[:1]
        if is_local(address)
    ]


def _host(server: str, address: str, port: int) -> str:
    """A name outlasts the address that the router lends, so it is kept if this computer can look it up."""
    name, host = server.lower().removesuffix("."), address
    if name.endswith(".local") and split_host(name) and not address.startswith("127."):
        with suppress(DeviceError):
            host = name if resolve(name) == address else address
    return host if port == HTTP_PORT else f"{host}:{port}"


def find_dice(machine: Machine) -> list[Found]:
    if not machine.find("/sys/class/bluetooth/hci*"):
        return []
    if find_spec("bleak") is None:
        raise DeviceError(
            'To find Pixels dice, run `.venv/bin/pip install ".[pixels]"` in the project\'s folder.'
        )
    from bleak import BleakScanner
    from bleak.exc import BleakError

    scan = BleakScanner.discover(
        SEARCH_SECONDS, return_adv=True, service_uuids=[PIXELS_SERVICE, UART_SERVICE]
    )
    try:
        heard: dict[str, Any] = asyncio.run(scan)
    except (BleakError, OSError) as error:
        raise DeviceError(
            f"Bluetooth could not look for dice ({str(error) or 'it timed out'}). "
            "Run `sudo rfkill unblock bluetooth` and `bluetoothctl power on`."
        ) from None
    return [Found("pixels", (die.name or die.address)[:40], die.address) for die, _ in heard.values()]
