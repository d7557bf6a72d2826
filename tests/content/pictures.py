"""Cardboard, and what a phone makes of it."""

from io import BytesIO
from random import Random

from PIL import ExifTags, Image, ImageChops, ImageDraw, ImageFilter, ImageOps

PIXELS_TO_THE_MM = 3
SECRET = "Kitchen of the owner"
# Of the cardboard in the upright picture, clockwise from its top left, as shares of the picture's size.
CORNERS = [(0.22, 0.2), (0.83, 0.26), (0.93, 0.84), (0.07, 0.76)]


def cardboard(width, height, discs):
    """`discs` are (x, y, colour), in millimetres."""
    image = Image.new("RGB", (width * PIXELS_TO_THE_MM, height * PIXELS_TO_THE_MM), "#1c2450")
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, image.width - 1, image.height - 1), outline="#d8d0b0", width=12)
    for x, y, colour in discs:
        pen.circle((x * PIXELS_TO_THE_MM, y * PIXELS_TO_THE_MM), 16 * PIXELS_TO_THE_MM, colour, "white", 4)
    return image


def photographed(board, size=(4000, 3000), corners=CORNERS):
    """On a table, at an angle, stored on its side, and tagged with where it was taken."""
    small = (size[0] // 2, size[1] // 2)
    seen = [(x * small[0], y * small[1]) for x, y in corners]
    flat = [(0, 0), (board.width, 0), board.size, (0, board.height)]
    picture = board.transform(small, Image.Transform.PERSPECTIVE, _fitted(seen, flat), fillcolor="#8a5a33")
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = 6
    tags[ExifTags.Base.ImageDescription] = SECRET
    tags[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N"}
    written = BytesIO()
    stored = picture.resize(size, Image.Resampling.NEAREST).transpose(Image.Transpose.ROTATE_90)
    stored.save(written, "JPEG", exif=tags, comment=SECRET, xmp=SECRET.encode(), icc_profile=SECRET.encode())
    return written.getvalue()


def in_lamplight(jpeg, seed=0):
    """Upright, a little blurred, with a grain across it and a quarter darker at the bottom."""
    image = ImageOps.exif_transpose(Image.open(BytesIO(jpeg)))
    generator, light = Random(seed), Image.new("L", (12, 200))
    light.putdata([255 - y * 0.3 - generator.randrange(14) for y in range(200) for _ in range(12)])
    lit = ImageChops.multiply(image, light.resize(image.size).convert("RGB"))
    written = BytesIO()
    lit.filter(ImageFilter.GaussianBlur(1)).save(written, "JPEG")
    return written.getvalue()


def looks_like(photo, sheet_size, x, y, colour):
    """Whether a straightened JPEG has about this colour so many millimetres in."""
    image = Image.open(BytesIO(photo))
    found = image.getpixel((x / sheet_size[0] * image.width, y / sheet_size[1] * image.height))
    wanted = Image.new("RGB", (1, 1), colour).getpixel((0, 0))
    return max(abs(a - b) for a, b in zip(found, wanted, strict=True)) < 30


def _fitted(points, targets):
    """A perspective's terms by elimination, which is not how the product finds them."""
    rows = []
    for (x, y), (u, v) in zip(points, targets, strict=True):
        rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y, u], [0, 0, 0, x, y, 1, -v * x, -v * y, v]]
    for n in range(8):
        rows[n:] = sorted(rows[n:], key=lambda row: -abs(row[n]))
        pivot = [term / rows[n][n] for term in rows[n]]
        rows = [[a - row[n] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[n] = pivot
    return [row[8] for row in rows]
