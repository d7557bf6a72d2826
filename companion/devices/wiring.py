"""Which LEDs and sensors lie under which spaces of the board in play."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec import Struct

from companion.devices.capabilities import READER, Capabilities
from companion.devices.interface import Layout


class BoardMapping(Struct, frozen=True):
    """How the wiring meets one board. A part that is None is left to the next mapping in line.

    LED n lights the space `leds[n]`, or nothing if that is "". `sensors` maps "device/name" to a space.
    """

    leds: tuple[str, ...] | None = None
    sensors: Mapping[str, str] | None = None

    def fitting(self, spaces: Collection[str]) -> "BoardMapping":
        """The parts that suit another board, which has these spaces.

        An edited copy of a board keeps most of its names. One traced from nothing shares a few by chance.
        """

        def fits(names: Iterable[str]) -> bool:
            named = set(names) - {""}
            return 2 * len(named.intersection(spaces)) >= min(len(named), len(spaces))

        return BoardMapping(
            self.leds if fits(self.leds or ()) else None,
            self.sensors if fits((self.sensors or {}).values()) else None,
        )


class Wiring:
    """Joins a board's spaces to the rig's devices, by the owner's mapping or else by the wiring order."""

    def __init__(self, layout: Layout, mapping: BoardMapping, devices: Sequence[Capabilities]) -> None:
        self._names = {**layout.aliases, **{space: space for space in layout.spaces}}
        self.faults: list[str] = []
        self.leds: dict[str, list[int]] = {}
        along = layout.spaces if mapping.leds is None else mapping.leds
        self.led_count = len(along)
        for number, name in enumerate(along):
            if name and (space := self._find(name, f"LED {number}", layout)):
                self.leds.setdefault(space, []).append(number)

        self.space_of: dict[str, str] = {}
        self._pads: set[str] = set()
        for device in devices:
            self._place(device, layout)
        singles = {device.name for device in devices if device.single}
        for sensor, name in (mapping.sensors or {}).items():
            sensor = f"{sensor}/{READER}" if sensor in singles else sensor
            self.space_of.pop(sensor, None)
            if name and (space := self._find(name, f'The sensor "{sensor}"', layout)):
                self.space_of[sensor] = space

        self.sensors_under: dict[str, list[str]] = {}
        for sensor, space in self.space_of.items():
            self.sensors_under.setdefault(space, []).append(sensor)

    def is_pad(self, sensor: str) -> bool:
        return sensor in self._pads and sensor not in self.space_of

    def _place(self, device: Capabilities, layout: Layout) -> None:
        for number, space in enumerate(layout.spaces[: device.magnets]):
            self.space_of[f"{device.name}/m{number}"] = space
        if device.single:
            self._pads.add(f"{device.name}/{READER}")
            if device.space is not None and device.space in self._names:
                self.space_of[f"{device.name}/{READER}"] = self._names[device.space]
        self._pads.update(f"{device.name}/{pad}" for pad in device.pads)
        for name in self._names if device.spaces == "all" else device.spaces:
            if name in self._names:
                self.space_of[f"{device.name}/{name}"] = self._names[name]

    def _find(self, name: str, what: str, layout: Layout) -> str | None:
        if name not in self._names:
            self.faults.append(
                f'{what} is mapped to "{name}", which is no space of the board "{layout.key}". '
                "Correct the name, or map the wiring again."
            )
        return self._names.get(name)
