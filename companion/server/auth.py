"""Who is calling, and whether their role may use a route."""

from flask import request

from companion.errors import ForbiddenError, UnauthorizedError
from companion.server.errors import UNKNOWN_TOKEN
from companion.server.route_helpers import runner
from companion.server.views import Views
from companion.table import Role, Snapshot, Viewer

PLAYERS: tuple[Role, ...] = ("seat", "screen")
ROLE_NAMES = {"host": "the host", "screen": "the table screen", "seat": "a seated player", "guest": "a guest"}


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
