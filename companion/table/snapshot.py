"""The table at one moment, fixed, so that any thread may read it."""

from collections.abc import Iterable, Mapping
from hashlib import sha256

from msgspec import Struct, json

from companion.table.lights.animation import Lighting
from companion.table.viewer import SPECTATOR, Viewer

Parts = tuple[bytes, ...]
"""Each is the inside of a JSON object."""


def encode_part(part: Struct) -> bytes:
    return json.encode(part)[1:-1]


def join_parts(parts: Iterable[bytes]) -> bytes:
    return b"{%b}" % b",".join(parts)


def fingerprint(token: str) -> bytes:
    """Tokens are looked up by digest, so the time a look-up takes says nothing of them."""
    return sha256(token.encode(errors="replace")).digest()


class Snapshot(Struct, frozen=True):
    """Every viewer's view, as encoded parts."""

    version: int
    shared: Parts
    own: Mapping[Viewer, Parts]
    """For the host, the screen and each seat. Everyone else gets the spectator's."""
    rig: bytes
    rig_in_detail: bytes
    identities: Mapping[Viewer, bytes]
    viewers: Mapping[bytes, Viewer]
    """By the fingerprint of their token."""
    lighting: Lighting

    def viewer(self, token: str | None) -> Viewer | None:
        """None for a token that is unknown or revoked."""
        return SPECTATOR if token is None else self.viewers.get(fingerprint(token))

    def parts(self, viewer: Viewer) -> Parts:
        own = self.own.get(viewer) or self.own[SPECTATOR]
        rig = self.rig_in_detail if viewer.role in ("host", "screen") else self.rig
        return *self.shared, *own, rig, self.identities[viewer]

    def view(self, viewer: Viewer) -> bytes:
        return join_parts(self.parts(viewer))
