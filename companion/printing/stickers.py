"""Small codes to stick on the cards from a real box."""

from collections.abc import Sequence

from companion.printing.canvas import Canvas, box
from companion.printing.codes import link, spaced
from companion.printing.colours import FAINT, GREY
from companion.printing.paragraphs import Paragraph, TextBox
from companion.printing.tiling import GUIDE_MARGIN, draw_footer, draw_header

WIDTH, HEIGHT, QR = 20.0, 23.0, 15.5
TOP = 48.0
ROWS = 9
BLANK_COLUMNS, NAMED_COLUMNS = 8, 3
SPARES_PER_SHEET = ROWS * BLANK_COLUMNS

INSTRUCTIONS = "Print on label paper and cut out. Stick each on a card's face, so that the backs stay alike."


def print_stickers(
    canvas: Canvas,
    name: str,
    title: str,
    stickers: Sequence[tuple[str, Sequence[Paragraph]]],
    address: str,
    paper: tuple[float, float],
) -> None:
    """Each sticker is a code and the words that say which card it is for, if it is for any."""
    named = any(words for _, words in stickers)
    columns = NAMED_COLUMNS if named else BLANK_COLUMNS
    then = "It is for the card named beside it." if named else "Then enrol it on the host's Print page."
    pitch = (paper[0] - 2 * GUIDE_MARGIN) / columns
    for number, (code, words) in enumerate(stickers):
        row, column = divmod(number % (ROWS * columns), columns)
        if row == column == 0:
            canvas.new_page(*paper)
            if number == 0:
                canvas.bookmark(name)
            draw_header(canvas, name, title, [Paragraph(f"{INSTRUCTIONS} {then}")])
            draw_footer(canvas, name, title)
        x, y = GUIDE_MARGIN + column * pitch, TOP + row * (HEIGHT + 0.6)
        canvas.shape(box(x, y, WIDTH, HEIGHT, 1.5), stroke=FAINT, width=0.15)
        canvas.qr_code(link(address, code), x + (WIDTH - QR) / 2, y + (WIDTH - QR) / 2, QR)
        canvas.text(spaced(code), x + WIDTH / 2, y + HEIGHT - 2.4, 2.7, bold=True, max_width=WIDTH - 3)
        text_box = TextBox(canvas, words, pitch - WIDTH - 4, HEIGHT - 2, gap=0.15).fit(2.8)
        text_box.draw(x + WIDTH + 1.5, y + 1, down=0.5)


def card_label(title: str, lines: Sequence[str]) -> list[Paragraph]:
    return [Paragraph(title, bold=True), Paragraph(" ".join(lines), colour=GREY)]
