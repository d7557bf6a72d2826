"""Who is asking."""

from typing import Literal

from msgspec import Struct

Role = Literal["host", "screen", "seat", "guest", "spectator"]


class Viewer(Struct, frozen=True):
    role: Role
    seat: int | None = None
    person: int | None = None


HOST = Viewer("host")
SCREEN = Viewer("screen")
SPECTATOR = Viewer("spectator")
