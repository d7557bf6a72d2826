"""Making a data game on the Make page, then playing it."""

from io import BytesIO
from math import cos, dist, hypot, radians, sin
from random import Random

import pytest
from PIL import Image, ImageColor, ImageDraw, ImageFont
from playwright.sync_api import expect

from tests.browser.board_editor import EditorPage
from tests.browser.screens import SMALL, SMALL_PHONE, answer, serious_findings
from tests.content.pictures import PIXELS_TO_THE_MM, cardboard, in_lamplight, photographed
from tests.support.served import any_answer, eventually

SIDE, ACROSS = 400, 6
PHOTO = (1600, 1200)
JUMPS = {3: 16, 29: 8}
BOGS = (12, 23)
COUNT_TOUCHES = """addEventListener("pointerdown",
    () => sessionStorage.touches = Number(sessionStorage.touches ?? 0) + 1, true)"""


def square(number):
    row, column = divmod(number - 1, ACROSS)
    column = ACROSS - 1 - column if row % 2 else column
    return (column + 0.5) * SIDE / ACROSS, SIDE - (row + 0.5) * SIDE / ACROSS


def colour_of(number):
    return "#d9534f" if number in BOGS else ("#f3e2b0", "#a9d48c", "#9cc9e8")[number % 3]


def seen_by_a_camera(width, height, tilt=30, spin=6):
    """A board's corners as shares of the photo. The lens is of 28 mm, and the page assumes 26."""
    focal, tilt, spin = hypot(*PHOTO) * 28 / 43, radians(tilt), radians(spin)
    corners = []
    for across, down in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
        x, y = across * width / 2, down * height / 2
        x, y = x * cos(spin) - y * sin(spin), x * sin(spin) + y * cos(spin)
        scale = focal / (1.5 * max(width, height) - y * sin(tilt))
        corners.append((0.5 + x * scale / PHOTO[0], 0.5 + y * cos(tilt) * scale / PHOTO[1]))
    return corners


def garden_path():
    """A photo of a board with numbered squares, two red ones, a ladder and a slide."""
    board = cardboard(SIDE, SIDE, [])
    pen, half, font = ImageDraw.Draw(board), SIDE / ACROSS * PIXELS_TO_THE_MM / 2, ImageFont.load_default(56)
    middles = {n: [mm * PIXELS_TO_THE_MM for mm in square(n)] for n in range(1, ACROSS**2 + 1)}
    for number, (x, y) in middles.items():
        pen.rectangle((x - half, y - half, x + half, y + half), colour_of(number), "#1c2450", 4)
        pen.text((x - half + 14, y - half + 8), str(number), "#1c2450", font)
    for start, end in JUMPS.items():
        pen.line(middles[start] + middles[end], "#2c7a3f" if end > start else "#c26a1b", 20)
    return in_lamplight(photographed(board, PHOTO, seen_by_a_camera(SIDE, SIDE)))


def nearest_colour(photo, x, y):
    """Of those on the squares, in any light."""
    image = Image.open(BytesIO(photo))
    found = image.getpixel((x / SIDE * image.width, y / SIDE * image.height))
    tint = lambda rgb: [part / sum(rgb) for part in rgb]  # noqa: E731
    return min(
        map(colour_of, (1, 2, 3, *BOGS)), key=lambda each: dist(tint(found), tint(ImageColor.getrgb(each)))
    )


def saved_files(served, game):
    return served.get(f"/api/data-games/{game}", served.key).json["files"]


