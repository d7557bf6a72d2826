"""Push buttons, each between a GPIO pin and ground.

[[device]]
name = "buttons"
driver = "buttons"
roll = 17
"""

import math
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

from companion.devices.base.config import (
    DeviceConfig,
    DriverContext,
    Gpio,
    SimulatedDevice,
)
from companion.devices.base.driver import DeviceError, ReconnectingDriver
from companion.devices.base.gpio import pi_pins
from companion.devices.base.needs import LGPIO, Needs
from companion.devices.base.pins import Connection, PinClaim
from companion.devices.capabilities import Capabilities
from companion.devices.events import Pressed
from companion.devices.reporter import Reporter
from companion.errors import UserError

QUIET_SECONDS = 0.04


@dataclass(frozen=True, kw_only=True)
class ButtonsConfig(DeviceConfig):
    roll: Gpio | None = None
    next: Gpio | None = None
    confirm: Gpio | None = None

    title = "Buttons"
    default_name = "buttons"
    how_to_test = "Press each one, and watch the events."

    def __post_init__(self) -> None:
        if not self.buttons:
            raise ValueError("has no buttons. Give roll, next or confirm a GPIO number, as in roll = 17.")

    @property
    def buttons(self) -> dict[str, int]:
        """The pin of each button that is fitted."""
        pins = {"roll": self.roll, "next": self.next, "confirm": self.confirm}
        return {button: pin for button, pin in pins.items() if pin is not None}

    def capabilities(self) -> Capabilities:
        return Capabilities(self.name, self.driver, frozenset(("buttons",)))

    def pins(self) -> list[PinClaim]:
        return [
            PinClaim(pin, f"the {button} button of {self.label}", f"the {button} button to a free pin")
            for button, pin in self.buttons.items()
        ]

    def wiring(self) -> list[Connection]:
        legs = [Connection.gpio(f"{button.title()} button", pin) for button, pin in self.buttons.items()]
        return [*legs, Connection("Each button's other leg", "Ground", 14)]

    def needs(self, generation: int) -> Needs:
        return Needs(groups=("gpio",), packages=(LGPIO,))

    def build(self, context: DriverContext) -> "Buttons":
        return Buttons(self, clock=context.clock)

    def simulate(self, context: DriverContext) -> SimulatedDevice:
        buttons = SimulatedButtons(self)
        return SimulatedDevice(buttons, press=buttons.press)


CONFIG = ButtonsConfig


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
        config: ButtonsConfig,
        pin_factory: Callable[[], Any] = pi_pins,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(config.capabilities())
        self._pins, self._pin_factory, self._clock = config.buttons, pin_factory, clock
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


class SimulatedButtons(Buttons):
    """The real driver on mock pins that bounce. gpiozero is not imported until the first press."""

    def __init__(self, config: ButtonsConfig) -> None:
        super().__init__(config, self._mock_pins, lambda: self._now)
        self._now = 0.0
        self._factory: Any = None
        self._reporter: Reporter | None = None
        self._lock = threading.Lock()

    def start(self, reporter: Reporter) -> None:
        self._reporter = reporter
        reporter.up("Simulated.")

    def stop(self) -> None:
        with self._lock:
            self._reporter = None
            super().stop()

    def press(self, button: str) -> None:
        if button not in self._pins:
            raise UserError(f"There is no {button[:40]!r} button. Press one of: {', '.join(self._pins)}.")
        with self._lock:
            if self._reporter is None:
                return
            if self._thread is None:
                super().start(self._reporter)
            if not self.ready.wait(timeout=30):
                raise UserError("The simulated buttons did not start. See the list of devices for the cause.")
            pin = self._factory.pin(self._pins[button])
            self._now += 1
            for _ in range(3):
                pin.drive_low()
                pin.drive_high()

    def _mock_pins(self) -> Any:
        from gpiozero.pins.mock import MockFactory

        self._factory = MockFactory()
        return self._factory
