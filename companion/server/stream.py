"""The event stream. A listener has no queue: when it can take more, it is sent the latest view."""

import asyncio
from functools import lru_cache

from companion.server.asgi import Message, Receive, Send, header, refuse
from companion.server.auth import bearer
from companion.server.compression import GzipStream, deflate_after, wants_gzip
from companion.server.problems import UNKNOWN_TOKEN
from companion.table.table import Table

KEEP_ALIVE_SECONDS = 15
# Onlookers are served a few at a time, after the players, so that a crowd never holds the game up.
ONLOOKERS_WAIT_SECONDS = 0.05
ONLOOKERS_AT_A_TIME = 8
HEADERS = [(b"content-type", b"text/event-stream"), (b"x-accel-buffering", b"no")]
GZIP_HEADER = (b"content-encoding", b"gzip")


class Streams:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._loop: asyncio.AbstractEventLoop | None = None
        self._players: set[asyncio.Event] = set()
        self._onlookers: set[asyncio.Event] = set()
        self._crowd_is_behind = False
        self._serving_the_crowd: asyncio.Task[None] | None = None
        self._closing = False
        self._deflate_for_the_crowd = lru_cache(maxsize=4)(deflate_after)
        table.listeners.append(self._published)

    def close(self) -> None:
        """End every stream, or the server would wait for them for ever. Safe from any thread."""
        self._closing = True
        self._published()

    def _published(self) -> None:
        if self._loop and not self._loop.is_closed() and (self._players or self._onlookers):
            self._loop.call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        for news in self._players:
            news.set()
        self._crowd_is_behind = True
        if self._onlookers and (self._serving_the_crowd is None or self._serving_the_crowd.done()):
            self._serving_the_crowd = asyncio.create_task(self._wake_the_crowd())

    async def _wake_the_crowd(self) -> None:
        while self._crowd_is_behind:
            if len(self._onlookers) > ONLOOKERS_AT_A_TIME * 8:
                await asyncio.sleep(ONLOOKERS_WAIT_SECONDS)
            self._crowd_is_behind = False
            for number, news in enumerate(list(self._onlookers), 1):
                news.set()
                if number % ONLOOKERS_AT_A_TIME == 0:
                    await asyncio.sleep(0)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        token = bearer(header(scope, b"authorization"))
        if self._table.snapshot.viewer(token) is None:
            await refuse(send, 401, UNKNOWN_TOKEN)
            return
        self._loop = asyncio.get_running_loop()
        news, company = asyncio.Event(), self._onlookers if token is None else self._players
        company.add(news)
        hung_up = asyncio.create_task(_hang_up(receive))
        hung_up.add_done_callback(lambda _: news.set())
        gzip = None
        if wants_gzip(header(scope, b"accept-encoding"), header(scope, b"host")):
            gzip = GzipStream(self._deflate_for_the_crowd if token is None else deflate_after)
        try:
            headers = [*HEADERS, GZIP_HEADER] if gzip else list(HEADERS)
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            await self._follow(token, news, hung_up, send, gzip)
            await send({"type": "http.response.body", "body": gzip.end() if gzip else b""})
        finally:
            company.discard(news)
            hung_up.cancel()

    async def _follow(
        self,
        token: str | None,
        news: asyncio.Event,
        hung_up: asyncio.Task[None],
        send: Send,
        gzip: GzipStream | None,
    ) -> None:
        sent, sent_at, loop = b"", 0.0, asyncio.get_running_loop()
        while not self._closing and not hung_up.done():
            news.clear()
            snapshot = self._table.snapshot
            if (viewer := snapshot.viewer(token)) is None:
                return
            view = snapshot.view(viewer)
            if view != sent or loop.time() >= sent_at + KEEP_ALIVE_SECONDS - 1:
                chunk = b": still here\n\n" if view == sent else b"data: %b\n\n" % view
                chunk = gzip.pack(chunk) if gzip else chunk
                sent, sent_at = view, loop.time()
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
            reminder = loop.call_at(sent_at + KEEP_ALIVE_SECONDS, news.set)
            await news.wait()
            reminder.cancel()


async def _hang_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
