from io import BytesIO

import pypdfium2
import pytest
import tomli_w
from PIL import Image, ImageChops, ImageStat

from companion.cli import main
from companion.content.library import ContentLibrary
from companion.content.photo_store import PhotoStore
from companion.games import Catalogue
from companion.printing.sample_game import set_up
from companion.table.layout import layout_of
from tests.printing.pdf_tools import millimetres, outlines, picture, printed, text_near, text_of
from tests.support.tabletop import Tabletop

GAMES = list(Catalogue())
POSTER_MARGIN = 12


def sheets_of(game_id, players=4):
    library = ContentLibrary(Catalogue())
    game = library.game(game_id)
    return game.sheets(set_up(library, game, players, {}))


def ruler_length(page):
    """The length of the dark line at the foot, measured on the rendered page."""
    wide, tall = millimetres(page)
    foot = picture(page, 6).crop(
        (round((wide - 113) * 6), round((tall - 8.5) * 6), round(wide * 6), round(tall * 6))
    )
    left, _, right, _ = foot.convert("L").point(lambda level: 255 * (level < 160)).getbbox()
    return (right - left) / 6


@pytest.mark.parametrize("game", GAMES)
def test_a_poster_holds_each_sheet_at_true_size_in_vectors(game):
    pdf, _ = printed(game, layers=("board",), poster=True)
    for page, sheet in zip(pdf, sheets_of(game), strict=True):
        left, top, right, bottom = next(outlines(page))
        assert (left, top) == pytest.approx((POSTER_MARGIN, POSTER_MARGIN), abs=0.05)
        assert (right - left, bottom - top) == pytest.approx((sheet.width, sheet.height), abs=0.05)
        assert not list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_tiles_cut_and_joined_make_the_poster(paper, size):
    tiles = list(printed("trivia", layers=("board",), paper=paper)[0])[1:]
    whole = picture(printed("trivia", layers=("board",), poster=True)[0][0], 2).crop((24, 24, 984, 984))
    joined, x, y = Image.new("RGB", whole.size), 0, 0
    for page in tiles:
        assert millimetres(page) == pytest.approx(size, abs=0.01)
        assert ruler_length(page) == pytest.approx(100, abs=0.5)
        image = picture(page, 8)
        art = image.crop((0, 0, image.width, image.height - 16 * 8))
        edges = art.convert("L").point(lambda level: 255 * (level < 100)).getbbox()
        assert min(edges[0], edges[1], image.width - edges[2]) / 8 > 6.4
        piece = art.crop(edges)
        joined.paste(piece.reduce(4), (round(x / 4), round(y / 4)))
        x += piece.width - 10 * 8
        if x > 460 * 8:
            assert x / 8 + 10 == pytest.approx(480, abs=0.75)
            x, y = 0, y + piece.height - 10 * 8
    assert len(tiles) == 6
    assert y / 8 + 10 == pytest.approx(480, abs=0.5)
    assert max(ImageStat.Stat(ImageChops.difference(joined.reduce(4), whole.reduce(4))).mean) < 5


