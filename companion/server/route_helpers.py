"""What routes share: reading the request, reaching the table, and replying."""

from collections.abc import Callable
from typing import TypeVar

import msgspec
from flask import Response, current_app, request
from msgspec import json

from companion.errors import MalformedRequestError, NotFoundError, UserError
from companion.server.address import reachable_origin, waits_for_network
from companion.table import Feature, Runner, Table

T = TypeVar("T")
F = TypeVar("F", bound=Feature)


def runner() -> Runner:
    found: Runner = current_app.extensions["runner"]
    return found


def call_table(job: Callable[[Table], T]) -> T:
    """`job` runs on the table's thread, where Flask's `request` cannot be used."""
    return runner().call(job)


def require_feature(kind: type[F], if_off: str) -> F:
    """`if_off` is the message for a table that runs without it."""
    if (feature := runner().table.find_feature(kind)) is None:
        raise NotFoundError(if_off)
    return feature


def public_origin() -> str:
    """The start of a link that a phone can follow."""
    return reachable_origin(request.host, current_app.config["BOUND_TO"])


def is_unreachable(address: str) -> bool:
    """`address`, from `public_origin`, is of no use to a phone until the network is up."""
    return waits_for_network(address, current_app.config["BOUND_TO"])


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


def apply_change(job: Callable[[Table], object]) -> Response:
    """Run a change, and reply with the version that holds it."""

    def change(table: Table) -> int:
        job(table)
        return table.version

    return reply({"version": call_table(change)})
