"""Every illustration by its name, as shapes and as an SVG file."""

from collections.abc import Callable
from functools import lru_cache

from companion.engine.board import Shape
from companion.illustrations import encounters, places, stars, subjects
from companion.illustrations.names import PALETTES
from companion.illustrations.painter import HEIGHT, WIDTH, Painter

MOTIFS: dict[str, Callable[[Painter], None]] = {
    draw.__name__.replace("_", "-"): draw
    for module in (places, stars, subjects, encounters)
    for draw in module.MOTIFS
}


@lru_cache(maxsize=64)
def shapes_of(name: str) -> tuple[Shape, ...]:
    """Empty if there is no such illustration. Shapes may run over the sheet's edge, so clip them."""
    motif, _, palette = name.rpartition("-")
    if motif not in MOTIFS or palette not in PALETTES:
        return ()
    painter = Painter(PALETTES[palette], name)
    MOTIFS[motif](painter)
    return tuple(painter.shapes)


def as_svg(shapes: tuple[Shape, ...]) -> str:
    paths = "".join(map(_path, shapes))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" '
        f'height="{HEIGHT}" stroke-linecap="round" stroke-linejoin="round">{paths}</svg>'
    )


def _path(shape: Shape) -> str:
    stroke = f' stroke="{shape.stroke}" stroke-width="{shape.width}"' if shape.stroke else ""
    dashes = f' stroke-dasharray="{3 * shape.width:.2f}"' if shape.dashed else ""
    opacity = f' opacity="{shape.opacity}"' if shape.opacity < 1 else ""
    return f'<path d="{shape.path}" fill="{shape.fill or "none"}"{stroke}{dashes}{opacity}/>'
