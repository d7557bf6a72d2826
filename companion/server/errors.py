"""Turning an exception into an HTTP status and an `application/problem+json` body."""

import logging
from http import HTTPStatus

from msgspec import json

from companion.errors import (
    ConflictError,
    CorruptDataError,
    ForbiddenError,
    MalformedRequestError,
    NotFoundError,
    RateLimitError,
    SaveError,
    UnauthorizedError,
    UserError,
)

PROBLEM_JSON = "application/problem+json"
UNKNOWN_TOKEN = "This link is no longer valid. Scan the table's code again."


STATUSES: dict[type[UserError], int] = {
    MalformedRequestError: 400,
    UnauthorizedError: 401,
    ForbiddenError: 403,
    NotFoundError: 404,
    ConflictError: 409,
    RateLimitError: 429,
    SaveError: 503,
    CorruptDataError: 503,
}


def status_of(error: UserError) -> int:
    return next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 422)


def status_and_detail(error: Exception) -> tuple[int, str]:
    """A fault of our own is logged, and its details are kept from the caller."""
    if isinstance(error, UserError):
        return status_of(error), str(error)
    logging.getLogger(__name__).error("A request failed.", exc_info=error)
    return 500, "The companion hit a fault of its own. The game is as it was; try again."


def problem_json(status: int, detail: str) -> bytes:
    printable = detail.encode(errors="replace").decode()
    return json.encode({"title": HTTPStatus(status).phrase, "status": status, "detail": printable})