def test_a_game_is_made_by_touch_from_a_photo_in_17_taps_and_drags_and_played(serve, screens):
    served = serve()
    page = screens.host(served, "/make", SMALL_PHONE, has_touch=True)
    page.evaluate(COUNT_TOUCHES)
    editor = EditorPage(page)
    with page.expect_file_chooser() as chooser:
        page.get_by_text("Start from a photo").tap()
    chooser.value.set_files({"name": "IMG_0001.jpg", "mimeType": "image/jpeg", "buffer": garden_path()})
    editor.straighten()

    editor.press("Grid")
    for label in ("Across", "Down"):
        page.get_by_label(label).tap()
        editor.fill(label, ACROSS)
    expect(editor.spaces).to_have_count(ACROSS**2)
    editor.press("Jump")
    for start, end in JUMPS.items():
        editor.drag(square(start), square(end))
    editor.press("Paint")
    editor.press("Miss a turn")
    editor.tap(*map(square, BOGS))
    expect(editor.status).to_contain_text("It can be played")
    assert serious_findings(page) == []
    editor.press("Bots")
    editor.press("Let bots play")
    report = page.get_by_role("region", name="The bots' report")
    for words in ("turns on average", "The first player won", "landed most often"):
        expect(report).to_contain_text(words)
    assert page.locator(".canvas .busy").count() > 30
    editor.press("Save")
    page.get_by_role("dialog").get_by_label("Name").fill("Garden path")
    editor.press("Save it")
    page.get_by_role("link", name="Play it").tap()
    expect(page.get_by_role("region", name="New game").get_by_role("combobox").first).to_have_value(
        "garden-path"
    )
    assert page.evaluate("sessionStorage.touches") == "17"

    files = saved_files(served, "garden-path")
    [sheet] = files["board"]["sheets"]
    photo = served.get(f"/api/photos/{sheet['photo']}").raw
    for spot in sheet["spaces"]:
        assert dist(square(int(spot["id"])), (spot["x"], spot["y"])) < 1
        # Close to the square's corner, so that a photo which is out by 7 mm shows another colour.
        corner = spot["x"] + 26, spot["y"] + 26
        assert nearest_colour(photo, *corner) == colour_of(int(spot["id"]))
    jumps = [(link["a"], link["b"], link["kind"]) for link in sheet["links"] if link.get("kind")]
    assert jumps == [("3", "16", "ladder"), ("29", "8", "slide")]
    assert [spot["id"] for spot in sheet["spaces"] if spot["kind"] == "miss"] == ["12", "23"]

    editor.press("Start game")
    eventually(lambda: served.view()["game"] == "garden-path")
    assert [bool(seat["bot"]) for seat in served.view()["seats"]] == [False, True]
    page.close()
    red, _ = served.new_game("garden-path", [{"name": "Red"}, {"name": "Green", "bot": True}])
    phone, generator = screens.phone(served, red), Random(1)
    expect(phone.locator("game-board image")).to_have_attribute("href", f"/api/photos/{sheet['photo']}")
    eventually(lambda: answer(phone, fast=True))
    phone.close()
    while (view := served.view(red))["winner"] is None:
        for prompt in view["prompts"]:
            if prompt["required"]:
                served.act(red, prompt, any_answer(prompt, generator))
    assert str(ACROSS**2) in view["pawns"].values()


