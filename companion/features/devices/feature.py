"""Changing the rig of a running table."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from companion.devices.hardware import RigHardware
from companion.devices.rig import Rig
from companion.devices.saved_rig import SavedRig
from companion.devices.simulated.rig import SimulatedRig
from companion.errors import ConflictError
from companion.features.devices.guards import free_port
from companion.features.devices.listener import Hearing, PortListener
from companion.features.simulator.feature import Simulator
from companion.pi.machine import Machine
from companion.table import Feature, Runner, Table

FIXED = "This table was started with --rig, so its devices are set in that file. Edit it, and restart."


class DeviceSetup(Feature):
    """Its own methods are slow, and are for the server's threads.

    `saved` is None if the rig came from the command line. `hardware_for` makes the simulated table of None.
    """

    name = "devices"

    def __init__(
        self,
        table: Table,
        saved: SavedRig | None,
        hardware_for: Callable[[Rig | None], RigHardware],
        machine: Machine,
    ) -> None:
        self.saved, self.machine = saved, machine
        self.searching = threading.Lock()
        self._table, self._hardware_for = table, hardware_for
        self._changing = threading.Lock()
        self._listener: PortListener | None = None

    @property
    def hardware(self) -> RigHardware:
        assert isinstance(self._table.hardware, RigHardware)
        return self._table.hardware

    @property
    def hearing(self) -> Hearing | None:
        return listener.hearing if (listener := self._listener) else None

    def require_editable(self) -> SavedRig:
        if self.saved is None:
            raise ConflictError(FIXED)
        return self.saved

    def listen(self, port: str | None) -> None:
        """Find out what is on this port. None stops."""
        with self._one_at_a_time():
            self._stop_listening()
            if port is not None:
                self._listener = PortListener(port, free_port(self.machine, self.hardware.rig, port))

    @contextmanager
    def changing(self, runner: Runner) -> Iterator[tuple[dict[str, Any], Rig]]:
        """Gives the file's content to edit, and its rig. A change that is not saved does nothing."""
        with self._one_at_a_time():
            saved = self.require_editable()
            content = saved.content()
            yield content, saved.check(content)
            rig = saved.save(content)
            self._stop_listening()
            # All the drivers start afresh, so that no port or pin is ever held by two of them.
            runner.replace_hardware(self._hardware_for(rig))

    def on_hardware_replaced(self) -> None:
        self._table.features.remove(Simulator)
        if isinstance(hardware := self.hardware, SimulatedRig):
            self._table.features.add(Simulator(self._table, hardware))

    def _stop_listening(self) -> None:
        if self._listener:
            self._listener.stop()
            self._listener = None

    @contextmanager
    def _one_at_a_time(self) -> Iterator[None]:
        self.require_editable()
        if not self._changing.acquire(blocking=False):
            raise ConflictError("The table is still busy with the last change. Try again in a moment.")
        try:
            yield
        finally:
            self._changing.release()
