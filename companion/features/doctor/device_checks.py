"""Asking the devices themselves."""

import time
from collections.abc import Iterable
from typing import Literal

from companion.devices.events import (
    Arrived,
    Cocked,
    DeviceEvent,
    Forgotten,
    Health,
    Left,
    Pressed,
    Rolled,
    Tapped,
)
from companion.devices.interface import Hardware, Rgb

CONNECTING = "Connecting."
# A Bluetooth search takes this long.
CONNECT_TIMEOUT_SECONDS = 20.0
# A hub's port opens at once, but it names its dead readers a moment later.
LISTEN_SECONDS = 1.2

Pattern = Literal["red", "green", "blue", "count", "white"]
PATTERNS: dict[Pattern, str] = {
    "red": "Every LED should be red. If they are another colour, change `order` in the rig file.",
    "green": "Every LED should be green. If some are dark, check the joint before the first of them.",
    "blue": "Every LED should be blue. If they flicker, check the level shifter and the common ground.",
    "count": "The first LED is green, every tenth blue and the last red. With no red, `count` is too high.",
    "white": "Every LED should be white. If the far end is yellow, feed 5 V to that end too.",
}


def settled_health(hardware: Hardware) -> list[Health]:
    began = time.monotonic()
    while any(device.detail == CONNECTING for device in hardware.health()):
        if time.monotonic() - began > CONNECT_TIMEOUT_SECONDS:
            break
        time.sleep(0.02)
    time.sleep(LISTEN_SECONDS)
    silent = "It has not answered. Check its power and wires."
    return [Health(one.name, False, silent) if one.detail == CONNECTING else one for one in hardware.health()]


def led_pattern(pattern: Pattern, count: int) -> dict[int, Rgb]:
    """The driver keeps even white within the rig's cap on current."""
    red, green, blue = (255, 0, 0), (0, 255, 0), (0, 0, 255)
    if pattern != "count":
        colour = {"red": red, "green": green, "blue": blue, "white": (255, 255, 255)}[pattern]
        return dict.fromkeys(range(count), colour)
    marks = {led: blue if led % 10 == 9 else (60, 60, 60) for led in range(count)}
    return marks | {0: green, count - 1: red}


def led_patterns(pattern: Pattern, strings: Iterable[range]) -> dict[int, Rgb]:
    """Each string shows the whole pattern, so that its own ends can be seen."""
    return {
        leds[led]: colour
        for leds in strings
        if leds
        for led, colour in led_pattern(pattern, len(leds)).items()
    }


def describe(event: DeviceEvent) -> tuple[str, str]:
    """Where it came from, and what it says."""
    match event:
        case Rolled(die, faces):
            return f"die {die}", f"rolled {' and '.join(faces)}"
        case Cocked(die):
            return f"die {die}", "cocked, or rolling again"
        case Pressed(button):
            return f"{button} button", "pressed"
        case Tapped(sensor, uid):
            return sensor, f"tag {uid} tapped"
        case Arrived(sensor, space, uid, fresh):
            return sensor, f"{_thing(uid)} {'arrived' if fresh else 'is resting'}{_at(space)}"
        case Left(sensor, space, uid):
            return sensor, f"{_thing(uid)} left{_at(space)}"
        case Forgotten(prefix):
            return prefix.rstrip("/"), "starting afresh"
        case Health(name, ok, detail):
            return name, f"{'up' if ok else 'DOWN'}. {detail}"


def whose_tag(event: DeviceEvent, hardware: Hardware) -> str:
    """Empty unless the event is about a tag."""
    if not isinstance(event, Tapped | Arrived | Left) or event.uid is None:
        return ""
    pawn = hardware.pawn_of(event.uid)
    return f"That is {pawn}." if pawn else "No pawn has that tag."


def _thing(uid: str | None) -> str:
    return f"tag {uid}" if uid else "a magnet"


def _at(space: str | None) -> str:
    return f" ({space})" if space else ""
