"""Routes for those who answer prompts: seats, and the table screen."""

from typing import Annotated

from flask import Blueprint, Response, request
from msgspec import Meta, Struct

from companion.server.auth import PLAYERS, caller
from companion.server.route_helpers import apply_change, body, call_table, reply

routes = Blueprint("player", __name__, url_prefix="/api")


class PromptRequest(Struct):
    prompt: str


class PawnRequest(Struct):
    pawn: str


class UndoRequest(Struct):
    id: str | None = None


class FlagRequest(Struct):
    id: Annotated[str, Meta(pattern=r"\A[\w-]{1,64}\Z")]
    text: Annotated[str, Meta(max_length=2000)]


@routes.post("/take-back")
def take_back() -> Response:
    viewer, wanted = caller(*PLAYERS), body(UndoRequest)
    return apply_change(lambda table: table.as_viewer(viewer).take_back(wanted.id))


@routes.post("/focus")
def focus() -> Response:
    viewer, prompt_id = caller(*PLAYERS), body(PromptRequest).prompt
    return apply_change(lambda table: table.as_viewer(viewer).focus(prompt_id))


@routes.post("/which")
def which() -> Response:
    viewer, pawn = caller(*PLAYERS), body(PawnRequest).pawn
    return apply_change(lambda table: table.as_viewer(viewer).identify_pawn(pawn))


@routes.post("/carry-on")
def carry_on() -> Response:
    caller(*PLAYERS, "host")
    return apply_change(lambda table: table.bots.hold(False))


@routes.get("/peek")
def peek() -> Response:
    viewer, seat = caller("screen"), request.args.get("seat", -1, type=int)
    # Encoded on the table's thread, since it holds parts of the live state.
    return call_table(lambda table: reply(table.as_viewer(viewer).peek(seat)))


@routes.get("/hint")
def hint() -> Response:
    viewer, prompt_id = caller(*PLAYERS), request.args.get("prompt", "")
    return reply(call_table(lambda table: table.as_viewer(viewer).hint(prompt_id)))


@routes.get("/why-not")
def why_not() -> Response:
    viewer, prompt_id, space = caller(*PLAYERS), request.args.get("prompt", ""), request.args.get("space", "")
    return reply({"text": call_table(lambda table: table.as_viewer(viewer).why_not(prompt_id, space))})


@routes.post("/flags")
def flag() -> Response:
    caller(*PLAYERS)
    question = body(FlagRequest)
    return apply_change(lambda table: table.flags.add(question.id, question.text))
