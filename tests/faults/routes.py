"""Every route but the stream, with what its source says of the body and the query that it reads."""

import inspect
import re
from dataclasses import dataclass
from urllib.parse import quote

from companion.features.registry import BLUEPRINTS
from companion.server.actions import ActionRequest
from companion.server.app import create_app
from companion.server.asgi_app import ACTIONS

PLACE = re.compile(r"<(?:([^<>]*):)?(\w+)>")


@dataclass(frozen=True)
class Route:
    method: str
    rule: str
    shape: type | None
    query: tuple[str, ...]

    @property
    def name(self):
        return self.method + " " + PLACE.sub(r"<\2>", self.rule)

    @property
    def names(self):
        return [name for _, name in PLACE.findall(self.rule)]

    def path(self, value_for):
        """`value_for(name, usual)` fills each place. `usual` is a value that the rule accepts."""

        def fill(found):
            kind = found[1] or ""
            usual = "1" if kind.startswith("int") else re.split(r"\W+", kind)[1] if "(" in kind else "none"
            return quote(str(value_for(found[2], usual)), safe="", errors="surrogatepass")

        return PLACE.sub(fill, self.rule)


def all_routes():
    app, routes = create_app(None, BLUEPRINTS), [Route(*ACTIONS, ActionRequest, ())]
    for rule in app.url_map.iter_rules():
        view = app.view_functions[rule.endpoint]
        source = inspect.getsource(view)
        shape = re.search(r"\bbody\((\w+)\)", source)
        query = re.findall(r'args\.get\("(\w+)"', source)
        if not query and "/upload/" in rule.rule:
            query = re.findall(r'args\.get\("(\w+)"', inspect.getsource(inspect.getmodule(view)))
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            routes.append(Route(method, rule.rule, shape and view.__globals__[shape[1]], tuple(query)))
    return routes


def needs_convention(route):
    return route.rule.startswith("/api/convention")


def without_delays():
    """A sweep of every route is not the flood that the gate would take it for."""
    from companion.server import limits, middleware

    middleware.MAX_DELAY_SECONDS = 0
    limits.RateLimiter.allow = lambda *_: True
