"""Routes of the switch for convention mode, which any table has."""

from flask import Blueprint, Response
from msgspec import Struct

from companion.features.convention.switch import ConventionSwitch
from companion.server.auth import body, caller, done, reply, require_feature

routes = Blueprint("convention_switch", __name__, url_prefix="/api/mode")


class SwitchRequest(Struct):
    convention: bool


def _switch() -> ConventionSwitch:
    caller("host")
    return require_feature(ConventionSwitch, "This table cannot be put in convention mode.")


@routes.get("")
def mode() -> Response:
    switch = _switch()
    return reply({"convention": switch.is_on(), "fixed": switch.fixed})


@routes.put("")
def change_mode() -> Response:
    switch, on = _switch(), body(SwitchRequest).convention
    return done(lambda _: switch.turn(on))