def test_an_oblong_board_keeps_its_shape_and_the_smallest_screen_shows_it_beside_the_tools(serve, screens):
    page = screens.host(serve(), "/make", SMALL)
    editor, photo = EditorPage(page), photographed(cardboard(400, 250, []), PHOTO, seen_by_a_camera(400, 250))
    page.get_by_label("Start from a photo").set_input_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo}
    )
    width, height = (page.get_by_label(f"{side} in mm") for side in ("Width", "Height"))
    expect(height).not_to_have_value("400")
    guess = height.input_value()
    assert (width.input_value(), float(guess)) == ("400", pytest.approx(250, rel=0.04))
    editor.press("Turn it: start from the next corner")
    expect(width).to_have_value(guess)
    editor.fill("Width in mm", 300)
    editor.press("Turn it: start from the next corner")
    expect(page.get_by_text("This size is a guess")).to_be_hidden()
    assert (width.input_value(), height.input_value()) == ("300", "400")
    editor.straighten()
    editor.press("Ring")
    editor.press("Paint")
    editor.press("Miss a turn")
    for part in (".canvas", ".editor-bar", ".tools", ".status"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_game_made_from_a_template_has_its_scenes_and_is_offered_above_the_game_that_is_on(serve, screens):
    served = serve()
    served.new_game()
    editor = EditorPage(page := screens.host(served, "/make", SMALL_PHONE))
    for name in ("Snakes and Ladders", "Save", "Save it"):
        editor.press(name)
    page.get_by_role("link", name="Play it").click()
    expect(page.get_by_role("region", name="New game").get_by_role("combobox").first).to_be_in_viewport()
    assert "Up goes" in (served.folder / "games/snakes-and-ladders-my-way/scenes.toml").read_text()


def test_each_shape_can_be_played_and_flaws_are_ringed_on_the_board(serve, screens):
    page = screens.host(serve(), "/make", (800, 480))
    editor, ringed = EditorPage(page), page.locator("[data-space]:has(.fault)")
    editor.press("An empty board")
    for shape, spaces in (("Wheel", 49), ("Ring", 40), ("Grid", 100), ("Spiral", 40)):
        editor.press(shape)
        expect(editor.spaces).to_have_count(spaces)
        expect(editor.status).to_contain_text("It can be played")
    editor.press("Jump")
    editor.drag(editor.place("5"), editor.place("20"))
    editor.tap(editor.place("20"), editor.place("5"))
    expect(editor.status).to_contain_text("round and round from spaces 5 and 20")
    expect(ringed).to_have_text(["5", "20"])
    editor.press("Undo")
    editor.press("Spaces")
    editor.press("Link")
    editor.tap(editor.place("37"), editor.place("38"))
    expect(editor.status).to_contain_text("No pawn can get to spaces 38, 39 and 40")
    editor.press("Undo")

    editor.press("Paint")
    for kind, space in (("Treasure", "7"), ("Draw a card", "9"), ("Question", "11")):
        editor.press(kind)
        editor.tap(editor.place(space))
    editor.press("Rules")
    page.get_by_label("Who wins").select_option("score")
    expect(editor.status).to_contain_text("A pawn on space 40 can never move again")
    editor.press("Track")
    editor.press("Ring")
    editor.press("Rules")
    for goal in ("question", "hold", "score", "free", "reach"):
        page.get_by_label("Who wins").select_option(goal)
        expect(editor.status).to_contain_text("It can be played")
    page.get_by_label("Dice", exact=True).select_option("Two dice")
    page.get_by_label("Roll again after a double").check()
    expect(editor.status).to_contain_text("It can be played")
    page.reload()
    expect(editor.spaces).to_have_count(40)
    editor.press("Track")
    expect(page.get_by_role("button", name="Ring")).to_have_attribute("aria-pressed", "true")


def test_a_template_is_saved_from_two_devices_exported_and_imported_with_nothing_lost(serve, screens):
    served = serve()
    laptop = EditorPage(screens.host(served, "/make", (1200, 760)))
    laptop.press("The Lantern Road")
    expect(laptop.status).to_contain_text("It can be played")
    laptop.press("Cards")
    expect(laptop.page.get_by_role("link", name="Import cards")).to_have_attribute("href", "/decks")
    expect(laptop.page.locator(".canvas .art")).to_be_visible()
    laptop.page.locator("[aria-expanded]").first.click()
    laptop.page.get_by_label("Costs how many coins").first.fill("2")
    laptop.press("Save")
    laptop.page.get_by_role("dialog").get_by_label("Name").fill("Ours")
    laptop.press("Save it")
    laptop.press("Close", laptop.page.get_by_role("dialog", name="Saved"))

    phone = EditorPage(screens.host(served, "/make", SMALL_PHONE))
    phone.press("Edit")
    for editor, players in ((laptop, 5), (phone, 3)):
        editor.press("Rules")
        editor.fill("Most players", players)
        editor.press("Save")
        editor.page.get_by_role(
            "dialog", name="Saved" if editor is laptop else "Changed on another"
        ).wait_for()
    phone.press("Keep both games")
    with phone.page.expect_download() as download:
        phone.press("Export")
    phone.press("Close")
    phone.press("Back to all games")
    phone.page.get_by_label("Import a game").set_input_files(download.value.path())
    phone.page.get_by_role("dialog", name="Imported").wait_for()
    ours, copy, imported = (saved_files(served, game) for game in ("ours", "ours-copy", "ours-copy-2"))
    assert [files["game"]["players"]["max"] for files in (ours, copy, imported)] == [5, 3, 3]
    assert imported["cards"] == copy["cards"] == ours["cards"]
    assert next(iter(ours["cards"]["decks"].values()))["cards"][0]["choices"][0]["costs"] == {"coins": 2}
    assert sum(len(deck["cards"]) for deck in ours["cards"]["decks"].values()) >= 40
