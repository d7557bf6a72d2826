"""What the screens are told of the projector. `make types` turns these into `web/types/projector.d.ts`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.features.projector.alignment import Alignment, PictureSize
from companion.table import LightCue


class Guides(Struct, frozen=True, forbid_unknown_fields=True):
    """The marks that the host aligns by."""

    handles: Literal["corners", "spaces"] = "corners"
    selected: Annotated[int, Meta(ge=0, le=3)] = 0


class ProjectorView(Struct, frozen=True):
    picture: PictureSize
    board: str | None
    """The key of the board that is being aligned, or else of the one in play."""
    picked: bool
    """No game is on that board, so the view's cues are not for it."""
    alignment: Alignment | None
    aligned: bool
    """The board has an alignment, and it was made for a picture of this shape."""
    spaces_outside: int
    guides: Guides | None
    flashes: tuple[LightCue, ...]
    """The passing cues that the LEDs would show."""
