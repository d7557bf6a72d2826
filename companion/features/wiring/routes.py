"""The wiring wizard's routes, all for the host."""

from collections.abc import Callable
from typing import Any, Literal

from flask import Blueprint, Response, request
from msgspec import Struct

from companion.devices.wiring import BoardMapping, Wiring
from companion.engine.board import Board
from companion.features.wiring import views
from companion.features.wiring.draft import MappingChoice
from companion.features.wiring.feature import WiringWizard
from companion.features.wiring.mapping_session import MappingSession
from companion.features.wiring.survey import bare_layout, deals, has_tiles, survey
from companion.server.auth import caller
from companion.server.route_helpers import body, call_table, reply, require_feature, runner
from companion.table import Table, board_key

routes = Blueprint("wiring", __name__, url_prefix="/api/wiring")


class BeginRequest(Struct, forbid_unknown_fields=True):
    choice: MappingChoice
    resume: bool = False


class StepRequest(Struct, forbid_unknown_fields=True):
    step: int
    do: Literal["point", "accept", "skip", "finish", "back"]
    space: str = ""
    count: int = 1


class ProbeRequest(Struct):
    space: str


@routes.get("")
def state() -> Response:
    return _after(_wizard(), lambda: None)


@routes.get("/board")
def board() -> Response:
    wizard = _wizard()
    return reply(call_table(lambda _: wizard.walking().survey.board))


@routes.get("/boards/<game>/<name>")
def facts(game: str, name: str) -> Response:
    wizard = _wizard()
    laid, key = next(deals(runner().table.library, game, name)), board_key(game, name)
    layout = bare_layout(key, laid)
    mapping = wizard.hardware.mapping(key, layout)
    return reply(
        {
            "spaces": len(laid.spaces),
            "tiles": has_tiles(laid),
            "mapped": mapping != BoardMapping(),
            "learned": key in wizard.hardware.learned_boards(),
            "dark": len(laid.spaces) - len(Wiring(layout, mapping, ()).leds),
            "draft": call_table(lambda _: views.draft_view(wizard, key)),
        }
    )


@routes.delete("/boards/<game>/<name>")
def forget(game: str, name: str) -> Response:
    wizard, library = _wizard(), runner().table.library
    library.path(library.game(game), "board", name)
    drop = wizard.discard if request.args.get("only") == "draft" else wizard.forget
    return _after(wizard, lambda: drop(board_key(game, name)))


@routes.post("/begin")
def begin() -> Response:
    wizard, wanted = _wizard(), body(BeginRequest)
    choice = wanted.choice

    def board_in_play(table: Table) -> Board | None:
        session = table.session
        playing = session and (session.game.id, session.setup.options["board"])
        return session.board if session and playing == (choice.game, choice.board) else None

    in_play = call_table(board_in_play)
    surveyed = survey(runner().table.library, choice.game, choice.board, choice.anchor, in_play)
    return _after(wizard, lambda: wizard.begin(choice, surveyed, wanted.resume))


@routes.post("/answer")
def answer() -> Response:
    wizard, given = _wizard(), body(StepRequest)
    ways: dict[str, Callable[[MappingSession], None]] = {
        "point": lambda walk: walk.point(given.space),
        "accept": lambda walk: walk.accept(given.count),
        "skip": MappingSession.skip,
        "finish": MappingSession.finish,
        "back": MappingSession.back,
    }
    return _after(wizard, lambda: wizard.answer(given.step, ways[given.do]))


@routes.post("/save")
def save() -> Response:
    wizard = _wizard()
    return _after(wizard, wizard.save)


@routes.post("/leave")
def leave() -> Response:
    wizard = _wizard()
    return _after(wizard, wizard.leave)


@routes.post("/probe")
def probe() -> Response:
    wizard, space = _wizard(), body(ProbeRequest).space
    call_table(lambda _: wizard.put_probe(space))
    # A second visit, so that the sensor's report is heard first.
    return _after(wizard, lambda: None)


def _wizard() -> WiringWizard:
    caller("host")
    return require_feature(WiringWizard, "This table has no wiring to map.")


def _after(wizard: WiringWizard, job: Callable[[], None]) -> Response:
    """Do the job, and reply with all that the page shows."""

    def run(_: Table) -> tuple[dict[str, Any], dict[str, str]]:
        job()
        return views.wizard_view(wizard), wizard.walk.survey.names if wizard.walk else {}

    shown, names = call_table(run)
    return reply(shown | views.simulated_view(wizard.hardware, names))
