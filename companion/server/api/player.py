"""Routes for those who answer prompts: seats, and the table screen."""

from typing import Annotated, Any

from flask import Blueprint, Response, request
from msgspec import Meta, Struct

from companion.errors import ForbiddenError
from companion.server.auth import PLAYERS, body, call_table, caller, done, reply
from companion.table import hints
from companion.table.table import Table
from companion.table.views import LOG_LINES

routes = Blueprint("playing", __name__, url_prefix="/api")


class PromptNamed(Struct):
    prompt: str


class PawnNamed(Struct):
    pawn: str


class Flagging(Struct):
    id: Annotated[str, Meta(pattern=r"\A[\w-]{1,64}\Z")]
    text: Annotated[str, Meta(max_length=2000)]


@routes.post("/take-back")
def take_back() -> Response:
    viewer = caller("seat")

    def undo_own(table: Table) -> None:
        if (seat := table.seats.seat_of(viewer.person)) is None:
            raise ForbiddenError("You no longer have a seat.")
        table.referee.undo(by_seat=seat)

    return done(undo_own)


@routes.post("/focus")
def focus() -> Response:
    viewer, named = caller(*PLAYERS), body(PromptNamed)

    def select(table: Table) -> None:
        if not table.referee.prompt_of(viewer, named.prompt).secret:
            table.controls.select(named.prompt)
            table.touch()

    return done(select)


@routes.post("/which")
def which() -> Response:
    caller(*PLAYERS)
    named = body(PawnNamed)

    def name(table: Table) -> None:
        table.controls.name_stray(named.pawn)
        table.touch()

    return done(name)


@routes.post("/carry-on")
def carry_on() -> Response:
    caller(*PLAYERS, "host")
    return done(lambda table: table.referee.carry_on())


@routes.get("/peek")
def peek() -> Response:
    viewer, seat = caller("screen"), request.args.get("seat", -1, type=int)

    def secrets(table: Table) -> Response:
        if seat not in table.referee.seats_of(viewer):
            raise ForbiddenError("The table screen may only peek for a person with no phone.")
        session = table.referee.running()
        return reply(
            {"mine": session.game.private(session.play, seat), "log": session.log_for(seat, LOG_LINES)}
        )

    return call_table(secrets)


@routes.get("/hint")
def hint() -> Response:
    viewer, prompt_id = caller(*PLAYERS), request.args.get("prompt", "")

    def advise(table: Table) -> dict[str, Any]:
        return hints.hint(table.referee.running(), table.referee.prompt_of(viewer, prompt_id).seat)

    return reply(call_table(advise))


@routes.get("/why-not")
def why_not() -> Response:
    viewer, prompt_id, space = caller(*PLAYERS), request.args.get("prompt", ""), request.args.get("space", "")

    def explain(table: Table) -> str:
        return hints.why_not(table.referee.running(), table.referee.prompt_of(viewer, prompt_id), space)

    return reply({"text": call_table(explain)})


@routes.post("/flags")
def flag() -> Response:
    caller(*PLAYERS)
    flagging = body(Flagging)
    return done(lambda table: table.referee.store.add_flag(flagging.id, flagging.text))
