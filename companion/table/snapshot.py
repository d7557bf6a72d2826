"""The table at one moment, fixed, so that any thread may read it."""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256

from companion.table.lights.animation import Lighting
from companion.table.viewer import SPECTATOR, Viewer


def fingerprint(token: str) -> bytes:
    """Tokens are looked up by digest, so the time a look-up takes says nothing of them."""
    return sha256(token.encode(errors="replace")).digest()


@dataclass(frozen=True, slots=True)
class Snapshot:
    version: int
    viewers: Mapping[bytes, Viewer]
    public: bytes
    """What everyone is sent, as a JSON object."""
    own: Mapping[Viewer, bytes]
    """What the host, the screen and each seat are sent besides, as a JSON object."""
    onlooker: bytes
    """What all the rest are sent in place of that."""
    onlookers: Mapping[Viewer, bytes]
    """And who each of the rest is."""
    lighting: Lighting

    def viewer(self, token: str | None) -> Viewer | None:
        """None for a token that is unknown or revoked."""
        return SPECTATOR if token is None else self.viewers.get(fingerprint(token))

    def view(self, viewer: Viewer) -> bytes:
        if own := self.own.get(viewer):
            return b"%b,%b" % (self.public[:-1], own[1:])
        return b"%b,%b,%b" % (self.public[:-1], self.onlooker[1:-1], self.onlookers[viewer][1:])
