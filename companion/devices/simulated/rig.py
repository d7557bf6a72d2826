"""The default rig: a table with every space sensed and lit, on simulated wires under the real drivers."""

import random
import re
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256
from pathlib import Path

from msgspec.structs import replace

from companion.devices.base.config import (
    DeviceConfig,
    DriverContext,
    SimulatedDevice,
)
from companion.devices.events import DeviceEvent
from companion.devices.hardware import RigHardware
from companion.devices.interface import Layout, Rgb
from companion.devices.line_protocol import parse
from companion.devices.registry import configure
from companion.devices.rig import Rig
from companion.devices.uids import normalise_uid
from companion.errors import UserError

PAD = "tap~pad"
_VALID_SENSOR_NAME = re.compile(r"[!-)+-}]{1,64}")


class SimulatedRig(RigHardware):
    """Each method writes bytes or drives pins, and returns once the driver has reported what it heard.

    With `scramble`, the LEDs are strung in shuffled runs and the sensors have meaningless names, so that
    nothing is right until the wiring has been mapped. `put` and `leds` go by where things truly are.

    A hub senses every space. `devices` stand beside it in place of the usual buttons and lights, each
    simulated as its driver declares.
    """

    def __init__(
        self,
        data_folder: Path,
        scramble: int | None = None,
        clock: Callable[[], float] = time.monotonic,
        devices: Sequence[DeviceConfig] | None = None,
    ) -> None:
        self._scramble = scramble
        hub = configure("hub", "hub", port="", spaces="all" if scramble is None else [], pads=[PAD])
        self._devices = _simulate([hub, *(_default_devices() if devices is None else devices)])
        name = "simulated table" if scramble is None else f"simulated table {scramble}"
        super().__init__(Rig(name), data_folder, [device.driver for device in self._devices.values()], clock)
        self._lock = threading.RLock()
        self._running = False
        self._sensors: dict[str, str] = {}
        self._led_spaces: list[str] = []
        self._simulated_uids: dict[str, str] = {}
        self._placed: dict[str, str] = {}

    def start(self, report: Callable[[DeviceEvent], None]) -> None:
        super().start(report)
        self._running = True

    def stop(self) -> None:
        with self._lock:
            self._running = False
            super().stop()
            for device in self._devices.values():
                device.close()

    def lay_out(self, layout: Layout) -> None:
        with self._lock:
            same_board = layout.key == self.layout.key and list(layout.spaces) == list(self.layout.spaces)
            if self._placed and not (same_board and set(self._placed) <= set(layout.pawns)):
                self.clear()
            self._simulated_uids = {simulated_uid(pawn): pawn for pawn in layout.pawns}
            self._assign_wiring(layout.spaces)
            for last in self._lights.drivers[-1:]:
                last.resize(max(1, len(layout.spaces) - (self.led_count - last.count)))
            if self._scramble is None:
                renamed = {name: space for space, name in self._sensors.items() if name != space}
                layout = replace(layout, aliases={**layout.aliases, **renamed})
            super().lay_out(layout)

    def pawn_of(self, uid: str) -> str | None:
        return super().pawn_of(uid) or self._simulated_uids.get(uid.upper())

    def tags(self) -> dict[str, list[str]]:
        tags = super().tags()
        for uid, pawn in self._simulated_uids.items():
            if super().pawn_of(uid) is None:
                tags.setdefault(pawn, []).append(uid)
        return tags

    def can_light(self, spaces: Iterable[str]) -> bool:
        """Its LEDs lie under no cardboard, so the screens must keep their maps."""
        return False

    def send(self, device: str, message: bytes) -> None:
        """Put bytes on the wire of the device that has this name."""
        wired = {name: each.send for name, each in self._devices.items() if each.send}
        if device not in wired:
            raise UserError(f"No device on a wire is named {device[:40]!r}. Choose from: {', '.join(wired)}.")
        with self._lock:
            if self._running:
                wired[device](message)

    def throw(self, die: str, faces: Sequence[str | int] | str | int) -> None:
        """The hub reports it. `die` is the name in the hub's line, and no device's."""
        shown = [faces] if isinstance(faces, str | int) else faces
        line = f"ROLL {die} {','.join(map(str, shown))}"
        if not line.isascii() or parse(line) is None:
            raise UserError(
                f"{line[:80]!r} is not a throw. Name a die and its faces, each as one plain word."
            )
        self._send(line)

    def cock(self, die: str) -> None:
        self._send(f"COCKED {die}")

    def put(self, pawn: str, space: str, fresh: bool = True) -> None:
        with self._lock:
            tag = self._tag(pawn)
            if space not in self._sensors:
                raise UserError(f"This board has no space {space[:70]!r}. Put the pawn on one of its spaces.")
            lifting = self._lift_lines(pawn) if fresh or self._placed.get(pawn) != space else []
            self._placed[pawn] = space
            self._send(*lifting, f"{'TAG' if fresh else 'HAS'} {self._sensors[space]} {tag}")

    def lift(self, pawn: str) -> None:
        with self._lock:
            self._send(*self._lift_lines(pawn))

    def clear(self) -> None:
        """Take every pawn off, as a hub that restarts under an empty board: all are unknown, not lifted."""
        with self._lock:
            self._placed.clear()
            self._send("HELLO simulated", "STATE", "END 0")

    def placed(self) -> dict[str, str | None]:
        return {pawn: self._placed.get(pawn) for pawn in self.layout.pawns}

    def tap(self, pawn_or_uid: str, reader: str | None = None) -> None:
        """Touch the hub's pad, or the device named `reader`."""
        uid = simulated_uid(pawn_or_uid) if pawn_or_uid in self.layout.pawns else normalise_uid(pawn_or_uid)
        if uid is None:
            raise UserError(f"{pawn_or_uid[:70]!r} is neither a pawn in play nor a uid. Tap one of those.")
        if reader is None:
            self._send(f"TAG {PAD} {uid}", f"GONE {PAD} {uid}")
            return
        taps = {name: device.tap for name, device in self._devices.items() if device.tap}
        if reader not in taps:
            raise UserError(f"No reader is named {reader[:40]!r}. Choose from: {', '.join(taps) or 'none'}.")
        with self._lock:
            if self._running:
                taps[reader](uid)

    def press(self, button: str) -> None:
        press = next((device.press for device in self._devices.values() if device.press), None)
        if press is None:
            raise UserError("This table has no buttons. Use a screen instead.")
        press(button)

    def raw_leds(self) -> list[Rgb]:
        """Every LED along the string, decoded from the last frame that reached it."""
        return [colour for device in self._devices.values() if device.colours for colour in device.colours()]

    def leds(self) -> dict[str, Rgb]:
        """The spaces that are lit."""
        under = zip(self._led_spaces, self.raw_leds(), strict=False)
        return {space: colour for space, colour in under if any(colour)}

    def _assign_wiring(self, spaces: Sequence[str]) -> None:
        if self._scramble is None:
            self._led_spaces = list(spaces)
            self._sensors = {
                space: space if _VALID_SENSOR_NAME.fullmatch(space) else f"~{number}"
                for number, space in enumerate(spaces)
            }
            return
        generator = random.Random(self._scramble)
        runs, rest = [], list(spaces)
        while rest:
            length = generator.randint(3, 12)
            runs.append(rest[:length][:: generator.choice((1, -1))])
            rest = rest[length:]
        generator.shuffle(runs)
        self._led_spaces = [space for run in runs for space in run]
        self._sensors = {
            space: f"s{n}" for n, space in enumerate(generator.sample(list(spaces), len(spaces)))
        }

    def _tag(self, pawn: str) -> str:
        if pawn not in self.layout.pawns:
            raise UserError(f"No pawn {pawn[:70]!r} is in play. Choose from: {', '.join(self.layout.pawns)}.")
        return simulated_uid(pawn)

    def _lift_lines(self, pawn: str) -> list[str]:
        tag = self._tag(pawn)
        space = self._placed.pop(pawn, None)
        return [] if space is None else [f"GONE {self._sensors[space]} {tag}"]

    def _send(self, *lines: str) -> None:
        self.send("hub", "".join(f"{line}\n" for line in lines).encode())


def simulated_uid(pawn: str) -> str:
    return "04" + sha256(pawn.encode()).hexdigest()[:12].upper()


def _default_devices() -> list[DeviceConfig]:
    # A screen has its own gamma, and draws no current.
    return [
        configure("buttons", "buttons", roll=17, next=27, confirm=22),
        configure("lights", "neopixel_spi", count=1, gamma=1.0, max_milliamps=10**9),
    ]


def _simulate(configs: Sequence[DeviceConfig]) -> dict[str, SimulatedDevice]:
    context = DriverContext()
    devices: dict[str, SimulatedDevice] = {}
    for config in configs:
        device = None if config.name in devices else config.simulate(context)
        if device is None:
            for made in devices.values():
                made.close()
            cause = "its name is taken" if config.name in devices else "its driver has no stand-in"
            raise UserError(f"The {config.label} cannot be simulated, as {cause}. Leave it out.")
        devices[config.name] = device
    return devices
