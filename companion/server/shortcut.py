"""A player's well-formed action goes straight to the table. Flask, and the trip to its thread, take as long
as the rules do. Every other request, a faulty action included, goes to Flask's routes."""

import asyncio
from contextlib import suppress

import msgspec
from msgspec import json

from companion.server.api.player import Action
from companion.server.asgi import App, Message, Receive, Send, header, refuse, respond
from companion.server.auth import PLAYERS, bearer
from companion.server.problems import explained
from companion.table.runner import Runner
from companion.table.table import Table
from companion.table.viewer import Viewer

# More than this wait for one of Flask's threads, so that a flood cannot fill the table's queue.
MAX_AT_ONCE = 4


class Shortcut:
    def __init__(self, runner: Runner, routes: App) -> None:
        self._runner, self._routes = runner, routes
        self._room = asyncio.Semaphore(MAX_AT_ONCE)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        """`receive` gives the whole body, as often as it is asked."""
        viewer = action = None
        if (scope["method"], scope["path"]) == ("POST", "/api/actions"):
            viewer = self._runner.table.snapshot.viewer(bearer(header(scope, b"authorization")))
            with suppress(msgspec.DecodeError, RecursionError, UnicodeDecodeError):
                action = json.decode((await receive())["body"], type=Action)
        if action and viewer and viewer.role in PLAYERS and not self._room.locked():
            await self._act(viewer, action, send)
        else:
            await self._routes(scope, receive, send)

    async def _act(self, viewer: Viewer, action: Action, send: Send) -> None:
        def answer(table: Table) -> int:
            table.answer(viewer, action.prompt, action.answer)
            return table.referee.version

        try:
            async with self._room:
                version = await asyncio.wrap_future(self._runner.submit(answer))
        except Exception as error:
            await refuse(send, *explained(error))
        else:
            await respond(send, 200, "application/json", json.encode({"version": version}))
