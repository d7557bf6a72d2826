"""What every route starts with: who is calling, what they sent, and the way to the table."""

from collections.abc import Callable
from typing import TypeVar

import msgspec
from flask import Response, current_app, request
from msgspec import json

from companion.errors import (
    ForbiddenError,
    MalformedRequestError,
    NotFoundError,
    UnauthorizedError,
    UserError,
)
from companion.server.address import reachable_origin, waits_for_network
from companion.server.errors import UNKNOWN_TOKEN
from companion.server.views import Views
from companion.table import Feature, Role, Runner, Snapshot, Table, Viewer

T = TypeVar("T")
F = TypeVar("F", bound=Feature)

PLAYERS: tuple[Role, ...] = ("seat", "screen")
ROLE_NAMES = {"host": "the host", "screen": "the table screen", "seat": "a seated player", "guest": "a guest"}


def runner() -> Runner:
    found: Runner = current_app.extensions["runner"]
    return found


def call_table(job: Callable[[Table], T]) -> T:
    """`job` runs on the table's thread, where Flask's `request` cannot be used."""
    return runner().call(job)


def require_feature(kind: type[F], if_off: str) -> F:
    """`if_off` is the message for a table that runs without it."""
    if (feature := runner().table.feature(kind)) is None:
        raise NotFoundError(if_off)
    return feature


def public_origin() -> str:
    """The start of a link that a phone can follow."""
    return reachable_origin(request.host, current_app.config["BOUND_TO"])


def is_unreachable(address: str) -> bool:
    """`address`, from `public_origin`, is of no use to a phone until the network is up."""
    return waits_for_network(address, current_app.config["BOUND_TO"])


def bearer(header: str | None) -> str | None:
    if not header:
        return None
    scheme, _, token = header.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def caller(*allowed: Role, snapshot: Snapshot | None = None) -> Viewer:
    """The caller, who must have one of the `allowed` roles if any are given."""
    return authorize(
        snapshot or runner().table.snapshot, bearer(request.headers.get("Authorization")), allowed
    )


def authorize(snapshot: Views, token: str | None, allowed: tuple[Role, ...] = ()) -> Viewer:
    viewer = snapshot.viewer(token)
    if viewer is None:
        raise UnauthorizedError(UNKNOWN_TOKEN)
    if allowed and viewer.role not in allowed:
        refusal = UnauthorizedError if viewer.role == "spectator" else ForbiddenError
        raise refusal(f"Only {' or '.join(ROLE_NAMES[role] for role in allowed)} may do that.")
    return viewer


def body(shape: type[T]) -> T:
    return decode_body(request.get_data(), shape)


def decode_body(raw: bytes, shape: type[T]) -> T:
    try:
        return json.decode(raw or b"{}", type=shape)
    except msgspec.ValidationError as error:
        raise UserError(f"The request does not fit this route: {str(error)[:200]}.") from None
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError):
        raise MalformedRequestError("The request is not JSON. Send a JSON object in UTF-8.") from None


def reply(value: object, status: int = 200) -> Response:
    return Response(
        value if isinstance(value, bytes) else json.encode(value), status, mimetype="application/json"
    )


def done(job: Callable[[Table], object]) -> Response:
    """Run a change, and reply with the version that holds it."""

    def change(table: Table) -> int:
        job(table)
        return table.version

    return reply({"version": call_table(change)})
