"""Routes for recaps, the replay, the rematch and the records."""

from typing import Annotated

from flask import Blueprint, Response
from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.errors import ConflictError
from companion.features.ending.feature import Endings
from companion.features.ending.views import Recap
from companion.features.questions.guesses import saved_rounds
from companion.server.api.saved_games import MAX_ID
from companion.server.auth import body, call_table, caller, done, reply, require_feature
from companion.table import LightShow, Table

routes = Blueprint("ending", __name__, url_prefix="/api")

MAX_LINES_SINCE_A_QUESTION = 100


class RematchRequest(Struct):
    sitting: int


class RecordRequest(Struct):
    name: Annotated[str, Meta(min_length=1, max_length=200)]


@routes.get(f"/games/<int(max={MAX_ID}):number>/recap")
def recap(number: int) -> Response:
    caller()
    records, (made, _) = _ending().records, _recap(number)

    def as_of_now(table: Table) -> Recap:
        withheld = _is_asking(table) and any(ranked.missed for ranked in made.ranking)
        ranking = [
            replace(r, record=None if r.bot else records.of(r.name), missed=[] if withheld else r.missed)
            for r in made.ranking
        ]
        return replace(made, ranking=ranking, withheld=withheld)

    return reply(call_table(as_of_now))


@routes.post(f"/games/<int(max={MAX_ID}):number>/replay")
def replay(number: int) -> Response:
    caller("seat", "screen", "host")
    ending, (_, show) = _ending(), _recap(number)
    return done(lambda _: ending.play_replay(number, show))


@routes.post("/rematch")
def rematch() -> Response:
    viewer = caller("seat", "host")
    found, wanted = _ending().rematch, body(RematchRequest)
    if found is None:
        raise ConflictError("Others may be waiting to play. Join the waiting list for the next game.")
    return done(lambda _: found.ask(viewer, wanted.sitting))


@routes.get("/records")
def records() -> Response:
    caller("host")
    ending = _ending()
    return reply(call_table(lambda _: ending.records.everyone()))


@routes.post("/records/remove-name")
def remove_name() -> Response:
    caller("host")
    name = body(RecordRequest).name
    return done(lambda table: table.forget_name(name))


def _ending() -> Endings:
    return require_feature(Endings, "This table makes no recaps.")


def _recap(number: int) -> tuple[Recap, LightShow]:
    ending = _ending()
    unnamed, guesses = call_table(lambda t: (ending.records.unnamed(number), saved_rounds(t.notes, number)))
    return ending.recaps.get(number, unnamed, guesses)


def _is_asking(table: Table) -> bool:
    """Whether a question is open among people. Which one it is may be a secret, so that has no say here."""
    session = table.session
    if session is None or session.winner is not None or all(player.bot for player in session.players):
        return False
    kinds = (line.kind for line in reversed(session.log.lines(None, MAX_LINES_SINCE_A_QUESTION)))
    return (
        next((kind for kind in kinds if kind in ("question.asked", "answer.judged")), "") == "question.asked"
    )
