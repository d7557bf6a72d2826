"""Types and helpers for the code that speaks ASGI directly."""

from collections.abc import Awaitable, Callable, MutableMapping
from typing import Any

from companion.server.auth import bearer
from companion.server.errors import PROBLEM_JSON, problem_json

Scope = MutableMapping[str, Any]
Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
AsgiApp = Callable[[Scope, Receive, Send], Awaitable[None]]


def header(scope: Scope, name: bytes) -> str | None:
    for key, value in scope["headers"]:
        if key == name:
            return str(value, "latin-1")
    return None


def bearer_token(scope: Scope) -> str | None:
    return bearer(header(scope, b"authorization"))


def client_address(scope: Scope) -> str:
    return str((scope.get("client") or [""])[0])


async def send_error(send: Send, status: int, detail: str) -> None:
    await send_response(send, status, PROBLEM_JSON, problem_json(status, detail))


async def send_response(send: Send, status: int, content_type: str, body: bytes) -> None:
    headers = [(b"content-type", content_type.encode()), (b"content-length", b"%d" % len(body))]
    if status == 401:
        headers.append((b"www-authenticate", b"Bearer"))
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
