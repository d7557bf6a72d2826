"""Bounds on what connections may hold: memory, and the file handles that saves and devices also need."""

import asyncio
import resource
import socket
from contextlib import suppress
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEADER_BYTES = 64 * 1024
# Below the usual limit of 1,024 handles, which is also the most that pyserial's `select` can watch.
MAX_CONNECTIONS = 800
HANDLES_IN_A_RUSH = 4096
SECONDS_TO_VANISH = 90


def allow_for_a_rush() -> None:
    """Connections are accepted hundreds at a stroke, before any can be dropped to make room."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < HANDLES_IN_A_RUSH:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (HANDLES_IN_A_RUSH, hard))


def notice_vanished_phones(listener: socket.socket) -> None:
    """A phone that walks out of range never hangs up. Connections inherit these."""
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, value in (("TCP_KEEPIDLE", 60), ("TCP_USER_TIMEOUT", SECONDS_TO_VANISH * 1000)):
        if hasattr(socket, name):
            listener.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)


class Connection(HttpToolsProtocol):
    """uvicorn's own takes headers without end, and connections until no file can be opened."""

    _head_bytes: int | None = 0
    """None from the end of a request's headers to the end of its body."""
    _has_token = False
    _heard_at = 0.0

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._heard_at = asyncio.get_running_loop().time()
        if len(self.connections) > MAX_CONNECTIONS:
            ours = (each for each in self.connections if isinstance(each, Connection))
            dropped = min(ours, key=Connection._worth)
            self.connections.discard(dropped)
            dropped.transport.abort()

    def _worth(self) -> tuple[int, float]:
        """Idle ones go first, then onlookers, each oldest first. One just made has had no chance to speak."""
        busy = self.cycle is not None and not self.cycle.response_complete
        new = self.cycle is None and self.loop.time() - self._heard_at < 1
        return 2 if busy and self._has_token else int(busy or new), self._heard_at

    def data_received(self, data: bytes) -> None:
        self._heard_at = self.loop.time()
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)
        if (self._head_bytes or 0) > MAX_HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response("The request's headers are too long.")

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        self._has_token = any(name == b"authorization" for name, _ in self.headers)
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()
