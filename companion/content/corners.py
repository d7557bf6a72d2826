"""Finding a board in a photo, by how it differs from the table that it lies on."""

from io import BytesIO
from math import dist
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageStat

from companion.content.images import Point, normalise_image

SEARCH_PIXELS = 400
RIM_PIXELS = 4
MIN_CONTRAST = 12
MIN_SHARE_OF_PICTURE = 0.12
MAX_MISFIT = 0.04
"""How much of the shape that was found may differ from the four-sided one between its corners."""
_MARK = 128


def snapshot_with_corners(upload: Path) -> tuple[bytes, list[Point] | None]:
    jpeg = normalise_image(upload)
    return jpeg, find_corners(jpeg)


def find_corners(jpeg: bytes) -> list[Point] | None:
    """Clockwise from the top left, as shares of the picture. None unless a board is plain to see."""
    with Image.open(BytesIO(jpeg)) as image:
        image.thumbnail((SEARCH_PIXELS, SEARCH_PIXELS))
        if min(image.size) <= 4 * RIM_PIXELS:
            return None
        shape = _middle_shape(_unlike_the_rim(image))
    width, height = shape.size
    points = [(at % width, at // width) for at, level in enumerate(shape.tobytes()) if level]
    if len(points) < MIN_SHARE_OF_PICTURE * width * height:
        return None
    corners = [
        max(points, key=lambda point: across * point[0] + down * point[1])
        for across, down in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]
    outline = Image.new("L", shape.size)
    ImageDraw.Draw(outline).polygon(corners, fill=255)
    misfit = ImageChops.difference(shape, outline).histogram()[255] / len(points)
    sides = [dist(corners[n - 1], corners[n]) for n in range(4)]
    if misfit > MAX_MISFIT or min(sides) < max(sides) / 5:
        return None
    return [((x + 0.5) / width, (y + 0.5) / height) for x, y in corners]


def _unlike_the_rim(image: Image.Image) -> Image.Image:
    """The picture's rim is taken to be all table, and shows how much its grain and the light vary."""
    rim = Image.new("L", image.size)
    ImageDraw.Draw(rim).rectangle((0, 0, image.width - 1, image.height - 1), outline=255, width=RIM_PIXELS)
    mask = Image.new("L", image.size)
    for band in image.convert("YCbCr").split():
        table = ImageStat.Stat(band, rim)
        [middle], [spread] = table.mean, table.stddev
        limit = max(MIN_CONTRAST, 3 * spread)
        mask = ImageChops.lighter(mask, band.point([255 * (abs(n - middle) > limit) for n in range(256)]))
    return mask


def _middle_shape(mask: Image.Image) -> Image.Image:
    """Whatever covers the middle of the picture, with its holes filled and its whiskers trimmed."""
    ImageDraw.Draw(mask).rectangle((0, 0, mask.width - 1, mask.height - 1), outline=0)
    ImageDraw.floodfill(mask, (0, 0), _MARK)
    solid = mask.point([255 * (level != _MARK) for level in range(256)])
    solid = solid.filter(ImageFilter.MinFilter(3)).filter(ImageFilter.MaxFilter(3))
    middle = solid.width // 2, solid.height // 2
    if solid.getpixel(middle):
        ImageDraw.floodfill(solid, middle, _MARK)
    return solid.point([255 * (level == _MARK) for level in range(256)])
