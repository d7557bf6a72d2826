"""Shapes as items for fpdf2's drawing API, through its `Renderable` protocol.

fpdf2's own `PaintedPath` works out a path's style and formats its segments again on every page, which is slow
on a Pi. Its SVG path reader also raises ValueError on some of the arcs in the boards' art.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from fpdf.drawing import BoundingBox, GraphicsContext, Renderable
from fpdf.drawing_primitives import Point

from companion.engine.board import Shape
from companion.printing.colours import to_rgb

Pair = tuple[float, float]


@dataclass(frozen=True, slots=True)
class PdfOperators:
    """Drawing operators that are ready for the page."""

    text: str

    def render(
        self, resource_registry: object, style: object, last_item: Renderable, initial_point: Point
    ) -> tuple[str, Renderable, Point]:
        return self.text, last_item, initial_point

    def bounding_box(self, start: Point) -> tuple[BoundingBox, Point]:
        """fpdf2 uses this only to place gradients and masks, and we draw neither."""
        return BoundingBox.empty(), start

    @property
    def end_point(self) -> Point:
        return Point(0, 0)


def painted(shape: Shape, dash: float = 0.0, clip: str = "") -> PdfOperators | GraphicsContext:
    """`dash` is the length of each dash and gap, and `clip` is SVG path data."""
    fill, stroke = shape.fill, shape.stroke
    setup = f"{_path_operators(clip)} W n " if clip else ""
    setup += f"{_colour(fill)} rg " if fill else ""
    setup += f"{_colour(stroke)} RG {shape.width:.3f} w 1 J 1 j " if stroke else ""
    setup += f"[{dash:.2f} {dash:.2f}] 0 d " if dash else ""
    paint = "B" if fill and stroke else "f" if fill else "S"
    operators = PdfOperators(f"q {setup}{_path_operators(shape.path)} {paint} Q")
    if shape.opacity >= 1:
        return operators
    translucent = GraphicsContext()
    translucent.style.fill_opacity = translucent.style.stroke_opacity = shape.opacity
    translucent.add_item(operators, clone=False)
    return translucent


def clipped(drawing: GraphicsContext, clip: str) -> GraphicsContext:
    """The part of `drawing` that lies inside the SVG path `clip`."""
    group = GraphicsContext()
    group.add_item(PdfOperators(f"{_path_operators(clip)} W n"), clone=False)
    group.add_item(drawing, clone=False)
    return group


def black_rectangles(boxes: Iterable[tuple[int, int, int, int]]) -> PdfOperators:
    """Each box is a left, top, width and height."""
    return PdfOperators(f"q 0 g {' '.join(f'{x} {y} {w} {h} re' for x, y, w, h in boxes)} f Q")


def _colour(colour: str) -> str:
    return " ".join(f"{level:.3f}" for level in to_rgb(colour))


@lru_cache(maxsize=8192)
def _path_operators(path: str) -> str:
    pen = _OperatorPen()
    parse_path(path, pen)
    return " ".join(pen.operators)


class _OperatorPen(BasePen):  # type: ignore[misc]
    """The underscored methods are the ones that fontTools asks a pen to override."""

    def __init__(self) -> None:
        super().__init__()
        self.operators: list[str] = []

    def _add(self, operator: str, *points: Pair) -> None:
        self.operators.append("".join(f"{x:.3f} {y:.3f} " for x, y in points) + operator)

    def _moveTo(self, point: Pair) -> None:
        self._add("m", point)

    def _lineTo(self, point: Pair) -> None:
        self._add("l", point)

    def _curveToOne(self, *points: Pair) -> None:
        self._add("c", *points)

    def _closePath(self) -> None:
        self._add("h")
