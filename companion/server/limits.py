"""Keeping one caller from flooding the table.

A whole crowd may share one address, so a limit by address has to be generous. What protects the players is
that each has a limit of their own, and that callers with no token never get all of Flask's threads.
"""

import asyncio
from collections import Counter
from collections.abc import Mapping
from contextlib import nullcontext
from functools import lru_cache
from weakref import WeakValueDictionary

from msgspec import Struct
from token_bucket import Limiter, MemoryStorage

from companion.server.asgi import AsgiApp, Receive, Scope, Send, bearer_token, client_address, send_error
from companion.table import Table

MAX_BUCKETS = 5000


class Rate(Struct, frozen=True):
    """A caller may make `burst` requests at once, and after that `per_second`."""

    burst: int
    per_second: float


class RequestLimits(Struct, frozen=True):
    """What each caller may ask of a table that is open to the public. The host and the screen are exempt.

    A caller is a person if they hold a person's token, and otherwise an address.
    """

    per_person: Rate
    per_address: Rate
    per_path: Mapping[str, Rate]
    """Further rates for single routes. These are always counted by address."""
    streams_per_person: int
    streams_per_address: int
    streams_in_all: int
    """With this many open, only a person may open another."""
    threads_per_caller: int
    threads_without_token: int
    """For all callers with no token together."""


class RateLimiter:
    """A token bucket for each key and rate. The buckets that have gone longest unused are forgotten."""

    def __init__(self) -> None:
        # The library's storage never forgets a key, so each bucket has a storage of its own.
        self._storage = lru_cache(MAX_BUCKETS)(lambda key, rate: MemoryStorage())

    def allow(self, key: str, rate: Rate) -> bool:
        """Counts one request, if the rate allows it."""
        return Limiter(rate.per_second, rate.burst, self._storage(key, rate)).consume(key)

    def remaining(self, key: str, rate: Rate) -> float:
        """How much of the burst was left after the last call of `allow`."""
        return self._storage(key, rate).get_token_count(key)


class _Caller(Struct, frozen=True):
    key: str
    is_person: bool


class _LimitingMiddleware:
    def __init__(self, app: AsgiApp, table: Table, limits: RequestLimits, limiter: RateLimiter) -> None:
        self._app, self._table, self._limits, self._limiter = app, table, limits, limiter

    def _caller(self, scope: Scope) -> _Caller | None:
        """None for the host and the table screen."""
        viewer = self._table.snapshot.viewer(bearer_token(scope))
        if viewer and viewer.role in ("host", "screen"):
            return None
        if viewer and viewer.person:
            return _Caller(f"person {viewer.person}", is_person=True)
        return _Caller(f"address {client_address(scope)}", is_person=False)

    def _within_rate(self, caller: _Caller, scope: Scope) -> bool:
        path, limits = scope["path"], self._limits
        if not path.startswith("/api/"):
            return True
        path_rate = limits.per_path.get(path)
        if path_rate and not self._limiter.allow(f"{path} {client_address(scope)}", path_rate):
            return False
        return self._limiter.allow(caller.key, limits.per_person if caller.is_person else limits.per_address)


class LimitRequests(_LimitingMiddleware):
    """Refuses a caller who is past their rate, and makes one who has used their threads wait."""

    def __init__(self, app: AsgiApp, table: Table, limits: RequestLimits, limiter: RateLimiter) -> None:
        super().__init__(app, table, limits, limiter)
        self._threads_without_token = asyncio.Semaphore(limits.threads_without_token)
        self._threads: WeakValueDictionary[_Caller, asyncio.Semaphore] = WeakValueDictionary()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (caller := self._caller(scope)) is None:
            await self._app(scope, receive, send)
        elif not self._within_rate(caller, scope):
            await send_error(
                send, 429, "That is too much at once from one place. Wait a moment, and try again."
            )
        else:
            own = self._threads.setdefault(caller, asyncio.Semaphore(self._limits.threads_per_caller))
            async with own, nullcontext() if caller.is_person else self._threads_without_token:
                await self._app(scope, receive, send)


class LimitStreams(_LimitingMiddleware):
    """Refuses an event stream to a caller who has too many open, or opens them too quickly."""

    def __init__(self, app: AsgiApp, table: Table, limits: RequestLimits, limiter: RateLimiter) -> None:
        super().__init__(app, table, limits, limiter)
        self._open: Counter[_Caller] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (caller := self._caller(scope)) is None:
            await self._app(scope, receive, send)
        elif not (self._has_room(caller) and self._within_rate(caller, scope)):
            await send_error(send, 429, "Too many screens are following from one place. Close some.")
        else:
            self._open[caller] += 1
            try:
                await self._app(scope, receive, send)
            finally:
                self._open -= Counter([caller])

    def _has_room(self, caller: _Caller) -> bool:
        limits = self._limits
        if caller.is_person:
            return self._open[caller] < limits.streams_per_person
        return self._open[caller] < limits.streams_per_address and self._open.total() < limits.streams_in_all
