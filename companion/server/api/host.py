"""The host's routes."""

from typing import Annotated, Any, Literal

from flask import Blueprint, Response, request
from msgspec import Meta, Struct

from companion.server.actions import ActionRequest
from companion.server.api.player import UndoRequest
from companion.server.auth import caller
from companion.server.route_helpers import apply_change, body, call_table, reply, runner
from companion.table import Entrant, Table

routes = Blueprint("host", __name__, url_prefix="/api")


class NewGameRequest(Struct, forbid_unknown_fields=True):
    game: str
    players: list[Entrant]
    options: dict[str, str | int] | None = None
    seed: int | Annotated[str, Meta(max_length=100)] | None = None


class PauseRequest(Struct):
    paused: bool


class HandOverRequest(Struct):
    to: Literal["bot", "screen"]


class BrightnessRequest(Struct):
    percent: Annotated[int, Meta(ge=5, le=100)]


class RetireRequest(Struct):
    retired: bool


@routes.before_request
def only_the_host() -> None:
    caller("host")


@routes.post("/games")
def start() -> Response:
    wanted = body(NewGameRequest)

    def begin(table: Table) -> list[dict[str, Any]]:
        session = table.game.start(wanted.game, wanted.players, wanted.options, wanted.seed)
        pawns = session.game.pawns(session.play)
        return [
            {
                "seat": seat,
                "token": table.seats.people[person or 0].token,
                "pawns": [pawn.id for pawn in pawns if pawn.seat == seat],
            }
            for seat, person in enumerate(session.step.seating)
        ]

    return reply({"seats": call_table(begin)}, 201)


@routes.post("/games/<int(max=1000000000):number>/resume")
def resume(number: int) -> Response:
    return apply_change(lambda table: table.game.open_saved(number))


@routes.post("/undo")
def undo() -> Response:
    wanted = body(UndoRequest)
    return apply_change(lambda table: table.game.undo(wanted.id))


@routes.post("/pause")
def pause() -> Response:
    wanted = body(PauseRequest)
    return apply_change(lambda table: table.game.pause(wanted.paused))


@routes.get("/corrections")
def corrections() -> Response:
    return reply(call_table(lambda table: table.game.corrections()))


@routes.post("/corrections")
def correct() -> Response:
    action = body(ActionRequest)
    return apply_change(lambda table: table.game.correct(action.prompt, action.answer))


@routes.post("/seats/<int(max=99):seat>")
def hand_over(seat: int) -> Response:
    to = body(HandOverRequest).to
    return apply_change(lambda table: table.seats.hand_over(seat, bot=to == "bot"))


@routes.delete("/people/<int(max=1000000000):person>")
def remove(person: int) -> Response:
    return apply_change(lambda table: table.seats.remove(person))


@routes.post("/screens")
def grant_a_screen() -> Response:
    return reply({"token": call_table(lambda table: table.keys.screen)})


@routes.delete("/screens")
def revoke_screens() -> Response:
    return apply_change(lambda table: table.keys.revoke_screens())


@routes.get("/devices")
def devices() -> Response:
    return reply(runner().table.hardware.health())


@routes.get("/brightness")
def brightness() -> Response:
    return reply({"percent": call_table(lambda table: table.lights.brightness)})


@routes.post("/brightness")
def set_brightness() -> Response:
    percent = body(BrightnessRequest).percent
    return apply_change(lambda table: table.lights.set_brightness(percent))


@routes.get("/flags")
def flags() -> Response:
    dismissed = request.args.get("dismissed") == "yes"
    return reply(call_table(lambda table: table.flags.all(dismissed=dismissed)))


@routes.put("/flags/<question>")
def retire(question: str) -> Response:
    retired = body(RetireRequest).retired
    return apply_change(lambda table: table.flags.retire(question, retired))


@routes.delete("/flags/<question>")
def dismiss(question: str) -> Response:
    return apply_change(lambda table: table.flags.dismiss(question))
