"""Routes that make PDFs."""

from urllib.parse import quote

from flask import Blueprint, Response
from msgspec import json
from msgspec.structs import replace

from companion.content.library import ContentLibrary
from companion.printing.job import make_pdf
from companion.printing.request import PrintRequest
from companion.server.auth import caller
from companion.server.jobs import run_heavy_job
from companion.server.route_helpers import body, public_origin, reply, runner

routes = Blueprint("printing", __name__, url_prefix="/api")


def _library() -> ContentLibrary:
    caller("host")
    return runner().table.library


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
