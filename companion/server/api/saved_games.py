"""The host's list of saved games."""

from flask import Blueprint, Response, current_app, request

from companion.errors import UserError
from companion.server.auth import caller
from companion.server.route_helpers import apply_change, reply, runner
from companion.server.saved_game_list import SavedGameList
from companion.table import MAX_LISTED

routes = Blueprint("saved_games", __name__, url_prefix="/api/games")
routes.record_once(lambda state: state.app.extensions.update(saved_games=SavedGameList()))

MAX_ID = 1_000_000_000


@routes.before_request
def only_the_host() -> None:
    caller("host")


@routes.get("")
def page() -> Response:
    before = _number("before", request.args.get("before"), MAX_ID)
    limit = _number("limit", request.args.get("limit"), MAX_LISTED) or MAX_LISTED
    saved: SavedGameList = current_app.extensions["saved_games"]
    return reply(saved.page(runner(), before, limit))


@routes.delete(f"/<int(max={MAX_ID}):number>")
def delete(number: int) -> Response:
    return apply_change(lambda table: table.saved_games.delete(number))


def _number(name: str, text: str | None, most: int) -> int | None:
    if text is None:
        return None
    if not (text.isascii() and text.isdecimal() and len(text) <= 10 and 1 <= int(text) <= most):
        raise UserError(f'"{name}" must be a whole number from 1 to {most:,}.')
    return int(text)
