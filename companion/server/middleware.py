"""The ASGI middleware that every table has. `asgi_app.py` puts it in order."""

import asyncio
from collections import Counter, deque
from contextlib import nullcontext

from companion.server.asgi import (
    AsgiApp,
    Message,
    Receive,
    Scope,
    Send,
    bearer_token,
    client_address,
    header,
    send_error,
)
from companion.server.limits import Rate, RateLimiter
from companion.server.views import ViewSource

MAX_BODY_BYTES = 64 * 1024
MAX_BODY_SECONDS = 120
UPLOAD_PREFIX = "/api/upload/"
MAX_UPLOAD_BYTES = 32 * 1024 * 1024
# Uploads are held in memory. The host's have this much between them, and so do everyone else's.
MAX_HELD_UPLOAD_BYTES = MAX_UPLOAD_BYTES + 8 * 1024 * 1024
# A backup may be of any size, so the host's goes to its route as it arrives, and the route puts it on disk.
STREAMED_UPLOAD = "/api/upload/backup"
# Reading a photo is slow, and must not take all of Flask's threads.
MAX_PLAYER_UPLOADS = 2
# A body is handed on in parts of this size, so that it is never in memory twice.
REPLAY_BYTES = 1024 * 1024

FREE_WRONG_KEYS = 5
# The delay grows as this burst is used up. A quiet minute restores all of it.
WRONG_KEY_RATE = Rate(burst=25, per_second=25 / 60)
MAX_DELAY_SECONDS = 2.0

CONTENT_SECURITY_POLICY = (
    b"default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; object-src 'none';"
    b" base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
SECURITY_HEADERS = [
    (b"content-security-policy", CONTENT_SECURITY_POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]


class SecurityHeaders:
    """Adds the security headers to every reply, and forbids caching unless the route has allowed it."""

    def __init__(self, app: AsgiApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *SECURITY_HEADERS]
                if header(message, b"cache-control") is None:
                    message["headers"].append((b"cache-control", b"no-store"))
            await send(message)

        await self._app(scope, receive, send_with_headers)


class SameOriginOnly:
    """Refuses a request that a page from another site has made."""

    def __init__(self, app: AsgiApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        origin = header(scope, b"origin")
        if origin is None or origin.partition("://")[2] == header(scope, b"host"):
            await self._app(scope, receive, send)
        else:
            await send_error(
                send, 403, "Requests from other sites are refused. Open the table's own address."
            )


class SlowWrongKeys:
    """Delays the reply to an address that keeps sending wrong keys or join codes. Right ones never wait."""

    def __init__(self, app: AsgiApp, limiter: RateLimiter) -> None:
        self._app, self._limiter = app, limiter

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_late(message: Message) -> None:
            if message.get("status") == 401 and _offers_a_key(scope):
                await asyncio.sleep(count_wrong_key(self._limiter, client_address(scope)))
            await send(message)

        await self._app(scope, receive, send_late)


def _offers_a_key(scope: Scope) -> bool:
    return bearer_token(scope) is not None or (scope["method"], scope["path"]) == ("POST", "/api/join")


def count_wrong_key(limiter: RateLimiter, address: str) -> float:
    """Returns how many seconds the reply should wait."""
    key = f"wrong key {address}"
    if not limiter.allow(key, WRONG_KEY_RATE):
        return MAX_DELAY_SECONDS
    recent = WRONG_KEY_RATE.burst - limiter.remaining(key, WRONG_KEY_RATE)
    return MAX_DELAY_SECONDS * max(0, recent - FREE_WRONG_KEYS) / (WRONG_KEY_RATE.burst - FREE_WRONG_KEYS)


class BufferReplies:
    """Collects a whole reply before sending it, so that a phone that is slow to take it holds no thread.

    The host's replies are sent as they are made, since a backup may not fit in memory.
    """

    def __init__(self, app: AsgiApp, table: ViewSource) -> None:
        self._app, self._table = app, table

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        viewer = self._table.snapshot.viewer(bearer_token(scope))
        if viewer and viewer.role == "host":
            await self._app(scope, receive, send)
            return
        messages: deque[Message] = deque()

        async def collect(message: Message) -> None:
            messages.append(message)

        await self._app(scope, receive, collect)
        while messages:
            await send(messages.popleft())


class ReadBody:
    """Reads a request's whole body, within limits of size and time, so that a slow sender holds no thread."""

    def __init__(self, app: AsgiApp, table: ViewSource) -> None:
        self._app, self._table = app, table
        self._held_bytes: Counter[str] = Counter()
        self._player_uploads = asyncio.Semaphore(MAX_PLAYER_UPLOADS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_upload = scope["path"].startswith(UPLOAD_PREFIX)
        viewer = self._table.snapshot.viewer(bearer_token(scope)) if is_upload else None
        if viewer and viewer.role == "host" and scope["path"] == STREAMED_UPLOAD:
            await self._app(scope, _until_silent(receive), send)
        elif viewer and viewer.role in ("host", "screen", "seat"):
            await self._upload("host" if viewer.role == "host" else "players", scope, receive, send)
        elif body := await _read(scope, receive, send, MAX_BODY_BYTES):
            await self._app(scope, body, send)

    async def _upload(self, sender: str, scope: Scope, receive: Receive, send: Send) -> None:
        held = 0

        async def receive_within_memory() -> Message:
            nonlocal held
            message = await receive()
            size = len(message.get("body", b""))
            if self._held_bytes[sender] + size > MAX_HELD_UPLOAD_BYTES:
                await send_error(send, 429, "The table is busy with other uploads. Try again in a moment.")
                return {"type": "http.disconnect"}
            held += size
            self._held_bytes[sender] += size
            return message

        try:
            if body := await _read(scope, receive_within_memory, send, MAX_UPLOAD_BYTES):
                async with nullcontext() if sender == "host" else self._player_uploads:
                    await self._app(scope, body, send)
        finally:
            self._held_bytes[sender] -= held


def _until_silent(receive: Receive) -> Receive:
    """A sender who stalls counts as having left, however long the upload as a whole may take."""

    async def receive_in_time() -> Message:
        try:
            return await asyncio.wait_for(receive(), MAX_BODY_SECONDS)
        except TimeoutError:
            return {"type": "http.disconnect"}

    return receive_in_time


async def _read(scope: Scope, receive: Receive, send: Send, max_bytes: int) -> Receive | None:
    """Returns a `receive` that replays the body, or None if the request was refused or its sender left."""
    body, more = bytearray(), True
    declared = int(header(scope, b"content-length") or 0)
    try:
        async with asyncio.timeout(MAX_BODY_SECONDS):
            while more and max(declared, len(body)) <= max_bytes:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return None
                body += message.get("body", b"")
                more = message.get("more_body", False)
    except TimeoutError:
        await send_error(send, 408, "The request took too long to arrive. Try again nearer the Wi-Fi.")
        return None
    if max(declared, len(body)) > max_bytes:
        await send_error(send, 413, f"That is larger than the limit of {max_bytes // 1024:,} KB.")
        return None

    # Flask reads no body whose length it is not told.
    others = [pair for pair in scope["headers"] if pair[0] not in (b"content-length", b"transfer-encoding")]
    scope["headers"] = [*others, (b"content-length", b"%d" % len(body))]

    async def replay() -> Message:
        part = bytes(body[:REPLAY_BYTES])
        del body[:REPLAY_BYTES]
        return {"type": "http.request", "body": part, "more_body": bool(body)}

    return replay
