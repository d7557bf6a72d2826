"""Routes for seated players' guesses."""

from typing import Annotated

from flask import Blueprint, Response
from msgspec import Meta, Struct

from companion.features.questions.guesses import Guessing
from companion.server.auth import PLAYERS, caller
from companion.server.route_helpers import body, call_table, reply, require_feature
from companion.table import Table

routes = Blueprint("guesses", __name__, url_prefix="/api/guess")


class SeatGuessRequest(Struct):
    poll: Annotated[str, Meta(max_length=200)]
    option: Annotated[str, Meta(max_length=200)]


@routes.get("")
def own_guess() -> Response:
    viewer, guesses = caller(*PLAYERS), _guesses()
    return reply(call_table(lambda _: guesses.own_guess(viewer)))


@routes.post("")
def guess() -> Response:
    viewer, guesses, wanted = caller(*PLAYERS), _guesses(), body(SeatGuessRequest)

    def lock_in(table: Table) -> dict[str, str | None]:
        guesses.guess(viewer, wanted.poll, wanted.option)
        return guesses.own_guess(viewer)

    return reply(call_table(lock_in))


def _guesses() -> Guessing:
    return require_feature(Guessing, "This table takes no guesses.")
