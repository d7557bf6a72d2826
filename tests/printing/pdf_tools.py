"""Reading PDFs as a ruler and a camera would, and playing on until a card is wanted."""

from io import BytesIO
from random import Random

import pypdfium2
import zxingcpp
from PIL import Image, ImageFilter

from companion.content.library import ContentLibrary
from companion.games import Catalogue
from companion.printing.job import make_pdf
from companion.printing.request import PrintRequest
from tests.support.served import any_answer

POINTS = 72 / 25.4
ADDRESS = "http://192.168.4.1:8000"


def printed(game, folder=None, **wanted):
    printout = make_pdf(
        ContentLibrary(Catalogue(), folder), PrintRequest(game, **{"address": ADDRESS} | wanted)
    )
    return pypdfium2.PdfDocument(printout.pdf), printout.notes


def millimetres(page):
    return tuple(side / POINTS for side in page.get_size())


def picture(page, dots_a_millimetre=8):
    return page.render(scale=dots_a_millimetre / POINTS).to_pil().convert("RGB")


def text_of(page):
    return " ".join(page.get_textpage().get_text_bounded().split())


def text_near(page, x, y, across, down):
    """What is written in a box about a point, in millimetres from the top left."""
    y = millimetres(page)[1] - y
    edges = (x - across, y - down, x + across, y + down)
    return page.get_textpage().get_text_bounded(*(edge * POINTS for edge in edges)).strip()


def outlines(page):
    """The left, top, right and bottom of every path, in millimetres."""
    tall = millimetres(page)[1]
    for path in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]):
        left, bottom, right, top = (edge / POINTS for edge in path.get_bounds())
        yield left, tall - top, right, tall - bottom


def links_on(image):
    """In reading order."""
    found = zxingcpp.read_barcodes(image, formats=zxingcpp.BarcodeFormat.QRCode)
    found.sort(key=lambda code: (round(code.position.top_left.y / 40), code.position.top_left.x))
    return [code.text for code in found]


def cut_out(page, place=0, dots=8):
    """One of a sheet's nine cards."""
    wide, tall = millimetres(page)
    x, y = (wide - 189) / 2 + place % 3 * 63, (tall - 264) / 2 + place // 3 * 88
    return picture(page, dots).crop([round(edge * dots) for edge in (x, y, x + 63, y + 88)])


def photograph(card):
    """As a phone takes it: 12 megapixels, askew, dim, a little out of focus, and stored on its side."""
    photo = Image.new("RGB", (1000, 750), "#6b4a2f")
    photo.paste(card.resize((378, 528)), (300, 110))
    leaning = (1.1, 0.18, -90, -0.12, 1.15, 20, 0.00008, 0.00016)
    photo = photo.transform(photo.size, Image.Transform.PERSPECTIVE, leaning, Image.Resampling.BICUBIC)
    photo = photo.point(lambda level: 30 + level * 0.6).filter(ImageFilter.GaussianBlur(0.5))
    exif, jpeg = Image.Exif(), BytesIO()
    exif[0x0112] = 6
    photo.resize((4000, 3000), Image.Resampling.BILINEAR).save(jpeg, "JPEG", quality=80, exif=exif)
    return jpeg.getvalue()


def play_until_a_draw(served, tokens):
    """The token of the player who must draw, and their prompt."""
    generator = Random(1)
    for _ in range(500):
        token = tokens[served.view()["waiting"][0]["seat"]]
        prompt = next(prompt for prompt in served.view(token)["prompts"] if prompt["required"])
        if prompt["deck"]:
            return token, prompt
        assert served.act(token, prompt, any_answer(prompt, generator)).status == 200
    raise AssertionError("Nobody was asked to draw a card.")
