"""Routes for sitting down and getting up."""

from flask import Blueprint, Response, request
from msgspec import Struct

from companion.server.auth import body, call_table, caller, done, public_origin, reply
from companion.server.qr import qr_path

routes = Blueprint("join", __name__, url_prefix="/api")


class JoinRequest(Struct):
    code: str
    name: str


class SeatRequest(Struct):
    seat: int


@routes.get("/join")
def invitation() -> Response:
    caller("screen", "host")
    code, address = call_table(lambda table: table.seats.join_code), public_origin()
    url = f"{address}/#join={code}"
    return reply({"url": url, "code": code, "address": address, "qr": qr_path(url)})


@routes.post("/join")
def join() -> Response:
    wanted, address = body(JoinRequest), request.remote_addr or ""
    person = call_table(lambda table: table.join(wanted.code, wanted.name, address))
    return reply({"token": person.token}, 201)


@routes.post("/seat")
def take_a_seat() -> Response:
    viewer, seat = caller("guest"), body(SeatRequest).seat
    return done(lambda table: table.as_viewer(viewer).take_seat(seat))


@routes.post("/leave")
def leave() -> Response:
    viewer = caller("seat", "guest")
    return done(lambda table: table.seats.remove(viewer.person or 0))
