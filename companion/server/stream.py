"""The event stream. A listener has no queue: when it can take more, it is sent the latest view."""

import asyncio
from functools import lru_cache

from companion.server.asgi import Receive, Scope, Send, bearer_token, header, send_error
from companion.server.compression import GzipStream, SharedGzipStream, deflate_after, wants_gzip
from companion.server.errors import UNKNOWN_TOKEN
from companion.server.views import ViewSource
from companion.table import Parts, join_parts

KEEP_ALIVE_SECONDS = 15
# WebKit keeps back a chunk that reaches a busy page until another one comes (its bug 322545). So comments
# follow each view: soon at first, and then at longer gaps, in case the page was still busy.
FIRST_COMMENT_SECONDS = 0.25
COMMENT_BACK_OFF = 3
# Spectators are served a few at a time, after the players, so that a crowd never holds the game up.
SPECTATOR_BATCH = 8
LARGE_CROWD = 64
LARGE_CROWD_DELAY_SECONDS = 0.05
# The connection ends with the stream, or uvicorn would hold one that the phone then reset for two minutes.
HEADERS = [(b"content-type", b"text/event-stream"), (b"x-accel-buffering", b"no"), (b"connection", b"close")]
GZIP_ENCODING = (b"content-encoding", b"gzip")

Gzip = GzipStream | SharedGzipStream


class EventStreams:
    """The ASGI app for `GET /api/events`, which holds every open stream."""

    def __init__(self, table: ViewSource) -> None:
        self._table = table
        self._loop: asyncio.AbstractEventLoop | None = None
        self._players: set[asyncio.Event] = set()
        self._spectators: set[asyncio.Event] = set()
        self._spectators_are_behind = False
        self._spectator_task: asyncio.Task[None] | None = None
        self._closing = False
        # Spectators differ only in how many comments they have had since the last view.
        self._deflate_for_spectators = lru_cache(maxsize=8)(deflate_after)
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
        if len(self._spectators) <= SPECTATOR_BATCH:
            for changed in self._spectators:
                changed.set()
            return
        self._spectators_are_behind = True
        if self._spectator_task is None or self._spectator_task.done():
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
        gzip: Gzip | None = None
        if wants_gzip(header(scope, b"accept-encoding"), header(scope, b"host")):
            gzip = SharedGzipStream(self._deflate_for_spectators) if token is None else GzipStream()
        only_changes = b"only=changes" in scope["query_string"].split(b"&")
        stream = _Stream(receive, send, gzip, only_changes)
        group = self._spectators if token is None else self._players
        group.add(stream.changed)
        try:
            await stream.start()
            while not self._closing and stream.is_connected():
                stream.changed.clear()
                snapshot = self._table.snapshot
                if (viewer := snapshot.viewer(token)) is None:
                    break
                await stream.update(snapshot.parts(viewer))
                await stream.changed.wait()
            await stream.finish()
        finally:
            group.discard(stream.changed)
            stream.cancel_tasks()


class _Stream:
    """One listener's stream. `changed` is set for a new snapshot, a comment that is due, or a hang-up."""

    def __init__(self, receive: Receive, send: Send, gzip: Gzip | None, only_changes: bool) -> None:
        self.changed = asyncio.Event()
        self._send, self._gzip, self._only_changes = send, gzip, only_changes
        self._last_view: Parts = ()
        self._comment_gap, self._comment_is_due = FIRST_COMMENT_SECONDS, False
        self._comment_timer: asyncio.TimerHandle | None = None
        self._disconnect_task = asyncio.create_task(self._wake_on_disconnect(receive))

    def is_connected(self) -> bool:
        return not self._disconnect_task.done()

    async def start(self) -> None:
        headers = [*HEADERS, GZIP_ENCODING] if self._gzip else list(HEADERS)
        await self._send({"type": "http.response.start", "status": 200, "headers": headers})

    async def update(self, view: Parts) -> None:
        if view != self._last_view:
            known = self._last_view if self._only_changes else ()
            event = b"data: %b\n\n" % join_parts(part for part in view if part not in known)
            self._last_view = view
            self._comment_gap = FIRST_COMMENT_SECONDS
        elif self._comment_is_due:
            event = b": still here\n\n"
            self._comment_gap *= COMMENT_BACK_OFF
        else:
            return
        body = self._gzip.compress(event) if self._gzip else event
        await self._send({"type": "http.response.body", "body": body, "more_body": True})
        # The other listeners get their views before this one sees to its timer.
        await asyncio.sleep(0)
        self._cancel_comment()
        self._comment_gap = min(self._comment_gap, KEEP_ALIVE_SECONDS)
        self._comment_timer = asyncio.get_running_loop().call_later(self._comment_gap, self._wake_for_comment)

    async def finish(self) -> None:
        await self._send({"type": "http.response.body", "body": self._gzip.finish() if self._gzip else b""})

    def cancel_tasks(self) -> None:
        self._disconnect_task.cancel()
        self._cancel_comment()

    async def _wake_on_disconnect(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self.changed.set()

    def _wake_for_comment(self) -> None:
        self._comment_is_due = True
        self.changed.set()

    def _cancel_comment(self) -> None:
        self._comment_is_due = False
        if self._comment_timer:
            self._comment_timer.cancel()
