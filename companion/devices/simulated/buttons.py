"""Push buttons on gpiozero's mock pins."""

import threading
from collections.abc import Mapping
from typing import Any

from companion.devices.drivers.buttons import Buttons
from companion.devices.reporter import Reporter
from companion.errors import UserError


class SimulatedButtons(Buttons):
    """The real driver, with contacts that bounce. gpiozero is not imported until the first press."""

    def __init__(self, name: str, pins: Mapping[str, int]) -> None:
        super().__init__(name, pins, self._mock_pins, lambda: self._now)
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
