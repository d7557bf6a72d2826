"""A limit on open connections, which take the file handles that saves and devices also need.

uvicorn's `limit_concurrency` does not do this job. It closes no connection that stays silent, and once the
limit is reached it refuses the players along with everyone else.
"""

import resource
import socket
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from companion.server.asgi import AsgiApp, Receive, Scope, Send, bearer_token

# Below the usual limit of 1,024 handles, which is also the most that pyserial's `select` can watch.
MAX_CONNECTIONS = 800
WANTED_FILE_HANDLES = 4096
FIRST_REQUEST_SECONDS = 1
UNREACHABLE_SECONDS = 90


def raise_open_file_limit() -> None:
    """Connections are accepted hundreds at a time, before any that were dropped to make room have closed."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < WANTED_FILE_HANDLES:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (WANTED_FILE_HANDLES, hard))


def enable_tcp_keepalive(listener: socket.socket) -> None:
    """A phone that walks out of range never hangs up. Connections inherit these options."""
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, value in (("TCP_KEEPIDLE", 60), ("TCP_USER_TIMEOUT", UNREACHABLE_SECONDS * 1000)):
        if hasattr(socket, name):
            listener.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)


@dataclass(slots=True)
class _Connection:
    socket: socket.socket
    last_used: float
    is_new: bool = True
    open_requests: int = 0
    has_token: bool = False

    def priority(self, now: float) -> tuple[int, float]:
        """Idle connections are dropped first, then spectators', and within each kind the oldest."""
        if self.open_requests:
            return (2 if self.has_token else 1), self.last_used
        # One that has only just been made has had no chance to send anything.
        return int(self.is_new and now - self.last_used < FIRST_REQUEST_SECONDS), self.last_used


class ListeningSocket(socket.socket):
    """A listening socket that drops the least useful connection when it has accepted one too many."""

    def __init__(self, listener: socket.socket) -> None:
        super().__init__(fileno=listener.detach())
        self._connections: dict[tuple[str, int], _Connection] = {}

    def accept(self) -> tuple[socket.socket, Any]:
        accepted, address = super().accept()
        now = time.monotonic()
        self._connections[address[:2]] = _Connection(accepted, now)
        if len(self._connections) > MAX_CONNECTIONS:
            self._make_room(now)
        return accepted, address

    def _make_room(self, now: float) -> None:
        still_open = {client: each for client, each in self._connections.items() if each.socket.fileno() >= 0}
        if len(still_open) > MAX_CONNECTIONS:
            dropped = still_open.pop(min(still_open, key=lambda client: still_open[client].priority(now)))
            # To uvicorn this looks as if the client had hung up, so it closes the socket itself.
            with suppress(OSError):
                dropped.socket.shutdown(socket.SHUT_RDWR)
        self._connections = still_open

    def track_requests(self, app: AsgiApp) -> AsgiApp:
        """Wraps `app` in middleware that notes which connections are in use, and by whom."""

        async def tracked(scope: Scope, receive: Receive, send: Send) -> None:
            connection = self._connections.get(scope["client"])
            if connection is None:
                # It was dropped while its request was on the way.
                await app(scope, receive, send)
                return
            connection.is_new, connection.last_used = False, time.monotonic()
            connection.has_token = bearer_token(scope) is not None
            connection.open_requests += 1
            try:
                await app(scope, receive, send)
            finally:
                connection.open_requests -= 1

        return tracked
