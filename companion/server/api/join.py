"""Routes for sitting down and getting up."""

from typing import Annotated, Literal

from flask import Blueprint, Response, request
from msgspec import Meta, Struct

from companion.server.auth import caller
from companion.server.qr import qr_path
from companion.server.route_helpers import (
    apply_change,
    body,
    call_table,
    is_unreachable,
    public_origin,
    reply,
)
from companion.store.keys import new_token, token_from
from companion.store.records import Person
from companion.table import Claim, Table

routes = Blueprint("join", __name__, url_prefix="/api")


class JoinRequest(Struct):
    code: str
    name: str
    secret: Annotated[str, Meta(min_length=16, max_length=200)] | None = None
    if_taken: Literal["number", "refuse", "claim"] = "number"


class SeatRequest(Struct):
    seat: int


class TakeSeatRequest(SeatRequest):
    ask_first: bool = False


class ClaimAnswerRequest(Struct):
    allow: bool


@routes.get("/join")
def invitation() -> Response:
    caller("screen", "host")
    code, address = call_table(lambda table: table.seats.join_code), public_origin()
    url = f"{address}/#join={code}"
    waiting = is_unreachable(address)
    return reply({"url": url, "code": code, "address": address, "qr": qr_path(url), "waiting": waiting})


@routes.post("/join")
def join() -> Response:
    wanted, address = body(JoinRequest), request.remote_addr or ""
    token = token_from(wanted.secret) if wanted.secret else new_token()

    def admit(table: Table) -> Person | Claim:
        if wanted.if_taken == "claim":
            return table.joining.come_back(wanted.code, wanted.name, token)
        exact_name = wanted.if_taken == "refuse"
        return table.joining.join(wanted.code, wanted.name, address, token, exact_name=exact_name)

    if isinstance(admitted := call_table(admit), Claim):
        return reply({"token": token, "claim": admitted.id}, 202)
    return reply({"token": token}, 201)


@routes.post("/seat")
def take_a_seat() -> Response:
    person, wanted = caller("guest").person or 0, body(TakeSeatRequest)
    claim, version = call_table(
        lambda table: (
            table.joining.take_seat(person, wanted.seat, ask_first=wanted.ask_first),
            table.version,
        )
    )
    return reply({"version": version, "claim": claim.id}, 202) if claim else reply({"version": version})


@routes.post("/claims/<int(max=1000000000):claim>")
def answer_a_claim(claim: int) -> Response:
    viewer, allow = caller("screen", "host", "seat", "guest"), body(ClaimAnswerRequest).allow
    return apply_change(lambda table: table.joining.answer_claim(viewer, claim, allow=allow))


@routes.post("/leave")
def leave() -> Response:
    viewer = caller("seat", "guest")
    return apply_change(lambda table: table.seats.remove(viewer.person or 0))
