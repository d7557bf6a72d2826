"""The exhibitor's title, logo, colours and link."""

from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from companion.content.images import normalise_image
from companion.content.media_store import MediaStore
from companion.errors import UserError
from companion.features.branding.colours import contrast, palette_of
from companion.features.branding.feature import Branded, load_branding
from companion.store import unused_media
from tests.support.full_table import HOST

COLOURS = st.binary(min_size=3, max_size=3).map(lambda levels: f"#{levels.hex()}")
# console.css: --void, --hull, --raised, and --dark, which is the ink on a button.
GROUNDS = ("#060b16", "#0d1830", "#172947", "#081020")


def cut_out(ink):
    picture, file = Image.new("RGBA", (900, 300)), BytesIO()
    ImageDraw.Draw(picture).ellipse((300, 20, 600, 280), fill=ink)
    picture.save(file, "PNG")
    return file.getvalue()


def test_what_the_host_saves_reaches_everyone_and_outlasts_a_restart(table):
    upload = table.client.request("POST", "/api/upload/logo", data=cut_out("navy"), token=HOST)
    wanted = {"title": " Moon\u202e  Games ", "colour": "#C8102E", "link": "https://example.com/a?b=1"}
    assert table.ask("POST", "/api/branding/preview", HOST, **wanted, **upload.json).json["qr"]
    assert (table.shown("branding"), table.ask("GET", "/api/branding/logo").status_code) == (None, 404)

    table.ask("PUT", "/api/branding", HOST, **wanted, **upload.json)
    edition = table.shown("branding")
    table.restart()
    assert table.shown("branding") == edition is not None
    chosen = table.ask("GET", "/api/branding").json["chosen"]
    assert (chosen["title"], chosen["colour"]) == ("Moon Games", "#c8102e")
    with Image.open(BytesIO(table.ask("GET", "/api/branding/logo").data)) as logo:
        assert (logo.format, logo.size) == ("JPEG", (600, 200))

    table.ask("PUT", "/api/branding", HOST, title="Sun Games")
    assert table.shown("branding") != edition
    table.ask("PUT", "/api/branding", HOST, title="")
    assert (table.shown("branding"), table.table.find_feature(Branded)) == (None, None)


def test_tidying_the_media_deletes_a_replaced_logo_and_keeps_the_one_in_use(table, monkeypatch):
    monkeypatch.setattr(unused_media, "GRACE_SECONDS", 0)
    for ink in ("red", "navy"):
        table.ask(
            "PUT", "/api/branding", HOST, logo=MediaStore(table.folder).add(cut_out(ink), "logo", "a.png")
        )
    assert unused_media.delete_unused_media(table.folder).deleted == 1
    assert table.ask("GET", "/api/branding/logo").status_code == 200


def test_what_cannot_be_shown_is_refused_with_the_reason(table):
    links = ["javascript:alert(1)", "data:text/html,x", "//example.com", "example.com", "ftp://example.com"]
    links += ["https://", "https://a b.test", "https://a.test@b.test", "https://a.test\\.b.test", "http://[x"]
    links += ["https://a.test:port", "https://a.test/\u202e", "java\nscript://a.test", f"http://{'a' * 200}"]
    wrong = [("link", link) for link in links] + [("title", "x" * 41), ("logo", "../keys.toml")]
    wrong += [("colour", "red"), ("colour", "#fff;color:red"), ("logo", f"{'0' * 32}.jpg")]
    for name, value in wrong:
        reply = table.ask("PUT", "/api/branding", HOST, **{name: value})
        assert (reply.status_code, name in reply.json["detail"]) == (422, True), value
    assert table.shown("branding") is None
    reply = table.client.request("POST", "/api/upload/logo", data=b"<svg onload='x()'/>", token=HOST)
    assert "not a JPEG, PNG or WebP" in reply.json["detail"]


def test_a_newer_companions_branding_is_not_written_over(table):
    table.table.notes.set("branding", {"version": 2})
    with pytest.raises(UserError, match="newer companion"):
        load_branding(table.table)


@pytest.mark.parametrize("ink", ["white", "black", "yellow", "navy", "gray"])
def test_a_cut_out_logo_stands_out_from_its_ground(ink):
    with Image.open(BytesIO(normalise_image(cut_out(ink), 600, logo=True))) as logo:
        ground, figure = (f"#{bytes(logo.getpixel(at)).hex()}" for at in ((5, 5), (300, 100)))
    assert contrast(ground, figure) > 3


def test_contrast_is_the_published_ratio():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.005)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(COLOURS, COLOURS)
def test_any_colours_stay_readable(colour, accent):
    palette = palette_of(colour, accent)
    assert palette.banner == colour
    assert contrast(palette.banner, palette.on_banner) >= 4.5
    assert (
        min(contrast(ink, ground) for ink in (palette.heading, palette.button) for ground in GROUNDS) >= 4.5
    )


def test_a_colour_that_is_readable_already_is_left_alone():
    assert palette_of("", "#7fe0a0").button == "#7fe0a0"