@pytest.mark.parametrize("game", GAMES)
def test_the_wiring_plan_numbers_each_space_as_the_default_mapping_lights_it(game, tmp_path):
    table = Tabletop(tmp_path, Catalogue())
    try:
        table.start(game, ("Red", "Green", "Blue"), seed=99)
        session = table.referee.running()
        spaces, lit_in_turn = {s.id: s for s in session.board.spaces}, layout_of(session).spaces
    finally:
        table.close()
    pdf, notes = printed(game, layers=("wiring", "underside"), poster=True)
    above, below = pdf[0], pdf[1]
    for number, name in list(enumerate(lit_in_turn))[:: 1 + len(spaces) // 40]:
        x, y = spaces[name].x, spaces[name].y + POSTER_MARGIN - 2
        assert str(number) in text_near(above, POSTER_MARGIN + x, y, 3, 1)
        assert text_near(below, POSTER_MARGIN + session.board.width - x, y, 3, 1) == str(number)
    first = spaces[lit_in_turn[1]]
    assert f"1 m1 {(first.also or [first.id])[0]}" in text_of(pdf[2])
    assert notes == ()


@pytest.mark.parametrize("game", GAMES)
def test_the_light_look_takes_a_fraction_of_the_ink(game):
    def ink(look):
        page = printed(game, layers=("board",), poster=True, look=look)[0][0]
        return 255 - ImageStat.Stat(picture(page, 0.5).convert("L")).mean[0]

    assert ink("light") < ink("dark") / 4


def test_every_pawn_has_a_stand_and_every_token_is_there():
    words = " ".join(map(text_of, printed("starfarers", pieces=True, players=6)[0]))
    for colour in ("red", "orange"):
        assert all(f"{colour}-{number}" in words for number in (1, 2, 3))
    assert words.count("Colony") == 6 * 9
    assert words.count("alpha") == 3


def test_an_owners_board_prints_drawn_or_with_its_photo(tmp_path):
    library, jpeg = ContentLibrary(Catalogue()), BytesIO()
    Image.new("RGB", (64, 64), "#00ff00").save(jpeg, "JPEG")
    plan = library.files(library.game("trivia"))["board"] | {"name": "Доска {nb}"}
    plan["sheets"][0]["photo"] = PhotoStore(tmp_path).add_photo(jpeg.getvalue())
    (tmp_path / "boards/trivia").mkdir(parents=True)
    (tmp_path / "boards/trivia/mine.toml").write_text(tomli_w.dumps(plan), encoding="utf-8")
    for look, green in (("dark", False), ("photo", True)):
        page = printed(
            "trivia", tmp_path, options={"board": "mine"}, layers=("board",), poster=True, look=look
        )[0][0]
        image = picture(page, 1)
        assert [image.getpixel(at)[1] > 240 for at in ((15, 15), (489, 489))] == [green, green]
        assert image.getpixel((496, 300)) == (255, 255, 255)


def test_a_tiles_photo_is_cut_to_the_tiles_outline(tmp_path):
    folder = tmp_path / 'R&D "#1" 100%'
    library, jpeg = ContentLibrary(Catalogue()), BytesIO()
    Image.new("RGB", (64, 64), "#00ff00").save(jpeg, "JPEG")
    plan = library.files(library.game("missions"))["board"]
    (folder / "boards/missions").mkdir(parents=True)
    for sheet in plan["sheets"]:
        sheet["photo"] = PhotoStore(folder).add_photo(jpeg.getvalue())
    (folder / "boards/missions/mine.toml").write_text(tomli_w.dumps(plan), encoding="utf-8")
    pdf, _ = printed(
        "missions", folder, options={"board": "mine"}, layers=("board",), poster=True, look="photo"
    )
    triangle = picture(pdf[len(pdf) - 1], 1)
    assert triangle.getpixel((triangle.width // 2, triangle.height // 2)) == pytest.approx((0, 255, 0), abs=8)
    assert triangle.getpixel((POSTER_MARGIN + 10, POSTER_MARGIN + 10)) == (255, 255, 255)


def test_the_command_prints_the_board_its_wiring_and_the_pieces(tmp_path, capsys):
    out = tmp_path / "trivia.pdf"
    assert main(["board", "print", "trivia", "--out", str(out), "--data", str(tmp_path)]) == 0
    parts = [mark.get_title() for mark in pypdfium2.PdfDocument(out).get_toc()]
    assert parts == ["Four quadrants", "Wiring, from above", "Wiring list", "Pawn stands and tokens"]
    assert "to print at 100%" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("chess", 'no game "chess"'),
        ("trivia --board lost", '"board" must be one of'),
        ("trivia --players 9", "for 2 to 4 players"),
        ("missions --cards tos", "It has: stars, missions"),
        ("missions --cards --first-card 0", "has no card 0"),
        ("missions --cards --address pi", "not an address"),
        ("missions --option length", "NAME=VALUE"),
        ("missions --stickers 500", "Ask for 1 to 20"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(words, message, tmp_path, capsys):
    out = tmp_path / "out.pdf"
    assert main(["board", "print", *words.split(), "--out", str(out), "--data", str(tmp_path)]) == 2
    assert message in capsys.readouterr().err
    assert not out.exists()
