"""Limits on open connections, which take file handles, and on their headers, which take memory.

uvicorn's `limit_concurrency` closes no connection that stays silent, and once the limit is reached it refuses
the players along with everyone else. Its quick parser, httptools, takes headers of any length.
"""

import resource
import socket
import time
from contextlib import suppress
from typing import Any

from companion.server.asgi import AsgiApp, Message, Receive, Scope, Send, bearer_token, header

# Below the usual limit of 1,024 handles, which is also the most that pyserial's `select` can watch.
MAX_CONNECTIONS = 800
WANTED_FILE_HANDLES = 4096
FIRST_REQUEST_SECONDS = 1
UNREACHABLE_SECONDS = 90
MAX_HEADER_BYTES = 64 * 1024
# uvicorn reads this far ahead of a route that has not yet asked for the body.
READ_AHEAD_BYTES = 384 * 1024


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


class _Connection(socket.socket):
    """An accepted socket. Once it has read all that it is allowed, it reads as if the client had hung up."""

    def __init__(self, accepted: socket.socket, now: float) -> None:
        super().__init__(accepted.family, accepted.type, accepted.proto, accepted.detach())
        self.last_used = now
        self.is_new = True
        self.open_requests = 0
        self.has_token = False
        self.allowed_bytes = MAX_HEADER_BYTES

    def recv(self, size: int, flags: int = 0, /) -> bytes:
        received = super().recv(min(size, self.allowed_bytes), flags) if self.allowed_bytes else b""
        self.allowed_bytes -= len(received)
        return received

    def allow_body(self, scope: Scope, receive: Receive) -> Receive:
        """Allows this request's body and the next one's headers. Returns the `receive` to use."""
        self.allowed_bytes = MAX_HEADER_BYTES + int(header(scope, b"content-length") or 0)
        if header(scope, b"transfer-encoding") is None:
            return receive

        async def receive_chunks() -> Message:
            self.allowed_bytes = READ_AHEAD_BYTES
            return await receive()

        self.allowed_bytes = READ_AHEAD_BYTES
        return receive_chunks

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
        self._connections[address[:2]] = connection = _Connection(accepted, now)
        if len(self._connections) > MAX_CONNECTIONS:
            self._make_room(now)
        return connection, address

    def _make_room(self, now: float) -> None:
        still_open = {client: each for client, each in self._connections.items() if each.fileno() >= 0}
        if len(still_open) > MAX_CONNECTIONS:
            dropped = still_open.pop(min(still_open, key=lambda client: still_open[client].priority(now)))
            # To uvicorn this looks as if the client had hung up, so it closes the socket itself.
            with suppress(OSError):
                dropped.shutdown(socket.SHUT_RDWR)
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
                await app(scope, connection.allow_body(scope, receive), send)
            finally:
                connection.open_requests -= 1

        return tracked
