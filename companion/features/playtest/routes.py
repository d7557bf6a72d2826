"""Routes for ratings and for the playtest report."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated

from flask import Blueprint, Response
from msgspec import Meta, Struct

from companion.content.playtest.bots import report_on_bots
from companion.content.playtest.report import Report
from companion.content.playtest.sheet import report_as_csv
from companion.content.playtest.summary import GameSummary
from companion.engine.board import Board
from companion.errors import SaveError
from companion.features.playtest import summaries
from companion.features.playtest.ratings import Ratings
from companion.features.playtest.saved_report import Selection, games_played, report_on_people
from companion.server.auth import caller
from companion.server.jobs import run_heavy_job
from companion.server.route_helpers import apply_change, body, call_table, reply, require_feature, runner
from companion.store.records import game_note
from companion.table import Table

routes = Blueprint("playtest", __name__, url_prefix="/api")

READING_SECONDS = 5
# Play waits while a batch is written.
SUMMARIES_IN_A_SAVE = 10


class RatingRequest(Struct):
    sitting: int
    stars: int
    comment: str = ""


class RatingsSwitchRequest(Struct):
    ratings: bool


class BotsRequest(Struct):
    game: str
    players: int | None = None
    options: dict[str, str] = {}
    games: Annotated[int, Meta(ge=1, le=1000)] = 1000


@routes.get("/rating")
def own_rating() -> Response:
    person, ratings = caller("seat", "guest").person, _ratings()
    return reply(call_table(lambda _: ratings.of(person)))


@routes.put("/rating")
def rate() -> Response:
    person, ratings, given = caller("seat", "guest").person, _ratings(), body(RatingRequest)
    return reply(call_table(lambda _: ratings.rate(person, given.sitting, given.stars, given.comment)))


@routes.get("/playtest")
def overview() -> Response:
    caller("host")
    table, ratings = runner().table, _ratings()
    played = list(games_played(table.library, table.data_folder).items())
    return reply({"played": played, "ratings": call_table(lambda _: ratings.asking)})


@routes.put("/playtest")
def switch_ratings() -> Response:
    caller("host")
    ratings, asking = _ratings(), body(RatingsSwitchRequest).ratings
    return apply_change(lambda _: ratings.set_asking(asking))


@routes.post("/playtest/people")
def people() -> Response:
    caller("host")
    table = runner().table
    made = run_heavy_job(report_on_people, table.library, table.data_folder, body(Selection), READING_SECONDS)
    fresh = list(made.fresh.items())
    # They only save time, so a full disk need not cost the host the report.
    with suppress(SaveError):
        for start in range(0, len(fresh), SUMMARIES_IN_A_SAVE):
            call_table(partial(_save_summaries, fresh[start : start + SUMMARIES_IN_A_SAVE]))
    return _reply(made.report, made.board, made.variants, made.unread, made.unreadable)


@routes.post("/playtest/bots")
def bots() -> Response:
    caller("host")
    library, wanted = runner().table.library, body(BotsRequest)
    return _reply(
        *run_heavy_job(report_on_bots, library, wanted.game, wanted.players, wanted.options, wanted.games)
    )


def _reply(
    report: Report, board: Board | None, variants: Sequence[str] = (), unread: int = 0, unreadable: int = 0
) -> Response:
    """The sheet comes with the report, so that the file always has the very figures that the page shows."""
    parts = {"report": report, "board": board, "csv": report_as_csv(report).decode()}
    return reply(parts | {"variants": variants, "unread": unread, "unreadable": unreadable})


def _save_summaries(batch: list[tuple[int, GameSummary]], table: Table) -> None:
    with table.notes.transaction():
        for number, summary in batch:
            if table.saved_games.exists(number):
                table.notes.set(game_note(number, summaries.NOTE), summary)


def _ratings() -> Ratings:
    return require_feature(Ratings, "This table keeps no ratings.")
