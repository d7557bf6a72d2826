"""The wiring wizard's routes, all for the host."""

from collections.abc import Callable
from typing import Any, Literal

from flask import Blueprint, Response, abort, request
from msgspec import Struct

from companion.devices.simulated.rig import SimulatedRig
from companion.devices.wiring import BoardMapping
from companion.features.wiring.draft import Choice
from companion.features.wiring.feature import IDLE_SECONDS, PROBE, Wizard
from companion.features.wiring.survey import deals, has_tiles, survey
from companion.features.wiring.walk import RUN_COLOURS, Walk, stages_for
from companion.server.auth import body, call_table, caller, reply, runner
from companion.table.lights.animation import as_hex
from companion.table.table import board_key

routes = Blueprint("mapping", __name__, url_prefix="/api/wiring")


class Beginning(Struct, forbid_unknown_fields=True):
    choice: Choice
    resume: bool = False


class Answer(Struct, forbid_unknown_fields=True):
    step: int
    do: Literal["point", "accept", "skip", "finish", "back"]
    space: str = ""
    count: int = 1


class Placing(Struct):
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
    laid, key = next(deals(runner().table.referee.library, game, name)), board_key(game, name)
    return reply(
        {
            "spaces": len(laid.spaces),
            "tiles": has_tiles(laid),
            "mapped": wizard.hardware.mapping(key) != BoardMapping(),
            "draft": call_table(lambda _: _progress(wizard, key)),
        }
    )


@routes.delete("/boards/<game>/<name>")
def forget(game: str, name: str) -> Response:
    wizard, library = _wizard(), runner().table.referee.library
    library.path(library.game(game), "board", name)
    drop = wizard.discard if request.args.get("only") == "draft" else wizard.forget
    return _after(wizard, lambda: drop(board_key(game, name)))


@routes.post("/begin")
def begin() -> Response:
    wizard, wanted = _wizard(), body(Beginning)
    choice, referee = wanted.choice, runner().table.referee
    session = call_table(lambda _: referee.session)
    playing = session and (session.game.id, session.setup.options["board"])
    in_play = session.board if session and playing == (choice.game, choice.board) else None
    surveyed = survey(referee.library, choice.game, choice.board, choice.anchor, in_play)
    return _after(wizard, lambda: wizard.begin(choice, surveyed, wanted.resume))


@routes.post("/answer")
def answer() -> Response:
    wizard, given = _wizard(), body(Answer)
    ways: dict[str, Callable[[Walk], None]] = {
        "point": lambda walk: walk.point(given.space),
        "accept": lambda walk: walk.accept(given.count),
        "skip": Walk.skip,
        "finish": Walk.finish,
        "back": Walk.back,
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
    wizard, space = _wizard(), body(Placing).space
    call_table(lambda _: wizard.put_probe(space))
    # A second visit, so that the sensor's report is heard first.
    return _after(wizard, lambda: None)


def _wizard() -> Wizard:
    caller("host")
    found = runner().table.extensions.get("wiring")
    if not isinstance(found, Wizard):
        abort(404, "This table has no wiring to map.")
    return found


def _after(wizard: Wizard, job: Callable[[], None]) -> Response:
    """Do the job, and reply with all that the page shows."""
    hardware = wizard.hardware

    def visit(_: object) -> tuple[dict[str, Any], dict[str, str]]:
        job()
        walk = wizard.walk
        described = {
            "step": wizard.step,
            "led_count": hardware.led_count,
            "can": stages_for(hardware, "both")[:-1],
            "idle_seconds": IDLE_SECONDS,
            "walk": walk and _described(walk),
        }
        return described, walk.survey.names if walk else {}

    shown, names = call_table(visit)
    if isinstance(hardware, SimulatedRig):
        lit = as_hex(hardware.leds()) if names else {}
        shown["simulated"] = {
            "leds": {names[space]: colour for space, colour in lit.items() if space in names},
            "pawn": names.get(hardware.placed().get(PROBE) or ""),
        }
    return reply(shown)


def _described(walk: Walk) -> dict[str, Any]:
    draft = walk.draft
    leds, sensors = walk.wired()
    checking = draft.stage == "check"
    return {
        "choice": draft.choice,
        "title": walk.survey.title,
        "tiles": bool(walk.survey.layout.aliases),
        "stage": draft.stage,
        "stages": walk.stages,
        "led": len(draft.leds),
        "last": next(filter(None, reversed(draft.leds)), None),
        "guesses": [
            {"space": space, "colour": colour}
            for space, colour in zip(walk.guesses(), RUN_COLOURS, strict=False)
        ],
        "asked": walk.asked(),
        "lit": sorted(set(draft.leds) - {""} if draft.stage == "lights" else leds),
        "sensed": sorted(set((sensors if checking else draft.sensors).values())),
        "placings": len(dict(draft.placings).keys() - {""}),
        "can_go_back": bool(draft.history),
        "note": walk.note,
    }


def _progress(wizard: Wizard, key: str) -> dict[str, object] | None:
    draft = wizard.drafts().get(key)
    if draft is None:
        return None
    return {"choice": draft.choice, "leds": len(draft.leds), "sensors": len(draft.sensors)}
