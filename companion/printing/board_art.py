"""A board's picture."""

from collections.abc import Callable, Iterable

from companion.content.photo_store import PhotoStore
from companion.engine.board import Board, Shape, Words
from companion.printing.canvas import Canvas
from companion.printing.colours import lighten, on_white
from companion.printing.request import PrintLook

Tint = Callable[[str], str]


def paint(canvas: Canvas, board: Board, look: PrintLook, photo_store: PhotoStore | None = None) -> None:
    paint_art(canvas, board.art, on_white if look == "light" else str)
    for photo in board.photos if look == "photo" else ():
        if path := photo_store and photo_store.photo(photo.name):
            with canvas.transformed(photo.transform):
                canvas.image(path, photo.width, photo.height, photo.clip)


def paint_faintly(canvas: Canvas, board: Board, *, mirrored: bool = False) -> None:
    """A pale copy of the picture, as a background for the wiring plan."""
    matrix = (-1, 0, 0, 1, board.width, 0) if mirrored else (1, 0, 0, 1, 0, 0)
    with canvas.transformed(matrix, (0, 0, board.width, board.height)):
        solid = [
            item for item in board.art if (item.opacity == 1 if isinstance(item, Shape) else not mirrored)
        ]
        paint_art(canvas, solid, lambda colour: lighten(on_white(colour), 0.22))


def paint_art(canvas: Canvas, art: Iterable[Shape | Words], tint: Tint) -> None:
    for item in art:
        match item:
            case Shape(path, fill, stroke, width, opacity, dashed):
                dash = 3 * width if dashed else 0
                canvas.shape(path, fill and tint(fill), stroke and tint(stroke), width, opacity, dash)
            case Words(text, x, y, size, colour, turn):
                canvas.text(text, x, y, size, tint(colour), bold=True, turn=turn)
