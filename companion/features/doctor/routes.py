"""Routes of the host's Doctor page. The doctor's heavier parts are imported only when it is opened."""

from flask import Blueprint, Response
from msgspec import Struct

from companion.features.doctor.device_checks import Pattern
from companion.features.doctor.feature import Doctor
from companion.features.doctor.pawns import pawns_of_every_game
from companion.server.auth import caller
from companion.server.route_helpers import apply_change, body, call_table, reply, require_feature, runner

routes = Blueprint("doctor", __name__, url_prefix="/api/doctor")


class HoldRequest(Struct):
    on: bool


class EnrolPawnRequest(Struct):
    pawn: str | None


class PatternRequest(Struct):
    pattern: Pattern | None
    string: str | None = None


def _doctor() -> Doctor:
    caller("host")
    return require_feature(Doctor, "This table has no rig to examine.")


@routes.get("")
def status() -> Response:
    doctor = _doctor()
    return reply(call_table(lambda _: doctor.status()))


@routes.get("/system")
def system() -> Response:
    hardware, machine = _doctor().hardware, _doctor().machine
    from companion.features.doctor.findings import Account
    from companion.features.doctor.ports import ports_found
    from companion.features.doctor.system_checks import causes

    return reply(
        {
            "model": machine.model,
            "causes": causes(hardware.rig, machine, Account.current()),
            "mapping": hardware.wiring_faults()[:20],
            "ports": ports_found(machine, hardware.rig),
        }
    )


@routes.get("/pawns")
def pawns() -> Response:
    _doctor()
    return reply(pawns_of_every_game(runner().table.library))


@routes.post("/hold")
def hold() -> Response:
    doctor, on = _doctor(), body(HoldRequest).on
    return apply_change(lambda _: doctor.hold(on))


@routes.post("/lights")
def lights() -> Response:
    doctor, asked = _doctor(), body(PatternRequest)
    return apply_change(lambda _: doctor.light(asked.pattern, asked.string))


@routes.post("/enrol")
def enrol() -> Response:
    doctor, pawn = _doctor(), body(EnrolPawnRequest).pawn
    return apply_change(lambda _: doctor.enrol(pawn))


@routes.delete("/tags/<uid>")
def forget_tag(uid: str) -> Response:
    doctor = _doctor()
    return apply_change(lambda _: doctor.hardware.unenrol(uid))
