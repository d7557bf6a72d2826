"""Why a table needs its host. Anyone at the broker can read these, so they hold no details of the rig."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import suppress

from companion.features.broker.messages import HEARTBEAT_SECONDS, Problem
from companion.features.convention.convention import Convention
from companion.features.doctor.system_checks import power_problems
from companion.pi.machine import Machine
from companion.table import Table

LOW_DISK_BYTES = 50 * 1024 * 1024
STUCK_SECONDS = 300.0
# Drivers take a moment to start, and to come back from a loose plug.
DEVICE_GRACE_SECONDS = 3.0
DEVICES_NAMED = 5


class ProblemFinder:
    def __init__(self, table: Table, machine: Machine) -> None:
        self._table, self._machine = table, machine
        self._moved = (0, table.clock())
        self._down_since: dict[str, float] = {}
        self._of_the_machine: list[Problem] = []
        self._machine_due = table.clock()

    def find(self, convention: Convention | None, now: float) -> list[Problem]:
        if now >= self._machine_due:
            self._machine_due = now + HEARTBEAT_SECONDS
            threading.Thread(target=self._check_machine, name="machine check", daemon=True).start()
        return [*self._of_the_table(convention, now), *self._of_the_machine]

    def _of_the_table(self, convention: Convention | None, now: float) -> Iterator[Problem]:
        table = self._table
        if table.saved_games.cannot_save:
            yield Problem("save", "Moves cannot be saved, so nobody can play. The disk is full or failing.")
        if table.saved_games.warning:
            yield Problem("damage", "Saved games were damaged or not resumed. Its screen says more.")
        if down := self._devices_down(now):
            more = f" and {len(down) - DEVICES_NAMED} more" if len(down) > DEVICES_NAMED else ""
            yield Problem("device", f"Not working: {', '.join(down[:DEVICES_NAMED])}{more}. Check the plugs.")
        if convention and convention.trouble:
            yield Problem("settings", "The chosen game cannot be played. Its Convention page says why.")
        if (still := self._seconds_still(now)) >= STUCK_SECONDS:
            yield Problem("stuck", f"Nobody has moved for {still // 60:.0f} minutes.")
        if table.game.paused:
            yield Problem("paused", "It is paused. Resume it on its host page.")

    def _devices_down(self, now: float) -> list[str]:
        down = [device.name for device in self._table.hardware.health() if not device.ok]
        self._down_since = {name: self._down_since.get(name, now) for name in down}
        return [name for name in down if now >= self._down_since[name] + DEVICE_GRACE_SECONDS]

    def _seconds_still(self, now: float) -> float:
        session = self._table.session
        version = session.step.version if session and session.winner is None else 0
        if version != self._moved[0] or not version or self._table.game.paused:
            self._moved = (version, now)
        return now - self._moved[1]

    def _check_machine(self) -> None:
        """A failing card or the Pi's firmware may be slow to answer, so this has a thread of its own."""
        found = [Problem("power", str(fault)) for fault in power_problems(self._machine) if fault.serious]
        with suppress(OSError):
            if shutil.disk_usage(self._table.data_folder).free < LOW_DISK_BYTES:
                found.append(Problem("disk", "The disk is nearly full. Delete old games or photos."))
        self._of_the_machine = found
