"""Routes of the switch for convention mode, which any table has."""

from flask import Blueprint, Response
from msgspec import Struct

from companion.features.convention.switch import ConventionSwitch
from companion.server.auth import caller
from companion.server.route_helpers import apply_change, body, reply, require_feature

routes = Blueprint("convention_switch", __name__, url_prefix="/api/mode")


class ModeRequest(Struct):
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
    switch, on = _switch(), body(ModeRequest).convention
    return apply_change(lambda _: switch.turn(on))
