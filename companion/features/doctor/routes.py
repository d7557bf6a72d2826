"""Routes of the host's Doctor page. The doctor's heavier parts are imported only when it is opened."""

from pathlib import Path

from flask import Blueprint, Response, abort
from msgspec import Struct

from companion.content.library import ContentLibrary
from companion.engine.selfplay import bot_players
from companion.features.doctor.device_checks import PATTERNS, Pattern
from companion.features.doctor.feature import Bench, Heard
from companion.server.auth import body, call_table, caller, done, reply, runner
from companion.table.table import Table

routes = Blueprint("doctoring", __name__, url_prefix="/api/doctor")


class Hold(Struct):
    on: bool


class Enrolling(Struct):
    pawn: str | None


class Lighting(Struct):
    pattern: Pattern | None


def bench() -> Bench:
    caller("host")
    found = runner().table.extensions.get("doctor")
    if not isinstance(found, Bench):
        abort(404, "This table has no rig to examine.")
    return found


@routes.get("")
def live() -> Response:
    doctor = bench()
    hardware = doctor.hardware

    def look(table: Table) -> dict[str, object]:
        def told(heard: Heard) -> dict[str, object]:
            ago = int(table.clock() - heard.at)
            return {"number": heard.number, "source": heard.source, "text": heard.text, "ago": ago}

        drivers = {device.name: device.driver for device in hardware.capabilities()}
        last = {name: told(heard) for name, heard in doctor.last_of.items()}
        return {
            "devices": [
                {"name": d.name, "ok": d.ok, "detail": d.detail}
                | {"driver": drivers.get(d.name), "last": last.get(d.name)}
                for d in hardware.health()
            ],
            "events": [told(heard) for heard in doctor.recent],
            "holding": doctor.holding,
            "leds": hardware.led_count,
            "pattern": doctor.pattern,
            "patterns": PATTERNS,
            "tags": hardware.tags(),
            "enrolling": doctor.enrolling,
            "enrolled": doctor.enrolled,
            "refusal": doctor.refusal,
        }

    return reply(call_table(look))


@routes.get("/system")
def system() -> Response:
    hardware = bench().hardware
    from companion.features.doctor.findings import Account
    from companion.features.doctor.ports import ports_found
    from companion.features.doctor.system_checks import causes
    from companion.pi.machine import Machine

    machine = Machine(Path("/"))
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
    """Every game's pawns, whether or not it is being played."""
    bench()
    library = ContentLibrary(call_table(lambda table: table.referee.library.games))
    listed = []
    for game in library.games.values():
        seats = game.seats[-1]
        players = bot_players(game, seats, library.seat_settings(game, {}))
        play = game.start(library.kit(game, seats), players, "")
        pieces = [
            {"id": pawn.id, "label": pawn.label, "colour": players[pawn.seat].colour, "mark": pawn.mark}
            for pawn in game.pawns(play)
        ]
        listed.append({"id": game.id, "title": game.title, "pawns": pieces})
    return reply(listed)


@routes.post("/hold")
def hold() -> Response:
    doctor, on = bench(), body(Hold).on
    return done(lambda _: doctor.hold(on))


@routes.post("/lights")
def lights() -> Response:
    doctor, pattern = bench(), body(Lighting).pattern
    return done(lambda _: doctor.light(pattern))


@routes.post("/enrol")
def enrol() -> Response:
    doctor, pawn = bench(), body(Enrolling).pawn
    return done(lambda _: doctor.enrol(pawn))


@routes.delete("/tags/<uid>")
def forget_tag(uid: str) -> Response:
    doctor = bench()
    return done(lambda _: doctor.hardware.unenrol(uid))
