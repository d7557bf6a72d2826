"""A large drawing at true size: on one poster, or across ordinary pages that overlap."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from companion.engine.board import circle, line
from companion.printing.canvas import RULER, Canvas, box, placement
from companion.printing.colours import FAINT, GREY, INK, WHITE
from companion.printing.paragraphs import Paragraph, TextBox

# Home printers leave up to 6.4 mm bare.
MARGIN = 9.0
FOOTER_HEIGHT = 17.0
OVERLAP = 10.0
POSTER_MARGIN = 12.0
GUIDE_MARGIN = 16.0
CAPTION = 70.0

ASSEMBLY_STEPS = (
    Paragraph("at 100% (“actual size”), on one side. Measure the ruler at the foot of a page.", "Print"),
    Paragraph("off the top and left of each page along its dashed lines, where it has them.", "Cut"),
    Paragraph(
        "the pages in order, each over its neighbours, so that the halves of each target meet.", "Glue"
    ),
)


@dataclass(frozen=True, slots=True)
class TiledDrawing:
    name: str
    width: float
    height: float
    paint: Callable[[Canvas], None]
    instructions: tuple[Paragraph, ...] = ()


@dataclass(frozen=True, slots=True)
class Tiling:
    """Each page shows its own share of the drawing, and half the overlap beyond each seam."""

    drawing: TiledDrawing
    page: tuple[float, float]
    columns: int
    rows: int

    @classmethod
    def fewest_pages(cls, drawing: TiledDrawing, paper: tuple[float, float]) -> "Tiling":
        both_ways = (
            cls(
                drawing,
                (wide, high),
                _pages_for(drawing.width, wide - 2 * MARGIN),
                _pages_for(drawing.height, high - MARGIN - FOOTER_HEIGHT),
            )
            for wide, high in (paper, paper[::-1])
        )
        return min(both_ways, key=lambda tiling: tiling.pages)

    @property
    def pages(self) -> int:
        return self.columns * self.rows

    def tiles(self) -> Iterator[tuple[int, int, float, float, float, float]]:
        """Row, column, and the left, top, right and bottom of the share."""
        across, down = _seams(self.drawing.width, self.columns), _seams(self.drawing.height, self.rows)
        for row in range(self.rows):
            for column in range(self.columns):
                yield row, column, across[column], down[row], across[column + 1], down[row + 1]


def _pages_for(length: float, window: float) -> int:
    return max(1, ceil((length - OVERLAP) / (window - OVERLAP)))


def _seams(length: float, pages: int) -> list[float]:
    return [0, *(OVERLAP / 2 + n * (length - OVERLAP) / pages for n in range(1, pages)), length]


def page_name(row: int, column: int) -> str:
    return f"{chr(ord('A') + row)}{column + 1}"


def print_poster(canvas: Canvas, drawing: TiledDrawing, title: str) -> None:
    wide = max(drawing.width, RULER + CAPTION) + 2 * POSTER_MARGIN
    canvas.new_page(wide, drawing.height + 2 * POSTER_MARGIN + FOOTER_HEIGHT - MARGIN)
    canvas.bookmark(drawing.name)
    with canvas.transformed(placement(POSTER_MARGIN, POSTER_MARGIN), (0, 0, drawing.width, drawing.height)):
        drawing.paint(canvas)
    canvas.shape(box(POSTER_MARGIN, POSTER_MARGIN, drawing.width, drawing.height), stroke=FAINT, width=0.15)
    draw_footer(canvas, drawing.name, f"{title} · {_size(drawing)}", POSTER_MARGIN)


def print_tiles(canvas: Canvas, tiling: Tiling, title: str, paper: tuple[float, float]) -> None:
    drawing, reach = tiling.drawing, OVERLAP / 2
    if tiling.pages > 1 or drawing.instructions:
        _print_guide(canvas, tiling, title, paper)
    for row, column, left, top, right, bottom in tiling.tiles():
        canvas.new_page(*tiling.page)
        if tiling.pages == 1 and not drawing.instructions:
            canvas.bookmark(drawing.name)
        x, y = max(0, left - reach), max(0, top - reach)
        wide, high = min(drawing.width, right + reach) - x, min(drawing.height, bottom + reach) - y
        shift = (
            (canvas.width - wide) / 2 - x,
            MARGIN + (canvas.height - MARGIN - FOOTER_HEIGHT - high) / 2 - y,
        )
        with canvas.transformed(placement(*shift), (x, y, wide, high)):
            drawing.paint(canvas)
            if tiling.pages > 1:
                canvas.shape(box(0, 0, drawing.width, drawing.height), stroke=FAINT, width=0.3)
        with canvas.transformed(placement(*shift)):
            for seam in (left, right):
                if 0 < seam < drawing.width:
                    _mark_seam(canvas, (seam, top), (seam, bottom), cut=seam == left)
            for seam in (top, bottom):
                if 0 < seam < drawing.height:
                    _mark_seam(canvas, (left, seam), (right, seam), cut=seam == top)
        place = f"{page_name(row, column)} · " if tiling.pages > 1 else ""
        draw_footer(canvas, place + drawing.name, f"{title} · {_size(drawing)}")


def _mark_seam(canvas: Canvas, start: tuple[float, float], end: tuple[float, float], *, cut: bool) -> None:
    """White under black, so that it shows on any art."""
    if cut:
        canvas.shape(line(start, end), stroke=WHITE, width=0.2)
        canvas.shape(line(start, end), stroke=INK, width=0.2, dash=1.5)
    for share in (0.12, 0.88):
        x, y = (near + share * (far - near) for near, far in zip(start, end, strict=True))
        target = circle(x, y, 1.4) + line((x - 2.4, y), (x + 2.4, y)) + line((x, y - 2.4), (x, y + 2.4))
        canvas.shape(target, stroke=WHITE, width=0.55)
        canvas.shape(target, stroke=INK, width=0.14)


def draw_footer(canvas: Canvas, name: str, detail: str, margin: float = MARGIN) -> None:
    y, room = canvas.height - margin + 1, canvas.width - 2 * margin - RULER - 5
    canvas.text(name, margin, y - 4.2, 3.2, bold=True, anchor=0, max_width=room)
    canvas.text(detail, margin, y - 0.6, 2.3, GREY, anchor=0, max_width=room)
    canvas.scale_check(canvas.width - margin - RULER, y)


def draw_header(canvas: Canvas, name: str, detail: str, instructions: Sequence[Paragraph] = ()) -> float:
    """Returns how far down the page it reaches."""
    x, room = GUIDE_MARGIN, canvas.width - 2 * GUIDE_MARGIN
    canvas.text(detail.upper(), x, 16, 2.9, GREY, bold=True, anchor=0, max_width=room)
    canvas.text(name, x, 23.5, 7.5, bold=True, anchor=0, max_width=room)
    canvas.shape(line((x, 30), (x + room, 30)), stroke=FAINT, width=0.25)
    canvas.shape(box(x, 29.4, 26, 1.2, 0.6), "#f0a62e")
    text_box = TextBox(canvas, instructions, room, 75).fit(3.4)
    text_box.draw(x, 34)
    return 34 + text_box.height + 5


def _print_guide(canvas: Canvas, tiling: Tiling, title: str, paper: tuple[float, float]) -> None:
    drawing = tiling.drawing
    canvas.new_page(*paper)
    canvas.bookmark(drawing.name)
    steps = (*(ASSEMBLY_STEPS if tiling.pages > 1 else ()), *drawing.instructions)
    top = draw_header(
        canvas, drawing.name, f"{title} · {_size(drawing)} · {tiling.columns} × {tiling.rows} pages", steps
    )
    room = canvas.width - 2 * GUIDE_MARGIN
    scale = min(room / drawing.width, (canvas.height - top - FOOTER_HEIGHT - 4) / drawing.height)
    x = (canvas.width - scale * drawing.width) / 2
    with canvas.transformed(placement(x, top, scale=scale), (0, 0, drawing.width, drawing.height)):
        drawing.paint(canvas)
    for row, column, *edges in tiling.tiles():
        left, upper, right, lower = (scale * edge for edge in edges)
        outline = box(x + left, top + upper, right - left, lower - upper)
        canvas.shape(outline, stroke=WHITE, width=0.6)
        canvas.shape(outline, stroke=INK, width=0.2)
        canvas.shape(box(x + left + 1.2, top + upper + 1.2, 8, 5.2, 1), WHITE, INK, 0.2)
        canvas.text(page_name(row, column), x + left + 5.2, top + upper + 3.8, 3.4, bold=True, max_width=7)
    draw_footer(canvas, "How the pages fit together", "This picture is not at true size.", MARGIN)


def _size(drawing: TiledDrawing) -> str:
    return f"{drawing.width:.0f} × {drawing.height:.0f} mm"
