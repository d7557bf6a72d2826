"""Keeping one visitor from flooding a convention table.

A whole crowd may share one address, so the allowances by address are a crowd's. What protects the players is
that each has an allowance of their own, and that callers with no token never get all of Flask's threads.
"""

import asyncio
from collections import Counter, OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakValueDictionary

from companion.server.asgi import App, Message, Receive, Send, header, refuse
from companion.server.auth import bearer
from companion.table.table import Table

CALLERS_REMEMBERED = 4000
THREADS_FOR_STRANGERS = 3
THREADS_FOR_ONE_CALLER = 2
STREAMS_FOR_A_PERSON = 8
STREAMS_FOR_AN_ADDRESS = 300
STREAMS_FOR_STRANGERS = 600
TOO_FAST = "That is too much at once from one place. Wait a moment, and try again."


@dataclass(frozen=True, slots=True)
class Allowance:
    at_once: int
    a_second: float


PERSON = Allowance(120, 10)
ADDRESS = Allowance(2000, 100)
JOINS = Allowance(30, 0.5)
CROWD_ENTRIES = Allowance(600, 2)
BY_PATH = {"/api/join": JOINS, "/api/convention/crowd": CROWD_ENTRIES}


class Buckets:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._left: OrderedDict[tuple[object, Allowance], tuple[float, float]] = OrderedDict()

    def spend(self, caller: object, allowance: Allowance) -> bool:
        now = self._clock()
        left, then = self._left.pop((caller, allowance), (allowance.at_once, now))
        left = min(allowance.at_once, left + (now - then) * allowance.a_second)
        self._left[caller, allowance] = (left - (left >= 1), now)
        if len(self._left) > CALLERS_REMEMBERED:
            self._left.popitem(last=False)
        return left >= 1


class Limits:
    """Callers are told apart by person where they hold a token, and otherwise by address."""

    def __init__(self, table: Table, routes: App, streams: App) -> None:
        self._table, self._routes, self._streams = table, routes, streams
        self._buckets = Buckets(table.clock)
        self._strangers = asyncio.Semaphore(THREADS_FOR_STRANGERS)
        self._turns: WeakValueDictionary[int | str, asyncio.Semaphore] = WeakValueDictionary()
        self._listening: Counter[int | str] = Counter()

    async def routes(self, scope: Message, receive: Receive, send: Send) -> None:
        if (caller := self._caller(scope)) is None:
            await self._routes(scope, receive, send)
        elif not self._allowed(caller, scope):
            await refuse(send, 429, TOO_FAST)
        else:
            # The reply is gathered first, so that a phone that is slow to take it holds nobody's turn.
            parts: list[Message] = []

            async def gather(message: Message) -> None:
                parts.append(message)

            async with self._turns.setdefault(caller, asyncio.Semaphore(THREADS_FOR_ONE_CALLER)):
                if isinstance(caller, int):
                    await self._routes(scope, receive, gather)
                else:
                    async with self._strangers:
                        await self._routes(scope, receive, gather)
            for part in parts:
                await send(part)

    async def streams(self, scope: Message, receive: Receive, send: Send) -> None:
        if (caller := self._caller(scope)) is None:
            await self._streams(scope, receive, send)
            return
        if isinstance(caller, int):
            room = self._listening[caller] < STREAMS_FOR_A_PERSON
        else:
            room = self._listening[caller] < STREAMS_FOR_AN_ADDRESS
            room = room and self._listening.total() < STREAMS_FOR_STRANGERS
        if not room or not self._allowed(caller, scope):
            await refuse(send, 429, "Too many screens are following from one place. Close some.")
            return
        self._listening[caller] += 1
        try:
            await self._streams(scope, receive, send)
        finally:
            self._listening -= Counter([caller])

    def _caller(self, scope: Message) -> int | str | None:
        """None for the host and the table screen, which are never held up."""
        viewer = self._table.snapshot.viewer(bearer(header(scope, b"authorization")))
        if viewer and viewer.role in ("host", "screen"):
            return None
        return viewer.person if viewer and viewer.person else _address(scope)

    def _allowed(self, caller: int | str, scope: Message) -> bool:
        if not scope["path"].startswith("/api/"):
            return True
        special = BY_PATH.get(scope["path"])
        if special and not self._buckets.spend(_address(scope), special):
            return False
        return self._buckets.spend(caller, PERSON if isinstance(caller, int) else ADDRESS)


def _address(scope: Message) -> str:
    return str((scope.get("client") or [""])[0])
