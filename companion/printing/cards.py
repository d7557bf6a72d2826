"""Poker-size cards, nine to a sheet, each page of faces followed by its backs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from math import ceil
from random import Random

from PIL import Image

from companion.content.media_store import MediaStore
from companion.engine.board import circle, line
from companion.engine.views import CardDeck, CardFace
from companion.printing.canvas import RULER, Canvas, box, placement
from companion.printing.card_art import draw_emblem, draw_icon, draw_illustration, draw_planet, draw_sky
from companion.printing.codes import card_code, link, spaced
from companion.printing.colours import FAINT, GREY, INK, NIGHT, WHITE, lighten, on_white
from companion.printing.paragraphs import Paragraph, TextBox

WIDTH, HEIGHT = 63.0, 88.0
ACROSS = DOWN = 3
INSET = 4.0
INNER = WIDTH - 2 * INSET
BODY_TOP, BODY_HEIGHT = 14.5, 46.5
QR, LARGE_QR = 17.0, 38.0
BLEED = 1.5
MAX_LEAD = 22
PICTURES_ACROSS = 3
MIN_SKY_HEIGHT = 10.0
ILLUSTRATION_HEIGHT = 17.0


@dataclass(frozen=True, slots=True)
class CardOptions:
    """What all the cards of one deck share in one PDF."""

    game: str
    title: str
    deck: CardDeck
    address: str
    light: bool
    code_only: bool
    media: MediaStore


def print_cards(
    canvas: Canvas, options: CardOptions, cards: Sequence[CardFace], paper: tuple[float, float]
) -> int:
    """Returns how many had more text than a card can hold."""
    left, top = (paper[0] - ACROSS * WIDTH) / 2, (paper[1] - DOWN * HEIGHT) / 2
    truncated = 0
    for first in range(0, len(cards), ACROSS * DOWN):
        sheet = cards[first : first + ACROSS * DOWN]
        corners = [(left + n % ACROSS * WIDTH, top + n // ACROSS * HEIGHT) for n in range(len(sheet))]
        canvas.new_page(*paper)
        if first == 0:
            canvas.bookmark(options.deck.title)
        _draw_margins(canvas, f"{options.deck.title[:60]}, sheet {first // (ACROSS * DOWN) + 1}", left, top)
        for card, (x, y) in zip(sheet, corners, strict=True):
            canvas.shape(box(x, y, WIDTH, HEIGHT), stroke="#d9dde5", width=0.1)
            with canvas.transformed(placement(x, y)):
                truncated += _draw_face(canvas, options, card)
        canvas.new_page(*paper)
        behind = [(paper[0] - WIDTH - x, y) for x, y in corners]
        for x, y in [] if options.light else behind:
            canvas.shape(box(x - BLEED, y - BLEED, WIDTH + 2 * BLEED, HEIGHT + 2 * BLEED), NIGHT)
        for card, (x, y) in zip(sheet, behind, strict=True):
            with canvas.transformed(placement(x + WIDTH / 2, y + HEIGHT / 2)):
                _draw_back(canvas, options, card.back or options.deck.illustration)
    return truncated


def _draw_margins(canvas: Canvas, name: str, left: float, top: float) -> None:
    right, bottom = canvas.width - left, canvas.height - top
    marks = [
        line((left + n * WIDTH, y), (left + n * WIDTH, y + 3))
        for n in range(ACROSS + 1)
        for y in (top - 3.5, bottom + 0.5)
    ] + [
        line((x, top + n * HEIGHT), (x + 3, top + n * HEIGHT))
        for n in range(DOWN + 1)
        for x in (left - 3.5, right + 0.5)
    ]
    canvas.shape("".join(marks), stroke=INK, width=0.15)
    for row, text in enumerate(("Print on both sides, flipping on the long edge", name)):
        canvas.text(
            text, left - 2.5, top + (row * 2 + 0.5) * HEIGHT, 2.4, GREY, max_width=HEIGHT - 6, turn=-90
        )
    with canvas.transformed(placement(right + 4, (canvas.height + RULER) / 2, -90)):
        canvas.scale_check(0, 0)


def _draw_face(canvas: Canvas, options: CardOptions, card: CardFace) -> bool:
    code, colour = card_code(options.game, options.deck.id, card.id), card.colour or options.deck.colour
    band = "M3 5A2 2 0 0 1 5 3H58A2 2 0 0 1 60 5V10L57 13H3Z"
    canvas.shape(
        band, lighten(colour, 0.22) if options.light else colour, on_white(colour) if options.light else ""
    )
    heading = options.deck.title if options.code_only else card.title
    # Questions fill their card, so its picture is a small one in the band.
    inset = bool(card.illustration and card.answers and not any(card.pictures) and not options.code_only)
    if inset:
        draw_illustration(canvas, card.illustration, (44, 3.2, 16, 9.6), colour, options.light)
    title = TextBox(canvas, [Paragraph(heading, bold=True)], INNER - (17 if inset else 3), 9).fit(4.2)
    title.draw(INSET + 1, 3.5, down=0.5)
    if options.code_only:
        canvas.qr_code(link(options.address, code), (WIDTH - LARGE_QR) / 2, 22, LARGE_QR)
        canvas.text(spaced(code), WIDTH / 2, 68, 5.6, bold=True)
        canvas.text("Scan it, or type the code", WIDTH / 2, 74, 2.8, GREY)
        canvas.shape(box(3, HEIGHT - 4.5, WIDTH - 6, 1.5, 0.75), colour)
        return False
    foot = BODY_TOP + BODY_HEIGHT + 1
    canvas.shape(line((INSET, foot), (WIDTH - INSET, foot)), stroke=on_white(colour), width=0.3)
    if options.deck.scanned:
        canvas.qr_code(link(options.address, code), WIDTH - INSET - QR, foot + 2.5, QR)
        canvas.text(spaced(code), WIDTH - INSET - QR / 2, foot + QR + 5.2, 2.9, bold=True, max_width=QR)
    return _draw_text(canvas, options, card, foot) or title.truncated


def _draw_text(canvas: Canvas, options: CardOptions, card: CardFace, foot: float) -> bool:
    listed = [Paragraph(text, f"{n})", lead_colour=GREY) for n, text in enumerate(card.answers, 1)]
    answers = TextBox(canvas, listed, INNER - QR - 3, 18.5, gap=0.08).fit(2.8, 2.0)
    if listed and not answers.truncated:
        canvas.text("ANSWERS", INSET, foot + 2.6, 1.9, GREY, bold=True, anchor=0)
        answers.draw(INSET, foot + 4.3)
    else:
        _draw_deck_name(canvas, options, foot, 9 if card.icon else 20)
    paragraphs = list(_paragraphs(card, with_answers=answers.truncated))
    largest = 3.3 if card.answers else 3.6 if paragraphs else 9
    gap = 0.12 if any(card.choices) else 0.4
    name_alone = [Paragraph(card.title, bold=True)]
    taken = _draw_pictures(canvas, options, card)
    if taken and not paragraphs:
        return False
    body = TextBox(canvas, paragraphs or name_alone, INNER, BODY_HEIGHT - 1 - taken, gap=gap).fit(largest)
    if card.illustration and paragraphs and not card.answers and not taken:
        beneath = TextBox(canvas, paragraphs, INNER, BODY_HEIGHT - 5 - ILLUSTRATION_HEIGHT, gap=0.2)
        beneath = beneath.fit(3.1, 2.3)
        body = body if beneath.truncated else beneath
    spare = BODY_HEIGHT - 1 - body.height - 4
    colour = card.colour or options.deck.colour
    if spare >= MIN_SKY_HEIGHT and not card.answers and not taken:
        area = (3, BODY_TOP, WIDTH - 6, spare)
        if card.illustration:
            draw_illustration(canvas, card.illustration, area, colour, options.light)
        elif card.icon:
            draw_icon(canvas, card.icon, WIDTH / 2, BODY_TOP + spare / 2, spare / 2, colour, options.light)
        elif card.emblem:
            draw_emblem(canvas, card.emblem, area, colour, options.light)
        else:
            draw_sky(canvas, card.title, area, colour, options.light)
        body.draw(INSET, BODY_TOP + spare + 2.5, across=0 if paragraphs else 0.5)
    else:
        if card.icon:
            draw_icon(canvas, card.icon, INSET + 6, foot + 8, 6, colour, options.light)
        body.draw(INSET, BODY_TOP + taken + 0.5, down=0.3)
    return body.truncated


def _draw_pictures(canvas: Canvas, options: CardOptions, card: CardFace) -> float:
    """Above the text, each with its line's number. Returns the height that they take."""
    found = [(n, path) for n, name in enumerate(card.pictures, 1) if (path := options.media.path(name))]
    if not found:
        return 0
    across, rows = min(len(found), PICTURES_ACROSS), ceil(len(found) / PICTURES_ACROSS)
    width, height = INNER / across, (26 if len(card.lines) <= 2 else 15 if rows == 1 else 22) / rows
    if not card.answers:
        # An event card's picture takes what its words leave, and a photo of a real card takes it all.
        height = max(12, BODY_HEIGHT - sum(3.4 * ceil(len(text) / 38) + 2 for text in card.lines))
    for at, (number, path) in enumerate(found):
        with Image.open(path) as image:
            scale = min((width - 3) / image.width, (height - 1) / image.height)
            size = image.width * scale, image.height * scale
        left = 2.5 if card.answers else (width - size[0]) / 2
        with canvas.transformed(
            placement(INSET + at % across * width + left, BODY_TOP + at // across * height)
        ):
            canvas.image(path, *size)
            canvas.text(str(number) if card.answers else "", -1.3, 1.5, 2.4, GREY, bold=True)
    return rows * height


def _paragraphs(card: CardFace, with_answers: bool) -> Iterator[Paragraph]:
    for n, (text, choices, answer) in enumerate(zip_longest(card.lines, card.choices, card.answers), 1):
        yield _with_lead(text, f"{n}) " if card.answers else "")
        if choices:
            yield Paragraph(" · ".join(choices), colour=GREY)
        if with_answers and answer:
            yield Paragraph(answer, bold=True)


def _with_lead(text: str, number: str) -> Paragraph:
    """A short label before a colon is set in bold."""
    lead, colon, rest = text.partition(": ")
    if colon and len(lead) <= MAX_LEAD:
        return Paragraph(rest, f"{number}{lead}:")
    return Paragraph(text, number)


def _draw_deck_name(canvas: Canvas, options: CardOptions, foot: float, height: float) -> None:
    lines = [Paragraph(options.deck.title, bold=True), Paragraph(options.title, colour=GREY)]
    TextBox(canvas, lines, INNER - QR - 3, height, gap=0.1).fit(2.8).draw(INSET, foot + 23 - height, down=1)


def _draw_back(canvas: Canvas, options: CardOptions, illustration: str) -> None:
    """About the card's middle. Nothing comes near the edge, so a slip of the printer marks no card."""
    colour = on_white(options.deck.colour) if options.light else options.deck.colour
    sky = Random(options.deck.id)
    stars = [(sky.uniform(-24, 24), sky.uniform(-36, 20), sky.uniform(0.12, 0.34)) for _ in range(60)]
    canvas.shape("".join(circle(*star) for star in stars), FAINT)
    canvas.shape(box(-27, -39.5, 54, 79, 3), stroke=colour, width=0.6)
    with canvas.transformed(placement(0, -8)):
        if illustration:
            draw_illustration(canvas, illustration, (-24.5, -29, 49, 55), options.deck.colour, options.light)
        elif options.deck.icon:
            draw_icon(canvas, options.deck.icon, 0, 0, 19, options.deck.colour, options.light)
        else:
            draw_planet(canvas, colour, options.light)
    name = Paragraph(options.deck.title.upper(), bold=True, colour=INK if options.light else WHITE)
    TextBox(canvas, [name], 48, 11).fit(4.4).draw(-24, 20, across=0.5, down=0.5)
    canvas.text(options.title.upper(), 0, 34, 2.2, colour, bold=True, max_width=46)
