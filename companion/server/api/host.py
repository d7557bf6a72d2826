"""The host's routes."""

from typing import Annotated, Any, Literal

from flask import Blueprint, Response
from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.errors import CorruptDataError
from companion.server.actions import Action
from companion.server.auth import body, call_table, caller, done, reply, runner
from companion.store.keys import new_token, write_keys
from companion.store.records import Setup
from companion.table.players import Entrant
from companion.table.table import Table
from companion.table.views import shown

routes = Blueprint("hosting", __name__, url_prefix="/api")

GAMES_LISTED = 50


class NewGame(Struct, forbid_unknown_fields=True):
    game: str
    players: list[Entrant]
    options: dict[str, str | int] | None = None
    seed: int | Annotated[str, Meta(max_length=100)] | None = None


class Pausing(Struct):
    paused: bool


class HandOver(Struct):
    to: Literal["bot", "screen"]


class Brightness(Struct):
    percent: Annotated[int, Meta(ge=5, le=100)]


class Retiring(Struct):
    retired: bool


@routes.before_request
def only_the_host() -> None:
    caller("host")


@routes.post("/games")
def start() -> Response:
    wanted = body(NewGame)

    def begin(table: Table) -> list[dict[str, Any]]:
        session = table.referee.start(wanted.game, wanted.players, wanted.options, wanted.seed)
        pawns = session.game.pawns(session.play)
        return [
            {
                "seat": seat,
                "token": table.referee.people[person or 0].token,
                "pawns": [pawn.id for pawn in pawns if pawn.seat == seat],
            }
            for seat, person in enumerate(session.step.seating)
        ]

    return reply({"seats": call_table(begin)}, 201)


@routes.get("/games")
def saved_games() -> Response:
    def listed(table: Table) -> list[dict[str, Any]]:
        return [
            _listed(table, number, setup)
            for number, setup in table.referee.store.sessions(GAMES_LISTED)
            if setup.keep
        ]

    return reply(call_table(listed))


def _listed(table: Table, number: int, setup: Setup) -> dict[str, Any]:
    try:
        winner = table.referee.store.last_step(number).winner
    except CorruptDataError:
        winner = None
    current = table.referee.session is not None and table.referee.session.number == number
    facts = {"game": setup.game, "players": setup.players, "started": setup.started}
    return {"id": number, "winner": winner, "current": current, **facts}


@routes.post("/games/<int(max=1000000000):number>/resume")
def resume(number: int) -> Response:
    return done(lambda table: table.referee.resume(number))


@routes.post("/undo")
def undo() -> Response:
    return done(lambda table: table.referee.undo())


@routes.post("/pause")
def pause() -> Response:
    pausing = body(Pausing)
    return done(lambda table: table.referee.pause(pausing.paused))


@routes.get("/corrections")
def corrections() -> Response:
    prompts = call_table(lambda table: table.referee.corrections())
    return reply([shown(key, prompt) for key, prompt in prompts.items()])


@routes.post("/corrections")
def correct() -> Response:
    action = body(Action)
    return done(lambda table: table.referee.correct(action.prompt, action.answer))


@routes.post("/seats/<int(max=99):seat>")
def hand_over(seat: int) -> Response:
    to = body(HandOver).to
    return done(lambda table: table.seats.hand_over(seat, bot=to == "bot"))


@routes.delete("/people/<int(max=1000000000):person>")
def remove(person: int) -> Response:
    return done(lambda table: table.seats.remove(person))


@routes.post("/screens")
def grant_a_screen() -> Response:
    return reply({"token": runner().table.keys.screen})


@routes.delete("/screens")
def revoke_screens() -> Response:
    def revoke(table: Table) -> None:
        keys = replace(table.keys, screen=new_token())
        write_keys(table.referee.store.folder, keys)
        table.keys = keys
        table.touch()

    return done(revoke)


@routes.get("/devices")
def devices() -> Response:
    return reply(runner().table.hardware.health())


@routes.get("/brightness")
def brightness() -> Response:
    return reply({"percent": call_table(lambda table: table.referee.store.note("brightness", int, 100))})


@routes.post("/brightness")
def set_brightness() -> Response:
    percent = body(Brightness).percent

    def dim(table: Table) -> None:
        table.referee.store.set_note("brightness", percent)
        table.hardware.set_brightness(percent / 100)

    return done(dim)


@routes.get("/flags")
def flags() -> Response:
    return reply(call_table(lambda table: table.referee.store.flags()))


@routes.put("/flags/<question>")
def retire(question: str) -> Response:
    retired = body(Retiring).retired
    return done(lambda table: table.referee.store.retire(question, retired))


@routes.delete("/flags/<question>")
def dismiss(question: str) -> Response:
    return done(lambda table: table.referee.store.drop_flag(question))
