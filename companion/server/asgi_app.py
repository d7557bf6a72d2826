"""The whole server as one ASGI app: the middleware, the two plain ASGI routes, and Flask for the rest."""

from collections.abc import Callable
from wsgiref.types import WSGIApplication

from companion.server.actions import ActionEndpoint
from companion.server.asgi import AsgiApp, Receive, Scope, Send, send_error
from companion.server.limits import LimitRequests, LimitStreams, RateLimiter, RequestLimits
from companion.server.middleware import (
    BufferReplies,
    ReadBody,
    SameOriginOnly,
    SecurityHeaders,
    SlowWrongKeys,
)
from companion.server.stream import EventStreams
from companion.server.views import ViewSource
from companion.server.wsgi import flask_to_asgi
from companion.table import Runner

ACTIONS = ("POST", "/api/actions")
EVENTS = ("GET", "/api/events")
# These are not in Flask's URL map.
ASGI_ROUTES = (ACTIONS, EVENTS)


def create_asgi_app(
    runner: Runner,
    flask_app: WSGIApplication,
    streams: EventStreams,
    limits: RequestLimits | None = None,
    is_limited: Callable[[], bool] = lambda: True,
) -> AsgiApp:
    table, limiter = runner.table, RateLimiter()
    requests = _route(ACTIONS, ActionEndpoint(runner), otherwise=flask_to_asgi(flask_app))
    events: AsgiApp = streams
    if limits:
        requests = _while(is_limited, LimitRequests(requests, table, limits, limiter), otherwise=requests)
        events = _while(is_limited, LimitStreams(events, table, limits, limiter), otherwise=events)
    return with_middleware(requests, events, table, limiter)


def with_middleware(requests: AsgiApp, events: AsgiApp, table: ViewSource, limiter: RateLimiter) -> AsgiApp:
    """Each line wraps the one before, so a request meets them from the last to the first."""
    requests = ReadBody(requests, table)
    requests = BufferReplies(requests, table)
    app = _route(EVENTS, events, otherwise=requests)
    app = SameOriginOnly(app)
    app = SlowWrongKeys(app, limiter)
    return SecurityHeaders(app)


def _while(holds: Callable[[], bool], app: AsgiApp, otherwise: AsgiApp) -> AsgiApp:
    async def dispatch(scope: Scope, receive: Receive, send: Send) -> None:
        await (app if holds() else otherwise)(scope, receive, send)

    return dispatch


def _route(route: tuple[str, str], endpoint: AsgiApp, otherwise: AsgiApp) -> AsgiApp:
    method, path = route

    async def dispatch(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"] != path:
            await otherwise(scope, receive, send)
        elif scope["method"] == method:
            await endpoint(scope, receive, send)
        else:
            await send_error(send, 405, f"This route takes only {method}.")

    return dispatch
