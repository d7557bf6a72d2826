"""What a driver declares: its rig keys, its capabilities, its pins, its needs and its simulation.

The classes are plain dataclasses because pydantic is slow to load, and the simulated table reads no file.
`rig_file` checks a `[[device]]` against the fields' types.
"""

import re
import threading
import time
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar

from annotated_types import Interval
from msgspec import Struct

from companion.devices.base.driver import Driver
from companion.devices.base.needs import Needs
from companion.devices.base.pins import HEADER_UARTS, UART_PINS, Connection, PinClaim
from companion.devices.capabilities import Capabilities, Sense
from companion.devices.interface import Rgb

SIMULATION_TIMEOUT_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Check:
    """A test of one key, for `Annotated`. `fault` says what is wrong with a value that fails, and the fix.

    `tidy` first turns text as people write it into the one form that `passes` expects.
    """

    passes: Callable[[object], object]
    fault: str
    tidy: Callable[[str], str] = str

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        from pydantic_core import core_schema

        return core_schema.no_info_before_validator_function(self._validate, handler(source))

    def _validate(self, value: object) -> object:
        value = self.tidy(value) if isinstance(value, str) else value
        if not self.passes(value):
            raise ValueError(self.fault)
        return value


Gpio = Annotated[int, Interval(ge=0, le=27)]
Baud = Annotated[int, Interval(ge=300, le=4_000_000)]
Name = Annotated[
    str,
    Check(
        lambda name: isinstance(name, str) and re.fullmatch(r"[^/\x00-\x1f]{1,40}", name),
        'must be 1 to 40 characters with no "/". Choose a short name, such as "pad".',
    ),
]
PortPath = Annotated[
    str,
    Check(
        lambda port: isinstance(port, str) and port and "\0" not in port,
        'is not a path. Give one such as "/dev/ttyUSB0".',
    ),
]


@dataclass(frozen=True, slots=True)
class DriverContext:
    """What the drivers of one rig share. Those that use the same name in `locks` can take turns."""

    clock: Callable[[], float] = time.monotonic
    locks: dict[str, threading.Lock] = field(default_factory=lambda: defaultdict(threading.Lock))


class SimulatedDevice(Struct, frozen=True):
    """A driver with a stand-in for its hardware. What the stand-in cannot do is None."""

    driver: Driver
    send: Callable[[bytes], None] | None = None
    """Put bytes on its wire, and return once the driver has acted on them."""
    tap: Callable[[str], None] | None = None
    """Touch the reader with the tag that has this uid."""
    press: Callable[[str], None] | None = None
    colours: Callable[[], list[Rgb]] | None = None
    """What each LED shows."""
    close: Callable[[], None] = lambda: None


@dataclass(frozen=True, kw_only=True)
class DeviceConfig(ABC):
    """One `[[device]]` of a rig file. Its fields are the keys.

    To refuse a combination of keys, raise ValueError in `__post_init__` with the fault and the fix.
    """

    name: Name
    driver: str

    title: ClassVar[str] = "Device"
    """What the Devices page calls this kind of device."""
    default_name: ClassVar[str] = "device"
    how_to_test: ClassVar[str] = "Use it, and watch the events."
    """The doctor's advice, until it has heard from the device."""

    @property
    def label(self) -> str:
        return f'device "{self.name}"'

    @abstractmethod
    def capabilities(self) -> Capabilities: ...

    @abstractmethod
    def build(self, context: DriverContext) -> Driver:
        """Make the driver. It must touch no hardware until it is started."""

    def pins(self) -> list[PinClaim]:
        return []

    def wiring(self) -> list[Connection]:
        """What the Devices page tells its builder to connect."""
        return []

    def ports(self) -> list[str]:
        """The device files that no other device of the rig may open."""
        return []

    def hosts(self) -> list[str]:
        """Each "host:port" on the network that no other device of the rig may send to."""
        return []

    def needs(self, generation: int) -> Needs:
        """`generation` is the Pi's: 3, 4 or 5. A Zero 2 counts as 3."""
        return Needs()

    def simulate(self, context: DriverContext) -> SimulatedDevice | None:
        return None


@dataclass(frozen=True, kw_only=True)
class ReaderConfig(DeviceConfig):
    """A reader with one antenna. With no `space` on the board in play, it is a tap pad."""

    space: str | None = None

    title = "Reader"
    default_name = "reader"
    how_to_test = "Hold a tag to it."

    @property
    def reports_departures(self) -> bool:
        return False

    def capabilities(self) -> Capabilities:
        can = frozenset[Sense](("tags", "departures") if self.reports_departures else ("tags",))
        return Capabilities(self.name, self.driver, can, single=True, space=self.space)


@dataclass(frozen=True, kw_only=True)
class PortConfig(DeviceConfig):
    """A device that is reached through a file under /dev."""

    port: PortPath

    greeting: ClassVar[bytes] = b""
    """What makes the device answer, if it can be asked. It must not hold byte 3, which stops a Pico."""

    @classmethod
    def recognises(cls, heard: bytes) -> bool:
        """Whether only this kind of device would have sent these bytes. The Devices page asks each driver."""
        return False

    def ports(self) -> list[str]:
        return [self.port]


@dataclass(frozen=True, kw_only=True)
class SerialConfig(PortConfig):
    """A device on a serial port, which may be a USB adapter or the header's own."""

    baud: Baud = 115200

    has_any_baud: ClassVar[bool] = False
    """Its builder chooses its speed, so the Devices page writes down the one at which it was recognised."""

    def pins(self) -> list[PinClaim]:
        fix = f'"{self.name}" to a USB serial adapter'
        return [PinClaim(pin, self.label, fix) for pin in UART_PINS] if self.port in HEADER_UARTS else []

    def needs(self, generation: int) -> Needs:
        return Needs(groups=("dialout",), buses=("uart",) if self.port in HEADER_UARTS else ())
