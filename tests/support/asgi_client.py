"""The real ASGI app without a socket, for tests whose table runs on the test's own thread and clock."""

import asyncio
import threading
from concurrent.futures import Future
from functools import cache
from queue import SimpleQueue
from urllib.parse import unquote

from msgspec.json import encode
from werkzeug.test import TestResponse

from companion.features.registry import BLUEPRINTS
from companion.server.app import LazyApp
from companion.server.asgi_app import create_asgi_app
from companion.server.stream import EventStreams


@cache
def _event_loop():
    """It has a thread of its own, since Playwright keeps a loop running on the main one."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="asgi-client", daemon=True).start()
    return loop


class InlineRunner:
    """Stands in for `Runner`. Jobs run on the thread that waits in `run_until`, which is the test's."""

    def __init__(self, table):
        self.table = table
        self._jobs = SimpleQueue()

    def call(self, job):
        return self.submit(job).result()

    def submit(self, job):
        self._jobs.put((job, reply := Future()))
        return reply

    def run_until(self, finished):
        finished.add_done_callback(lambda _: self._jobs.put(None))
        for job, reply in iter(self._jobs.get, None):
            try:
                result = job(self.table)
                self.table.loop.publish()
            except Exception as error:
                reply.set_exception(error)
            else:
                reply.set_result(result)
        return finished.result()


class AsgiClient:
    """Sends requests through the middleware to any route. Of the event stream, it takes the first event.

    client = AsgiClient(table)
    client.request("POST", "/api/actions", json={"prompt": ..., "answer": ...}, token=token).status_code
    """

    def __init__(self, table, limits=None):
        self._runner = InlineRunner(table)
        self.flask_app = LazyApp(self._runner, BLUEPRINTS)
        self._app = create_asgi_app(self._runner, self.flask_app, EventStreams(table), limits)

    def request(self, method, url, *, json=None, data=b"", token=None, address="10.0.0.1", headers=None):
        """The reply has `status_code`, `json`, `text`, `data` and `headers`, as with Flask's client."""
        body = data if json is None else encode(json)
        path, _, query = url.partition("?")
        sent = {"Host": "localhost", "Content-Length": str(len(body))} | (headers or {})
        if token:
            sent["Authorization"] = f"Bearer {token}"
        scope = {
            "type": "http",
            "http_version": "1.1",
            "method": method,
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": [(name.lower().encode(), value.encode()) for name, value in sent.items()],
            "client": (address, 50000),
        }
        messages, unread, answered = [], [{"type": "http.request", "body": body}], asyncio.Event()

        async def receive():
            if unread:
                return unread.pop()
            await answered.wait()
            return {"type": "http.disconnect"}

        async def send(message):
            messages.append(message)
            if "body" in message:
                answered.set()

        self._runner.run_until(
            asyncio.run_coroutine_threadsafe(self._app(scope, receive, send), _event_loop())
        )
        start, *parts = messages
        received = [(name.decode(), value.decode("latin-1")) for name, value in start["headers"]]
        return TestResponse([part["body"] for part in parts], start["status"], received, request=None)
