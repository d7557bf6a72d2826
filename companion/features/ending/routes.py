"""Routes for recaps, the replay, the rematch and the records."""

from typing import Annotated

from flask import Blueprint, Response
from msgspec import Meta, Struct

from companion.features.ending.feature import Endings
from companion.features.ending.views import Recap
from companion.features.questions.guesses import saved_rounds
from companion.server.api.saved_games import MAX_ID
from companion.server.auth import caller
from companion.server.route_helpers import apply_change, body, call_table, reply, require_feature
from companion.table import LightShow

routes = Blueprint("ending", __name__, url_prefix="/api")


class RematchRequest(Struct):
    sitting: int


class RecordRequest(Struct):
    name: Annotated[str, Meta(min_length=1, max_length=200)]


@routes.get(f"/games/<int(max={MAX_ID}):number>/recap")
def recap(number: int) -> Response:
    caller()
    ending, (made, _) = _ending(), _recap(number)
    return reply(call_table(lambda _: ending.as_of_now(made)))


@routes.post(f"/games/<int(max={MAX_ID}):number>/replay")
def replay(number: int) -> Response:
    caller("seat", "screen", "host")
    ending, (_, show) = _ending(), _recap(number)
    return apply_change(lambda _: ending.play_replay(number, show))


@routes.post("/rematch")
def rematch() -> Response:
    viewer = caller("seat", "host")
    ending, wanted = _ending(), body(RematchRequest)
    return apply_change(lambda _: ending.ask_for_rematch(viewer, wanted.sitting))


@routes.get("/records")
def records() -> Response:
    caller("host")
    ending = _ending()
    return reply(call_table(lambda _: ending.records.everyone()))


@routes.post("/records/remove-name")
def remove_name() -> Response:
    caller("host")
    name = body(RecordRequest).name
    return apply_change(lambda table: table.features.forget_name(name))


def _ending() -> Endings:
    return require_feature(Endings, "This table makes no recaps.")


def _recap(number: int) -> tuple[Recap, LightShow]:
    ending = _ending()
    unnamed, guesses = call_table(lambda t: (ending.records.unnamed(number), saved_rounds(t.notes, number)))
    return ending.recaps.get(number, unnamed, guesses)
