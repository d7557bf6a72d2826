"""What to print."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Paper = Literal["a4", "letter"]
Layer = Literal["board", "wiring", "underside"]
PrintLook = Literal["dark", "light", "photo"]
Faces = Literal["full", "code", "stickers"]

PAPERS: dict[Paper, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
ALL_DECKS = "all"
MAX_CARDS = 900
MAX_STICKER_SHEETS = 20


class PrintRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """What one PDF should hold. The command line and `POST /api/print` both make one."""

    game: str
    options: dict[str, str] = {}
    """The game's own, `board` among them."""
    players: int | None = None
    paper: Paper = "a4"
    poster: bool = False
    look: PrintLook = "dark"
    layers: Annotated[tuple[Layer, ...], Meta(max_length=3)] = ()
    pieces: bool = False
    cards: Annotated[tuple[str, ...], Meta(max_length=20)] = ()
    """Deck ids."""
    faces: Faces = "full"
    first_card: int = 1
    stickers: int = 0
    """Sheets of stickers that belong to no card until they are enrolled."""
    address: str = ""
    """Where the QR codes lead."""


class Printout(Struct, frozen=True):
    """A finished PDF, and the notes to show to whoever asked for it."""

    pdf: bytes
    pages: int
    notes: tuple[str, ...]
