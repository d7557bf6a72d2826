"""The host's list of saved games."""

from contextlib import suppress

from flask import Blueprint, Response, current_app, request

from companion.errors import UserError
from companion.server.auth import call_table, caller, done, reply, runner
from companion.server.jobs import run_heavy_job
from companion.store.records import SeatScore
from companion.table import MAX_LISTED, SavedGame, read_page, work_out_scores

routes = Blueprint("saved_games", __name__, url_prefix="/api/games")

MAX_ID = 1_000_000_000


@routes.before_request
def only_the_host() -> None:
    caller("host")


@routes.get("")
def page() -> Response:
    before = _number("before", request.args.get("before"), MAX_ID)
    limit = _number("limit", request.args.get("limit"), MAX_LISTED) or MAX_LISTED
    games = read_page(runner().table.data_folder, before, limit)
    if games is None:
        games = call_table(lambda table: table.saved_games.page(before, limit))
    current = call_table(lambda table: table.session and table.session.number)
    for game in games:
        game.current = game.id == current
    _fill_in_scores([game for game in games if not game.scores])
    return reply(games)


@routes.delete(f"/<int(max={MAX_ID}):number>")
def delete(number: int) -> Response:
    return done(lambda table: table.saved_games.delete(number))


def _number(name: str, text: str | None, most: int) -> int | None:
    if text is None:
        return None
    if not (text.isascii() and text.isdecimal() and len(text) <= 10 and 1 <= int(text) <= most):
        raise UserError(f'"{name}" must be a whole number from 1 to {most:,}.')
    return int(text)


def _fill_in_scores(games: list[SavedGame]) -> None:
    """Each is worked out once. It cannot go stale, since a game that is played on saves its own scores."""
    known: dict[int, list[SeatScore]] = current_app.extensions.setdefault("worked_out_scores", {})
    table = runner().table
    if unknown := [game.id for game in games if game.id not in known]:
        # If the worker is busy, the list is still worth having without them.
        with suppress(UserError):
            known |= run_heavy_job(work_out_scores, table.data_folder, table.library.games, unknown)
    for game in games:
        game.scores = known.get(game.id, [])
