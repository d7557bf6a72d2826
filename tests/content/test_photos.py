import struct
import zlib
from io import BytesIO
from math import dist
from random import Random

import pytest
from PIL import ExifTags, Image, ImageDraw, ImageOps

from companion.content.corners import find_corners
from companion.content.images import normalise_image, straighten
from companion.content.photo_store import MAX_UNSAVED_PHOTOS, PhotoStore
from companion.errors import UserError
from tests.content.pictures import CORNERS, SECRET, cardboard, in_lamplight, looks_like, photographed

SIZE = (400, 300)
DISCS = [(30, 30, "red"), (370, 30, "lime"), (370, 270, "yellow"), (30, 270, "magenta"), (200, 150, "cyan")]


@pytest.fixture(scope="module")
def picture():
    return photographed(cardboard(*SIZE, DISCS), (1600, 1200))


@pytest.fixture
def snapshot(picture, tmp_path):
    (tmp_path / "snapshot.jpg").write_bytes(normalise_image(picture))
    return tmp_path / "snapshot.jpg"


def saved(image, kind, **settings):
    written = BytesIO()
    image.save(written, kind, **settings)
    return written.getvalue()


def png_claiming(width, height):
    real = saved(Image.new("1", (40, 40)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + real[24:29]
    return real[:12] + header + struct.pack(">I", zlib.crc32(header)) + real[33:]


def jpeg_claiming(width, height, **settings):
    real = saved(Image.new("RGB", (40, 40)), "JPEG", **settings)
    return real.replace(struct.pack(">BHH", 8, 40, 40), struct.pack(">BHH", 8, height, width), 1)


def test_a_picture_taken_sideways_at_an_angle_comes_out_flat_and_upright(snapshot):
    photo = straighten(snapshot, CORNERS, *SIZE)
    width, height = Image.open(BytesIO(photo)).size
    assert width / height == pytest.approx(400 / 300, abs=0.01)
    for x, y, colour in DISCS:
        for dx, dy in ((13, 0), (-13, 0), (0, 13), (0, -13)):
            assert looks_like(photo, SIZE, x + dx, y + dy, colour)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_way_of_holding_a_camera_is_undone(orientation):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = orientation
    taken = saved(cardboard(60, 40, [(0, 0, "red")]), "JPEG", exif=tags)
    wanted = ImageOps.exif_transpose(Image.open(BytesIO(taken)))
    for x in (20, wanted.width - 20):
        for y in (20, wanted.height - 20):
            assert looks_like(normalise_image(taken), wanted.size, x, y, wanted.getpixel((x, y)))


def test_a_picture_is_turned_though_its_other_tags_are_malformed():
    turned, resolution_as_text = (
        struct.pack(">HHIHH", 274, 3, 1, 6, 0),
        struct.pack(">HHI4s", 282, 2, 4, b"abc"),
    )
    tags = b"Exif\0\0MM\0*\0\0\0\x08\0\2" + turned + resolution_as_text + bytes(4)
    taken = saved(Image.new("RGB", (60, 40)), "JPEG", exif=tags, dpi=(72, 72))
    assert Image.open(BytesIO(normalise_image(taken))).size == (40, 60)


def test_starting_from_the_next_corner_turns_the_photo(snapshot):
    assert looks_like(straighten(snapshot, CORNERS[1:] + CORNERS[:1], 300, 400), (300, 400), 30, 30, "lime")


def test_nothing_but_the_pixels_is_kept(picture, snapshot):
    assert picture.count(SECRET.encode()) == 4
    for jpeg in (snapshot.read_bytes(), straighten(snapshot, CORNERS, *SIZE)):
        assert SECRET.encode() not in jpeg
        assert [name for name, _ in Image.open(BytesIO(jpeg)).applist] == ["APP0"]


@pytest.mark.parametrize(
    "corners",
    [CORNERS[::-1], [CORNERS[n] for n in (0, 2, 1, 3)], [(0.5, 0.5)] * 4, [(n / 4, 0) for n in range(4)]],
)
def test_corners_that_make_no_board_are_refused(snapshot, corners):
    with pytest.raises(UserError, match="numbered clockwise"):
        straighten(snapshot, corners, *SIZE)


@pytest.mark.parametrize(
    ("mode", "level", "kind", "colour"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", "white"),
        ("I;16", 32768, "PNG", "grey"),
        ("1", 0, "PNG", "black"),
        ("CMYK", (0, 255, 255, 0), "JPEG", "red"),
        ("RGB", (0, 0, 255), "WEBP", "blue"),
    ],
)
def test_scans_and_screenshots_are_taken_too(mode, level, kind, colour):
    assert looks_like(normalise_image(saved(Image.new(mode, (64, 64), level), kind)), (2, 2), 1, 1, colour)


@pytest.mark.parametrize(
    ("raw", "reason"),
    [
        (png_claiming(6000, 6000), "over 25 megapixels"),
        (png_claiming(100_000, 100_000), "megapixels"),
        (jpeg_claiming(12_000, 12_000), "over 120 megapixels"),
        (jpeg_claiming(8000, 8000, progressive=True), "over 25 megapixels"),
        (saved(Image.new("L", (3000, 3000)), "WEBP", lossless=True, method=0), "over 8 megapixels"),
        (saved(Image.new("RGB", (8, 8)), "PNG"), "only 8 by 8"),
        (b"\0\0\0\x18ftypheic" + bytes(100), "save it as a JPEG"),
        (b"", "not a JPEG"),
    ],
    ids=["png", "huge png", "jpeg", "progressive", "webp", "tiny", "heic", "empty"],
)
def test_bombs_and_other_files_are_refused_with_the_reason(raw, reason):
    with pytest.raises(UserError, match=reason):
        normalise_image(raw)


def test_a_cut_off_picture_is_refused(picture):
    with pytest.raises(UserError, match="cut-off"):
        normalise_image(picture[: len(picture) // 2])


def test_a_picture_with_garbled_tags_is_read_or_refused():
    whole, generator = photographed(cardboard(*SIZE, DISCS), (80, 64)), Random(1)
    outcomes = set()
    for _ in range(400):
        garbled = bytearray(whole)
        for _ in range(3):
            garbled[generator.randrange(180)] = generator.randrange(256)
        try:
            outcomes.add(normalise_image(bytes(garbled))[:2])
        except UserError:
            outcomes.add("refused")
    assert outcomes == {b"\xff\xd8", "refused"}


def test_unsaved_photos_make_way_for_newer_ones_but_kept_ones_stay(tmp_path):
    photos = PhotoStore(tmp_path)
    kept = photos.add_photo(b"kept")
    photos.keep(kept)
    names = [photos.add_photo(b"%d" % n) for n in range(MAX_UNSAVED_PHOTOS + 3)]
    assert sum(bool(photos.photo(name)) for name in names) == MAX_UNSAVED_PHOTOS
    assert photos.photo(names[-1])
    assert photos.read(kept) == b"kept"


@pytest.mark.parametrize("seed", range(4))
def test_the_corners_of_a_board_on_a_table_are_found(seed):
    generator = Random(seed)
    corners = [(x + generator.uniform(-0.04, 0.04), y + generator.uniform(-0.1, 0.1)) for x, y in CORNERS]
    photo = in_lamplight(photographed(cardboard(*SIZE, DISCS), (800, 600), corners), seed)
    assert max(map(dist, find_corners(photo), corners)) < 0.008


@pytest.mark.parametrize("what", ["nothing", "a plate", "a coin", "a strip"])
def test_no_corners_are_made_up(what):
    image = Image.new("RGB", (4000, 32) if what == "a strip" else (400, 300), "#8a5a33")
    ImageDraw.Draw(image).circle((200, 150), {"a plate": 120, "a coin": 9}.get(what, 0), "white")
    assert find_corners(saved(image, "JPEG")) is None
