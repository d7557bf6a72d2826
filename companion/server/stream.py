"""The event stream. A listener has no queue: when it can take more, it is sent the latest view."""

import asyncio

from companion.server.asgi import Receive, Scope, Send, bearer_token, header, send_error
from companion.server.compression import GzipStream, wants_gzip
from companion.server.errors import UNKNOWN_TOKEN
from companion.table import Table

KEEP_ALIVE_SECONDS = 15
# Spectators are served a few at a time, after the players, so that a crowd never holds the game up.
SPECTATOR_BATCH = 8
LARGE_CROWD = 64
LARGE_CROWD_DELAY_SECONDS = 0.05
HEADERS = [(b"content-type", b"text/event-stream"), (b"x-accel-buffering", b"no")]
GZIP_HEADER = (b"content-encoding", b"gzip")


class EventStreams:
    """The ASGI app for `GET /api/events`, which holds every open stream."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._loop: asyncio.AbstractEventLoop | None = None
        self._players: set[asyncio.Event] = set()
        self._spectators: set[asyncio.Event] = set()
        self._spectators_are_behind = False
        self._spectator_task: asyncio.Task[None] | None = None
        self._closing = False
        table.subscribe(self._on_snapshot)

    def close(self) -> None:
        """End every stream, or the server would wait for them for ever. Safe from any thread."""
        self._closing = True
        self._on_snapshot()

    def _on_snapshot(self) -> None:
        if self._loop and not self._loop.is_closed() and (self._players or self._spectators):
            self._loop.call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        for changed in self._players:
            changed.set()
        self._spectators_are_behind = True
        if self._spectators and (self._spectator_task is None or self._spectator_task.done()):
            self._spectator_task = asyncio.create_task(self._wake_spectators())

    async def _wake_spectators(self) -> None:
        while self._spectators_are_behind:
            if len(self._spectators) > LARGE_CROWD:
                await asyncio.sleep(LARGE_CROWD_DELAY_SECONDS)
            self._spectators_are_behind = False
            for number, changed in enumerate(list(self._spectators), 1):
                changed.set()
                if number % SPECTATOR_BATCH == 0:
                    await asyncio.sleep(0)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        token = bearer_token(scope)
        if self._table.snapshot.viewer(token) is None:
            await send_error(send, 401, UNKNOWN_TOKEN)
            return
        self._loop = asyncio.get_running_loop()
        changed, listeners = asyncio.Event(), self._spectators if token is None else self._players
        listeners.add(changed)
        disconnected = asyncio.create_task(_wait_for_disconnect(receive))
        disconnected.add_done_callback(lambda _: changed.set())
        gzip = None
        if wants_gzip(header(scope, b"accept-encoding"), header(scope, b"host")):
            gzip = GzipStream()
        try:
            headers = [*HEADERS, GZIP_HEADER] if gzip else list(HEADERS)
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            await self._follow(token, changed, disconnected, send, gzip)
            await send({"type": "http.response.body", "body": gzip.finish() if gzip else b""})
        finally:
            listeners.discard(changed)
            disconnected.cancel()

    async def _follow(
        self,
        token: str | None,
        changed: asyncio.Event,
        disconnected: asyncio.Task[None],
        send: Send,
        gzip: GzipStream | None,
    ) -> None:
        sent, sent_at, loop = b"", 0.0, asyncio.get_running_loop()
        while not self._closing and not disconnected.done():
            changed.clear()
            snapshot = self._table.snapshot
            if (viewer := snapshot.viewer(token)) is None:
                return
            view = snapshot.view(viewer)
            if view != sent or loop.time() >= sent_at + KEEP_ALIVE_SECONDS - 1:
                chunk = b": still here\n\n" if view == sent else b"data: %b\n\n" % view
                chunk = gzip.compress(chunk) if gzip else chunk
                sent, sent_at = view, loop.time()
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
            reminder = loop.call_at(sent_at + KEEP_ALIVE_SECONDS, changed.set)
            await changed.wait()
            reminder.cancel()


async def _wait_for_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
