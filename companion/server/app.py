"""The Flask application."""

from collections.abc import Iterable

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

BLUEPRINTS = [
    module.routes
    for module in (
        public,
        player,
        join,
        host,
        saved_games,
        boards,
        decks,
        illustrations,
        printing,
        captive_portal,
        pages,
    )
]


def create_app(runner: Runner, blueprints: Iterable[Blueprint], bound_to: str = "127.0.0.1") -> Flask:
    """`blueprints` are the features' routes, which are served beside the table's own."""
    app = flask_app_of((*BLUEPRINTS, *blueprints), bound_to)
    app.extensions["runner"] = runner
    return app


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
