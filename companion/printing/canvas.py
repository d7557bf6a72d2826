"""Pages to draw on, in millimetres from the top left."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from math import cos, radians, sin
from pathlib import Path
from typing import Any

import segno
from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from fpdf import FPDF, ViewerPreferences

from companion.engine.board import line, polygon
from companion.printing.colours import GREY, INK, to_rgb
from companion.printing.fonts import FontFinder
from companion.printing.text import POINTS_PER_MM, Font, TextRenderer

Matrix = tuple[float, float, float, float, float, float]
Point = tuple[float, float]

# From the middle of a capital letter down to its baseline, as a share of the size.
HALF_CAP_HEIGHT = 0.35
RULER = 100


class Canvas:
    def __init__(self, title: str, finder: FontFinder) -> None:
        self._pdf = pdf = FPDF(unit="mm")
        pdf.set_auto_page_break(False)
        pdf.set_margin(0)
        pdf.c_margin = 0
        # Otherwise "{nb}" in a question would become the number of pages.
        pdf.alias_nb_pages("")
        pdf.set_title(title)
        pdf.set_creator("Tabletop Companion")
        pdf.viewer_preferences = ViewerPreferences(print_scaling="None")
        self.text_renderer = TextRenderer(pdf, finder)
        self.width = self.height = 0.0

    @property
    def pages(self) -> int:
        return self._pdf.pages_count

    def new_page(self, width: float, height: float) -> None:
        self._pdf.add_page(format=(width, height))
        self.width, self.height = width, height

    def bookmark(self, name: str) -> None:
        self._pdf.start_section(name)

    def to_bytes(self) -> bytes:
        return bytes(self._pdf.output())

    def shape(
        self,
        path: str,
        fill: str = "",
        stroke: str = "",
        width: float = 0.25,
        opacity: float = 1.0,
        dash: float = 0.0,
    ) -> None:
        """`path` is SVG path data."""
        if not path or not (fill or stroke):
            return
        setting = f"{_ink(fill)} rg " if fill else ""
        setting += f"{_ink(stroke)} RG {width:.3f} w 1 J 1 j " if stroke else ""
        setting += f"[{dash:.2f} {dash:.2f}] 0 d " if dash else ""
        paint = "B" if fill and stroke else "f" if fill else "S"
        drawing = f"q {self._to_points()} {setting}{_traced(path)} {paint} Q"
        if opacity < 1:
            with self._pdf.local_context(fill_opacity=opacity, stroke_opacity=opacity):
                self._write(drawing)
        else:
            self._write(drawing)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        colour: str = INK,
        *,
        bold: bool = False,
        anchor: float = 0.5,
        max_width: float = 1e9,
        turn: float = 0.0,
    ) -> None:
        """One line, centred on y and shrunk to fit `max_width`. `anchor` 0 starts at x, and 1 ends there."""
        text, font = self.text_renderer.prepare(text, bold)
        wide = self.text_renderer.width(text, font)
        size = min(size, max_width / max(wide, 1e-6))
        if turn:
            with self.transformed(placement(x, y, turn)):
                self.prepared_text(text, font, -anchor * wide * size, 0, size, colour)
        else:
            self.prepared_text(text, font, x - anchor * wide * size, y, size, colour)

    def prepared_text(self, text: str, font: Font, x: float, y: float, size: float, colour: str) -> None:
        if text:
            self._pdf.set_text_color(*(round(level * 255) for level in to_rgb(colour)))
            self.text_renderer.draw(text, font, x, y + HALF_CAP_HEIGHT * size, size)

    def qr_code(self, text: str, x: float, y: float, side: float) -> None:
        """The caller leaves white paper around it."""
        rows = segno.make(text, error="m", micro=False).matrix
        module, runs = side / len(rows), []
        for down, row in enumerate(rows):
            start = 0
            for run in bytes(row).split(b"\0"):
                if run:
                    runs.append(f"{start} {down} {len(run)} 1 re")
                start += len(run) + 1
        place = f"{module:.4f} 0 0 {module:.4f} {x:.3f} {y:.3f} cm"
        self._write(f"q {self._to_points()} {place} 0 g {' '.join(runs)} f Q")

    def picture(self, jpeg: Path, width: float, height: float) -> None:
        self._pdf.image(jpeg, 0, 0, width, height)

    def scale_check(self, x: float, y: float) -> None:
        """A ruler that starts at x and stands on y, with its captions above."""
        ticks = (line((x + at, y), (x + at, y - (1.2 if at % 50 else 2.4))) for at in range(0, RULER + 1, 10))
        self.shape(line((x, y), (x + RULER, y)) + "".join(ticks), stroke=INK, width=0.2)
        self.text(f"Scale check: {RULER} mm (3 15/16 in)", x + RULER * 0.25, y - 2.6, 2.2, GREY)
        self.text("Print at 100%, not “fit to page”", x + RULER * 0.75, y - 2.6, 2.2, GREY)

    @contextmanager
    def transformed(self, matrix: Matrix = (1, 0, 0, 1, 0, 0), clip: str = "") -> Iterator[None]:
        """Draw through an SVG matrix, inside an outline that is in the drawing's own measures."""
        with self._pdf.local_context():
            clipping = f"{_traced(clip)} W n " if clip else ""
            back = f"{1 / POINTS_PER_MM:.8f} 0 0 {-1 / POINTS_PER_MM:.8f} 0 {self.height:.4f} cm"
            self._write(f"{self._to_points()} {' '.join(f'{n:.6f}' for n in matrix)} cm {clipping}{back}")
            yield

    def _to_points(self) -> str:
        return f"{POINTS_PER_MM:.6f} 0 0 {-POINTS_PER_MM:.6f} 0 {self.height * POINTS_PER_MM:.4f} cm"

    def _write(self, operators: str) -> None:
        # fpdf2's own path objects copy their styles for every segment, which is too slow for a small Pi.
        self._pdf._out(operators)


