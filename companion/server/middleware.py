"""What every request passes before it may take up one of Flask's few threads."""

import asyncio
from collections import Counter, OrderedDict

from companion.server.asgi import App, Message, Receive, Send, header, refuse
from companion.server.auth import bearer
from companion.server.limits import Limits
from companion.table.table import Table

MAX_BODY_BYTES = 64 * 1024
MAX_UPLOAD_BYTES = 32 * 1024 * 1024
UPLOADS = "/api/upload/"
SECONDS_FOR_A_BODY = 120
# Uploads are held in memory. The host's have this much between them, and so do everyone else's.
ROOM_FOR_UPLOADS = MAX_UPLOAD_BYTES + 8 * 1024 * 1024
PLAYERS_UPLOADS_AT_ONCE = 2

FREE_MISTAKES = 5
MAX_DELAY_SECONDS = 2.0
FORGIVEN_AFTER = 60.0
ADDRESSES_REMEMBERED = 1000

POLICY = (
    b"default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none';"
    b" form-action 'self'; frame-ancestors 'none'"
)
PAGE_HEADERS = [
    (b"content-security-policy", POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]


class WrongKeys:
    """Counts wrong keys and codes by address. Right ones are never held up."""

    def __init__(self) -> None:
        self._recent: OrderedDict[str, tuple[int, float]] = OrderedDict()

    def delay(self, address: str, now: float) -> float:
        count, last = self._recent.pop(address, (0, now))
        count = 1 if now - last > FORGIVEN_AFTER else count + 1
        self._recent[address] = (count, now)
        if len(self._recent) > ADDRESSES_REMEMBERED:
            self._recent.popitem(last=False)
        return min(MAX_DELAY_SECONDS, max(0, count - FREE_MISTAKES) * 0.1)


class Middleware:
    def __init__(self, table: Table, routes: App, streams: App) -> None:
        if "convention" in table.extensions:
            limits = Limits(table, routes, streams)
            routes, streams = limits.routes, limits.streams
        self._table = table
        self._routes = routes
        self._streams = streams
        self._wrong_keys = WrongKeys()
        self._held: Counter[str] = Counter()
        self._upload_turns = asyncio.Semaphore(PLAYERS_UPLOADS_AT_ONCE)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        token = bearer(header(scope, b"authorization"))

        async def answer(message: Message) -> None:
            if message["type"] == "http.response.start":
                if message["status"] == 401 and (
                    token is not None or (scope["method"], scope["path"]) == ("POST", "/api/join")
                ):
                    address = (scope.get("client") or [""])[0]
                    await asyncio.sleep(self._wrong_keys.delay(address, asyncio.get_running_loop().time()))
                message["headers"] = [*message["headers"], *PAGE_HEADERS]
                if all(name != b"cache-control" for name, _ in message["headers"]):
                    message["headers"].append((b"cache-control", b"no-store"))
            await send(message)

        if _from_another_origin(scope):
            await refuse(answer, 403, "Requests from other sites are refused. Open the table's own address.")
        elif scope["path"] == "/api/events" and scope["method"] == "GET":
            await self._streams(scope, receive, answer)
        else:
            await self._admit(scope, receive, answer, token)

    async def _admit(self, scope: Message, receive: Receive, send: Send, token: str | None) -> None:
        viewer = self._table.snapshot.viewer(token) if scope["path"].startswith(UPLOADS) else None
        if not viewer or viewer.role not in ("host", "screen", "seat"):
            await self._pass_on(scope, receive, send, MAX_BODY_BYTES, self._routes)
            return
        whose, held = "host" if viewer.role == "host" else "players", 0

        async def counted() -> Message:
            nonlocal held
            message = await receive()
            size = len(message.get("body", b""))
            if self._held[whose] + size > ROOM_FOR_UPLOADS:
                await refuse(send, 429, "The table is busy with other uploads. Try again in a moment.")
                return {"type": "http.disconnect"}
            held += size
            self._held[whose] += size
            return message

        try:
            routes = self._routes if whose == "host" else self._in_turn
            await self._pass_on(scope, counted, send, MAX_UPLOAD_BYTES, routes)
        finally:
            self._held[whose] -= held

    async def _in_turn(self, scope: Message, receive: Receive, send: Send) -> None:
        """Reading a photo is slow, and must not take all the threads."""
        async with self._upload_turns:
            await self._routes(scope, receive, send)

    async def _pass_on(self, scope: Message, receive: Receive, send: Send, largest: int, routes: App) -> None:
        """The body is read here, so that a slow sender holds no thread."""
        body = bytearray()
        too_large = int(header(scope, b"content-length") or 0) > largest
        try:
            async with asyncio.timeout(SECONDS_FOR_A_BODY):
                while not too_large:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        return
                    body += message.get("body", b"")
                    too_large = len(body) > largest
                    if not message.get("more_body"):
                        break
        except TimeoutError:
            await refuse(send, 408, "The request took too long to arrive. Try again nearer the Wi-Fi.")
            return
        if too_large:
            await refuse(send, 413, f"That is larger than the limit of {largest // 1024:,} KB.")
            return
        framing = (b"content-length", b"transfer-encoding")
        scope["headers"] = [h for h in scope["headers"] if h[0] not in framing] + [
            (framing[0], b"%d" % len(body))
        ]

        async def whole_body() -> Message:
            return {"type": "http.request", "body": body, "more_body": False}

        await routes(scope, whole_body, send)


def _from_another_origin(scope: Message) -> bool:
    origin = header(scope, b"origin")
    return origin is not None and origin.partition("://")[2] != header(scope, b"host")
