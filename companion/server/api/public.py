"""Routes that anyone may read."""

from typing import Any

from flask import Blueprint, Response

from companion.content.library import ContentLibrary
from companion.server.auth import caller
from companion.server.route_helpers import call_table, reply, runner
from companion.table import as_hex

routes = Blueprint("public", __name__, url_prefix="/api")


@routes.get("/view")
def view() -> Response:
    snapshot = runner().table.snapshot
    return reply(snapshot.view(caller(snapshot=snapshot)))


@routes.get("/board")
def board() -> Response:
    caller()
    return reply(call_table(lambda table: table.running().board_json))


@routes.get("/lights")
def lights() -> Response:
    caller()
    table = runner().table
    return reply(as_hex(table.snapshot.lighting.frame(table.clock())))


@routes.get("/log")
def log() -> Response:
    viewer = caller()
    return reply(call_table(lambda table: table.as_viewer(viewer).log()))


@routes.get("/catalogue")
def catalogue() -> Response:
    caller()
    library = runner().table.library
    return reply([_described(library, game_id) for game_id in library.games])


def _described(library: ContentLibrary, game_id: str) -> dict[str, Any]:
    game = library.game(game_id)
    return {
        "id": game.id,
        "title": game.title,
        "summary": game.summary,
        "lessons": dict(game.lessons),
        "seats": [game.seats[0], game.seats[-1]],
        "colours": dict(game.colours),
        "quick": dict(game.quick),
        "settings": library.settings(game),
    }
