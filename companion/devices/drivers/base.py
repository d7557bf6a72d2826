"""What every driver has: its abilities, and a thread that keeps trying."""

import threading
from abc import ABC, abstractmethod
from typing import Protocol

from companion.devices.capabilities import Abilities
from companion.devices.feed import Feed

RETRY_SECONDS = 0.5


class Driver(Protocol):
    @property
    def abilities(self) -> Abilities: ...

    def start(self, feed: Feed) -> None:
        """Returns at once."""

    def stop(self) -> None: ...


class Fault(Exception):
    """Why a device does not work, and the fix. It becomes the device's health."""


class Reconnecting(ABC):
    retry_seconds = RETRY_SECONDS

    def __init__(self, abilities: Abilities) -> None:
        self.abilities = abilities
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, feed: Feed) -> None:
        self._stopping.clear()
        self._thread = threading.Thread(
            target=self._keep_trying, args=(feed,), name=f"device {self.abilities.name}", daemon=True
        )
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._wake()
        if self._thread:
            self._thread.join(timeout=5)
            self._thread = None

    @abstractmethod
    def _serve(self, feed: Feed) -> None:
        """Open the device and work it until `_stopping` is set. Close it on the way out."""

    def _wake(self) -> None:  # noqa: B027
        """Interrupt `_serve`, if it waits on anything but `_stopping`."""

    def _keep_trying(self, feed: Feed) -> None:
        while not self._stopping.is_set():
            try:
                self._serve(feed)
            except Fault as fault:
                feed.down(str(fault))
            except Exception as error:
                # Hardware libraries raise all sorts, and none of it may end the game.
                feed.down(f"Failed ({type(error).__name__}: {error}). Check its wiring; trying again.")
            self._stopping.wait(self.retry_seconds)
