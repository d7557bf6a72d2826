"""From a phone's picture to a flat, upright JPEG that holds pixels and nothing else."""

import struct
import warnings
from collections.abc import Sequence
from io import BytesIO
from math import ceil, dist
from pathlib import Path
from typing import TYPE_CHECKING

from companion.errors import UserError

if TYPE_CHECKING:
    from PIL.Image import Image

Point = tuple[float, float]

SNAPSHOT_PIXELS = 3000
PHOTO_PIXELS = 2000
# A plain JPEG can be shrunk while it is decoded. Every other kind is first held whole.
MAX_JPEG_MEGAPIXELS = 120
MAX_OTHER_MEGAPIXELS = 25
# Its decoder needs 16 bytes a pixel.
MAX_WEBP_MEGAPIXELS = 8
MIN_PIXELS = 32
FORMATS = ("JPEG", "PNG", "WEBP")
BACKDROP = (13, 24, 48)
MAX_LEVEL_ON_WHITE = 170


def normalise_image(
    source: Path | bytes, longest: int = SNAPSHOT_PIXELS, name: str = "That file", *, logo: bool = False
) -> bytes:
    """The picture, turned as its camera held it and no more than `longest` pixels each way.

    What is transparent becomes white, or dark behind a `logo` that is too pale to be seen on white.
    """
    from PIL import Image, UnidentifiedImageError

    with warnings.catch_warnings(action="ignore"):
        try:
            with Image.open(
                BytesIO(source) if isinstance(source, bytes) else source, formats=FORMATS
            ) as image:
                _check_size(image, name)
                # Two thirds of the size wanted will do, which lets a 12-megapixel photo be halved.
                share = min(1, longest * 2 / 3 / max(image.size))
                image.draft("RGB", (ceil(image.width * share), ceil(image.height * share)))
                flat = _opaque(image, logo)
                flat.thumbnail((longest, longest), reducing_gap=None)
                return _jpeg(_upright(flat))
        except Image.DecompressionBombError:
            raise _too_large(name, MAX_JPEG_MEGAPIXELS) from None
        except UnidentifiedImageError:
            raise UserError(
                f"{name} is not a JPEG, PNG or WebP picture. If it is HEIC or RAW, save it as a JPEG first."
            ) from None
        except (OSError, ValueError, SyntaxError, TypeError, struct.error):
            raise UserError(f"{name} is a damaged or cut-off picture. Take or copy it again.") from None


def straighten(snapshot: Path, corners: Sequence[Point], width: float, height: float) -> bytes:
    """`corners` are the sheet's, clockwise from its top left, as shares of the snapshot's size."""
    from PIL import Image

    check_corners(corners)
    with Image.open(snapshot) as image:
        points = [(x * image.width, y * image.height) for x, y in corners]
        longest = min(PHOTO_PIXELS, max(dist(points[n - 1], points[n]) for n in range(4)))
        scale = longest / max(width, height)
        size = max(MIN_PIXELS, round(width * scale)), max(MIN_PIXELS, round(height * scale))
        terms = _perspective(points, size)
        return _jpeg(
            image.transform(size, Image.Transform.PERSPECTIVE, terms, Image.Resampling.BICUBIC, 1, BACKDROP)
        )


def check_corners(corners: Sequence[Point]) -> None:
    for n in range(4):
        (ax, ay), (bx, by), (cx, cy) = corners[n - 2], corners[n - 1], corners[n]
        if (bx - ax) * (cy - by) - (by - ay) * (cx - bx) < 0.002:
            raise UserError(
                "The corners cross, run backwards or lie too close. "
                "Put them on the corners of the board, numbered clockwise."
            )


def _perspective(points: Sequence[Point], size: tuple[int, int]) -> tuple[float, ...]:
    """Pillow's eight terms, which take a pixel of the result to its place in the picture."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = points
    skew_x, skew_y = x0 - x1 + x2 - x3, y0 - y1 + y2 - y3
    area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2)
    g = (skew_x * (y3 - y2) - (x3 - x2) * skew_y) / area
    h = ((x1 - x2) * skew_y - skew_x * (y1 - y2)) / area
    across, down = size
    return (
        *((x1 - x0 + g * x1) / across, (x3 - x0 + h * x3) / down, x0),
        *((y1 - y0 + g * y1) / across, (y3 - y0 + h * y3) / down, y0),
        *(g / across, h / down),
    )


def _check_size(image: "Image", name: str) -> None:
    plain = image.format in ("JPEG", "MPO") and not image.info.get("progressive")
    whole = MAX_WEBP_MEGAPIXELS if image.format == "WEBP" else MAX_OTHER_MEGAPIXELS
    limit = MAX_JPEG_MEGAPIXELS if plain else whole
    if image.width * image.height > limit * 1_000_000:
        raise _too_large(name, limit)
    if min(image.size) < MIN_PIXELS:
        raise UserError(f"{name} is only {image.width} by {image.height} pixels. Use a larger picture.")


def _too_large(name: str, limit: int) -> UserError:
    return UserError(f"{name} has over {limit} megapixels, the limit for its kind. Use a smaller JPEG.")


def _opaque(image: "Image", logo: bool) -> "Image":
    from PIL import Image, ImageStat

    if image.mode.startswith("I"):
        image = image.point(lambda level: level / 256)
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    layer = image if image.mode == "RGBA" else image.convert("RGBA")
    pale = logo and ImageStat.Stat(layer.convert("L"), layer.getchannel("A")).mean[0] > MAX_LEVEL_ON_WHITE
    flat = Image.new("RGB", image.size, BACKDROP if pale else "white")
    flat.paste(layer, mask=layer)
    flat.info = image.info
    return flat


def _upright(image: "Image") -> "Image":
    from PIL import ExifTags, ImageOps

    # exif_transpose writes the other tags back, and fails on a camera's malformed ones.
    tags = image.getexif()
    for tag in set(tags) - {ExifTags.Base.Orientation}:
        del tags[tag]
    ImageOps.exif_transpose(image, in_place=True)
    return image


def _jpeg(image: "Image") -> bytes:
    # Pillow would carry a comment over from here.
    image.info = {}
    written = BytesIO()
    image.save(written, "JPEG", quality=85)
    return written.getvalue()
