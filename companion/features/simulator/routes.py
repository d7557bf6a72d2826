"""Routes that work the simulated table."""

from typing import Literal

from flask import Blueprint, Response
from msgspec import Struct

from companion.features.simulator.feature import Simulator
from companion.server.api.player import PawnRequest
from companion.server.auth import caller
from companion.server.route_helpers import apply_change, body, call_table, reply, require_feature
from companion.table import as_hex

routes = Blueprint("simulator", __name__, url_prefix="/api/simulator")


class ThrowRequest(Struct):
    faces: list[int | str] | None = None


class PutRequest(Struct):
    pawn: str
    space: str


class PressRequest(Struct):
    button: Literal["roll", "next", "confirm"]


def _simulator() -> Simulator:
    caller("screen", "host")
    return require_feature(
        Simulator, "This table has a real rig. To simulate one, start it with no --rig and a new data folder."
    )


@routes.get("")
def leds() -> Response:
    rig = _simulator().rig
    # The lights follow a tap a moment after the screens do, and the caller may be quicker than that.
    call_table(lambda table: table.lights.catch_up())
    return reply({"leds": as_hex(rig.leds())})


@routes.post("/throw")
def throw() -> Response:
    simulator, faces = _simulator(), body(ThrowRequest).faces
    return reply({"faces": call_table(lambda _: simulator.throw(faces))})


@routes.post("/lift")
def lift() -> Response:
    simulator, pawn = _simulator(), body(PawnRequest).pawn
    return apply_change(lambda _: simulator.lift(pawn))


@routes.post("/put")
def put() -> Response:
    simulator, placing = _simulator(), body(PutRequest)
    return apply_change(lambda _: simulator.put(placing.pawn, placing.space))


@routes.post("/follow")
def follow() -> Response:
    simulator = _simulator()
    return apply_change(lambda _: simulator.follow())


@routes.post("/tap")
def tap() -> Response:
    _simulator().rig.tap(body(PawnRequest).pawn)
    return apply_change(lambda _: None)


@routes.post("/press")
def press() -> Response:
    _simulator().rig.press(body(PressRequest).button)
    return apply_change(lambda _: None)
