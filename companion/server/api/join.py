"""Routes for sitting down and getting up."""

import secrets

from flask import Blueprint, Response, request
from msgspec import Struct

from companion.errors import UnauthorizedError
from companion.server.auth import body, call_table, caller, done, public_origin, reply
from companion.server.qr import qr_path
from companion.table.table import Table

routes = Blueprint("joining", __name__, url_prefix="/api")


class Joining(Struct):
    code: str
    name: str


class SeatNamed(Struct):
    seat: int


@routes.get("/join")
def invitation() -> Response:
    caller("screen", "host")
    code, address = call_table(lambda table: table.seats.join_code), public_origin()
    url = f"{address}/#join={code}"
    return reply({"url": url, "code": code, "address": address, "qr": qr_path(url)})


@routes.post("/join")
def join() -> Response:
    joining, address = body(Joining), request.remote_addr or ""

    def admit(table: Table) -> str:
        if not secrets.compare_digest(joining.code.strip().upper().encode(), table.seats.join_code.encode()):
            raise UnauthorizedError("That is not this table's code. Scan the one on the table screen.")
        for extension in table.extensions.values():
            if person := extension.admit(joining.name, address):
                return person.token
        return table.seats.admit(joining.name).token

    return reply({"token": call_table(admit)}, 201)


@routes.post("/seat")
def take_a_seat() -> Response:
    viewer, named = caller("guest"), body(SeatNamed)

    def take(table: Table) -> None:
        if not any(extension.seat(viewer.person or 0, named.seat) for extension in table.extensions.values()):
            table.seats.take(viewer.person or 0, named.seat)

    return done(take)


@routes.post("/leave")
def leave() -> Response:
    viewer = caller("seat", "guest")
    return done(lambda table: table.seats.remove(viewer.person or 0))
