"""The running table's side of the systemd service."""

import html
import os
import socket
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from companion.files import write_safely
from companion.pi.paths import SERVICE, START_PAGE
from companion.table import Feature, Table

PINGS_A_PERIOD = 4


class Watchdog(Feature):
    """It speaks from the table's own loop, so a table that is stuck falls silent and is restarted."""

    name = "watchdog"

    def __init__(self, address: str, period: float | None) -> None:
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        self._period = period
        self._ready = False
        self._due = 0.0

    def tick(self, now: float) -> float | None:
        if not self._ready:
            self._ready = self._send(b"READY=1")
            if not self._ready:
                return now + 1
        if self._period is None:
            return None
        if now >= self._due:
            self._send(b"WATCHDOG=1")
            self._due = now + self._period / PINGS_A_PERIOD
        return self._due

    def _send(self, message: bytes) -> bool:
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.sendto(message, socket.MSG_DONTWAIT, self._address)
            return True
        return False


class StartPage(Feature):
    """Keeps a private page that leads the Pi's own browser to the table, with the screen's present token."""

    name = "start page"

    def __init__(self, table: Table, path: Path, port: int) -> None:
        self._table, self._path, self._port = table, path, port
        self._token = ""

    def tick(self, now: float) -> None:
        if self._token != self._table.keys.screen:
            self._token = self._table.keys.screen
            link = html.escape(f"http://127.0.0.1:{self._port}/table#screen={quote(self._token, safe='')}")
            page = (
                f'<!doctype html><meta http-equiv="refresh" content="0;url={link}"><body bgcolor="#060b16">'
            )
            write_safely(self._path, page.encode(), private=True)


def supervision(table: Table, port: int, environment: Mapping[str, str]) -> list[Feature]:
    """Nothing, unless systemd started this process. The page comes first: the browser starts on READY."""
    features: list[Feature] = []
    runtime = Path(environment.get("RUNTIME_DIRECTORY", ""))
    if runtime.name == SERVICE:
        features.append(StartPage(table, runtime / START_PAGE, port))
    if address := environment.get("NOTIFY_SOCKET"):
        microseconds = environment.get("WATCHDOG_USEC", "")
        ours = environment.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        period = int(microseconds) / 1e6 if ours and microseconds.isdecimal() else 0
        features.append(Watchdog(address, period or None))
    return features
