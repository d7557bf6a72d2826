"""Routes that work the simulated table."""

from typing import Literal

from flask import Blueprint, Response, abort
from msgspec import Struct

from companion.features.simulator.feature import Simulation
from companion.server.api.player import PawnNamed
from companion.server.auth import body, call_table, caller, done, reply, runner
from companion.table.lights.animation import as_hex

routes = Blueprint("simulating", __name__, url_prefix="/api/simulator")


class Throw(Struct):
    faces: list[int | str] | None = None


class Placing(Struct):
    pawn: str
    space: str


class Press(Struct):
    button: Literal["roll", "next", "confirm"]


def simulation() -> Simulation:
    caller("screen", "host")
    found = runner().table.extensions.get("simulator")
    if not isinstance(found, Simulation):
        abort(404, "This table has a real rig. Start it without --rig to simulate one.")
    return found


@routes.get("")
def leds() -> Response:
    return reply({"leds": as_hex(simulation().rig.leds())})


@routes.post("/throw")
def throw() -> Response:
    hand, faces = simulation(), body(Throw).faces
    return reply({"faces": call_table(lambda _: hand.throw(faces))})


@routes.post("/lift")
def lift() -> Response:
    hand, pawn = simulation(), body(PawnNamed).pawn
    return done(lambda _: hand.lift(pawn))


@routes.post("/put")
def put() -> Response:
    hand, placing = simulation(), body(Placing)
    return done(lambda _: hand.put(placing.pawn, placing.space))


@routes.post("/follow")
def follow() -> Response:
    hand = simulation()
    return done(lambda _: hand.follow())


@routes.post("/tap")
def tap() -> Response:
    simulation().rig.tap(body(PawnNamed).pawn)
    return done(lambda _: None)


@routes.post("/press")
def press() -> Response:
    simulation().rig.press(body(Press).button)
    return done(lambda _: None)
