"""The Flask application."""

from importlib import import_module

from flask import Flask, Response
from werkzeug.exceptions import HTTPException

from companion.server.compression import compress_response
from companion.server.errors import PROBLEM_JSON, problem_json, status_and_detail
from companion.table.runner import Runner

# Modules that each export a blueprint called `routes`.
BLUEPRINTS = [
    "server.api.public",
    "server.api.player",
    "server.api.join",
    "server.api.host",
    "server.api.boards",
    "server.api.decks",
    "server.api.printing",
    "server.captive_portal",
    "server.pages",
    "features.simulator.routes",
    "features.doctor.routes",
    "features.wiring.routes",
    "features.cards.routes",
    "features.convention.visitor_routes",
    "features.convention.admin_routes",
]


def create_app(runner: Runner, bound_to: str = "127.0.0.1") -> Flask:
    app = Flask(__name__, static_folder=None)
    app.extensions["runner"] = runner
    app.config["BOUND_TO"] = bound_to
    for name in BLUEPRINTS:
        app.register_blueprint(import_module(f"companion.{name}").routes)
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
