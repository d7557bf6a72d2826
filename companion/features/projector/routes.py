"""The projector's page saying that it is there, and the host aligning it."""

from flask import Blueprint, Response
from msgspec import Struct

from companion.content.library import SHIPPED
from companion.features.projector.alignment import Alignment, PictureSize
from companion.features.projector.feature import Projector
from companion.features.projector.views import Guides
from companion.features.wiring.survey import deals
from companion.server.auth import caller
from companion.server.route_helpers import apply_change, body, call_table, reply, require_feature, runner
from companion.table import board_key

routes = Blueprint("projector", __name__, url_prefix="/api/projector")


class PageRequest(Struct, forbid_unknown_fields=True):
    picture: PictureSize
    replaces: PictureSize | None = None


class BoardRequest(Struct, forbid_unknown_fields=True):
    game: str
    board: str = SHIPPED


class AlignmentRequest(Struct, forbid_unknown_fields=True):
    board: str
    alignment: Alignment


class GuidesRequest(AlignmentRequest):
    guides: Guides = Guides()


@routes.post("/page")
def note_page() -> Response:
    caller()
    projector, page = _projector(), body(PageRequest)
    return apply_change(lambda table: projector.note_page(page.picture, page.replaces))


@routes.get("/board")
def board() -> Response:
    caller()
    projector = _projector()
    return reply(call_table(lambda table: projector.board()))


@routes.put("/board")
def pick_board() -> Response:
    caller("host")
    projector, wanted = _projector(), body(BoardRequest)
    laid_out = next(deals(runner().table.library, wanted.game, wanted.board))
    return apply_change(lambda table: projector.pick(board_key(wanted.game, wanted.board), laid_out))


@routes.put("/alignment")
def save_alignment() -> Response:
    caller("host")
    projector, wanted = _projector(), body(AlignmentRequest)
    return apply_change(lambda table: projector.save(wanted.board, wanted.alignment))


@routes.put("/guides")
def show_guides() -> Response:
    caller("host")
    projector, wanted = _projector(), body(GuidesRequest)
    return apply_change(lambda table: projector.show_guides(wanted.board, wanted.guides, wanted.alignment))


@routes.delete("/guides")
def hide_guides() -> Response:
    caller("host")
    projector = _projector()
    return apply_change(lambda table: projector.hide_guides())


def _projector() -> Projector:
    return require_feature(Projector, "This table takes no projector.")
