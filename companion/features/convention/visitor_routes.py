"""Routes for a convention's visitors and its crowd."""

from collections.abc import Callable
from typing import Annotated

from flask import Blueprint, Response, request
from msgspec import Meta, Struct

from companion.errors import ForbiddenError
from companion.features.convention.convention import Convention
from companion.features.convention.crowd import Crowd
from companion.features.convention.feature import ConventionMode
from companion.features.convention.visitor import VisitorActions
from companion.server.api.join import SeatRequest
from companion.server.auth import caller
from companion.server.qr import qr_path
from companion.server.route_helpers import (
    apply_change,
    body,
    call_table,
    is_unreachable,
    public_origin,
    reply,
    require_feature,
    runner,
)
from companion.table import Table

routes = Blueprint("convention_visitors", __name__, url_prefix="/api/convention")

Short = Annotated[str, Meta(max_length=200)]


class NameRequest(Struct):
    name: Short = ""
    token: Short = ""


class TicketRequest(Struct):
    ticket: int | None = None


class GuessRequest(Struct):
    token: Short
    poll: Short
    option: Short


def convention() -> Convention:
    return require_feature(
        ConventionMode, "This table is not in convention mode. Turn it on, on the Convention page."
    ).convention


def _visit(ask: Callable[[VisitorActions], None]) -> Response:
    viewer, found = caller("guest", "seat", "screen"), convention()

    def visit(table: Table) -> None:
        ask(VisitorActions(found, viewer))
        found.catch_up()

    return apply_change(visit)


@routes.get("/signs")
def signs() -> Response:
    """Whoever can fetch this is on the Wi-Fi already. The join code is not here."""
    caller()
    settings, address = convention().settings, public_origin()
    shown = {"now": runner().table.clock(), "address": address, "wifi": None, "watch": None}
    shown["waiting"] = is_unreachable(address)
    if request.args.get("codes"):
        from segno.helpers import make_wifi_data

        name, password = settings.wifi_name, settings.wifi_password
        wifi = make_wifi_data(name, password or None, "WPA" if password else None)
        network = {"name": name, "password": password, "qr": qr_path(wifi)} if name else None
        return reply(shown | {"wifi": network, "watch": qr_path(f"{address}/")})
    return reply(shown)


@routes.post("/line")
def join_waiting_list() -> Response:
    name, address = body(NameRequest).name, request.remote_addr or ""
    viewer, found = caller("guest", "seat", "screen"), convention()

    def join(table: Table) -> dict[str, object]:
        ticket = VisitorActions(found, viewer).join_waiting_list(name, address)
        found.catch_up()
        seated = ticket is not None and found.waiting_list.numbered(ticket.number) is None
        return {"version": table.version, "name": ticket and ticket.name, "seated": seated}

    return reply(call_table(join))


@routes.post("/here")
def answer_the_call() -> Response:
    ticket = body(TicketRequest).ticket
    return _visit(lambda visit: visit.answer_the_call(ticket))


@routes.post("/later")
def wait_for_a_new_game() -> Response:
    ticket = body(TicketRequest).ticket
    return _visit(lambda visit: visit.wait_for_a_new_game(ticket))


@routes.post("/step-out")
def step_out() -> Response:
    ticket = body(TicketRequest).ticket
    return _visit(lambda visit: visit.step_out(ticket))


@routes.post("/start")
def start() -> Response:
    return _visit(VisitorActions.start)


@routes.post("/more-time")
def ask_for_time() -> Response:
    seat = body(SeatRequest).seat
    return _visit(lambda visit: visit.ask_for_time(seat))


@routes.post("/back")
def come_back() -> Response:
    seat = body(SeatRequest).seat
    return _visit(lambda visit: visit.come_back(seat))


def _crowd() -> Crowd:
    caller()
    if convention().settings.network == "radio":
        raise ForbiddenError("This table's Wi-Fi has room only for the players. Play along out loud.")
    return convention().crowd


@routes.post("/crowd")
def enter_the_crowd() -> Response:
    crowd, naming = _crowd(), body(NameRequest)
    return reply(crowd.enter(naming.token, naming.name and convention().admission.filter.passed(naming.name)))


@routes.post("/crowd/answer")
def play_along() -> Response:
    crowd, guess = _crowd(), body(GuessRequest)
    return reply(crowd.answer(guess.token, guess.poll, guess.option))
