"""Pawn stands and tokens. Whatever has two sides is folded, so it needs no double-sided printer."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import median

from companion.engine.board import circle, line
from companion.engine.game import AnyGame, AnyPlay
from companion.engine.views import Token
from companion.printing.canvas import Canvas, box, placement
from companion.printing.colours import FAINT, GREY, INK, NIGHT, WHITE, lighten, on_white
from companion.printing.paragraphs import Paragraph, TextBox
from companion.printing.tiling import FOOTER_HEIGHT, GUIDE_MARGIN, draw_footer, draw_header

GAP = 2.5
MIN_STAND_WIDTH, MAX_STAND_WIDTH = 16.0, 26.0
# One unit tall, nose up, about its middle.
ROCKET = (
    "M0 -.5C.13 -.36 .17 -.16 .15 .1L.33 .3L.33 .46L.12 .33L-.12 .33L-.33 .46L-.33 .3L-.15 .1"
    "C-.17 -.16 -.13 -.36 0 -.5ZM-.07 .37L.07 .37L0 .54Z"
)
INSTRUCTIONS = (
    Paragraph(
        "cut out, fold on the dashed lines into a tent, and glue one foot over the other. "
        "A tag or a magnet goes on the foot.",
        "Stands:",
    ),
    Paragraph("glue to card and cut out. Fold a joined pair back to back first.", "Tokens:"),
)


@dataclass(frozen=True, slots=True)
class Cutout:
    width: float
    height: float
    draw: Callable[[Canvas], None]


def print_pieces(
    canvas: Canvas, game: AnyGame, play: AnyPlay, paper: tuple[float, float], light: bool
) -> None:
    cutouts = [*_stands(game, play, light), *_tokens(game.tokens(play.kit), light)]
    x = y = tallest = 0.0
    for number, cutout in enumerate(cutouts):
        if x + cutout.width > paper[0] - GUIDE_MARGIN or cutout.height != tallest:
            x, y, tallest = GUIDE_MARGIN, y + tallest + GAP, cutout.height
        if number == 0 or y + cutout.height > paper[1] - FOOTER_HEIGHT - 2:
            canvas.new_page(*paper)
            if number == 0:
                canvas.bookmark("Pawn stands and tokens")
            y = draw_header(canvas, "Pawn stands and tokens", game.title, () if number else INSTRUCTIONS)
            draw_footer(canvas, "Pawn stands and tokens", game.title)
        with canvas.transformed(placement(x, y)):
            cutout.draw(canvas)
        x += cutout.width + GAP


def _stands(game: AnyGame, play: AnyPlay, light: bool) -> Iterator[Cutout]:
    room = median([space.radius for space in game.board(play).spaces if space.stand] or [0])
    wide = min(MAX_STAND_WIDTH, max(MIN_STAND_WIDTH, round(room * 1.7)))
    pawns = game.pawns(play)
    fleets, counted = Counter(pawn.seat for pawn in pawns), Counter[int]()
    for pawn in pawns:
        counted[pawn.seat] += 1
        colour = play.state.players[pawn.seat].colour
        # In a fleet, a pawn's label and mark change with what it carries.
        label, mark = (game.colours[colour], str(counted[pawn.seat]))
        label, mark = (label, mark) if fleets[pawn.seat] > 1 else (pawn.label, pawn.mark)
        draw = partial(
            _draw_stand, wide=wide, colour=colour, label=label, mark=mark, pawn=pawn.id, light=light
        )
        yield Cutout(wide, wide * 4.7, draw)


def _draw_stand(
    canvas: Canvas, *, wide: float, colour: str, label: str, mark: str, pawn: str, light: bool
) -> None:
    tall, foot = wide * 1.45, wide * 0.9
    ground, ink = (WHITE, on_white(colour)) if light else (NIGHT, colour)
    for turn in (0, 180):
        with canvas.transformed(placement(wide / 2, foot + tall, turn)):
            canvas.shape(box(-wide / 2, 0, wide, tall), ground)
            canvas.shape(box(-wide / 2, tall * 0.78, wide, tall * 0.22), ink)
            canvas.shape(circle(0, tall * 0.41, wide * 0.41), stroke=ink, width=0.25, opacity=0.6)
            with canvas.transformed(placement(0, tall * 0.39, scale=wide * 0.88)):
                canvas.shape(ROCKET, ink)
                if not mark:
                    canvas.shape(circle(0, -0.14, 0.065), ground)
            canvas.text(mark, 0, tall * 0.42, wide * 0.33, ground, bold=True, max_width=wide * 0.22)
            canvas.text(label, 0, tall * 0.89, wide * 0.17, ground, bold=True, max_width=wide - 2)
            canvas.shape(circle(0, tall + foot / 2, foot * 0.4), stroke=FAINT, width=0.15)
            canvas.text("glue" if turn else pawn, 0, tall + foot / 2, 2.4, GREY, max_width=foot * 0.7)
    folds = (line((0, y), (wide, y)) for y in (foot, foot + tall, foot + 2 * tall))
    canvas.shape("".join(folds), stroke="#8792a8", width=0.2, dash=0.9)
    canvas.shape(box(0, 0, wide, 2 * (tall + foot)), stroke=GREY, width=0.15)


def _tokens(tokens: Sequence[Token], light: bool) -> Iterator[Cutout]:
    for token in sorted(tokens, key=lambda token: -token.diameter):
        wide = token.diameter * (2 if token.back else 1)
        yield from [
            Cutout(wide, token.diameter, partial(_draw_token, token=token, light=light))
        ] * token.count


def _draw_token(canvas: Canvas, *, token: Token, light: bool) -> None:
    radius, colour = token.diameter / 2, token.colour
    if token.back:
        canvas.shape(box(radius * 1.5, radius * 0.7, radius, radius * 0.6), WHITE, GREY, 0.15)
    fill, rim = (lighten(colour, 0.15), on_white(colour)) if light else (colour, INK)
    _draw_disc(canvas, radius, radius, token.face, fill, rim, INK)
    if token.back:
        fill, rim = (WHITE, on_white(colour)) if light else (NIGHT, colour)
        _draw_disc(canvas, 3 * radius, radius, token.back, fill, rim, rim)


def _draw_disc(canvas: Canvas, x: float, radius: float, text: str, fill: str, rim: str, ink: str) -> None:
    canvas.shape(circle(x, radius, radius), fill, GREY, 0.15)
    canvas.shape(circle(x, radius, radius * 0.85), stroke=rim, width=radius * 0.05)
    words, room = text.replace("_", " "), radius * 1.35
    widest = max(
        (canvas.text_renderer.width(*canvas.text_renderer.prepare(w, True)) for w in words.split()), default=1
    )
    size = min(radius * 0.95, 0.99 * room / max(widest, 0.1))
    text_box = TextBox(canvas, [Paragraph(words, bold=True, colour=ink)], room, radius * 1.15).fit(size, 1.2)
    text_box.draw(x - room / 2, radius * 0.425, across=0.5, down=0.5)
    # A 6 upside down is a 9.
    if text in ("6", "9"):
        canvas.shape(
            line((x - radius * 0.2, radius * 1.5), (x + radius * 0.2, radius * 1.5)), stroke=ink, width=0.5
        )
