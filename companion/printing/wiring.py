"""Where each LED and sensor goes. The numbers are those of the default mapping, which counts from 0."""

from itertools import pairwise
from math import ceil, dist

from companion.engine.board import Board, Space, circle, line, polygon, wiring_order
from companion.printing.board_art import paint_faintly
from companion.printing.canvas import Canvas, Point, box
from companion.printing.colours import FAINT, GREY, INK, WHITE
from companion.printing.paragraphs import Paragraph
from companion.printing.tiling import FOOTER_HEIGHT, GUIDE_MARGIN, TiledDrawing, draw_footer, draw_header

MAIN, MINOR, START = "#c2410c", "#2563b8", "#15803d"
RING = 4.6
ROW = 3.9
ARROWHEAD = ((1.5, 0), (-1.2, -1.2), (-1.2, 1.2))


def wiring_drawing(board: Board, *, underside: bool) -> TiledDrawing:
    order = wiring_order(board)
    points = [(board.width - space.x if underside else space.x, space.y) for space in order]

    def paint(canvas: Canvas) -> None:
        paint_faintly(canvas, board, mirrored=underside)
        for space, (start, end) in zip(order[1:], pairwise(points), strict=True):
            _draw_hop(canvas, start, end, minor=space.minor)
        for number, (space, point) in enumerate(zip(order, points, strict=True)):
            _draw_place(canvas, number, space, point)

    name = "Wiring, from below" if underside else "Wiring, from above"
    return TiledDrawing(name, board.width, board.height, paint, _instructions(order, underside))


def _draw_hop(canvas: Canvas, start: Point, end: Point, *, minor: bool) -> None:
    colour = MINOR if minor else MAIN
    canvas.shape(line(start, end), stroke=colour, width=0.35 if minor else 0.6, dash=1.2 if minor else 0)
    if (length := dist(start, end)) > 2 * RING + 3:
        x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
        corners = ((x + ahead * dx - aside * dy, y + ahead * dy + aside * dx) for ahead, aside in ARROWHEAD)
        canvas.shape(polygon(*corners), colour)


def _draw_place(canvas: Canvas, number: int, space: Space, point: Point) -> None:
    x, y = point
    colour = START if number == 0 else MINOR if space.minor else MAIN
    outline = circle(x, y, RING) if space.stand else box(x - RING, y - RING, 2 * RING, 2 * RING, 1)
    canvas.shape(outline, WHITE, colour, 0.9 if number == 0 else 0.45)
    canvas.shape(line((x - 1.6, y), (x + 1.6, y)) + line((x, y - 0.7), (x, y + 2.6)), stroke=INK, width=0.15)
    canvas.text(str(number), x, y - 2.15, 3.1, bold=True, max_width=5.4)
    if number == 0:
        canvas.shape(box(x - 7.5, y + RING + 0.8, 15, 4, 1), START)
        canvas.text("DATA IN", x, y + RING + 2.8, 2.8, WHITE, bold=True)


def _instructions(order: list[Space], underside: bool) -> tuple[Paragraph, ...]:
    hops = [dist((a.x, a.y), (b.x, b.y)) for a, b in pairwise(order)]
    main = sum(not space.minor for space in order)
    where = "on the back of the board, which this mirrors" if underside else "face up, under the board"
    instructions = [
        Paragraph(f"the plan {where}. Each cross is the middle of a space.", "Lay"),
        Paragraph(
            f"{len(order)} LEDs from 0 along the arrows: {sum(hops) / 1000:.1f} m in all, with hops of up to "
            f"{max(hops, default=0):.0f} mm. Magnet sensors m0, m1… take the same numbers. Wired like this, "
            "the board needs no mapping.",
            "String",
        ),
    ]
    if main < len(order):
        instructions.append(
            Paragraph(f"are steps on the way. A string of {main} covers the rest.", "Dashed hops")
        )
    if not all(space.stand for space in order):
        instructions.append(Paragraph("are only lit. Leave their sensors' inputs unused.", "Squares"))
    if any(space.also for space in order):
        instructions.append(
            Paragraph("may lie otherwise than shown. A number stays with its place.", "Loose pieces")
        )
    return tuple(instructions)


def print_wiring_list(canvas: Canvas, board: Board, title: str, paper: tuple[float, float]) -> None:
    order, first = wiring_order(board), 0
    instructions = Paragraph("A tag reader under a space takes the name in the Space column. Hops are in mm.")
    while first < len(order):
        canvas.new_page(*paper)
        if first == 0:
            canvas.bookmark("Wiring list")
        top = draw_header(canvas, "Wiring list", title, [instructions])
        max_rows = int((canvas.height - FOOTER_HEIGHT - 2 - top) / ROW) - 1
        columns = 1 if len(order) <= max_rows else 2
        rows = min(max_rows, ceil((len(order) - first) / columns))
        wide = (canvas.width - 2 * GUIDE_MARGIN + 6) / columns
        for column in range(columns):
            numbers = range(first, min(len(order), first + rows))
            _print_column(canvas, order, numbers, GUIDE_MARGIN + column * wide, top, wide - 6)
            first += rows
        draw_footer(canvas, "Wiring list", title)


def _print_column(
    canvas: Canvas, order: list[Space], numbers: range, x: float, y: float, wide: float
) -> None:
    rows = [("LED", "Magnet", "Space", "On the board", "Hop")] if numbers else []
    for number in numbers:
        space, before = order[number], order[max(0, number - 1)]
        hop = f"{dist((before.x, before.y), (space.x, space.y)):.0f}" if number else ""
        name, label = (space.also[0], "") if space.also else (space.id, space.label)
        rows.append((str(number), f"m{number}" if space.stand else "–", name, label, hop))
    cells = ((6, 1, 7), (8.5, 0, 10), (20, 0, 17), (38, 0, wide - 47), (wide - 1, 1, 7))
    for place, row in enumerate(rows):
        middle = y + (place + 0.5) * ROW
        canvas.shape(line((x, middle + ROW / 2), (x + wide, middle + ROW / 2)), stroke=FAINT, width=0.1)
        for n, (text, (at, anchor, room)) in enumerate(zip(row, cells, strict=True)):
            colour = INK if place else GREY
            canvas.text(
                text[:60], x + at, middle, 2.6, colour, bold=not place * n, anchor=anchor, max_width=room
            )
