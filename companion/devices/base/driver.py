"""What every driver has: its capabilities, and a thread that keeps trying."""

import threading
import traceback
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Protocol

from companion.devices.capabilities import Capabilities
from companion.devices.reporter import Reporter

RETRY_SECONDS = 0.5


class Driver(Protocol):
    @property
    def capabilities(self) -> Capabilities: ...

    def start(self, reporter: Reporter) -> None:
        """Returns at once."""

    def stop(self) -> None: ...


class DeviceError(Exception):
    """Why a device does not work, and the fix. It becomes the device's health."""


class ReconnectingDriver(ABC):
    """Runs `_serve` on a thread of its own, and runs it again whenever it fails."""

    retry_seconds = RETRY_SECONDS

    def __init__(self, capabilities: Capabilities) -> None:
        self.capabilities = capabilities
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, reporter: Reporter) -> None:
        self._stopping.clear()
        self._thread = threading.Thread(
            target=self._run_with_retries,
            args=(reporter,),
            name=f"device {self.capabilities.name}",
            daemon=True,
        )
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._wake()
        if thread := self._thread:
            thread.join(timeout=5)
            self._thread = None

    @abstractmethod
    def _serve(self, reporter: Reporter) -> None:
        """Open the device and work it until `_stopping` is set. Close it on the way out."""

    def _wake(self) -> None:  # noqa: B027
        """Interrupt `_serve`, if it waits on anything but `_stopping`."""

    def _run_with_retries(self, reporter: Reporter) -> None:
        while not self._stopping.is_set():
            try:
                self._serve(reporter)
            except DeviceError as fault:
                reporter.down(str(fault))
            except Exception as error:
                # Hardware libraries raise all sorts, and none of it may end the game.
                reporter.down(_explain(error))
            self._stopping.wait(self.retry_seconds)


def _explain(error: Exception) -> str:
    what = f"{type(error).__name__}: {error}"
    if isinstance(error, OSError):
        return f"Failed ({what}). Check its wiring; trying again."
    raised = traceback.extract_tb(error.__traceback__)[-1]
    return (
        f"Failed ({what}, at line {raised.lineno} of {Path(raised.filename).name}). "
        "If its wiring is sound, the fault is the driver's; trying again."
    )
