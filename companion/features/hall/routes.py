"""The hall's routes and pages."""

from functools import lru_cache
from typing import Annotated

from flask import Blueprint, Response, abort, current_app, request
from msgspec import Meta, Struct

from companion.features.hall.hall import Hall
from companion.server.auth import authorize, bearer
from companion.server.pages import static_file
from companion.server.qr import qr_path
from companion.server.route_helpers import body, public_origin, reply
from companion.table import Role, Viewer

routes = Blueprint("hall", __name__)
_cached_qr_path = lru_cache(maxsize=8)(qr_path)


class HallNameRequest(Struct):
    name: Annotated[str, Meta(min_length=1, max_length=100)]


def _hall() -> Hall:
    found: Hall = current_app.extensions["hall"]
    return found


def _caller(*allowed: Role) -> Viewer:
    return authorize(_hall().snapshot, bearer(request.headers.get("Authorization")), allowed)


@routes.get("/")
@routes.get("/<any(big, host):name>")
def page(name: str = "phone") -> Response:
    return static_file(f"features/hall/{name}.html")


@routes.get("/static/<path:name>")
def file(name: str) -> Response:
    # A game's panels are found through a table.
    return abort(404) if name.startswith("games/") else static_file(name)


@routes.get("/api/view")
def view() -> Response:
    return reply(_hall().snapshot.view(_caller()))


@routes.get("/api/leaderboard")
def leaderboard() -> Response:
    _caller("host")
    return reply(_hall().leaders)


@routes.get("/api/sign")
def sign() -> Response:
    address = public_origin()
    return reply({"address": address, "qr": _cached_qr_path(f"{address}/")})


@routes.delete("/api/tables/<name>")
def forget_table(name: str) -> Response:
    _caller("host")
    _hall().forget_table(name)
    return reply({})


@routes.post("/api/removed-names")
def remove_name() -> Response:
    _caller("host")
    _hall().remove_name(body(HallNameRequest).name)
    return reply({})


@routes.delete("/api/removed-names")
def restore_names() -> Response:
    _caller("host")
    _hall().restore_names()
    return reply({})
