"""Routes that make PDFs, and that enrol the cards of a real box."""

from typing import Annotated, Literal
from urllib.parse import quote

from flask import Blueprint, Response, request
from msgspec import Meta, Struct, json
from msgspec.structs import replace

from companion.content.library import ContentLibrary
from companion.errors import UserError
from companion.features.cards.enrolment import CardName, Mark
from companion.features.cards.routes import code_in_upload, scanner
from companion.printing.codes import code_in, is_sticker
from companion.printing.job import make_pdf
from companion.printing.request import PrintRequest
from companion.server.auth import body, call_table, caller, public_origin, reply, runner
from companion.server.jobs import run_heavy_job

routes = Blueprint("printing", __name__, url_prefix="/api")

Name = Annotated[str, Meta(min_length=1, max_length=100)]


class Enrolling(Struct):
    game: Name
    deck: Name
    card: Name
    sticker: str | None = None
    """With none, the card waits for a tag on the table's reader."""


def _library() -> ContentLibrary:
    caller("host")
    return runner().table.referee.library


@routes.post("/print")
def print_pdf() -> Response:
    library, order = _library(), body(PrintRequest)
    printout = run_heavy_job(make_pdf, library, replace(order, address=order.address or public_origin()))
    about = quote(json.encode({"pages": printout.pages, "notes": printout.notes}))
    return Response(printout.pdf, headers={"Printout": about}, mimetype="application/pdf")


@routes.get("/print/<game_id>")
def printable(game_id: str) -> Response:
    from companion.printing.sample_game import deck_titles

    decks = run_heavy_job(deck_titles, _library(), game_id)
    return reply({"address": public_origin(), "decks": decks})


@routes.get("/print/<game_id>/<deck_id>")
def cards(game_id: str, deck_id: str) -> Response:
    from companion.printing.sample_game import card_list

    return reply(run_heavy_job(card_list, _library(), game_id, deck_id))


@routes.get("/enrolment")
def enrolment() -> Response:
    caller("host")
    reader = scanner()

    def facts(_: object) -> dict[str, object]:
        marks = [{"mark": mark, "card": card} for mark, card in reader.enrolment.marks().items()]
        return {
            "marks": marks,
            "waiting": reader.enrolling,
            "done": reader.enrolled,
            "refusal": reader.refusal,
        }

    return reply(call_table(facts))


@routes.post("/enrolment")
def enrol() -> Response:
    library, wanted, reader = _library(), body(Enrolling), scanner()
    card = CardName(library.game(wanted.game).id, wanted.deck, wanted.card)
    if wanted.sticker is None:
        call_table(lambda _: reader.await_tag(card))
        return enrolment()
    code = code_in(wanted.sticker)
    if code is None:
        raise UserError('That is not a sticker\'s code. Copy it from the sticker, as in "SACD-EFHJ".')
    if not is_sticker(code):
        raise UserError("That code belongs to a card already. Use a spare sticker, whose code starts with S.")
    call_table(lambda _: reader.enrolment.add(Mark("sticker", code), card))
    return enrolment()


@routes.delete("/enrolment/waiting")
def stop_waiting() -> Response:
    caller("host")
    reader = scanner()
    call_table(lambda _: reader.await_tag(None))
    return enrolment()


@routes.delete("/enrolment/<any(tag, sticker):kind>/<value>")
def remove(kind: Literal["tag", "sticker"], value: str) -> Response:
    caller("host")
    reader = scanner()
    call_table(lambda _: reader.enrolment.remove(Mark(kind, value)))
    return enrolment()


@routes.post("/upload/sticker")
def read_sticker() -> Response:
    caller("host")
    return reply({"code": code_in_upload(request.get_data())})
