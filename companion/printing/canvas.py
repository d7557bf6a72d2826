"""Pages to draw on, in millimetres from the top left."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from math import cos, radians, sin
from pathlib import Path
from xml.sax.saxutils import quoteattr

import segno
from fpdf import FPDF, ViewerPreferences
from fpdf.drawing import GraphicsContext
from fpdf.drawing_primitives import Transform
from fpdf.svg import SVGObject

from companion.engine.board import Shape, line, polygon
from companion.printing.colours import GREY, INK, to_rgb
from companion.printing.fonts import FontFinder
from companion.printing.paths import PdfOperators, black_rectangles, clipped, painted
from companion.printing.text import Font, TextRenderer

Matrix = tuple[float, float, float, float, float, float]
Point = tuple[float, float]
Rectangle = tuple[float, float, float, float]
"""Left, top, width and height."""

# From the middle of a capital letter down to its baseline, as a share of the size.
HALF_CAP_HEIGHT = 0.35
RULER = 100


class Canvas:
    """One PDF document. The rest of the package draws through it."""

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
        self._queued: list[PdfOperators | GraphicsContext] = []

    @property
    def pages(self) -> int:
        return self._pdf.pages_count

    def new_page(self, width: float, height: float) -> None:
        self._flush()
        self._pdf.add_page(format=(width, height))
        self.width, self.height = width, height

    def bookmark(self, name: str) -> None:
        self._pdf.start_section(name)

    def to_bytes(self) -> bytes:
        self._flush()
        return bytes(self._pdf.output())

    def shape(
        self,
        path: str,
        fill: str = "",
        stroke: str = "",
        width: float = 0.25,
        opacity: float = 1.0,
        dash: float = 0.0,
        clip: str = "",
    ) -> None:
        """`path` and `clip` are SVG path data."""
        if path and (fill or stroke):
            self._queued.append(painted(Shape(path, fill, stroke, width, opacity), dash, clip))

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
            self._flush()
            self._pdf.set_text_color(*(round(level * 255) for level in to_rgb(colour)))
            self.text_renderer.draw(text, font, x, y + HALF_CAP_HEIGHT * size, size)

    def qr_code(self, text: str, x: float, y: float, side: float) -> None:
        """The caller leaves white paper around it."""
        rows = segno.make(text, error="m", micro=False).matrix
        runs = []
        for down, row in enumerate(rows):
            start = 0
            for run in bytes(row).split(b"\0"):
                if run:
                    runs.append((start, down, len(run), 1))
                start += len(run) + 1
        with self.transformed(placement(x, y, scale=side / len(rows))):
            self._queued.append(black_rectangles(runs))

    def image(self, jpeg: Path, width: float, height: float, clip: str = "") -> None:
        """Drawn from the origin, inside the SVG path `clip`."""
        # fpdf2 can clip an image to a path only as part of a drawing, and only SVG puts one there.
        # The JPEG is still embedded unchanged.
        svg = SVGObject(
            f'<svg xmlns="http://www.w3.org/2000/svg"><image href={quoteattr(str(jpeg.resolve()))} '
            f'width="{width}" height="{height}" preserveAspectRatio="none"/></svg>',
            image_cache=self._pdf.image_cache,
        )
        _, _, picture = svg.transform_to_rect_viewport(1, width, height)
        self._queued.append(clipped(picture, clip) if clip else picture)

    def scale_check(self, x: float, y: float) -> None:
        """A ruler that starts at x and stands on y, with its captions above."""
        ticks = (line((x + at, y), (x + at, y - (1.2 if at % 50 else 2.4))) for at in range(0, RULER + 1, 10))
        self.shape(line((x, y), (x + RULER, y)) + "".join(ticks), stroke=INK, width=0.2)
        self.text(f"Scale check: {RULER} mm (3 15/16 in)", x + RULER * 0.25, y - 2.6, 2.2, GREY)
        self.text("Print at 100%, not “fit to page”", x + RULER * 0.75, y - 2.6, 2.2, GREY)

    @contextmanager
    def transformed(self, matrix: Matrix, clip: Rectangle | None = None) -> Iterator[None]:
        """Draw through an SVG matrix. `clip` is in the coordinates of what is drawn."""
        self._flush()
        with self._pdf.transform(Transform(*matrix)), self._pdf.rect_clip(*clip) if clip else nullcontext():
            yield
            self._flush()

    def _flush(self) -> None:
        """Shapes wait until something else is drawn, because each call to `draw_path` is slow."""
        if self._queued:
            group = GraphicsContext()
            for item in self._queued:
                group.add_item(item, clone=False)
            self._pdf.draw_path(group, copy=False)
            self._queued.clear()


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
