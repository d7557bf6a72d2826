"""Serving the table until it is told to stop."""

import errno
import signal
import socket
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from types import FrameType

import uvicorn
from flask import Blueprint

from companion.errors import UserError
from companion.server.app import LazyApp
from companion.server.asgi import AsgiApp
from companion.server.asgi_app import create_asgi_app
from companion.server.connections import ListeningSocket, enable_tcp_keepalive, raise_open_file_limit
from companion.server.limits import RequestLimits
from companion.server.stream import EventStreams
from companion.table import Runner
from companion.worker import stop_workers

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
# After the first page, and before anybody is likely to be in the middle of a move.
LOAD_ROUTES_SECONDS = 0.4


def listen(host: str, port: int) -> ListeningSocket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=512)
    except (OSError, OverflowError, TypeError) as error:
        fixes = {
            errno.EADDRINUSE: "Stop what is using it, or pick",
            errno.EACCES: "Low ports need privileges; pick",
        }
        fix = fixes.get(getattr(error, "errno", None) or 0, "Check --bind, or pick")
        reason = str(getattr(error, "strerror", None) or error).split(" (while")[0].rstrip(".")
        raise UserError(
            f"Cannot listen on {host} port {port}: {reason}. {fix} another with --port."
        ) from None
    # Connections inherit this. Without it, a reply's second write waits for the first to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    enable_tcp_keepalive(listener)
    return ListeningSocket(listener)


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, streams: EventStreams) -> None:
        super().__init__(config)
        self._streams = streams

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn's own raises the signal again when it ends, before the lights could be put out."""
        for stop in STOP_SIGNALS:
            if signal.getsignal(stop) != signal.SIG_IGN or stop != signal.SIGHUP:
                signal.signal(stop, self.handle_exit)
        yield

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.should_exit = True
        self._streams.close()
        stop_workers()


def serve(
    runner: Runner,
    listener: ListeningSocket,
    blueprints: Iterable[Blueprint],
    limits: RequestLimits | None = None,
    is_limited: Callable[[], bool] = lambda: True,
) -> None:
    """Run the table and the server until a signal stops them. `limits` apply while `is_limited` is true."""
    streams = EventStreams(runner.table)
    flask_app = LazyApp(runner, blueprints, listener.getsockname()[0])
    app = create_asgi_app(runner, flask_app, streams, limits, is_limited)
    loading = threading.Timer(LOAD_ROUTES_SECONDS, flask_app.load)
    runner.start()
    try:
        loading.start()
        run_server(app, listener, streams)
    finally:
        loading.cancel()
        runner.stop()


def run_server(app: AsgiApp, listener: ListeningSocket, streams: EventStreams) -> None:
    """Until a signal stops it."""
    config = uvicorn.Config(
        listener.track_requests(app),
        interface="asgi3",
        loop="asyncio",
        http="httptools",
        ws="none",
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        backlog=512,
        timeout_keep_alive=120,
        timeout_graceful_shutdown=2,
    )
    raise_open_file_limit()
    _Server(config, streams).run([listener])