def placement(x: float, y: float, degrees: float = 0.0, scale: float = 1.0) -> Matrix:
    """Puts the origin at x and y, turned clockwise."""
    along, across = scale * cos(radians(degrees)), scale * sin(radians(degrees))
    return along, across, -across, along, x, y


def box(x: float, y: float, width: float, height: float, corner: float = 0.0) -> str:
    right, bottom = x + width, y + height
    if not corner:
        return polygon((x, y), (right, y), (right, bottom), (x, bottom))
    arc = f"A{corner} {corner} 0 0 1"
    return (
        f"M{x + corner:.2f} {y:.2f}H{right - corner:.2f}{arc} {right:.2f} {y + corner:.2f}"
        f"V{bottom - corner:.2f}{arc} {right - corner:.2f} {bottom:.2f}H{x + corner:.2f}"
        f"{arc} {x:.2f} {bottom - corner:.2f}V{y + corner:.2f}{arc} {x + corner:.2f} {y:.2f}Z"
    )


def _ink(colour: str) -> str:
    return " ".join(f"{level:.3f}" for level in to_rgb(colour))


class _Tracer(BasePen):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.operators: list[str] = []

    def _add(self, operator: str, *points: Any) -> None:
        self.operators.append("".join(f"{x:.3f} {y:.3f} " for x, y in points) + operator)

    def _moveTo(self, point: Point) -> None:
        self._add("m", point)

    def _lineTo(self, point: Point) -> None:
        self._add("l", point)

    def _curveToOne(self, *points: Point) -> None:
        self._add("c", *points)

    def _closePath(self) -> None:
        self._add("h")


@lru_cache(maxsize=8192)
def _traced(path: str) -> str:
    tracer = _Tracer()
    parse_path(path, tracer)
    return " ".join(tracer.operators)
