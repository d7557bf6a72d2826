"""`POST /api/actions`. It is plain ASGI, since Flask and its thread would take as long as the rules do."""

import asyncio
from typing import Any

from msgspec import Struct, json

from companion.server.asgi import Receive, Scope, Send, bearer_token, send_error, send_response
from companion.server.auth import PLAYERS, authorize
from companion.server.errors import status_and_detail
from companion.server.route_helpers import decode_body
from companion.table import Runner, Table

# Any more wait here, so that a flood of actions cannot fill the table's queue.
MAX_QUEUED_ACTIONS = 8


class ActionRequest(Struct):
    prompt: str
    answer: Any


class ActionEndpoint:
    """Takes a player's answer to the table's thread, and replies once it is saved."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._queued = asyncio.Semaphore(MAX_QUEUED_ACTIONS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            version = await self._act(bearer_token(scope), await _read_body(receive))
        except Exception as error:
            await send_error(send, *status_and_detail(error))
        else:
            await send_response(send, 200, "application/json", json.encode({"version": version}))

    async def _act(self, token: str | None, body: bytes) -> int:
        async with self._queued:
            viewer = authorize(self._runner.table.snapshot, token, PLAYERS)
            action = decode_body(body, ActionRequest)

            def answer(table: Table) -> int:
                table.as_viewer(viewer).answer(action.prompt, action.answer)
                return table.version

            return await asyncio.wrap_future(self._runner.submit(answer))


async def _read_body(receive: Receive) -> bytes:
    messages = [await receive()]
    while messages[-1].get("more_body"):
        messages.append(await receive())
    return b"".join(message.get("body", b"") for message in messages)
