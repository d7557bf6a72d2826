"""Every route but the stream, and the body and query that each one is seen to read.

A server under `report_reads` says in each reply which type it parsed the body as, and which query names it
looked up. `Route.learn` takes that in, so no test needs to be told what a route expects.
"""

import pkgutil
import re
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote

from flask import Flask, Request, after_this_request
from werkzeug.datastructures import MultiDict

from companion.content.playtest.bots import report_on_bots
from companion.features.playtest import routes as playtest_routes
from companion.features.registry import BLUEPRINTS
from companion.server import limits, middleware, route_helpers
from companion.server.actions import ActionRequest
from companion.server.app import create_app
from companion.server.asgi_app import ACTIONS
from companion.server.jobs import run_heavy_job

PLACE = re.compile(r"<(?:([^<>]*):)?(\w+)>")


@dataclass(eq=False)
class HttpRoute:
    method: str
    rule: str
    shape: type | None = None
    query: tuple[str, ...] = ()

    def learn(self, headers):
        """Takes in the headers of a reply. Returns whether they told of anything new."""
        before = self.shape, self.query
        if shape := headers.get("read-body"):
            self.shape = pkgutil.resolve_name(shape)
        self.query = tuple(sorted({*self.query, *headers.get("read-query", "").split()}))
        return (self.shape, self.query) != before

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
    rules = create_app(None, BLUEPRINTS).url_map.iter_rules()
    in_flask = [
        HttpRoute(method, r.rule) for r in rules for method in sorted(r.methods - {"HEAD", "OPTIONS"})
    ]
    return [HttpRoute(*ACTIONS, ActionRequest), *in_flask]


def _report(header, word):
    @after_this_request
    def add(response):
        response.headers[header] = f"{response.headers.get(header, '')} {word}".strip()
        return response


class _ReportingQuery(MultiDict):
    def __getitem__(self, name):
        _report("Read-Query", name)
        return super().__getitem__(name)

    def getlist(self, name, type=None):
        _report("Read-Query", name)
        return super().getlist(name, type)


class _ReportingRequest(Request):
    @cached_property
    def args(self):
        return _ReportingQuery(Request(self.environ, populate_request=False).args)


def report_reads(patch=setattr):
    """Run this in the server's process. In the test's own, pass `monkeypatch.setattr`."""
    decode_body = route_helpers.decode_body

    def decode_and_report(raw, shape):
        _report("Read-Body", f"{shape.__module__}:{shape.__qualname__}")
        return decode_body(raw, shape)

    patch(route_helpers, "decode_body", decode_and_report)
    patch(Flask, "request_class", _ReportingRequest)


def needs_convention(route):
    return route.rule.startswith("/api/convention")


def play_one_game_for_a_report(patch=setattr):
    """The bots otherwise play for ten seconds, so no two reports are of the same number of games."""

    def run(job, *arguments):
        return run_heavy_job(job, *(*arguments[:-1], 1) if job is report_on_bots else arguments)

    patch(playtest_routes, "run_heavy_job", run)


def prepare_for_a_sweep():
    """For a forked server. A sweep of every route is not the flood that the rate limits would take it for."""
    middleware.MAX_DELAY_SECONDS = 0
    limits.RateLimiter.allow = lambda *_: True
    play_one_game_for_a_report()
    report_reads()
