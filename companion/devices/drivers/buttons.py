"""Push buttons, each between a GPIO pin and ground.

[[device]]
name = "buttons"
driver = "buttons"
roll = 17
"""

import math
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import Any

from companion.devices.base.driver import DeviceError, ReconnectingDriver
from companion.devices.base.gpio import pi_pins
from companion.devices.capabilities import Capabilities
from companion.devices.events import Pressed
from companion.devices.reporter import Reporter

QUIET_SECONDS = 0.04


class Debouncer:
    """A press is a closing that follows a quiet spell.

    gpiozero's own bounce_time differs by backend: it may swallow a short tap, or the press after one.
    """

    def __init__(self, pressed: Callable[[], None], clock: Callable[[], float]) -> None:
        self._pressed, self._clock = pressed, clock
        self._last_edge = -math.inf

    def closed(self) -> None:
        now = self._clock()
        quiet, self._last_edge = now - self._last_edge, now
        if quiet >= QUIET_SECONDS:
            self._pressed()

    def opened(self) -> None:
        self._last_edge = self._clock()


class Buttons(ReconnectingDriver):
    retry_seconds = 5.0

    def __init__(
        self,
        name: str,
        pins: Mapping[str, int],
        pin_factory: Callable[[], Any] = pi_pins,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(Capabilities(name, "buttons", frozenset(("buttons",))))
        self._pins, self._pin_factory, self._clock = pins, pin_factory, clock
        self.ready = threading.Event()

    def _serve(self, reporter: Reporter) -> None:
        factory = self._pin_factory()
        # The stack also keeps the inputs referenced: gpiozero silently drops one that is collected.
        with ExitStack() as inputs:
            for button, pin in self._pins.items():
                self._watch(button, inputs.enter_context(_claim(pin, factory)), reporter)
            reporter.up(", ".join(f"{button} on GPIO{pin}" for button, pin in self._pins.items()))
            self.ready.set()
            self._stopping.wait()
            self.ready.clear()

    def _watch(self, button: str, switch: Any, reporter: Reporter) -> None:
        edges = Debouncer(lambda: reporter.emit(Pressed(button)), self._clock)
        switch.when_activated, switch.when_deactivated = edges.closed, edges.opened


def _claim(pin: int, factory: Any) -> Any:
    # Not gpiozero.Button, whose thread for long presses wakes ten times a second.
    from gpiozero import DigitalInputDevice

    try:
        return DigitalInputDevice(pin, pull_up=True, pin_factory=factory)
    except Exception as error:
        raise DeviceError(
            f"GPIO{pin} cannot be used ({error}). Stop whatever else has it, or move the button."
        ) from None
