"""The Flask application."""

import threading
from collections.abc import Iterable
from functools import partial
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Blueprint, Flask, Response
from werkzeug.exceptions import HTTPException

from companion.server import captive_portal, pages
from companion.server.api import (
    boards,
    decks,
    host,
    illustrations,
    join,
    player,
    printing,
    public,
    saved_games,
)
from companion.server.compression import compress_response
from companion.server.errors import PROBLEM_JSON, problem_json, status_and_detail
from companion.table import Runner

# All that a player needs to open the page and sit down.
FIRST_BLUEPRINTS = [module.routes for module in (public, player, join, captive_portal, pages)]
BLUEPRINTS = [
    *FIRST_BLUEPRINTS,
    *(module.routes for module in (host, saved_games, boards, decks, illustrations, printing)),
]


def create_app(runner: Runner, blueprints: Iterable[Blueprint], bound_to: str = "127.0.0.1") -> Flask:
    """`blueprints` are the features' routes, which are served beside the table's own."""
    return _app_for(runner, (*BLUEPRINTS, *blueprints), bound_to)


def _app_for(runner: Runner, blueprints: Iterable[Blueprint], bound_to: str) -> Flask:
    app = flask_app_of(blueprints, bound_to)
    app.extensions["runner"] = runner
    return app


class LazyApp:
    """As `create_app`. Compiling every route takes a tenth of the start, so most wait until `load`.

    A request for one of those loads them first.
    """

    def __init__(self, runner: Runner, blueprints: Iterable[Blueprint], bound_to: str = "127.0.0.1") -> None:
        self._first = _app_for(runner, FIRST_BLUEPRINTS, bound_to)
        self._create = partial(create_app, runner, blueprints, bound_to)
        self._whole: Flask | None = None
        self._loading = threading.Lock()

    def load(self) -> Flask:
        with self._loading:
            self._whole = self._whole or self._create()
            return self._whole

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path, method = environ["PATH_INFO"], environ["REQUEST_METHOD"]
        if self._whole is None and self._first.url_map.bind("").test(path, method):
            return self._first(environ, start_response)
        return self.load()(environ, start_response)


def flask_app_of(blueprints: Iterable[Blueprint], bound_to: str) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["BOUND_TO"] = bound_to
    for blueprint in blueprints:
        app.register_blueprint(blueprint)
    app.register_error_handler(Exception, _explain)
    app.after_request(compress_response)
    return app


def _explain(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, detail = error.code or 500, error.description or ""
    else:
        status, detail = status_and_detail(error)
    challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    return Response(problem_json(status, detail), status, challenge, mimetype=PROBLEM_JSON)
