"""Tracing boards and correcting cards in Chromium, then playing on them."""

import json
import tomllib
from collections import Counter
from math import dist
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.board_editor import (
    CENTRE,
    COLOURS,
    SIZE,
    TRIVIA,
    TURNS,
    EditorPage,
    trace_trivia,
    trivia_photo,
)
from tests.browser.screens import PHONE, answer, serious_findings
from tests.content.pictures import cardboard, looks_like, photographed
from tests.support.served import any_answer, eventually

DESKTOP = (1200, 760)
BOTS = [{"name": name, "bot": True} for name in ("Red", "Blue", "Green")]


def read_saved(served, path):
    return tomllib.loads((served.folder / path).read_text())


def unfold(page, *paths):
    for path in paths:
        page.locator(f'[data-path="{path}"] > .heading').click()


def save_corrections(editor):
    editor.press("Save")
    expect(editor.page.get_by_role("dialog", name="Saved")).to_contain_text("won on turn")
    leave(editor)


def leave(editor):
    editor.press("Close")
    editor.press("Back to all boards")


def play_to_the_end(served, game, board):
    served.new_game(game, BOTS, board=board, length="quick")
    eventually(lambda: served.view()["winner"] is not None, seconds=240)
    return served.get("/api/board").json


def test_a_trivia_board_is_traced_by_touch_from_a_skewed_photo_and_played_on(serve, screens):
    served = serve()
    page = screens.host(served, "/boards", PHONE, has_touch=True)
    assert serious_findings(page) == []
    board = trace_trivia(page)
    page.close()
    [sheet] = read_saved(served, f"boards/trivia/{board}.toml")["sheets"]
    assert Counter(spot["kind"] for spot in sheet["spaces"]) == {
        "question": 12,
        "engage": 4,
        "wormhole": 4,
        "command": 1,
    }
    photo = served.get(f"/api/photos/{sheet['photo']}").raw
    for spot in sheet["spaces"]:
        drawn = {"wormhole": "black", "command": "gold"}.get(spot["kind"]) or spot["traits"]["colour"]
        assert looks_like(photo, SIZE, spot["x"], spot["y"], drawn), spot
    assert dist(CENTRE, (sheet["spaces"][-1]["x"], sheet["spaces"][-1]["y"])) < 2

    red, _ = served.new_game(players=[{"name": "Red"}, BOTS[1]], board=board, length="quick")
    phone, generator = screens.phone(served, red), Random(1)
    home = next(spot for spot in sheet["spaces"] if spot["id"] == served.view()["pawns"][COLOURS[0]])
    assert dist(TURNS[0], (home["x"], home["y"])) < 2
    eventually(lambda: answer(phone, fast=True))
    while (view := served.view(red))["winner"] is None:
        for prompt in view["prompts"]:
            if prompt["required"]:
                served.act(red, prompt, any_answer(prompt, generator))
    for screen in (phone, screens.table(served)):
        expect(screen.locator("game-board image")).to_have_attribute("href", f"/api/photos/{sheet['photo']}")


def test_the_1979_game_is_edited_tile_by_tile_with_its_cards_and_played(serve, screens):
    served = serve()
    page = screens.host(served, "/boards", DESKTOP)
    editor = EditorPage(page)
    editor.start("1979", "Start from it")
    tile = served.get("/api/boards/missions/standard", served.key).json["sheets"][2]
    editor.press(tile["name"])
    scan = photographed(
        cardboard(200, 200, [(100, 140, "red")]), (800, 600), [(0, 0), (1, 0), (1, 1), (0, 1)]
    )
    editor.add_photo(scan, [(0.5, 0.1), (0.9, 0.9), (0.1, 0.9)])

    star = next(spot for spot in tile["spaces"] if spot["kind"] == "star")
    editor.press("Erase")
    editor.tap(editor.place(star["id"]))
    expect(editor.status).to_contain_text(f"star {star['traits']['letter']} is missing")
    assert serious_findings(page) == []
    page.reload()
    expect(editor.spaces).to_have_count(len(tile["spaces"]) - 1)
    editor.press("Undo")

    link = tile["links"][0]
    ends = [editor.place(link[end]) for end in "ab"]
    editor.press("Run")
    editor.fill("Spaces between the ends", 1)
    page.get_by_label("Kind of link").select_option(link["kind"])
    editor.tap(*ends)
    board = editor.save("Attic")
    leave(editor)

    editor.press("Correct", page.locator('[data-file="cards"]').first)
    unfold(page, "stars", "stars[1]")
    page.locator('[name="stars[1].name"]').fill("Glass Moon")
    page.locator('[name="stars[1].copies"]').fill("99")
    page.locator('[name="stars[1].copies"]').blur()
    expect(page.locator('[name="stars[1].copies"]')).to_have_attribute("aria-invalid", "true")
    assert serious_findings(page) == []
    editor.press("Undo")
    save_corrections(editor)
    assert read_saved(served, "boxes/missions/cards.toml")["stars"][0]["name"] == "Glass Moon"

    played = play_to_the_end(served, "missions", board)
    assert f"{tile['id']}-s{len(tile['spaces']) + 1}" in {space["id"] for space in played["spaces"]}
    [photo] = played["photos"]
    assert looks_like(served.get(f"/api/photos/{photo['name']}").raw, (160, 160), 80, 120, "red")

    editor.press("Back to the shipped one")
    editor.press("Go back")
    expect(page.get_by_text("Corrected", exact=True)).to_have_count(0)
    assert not (served.folder / "boxes/missions/cards.toml").exists()


@pytest.mark.soak
def test_starfarers_gets_another_planet_and_another_cost_and_is_played(serve, screens):
    served = serve()
    page = screens.host(served, "/boards", DESKTOP)
    editor = EditorPage(page)
    editor.start("Starfarers", "Start from it")
    [sheet] = served.get("/api/boards/starfarers/standard", served.key).json["sheets"]
    planet = next(spot for spot in sheet["spaces"] if spot.get("traits", {}).get("stack") == "red")
    editor.press("Move")
    editor.tap(editor.place(planet["id"]))
    editor.set_kind("planet", **{"Number token": "blue"})
    expect(editor.status).to_contain_text("blue tokens")
    editor.set_kind("planet", **{"Number token": "red", "Produces": "goods"})
    editor.fill("Id of the space", "bazaar")
    board = editor.save("Far side")
    leave(editor)
    [saved] = read_saved(served, f"boards/starfarers/{board}.toml")["sheets"]
    assert planet | {"id": "bazaar", "traits": {"resource": "goods", "stack": "red"}} in saved["spaces"]

    editor.press("Correct", page.locator('[data-file="box"]'))
    unfold(page, "costs", "costs.booster", "tokens", "tokens.reserve")
    for resource, count in (("food", "1"), ("fuel", "0")):
        page.locator(f'[name="costs.booster.{resource}"]').fill(count)
    editor.press("Add to reserve")
    page.locator('[data-path="tokens.reserve"] input').last.fill("2/12")
    save_corrections(editor)
    box = read_saved(served, "boxes/starfarers/box.toml")
    assert (box["costs"]["booster"], box["tokens"]["reserve"][-1]) == ({"food": 1}, "2/12")
    page.close()
    assert "bazaar" in {space["id"] for space in play_to_the_end(served, "starfarers", board)["spaces"]}


def test_a_hex_grid_is_fitted_and_fitting_it_again_only_moves_it(serve, screens):
    editor = EditorPage(screens.host(serve(), "/boards", DESKTOP))
    editor.start("Starfarers", "Start from nothing")
    for nudge in (0, 8):
        editor.press("Hexes")
        editor.fill("Hexes across", 3)
        editor.fill("Hexes down", 2)
        editor.drag(editor.place(0, of="handle"), (100 + nudge, 100))
        if not nudge:
            editor.drag(editor.place(1, of="handle"), (350, 187))
        editor.press("Lay the grid")
        editor.press("Sheet")
        expect(editor.page.get_by_text("28 spaces and 27 links.")).to_be_visible()
        assert editor.place("h1") == pytest.approx((100 + nudge, 100), abs=2)
    assert editor.place("h2") == pytest.approx((108, 42), abs=2)


def test_spaces_are_dragged_linked_and_deleted_under_a_pinch(serve, screens):
    editor = EditorPage(screens.host(serve(), "/boards", PHONE, has_touch=True))
    editor.start(TRIVIA, "Start from it")
    editor.press("Move")
    x, y = editor.pixel((60, 160))
    editor.swipe([(x - 10, y), (x + 10, y)], [(x, y), (x + 60, y)])
    assert editor.pixel((60, 160)) == pytest.approx((x + 30, y), abs=12)
    assert dist(editor.pixel((0, 0)), editor.pixel((100, 0))) > 180
    expect(editor.page.get_by_role("button", name="Undo")).to_be_disabled()

    editor.drag(editor.place("tos-03"), (60, 160))
    assert editor.place("tos-03") == pytest.approx((60, 160), abs=1)
    editor.press("Link")
    editor.tap(editor.place("tos-03"), editor.place("tos-04"))
    expect(editor.status).to_contain_text('The track stops at "tos-03"')
    editor.press("Select")
    editor.drag((80, 115), (10, 175))
    editor.press("Delete 2 spaces")
    editor.press("Show it all")
    editor.press("Link")
    editor.tap(editor.place("tos-02"), editor.place("tos-05"))
    expect(editor.status).to_contain_text("No faults")
    expect(editor.spaces).to_have_count(47)


def test_a_board_is_imported_exported_and_deleted(serve, screens):
    served = serve()
    page = screens.host(served, "/boards", PHONE)
    editor = EditorPage(page)
    whole = served.get("/api/boards/trivia/standard/export", served.key).raw
    for sent, said in ((whole[:500], "mine.json: is damaged or cut short"), (whole, "Imported")):
        page.get_by_label("Import a board").set_input_files(
            {"name": "mine.json", "mimeType": "", "buffer": sent}
        )
        expect(page.get_by_role("dialog").filter(has_text=said)).to_be_visible()
        editor.press("Close")
    with page.expect_download() as download:
        editor.press("Export")
    assert download.value.suggested_filename == "trivia-four-quadrants.board.json"
    assert b'"tos-01"' in download.value.path().read_bytes()
    editor.press("Delete")
    editor.press("Delete", page.get_by_role("dialog"))
    expect(page.locator('[data-board="four-quadrants"]')).to_have_count(0)


def test_a_board_saved_from_two_devices_is_kept_twice(serve, screens):
    served = serve()
    laptop = EditorPage(screens.host(served, "/boards", DESKTOP))
    laptop.start(TRIVIA, "Start from it")
    laptop.save("Attic")
    laptop.press("Close")
    phone = EditorPage(screens.host(served, "/boards", PHONE))
    phone.start(TRIVIA, "Edit")
    assert laptop.save("Loft") == "attic"

    phone.press("Save")
    phone.page.get_by_role("dialog").get_by_label("Name").fill("Cellar")
    phone.press("Try it and save")
    phone.press("Keep both boards")
    expect(phone.page.get_by_role("dialog", name="Saved")).to_be_visible()
    names = [read_saved(served, f"boards/trivia/{board}.toml")["name"] for board in ("attic", "cellar")]
    assert names == ["Loft", "Cellar"]


def test_cards_saved_from_two_devices_are_combined(serve, screens):
    served = serve()
    laptop, phone = (EditorPage(screens.host(served, "/boards", size)) for size in (DESKTOP, PHONE))
    for editor, edits in (
        (laptop, {"stars[1].name": "Glass Moon", "stars[2].name": "Eden", "stars[2].text": "Green."}),
        (phone, {"stars[1].text": "It shines.", "stars[2].name": "Gaia", "stars[2].text": "Blue."}),
    ):
        editor.press("Correct", editor.page.locator('[data-file="cards"]').first)
        unfold(editor.page, "stars", "stars[1]", "stars[2]")
        for name, text in edits.items():
            editor.page.locator(f'[name="{name}"]').fill(text)
    save_corrections(laptop)

    phone.page.reload()
    phone.press("Save")
    phone.page.get_by_label("Theirs: Eden").check()
    phone.page.get_by_label("Mine: Blue.").check()
    assert serious_findings(phone.page) == []
    phone.press("Combine and save")
    expect(phone.page.get_by_role("dialog", name="Saved")).to_be_visible()
    stars = read_saved(served, "boxes/missions/cards.toml")["stars"]
    assert [(star["name"], star["text"]) for star in stars[:2]] == [
        ("Glass Moon", "It shines."),
        ("Eden", "Blue."),
    ]


def test_lists_that_two_devices_lengthened_or_shortened_are_merged(serve, screens):
    page = screens.host(serve(), "/boards", DESKTOP)
    a, b, c, d = ({"id": name, "n": 1} for name in "abcd")
    cases = [
        ([a, b], [a, c, b], [a, b, d], [a, c, b, d]),
        ([a, b], [b], [a, b | {"n": 2}], [b | {"n": 2}]),
        ([a, b], [b], [a | {"n": 2}, b], ["clash at a", b]),
        ([1, 2, 3], [1, 2, 3, 4], [9, 2, 3], [9, 2, 3, 4]),
        ([1, 2, 3], [1, 3], [1, 2, 3, 5], [1, 3, 5]),
        ([1, 2, 3], [1, 3], [1, 7, 3], "clash at "),
        ({"x": 1, "y": 1}, {"y": 1}, {"y": 2, "x": 1, "z": 3}, {"y": 2, "z": 3}),
    ]
    merged = page.evaluate(
        """async (cases) => {
            const { merge } = await import("/static/content/boards/merge.js");
            const clash = ({ path }) => `clash at ${path}`;
            return cases.map(([base, mine, theirs]) => merge(base, mine, theirs, clash));
        }""",
        cases,
    )
    assert merged == [case[3] for case in cases]


def test_cards_are_corrected_by_name_and_exported_with_the_shipped_board(serve, screens):
    served = serve()
    page = screens.host(served, "/boards", PHONE)
    editor = EditorPage(page)
    editor.press("Correct", page.locator('[data-file="encounters"]'))
    unfold(page, "cards")
    expect(page.locator('[data-path="cards[2]"] > .heading')).to_contain_text("Merchant 2He writes your name")
    editor.press("Back to all boards")

    editor.press("Correct", page.locator('[data-file="cards"]').first)
    unfold(page, "missions", "missions[2]")
    mission = page.locator('[data-path="missions[2]"]')
    expect(mission.locator('[name$=".to"]')).to_have_count(0)
    mission.locator('[name$=".kind"]').select_option("delivery")
    expect(page.locator(".check-result")).to_contain_text('"Second Home" has no place to deliver to')
    mission.scroll_into_view_if_needed()
    mission.locator('[name$=".to"]').select_option(label="Vulcan")
    save_corrections(editor)
    with page.expect_download() as download:
        editor.press("Export with my corrections")
    assert json.loads(download.value.path().read_bytes())["files"]["cards"]["missions"][1]["to"] == "vulcan"


def test_nothing_hides_the_photo_and_a_copy_takes_the_name_that_is_listed(serve, screens):
    page = screens.host(serve(), "/boards", (360, 640), has_touch=True)
    editor = EditorPage(page)
    editor.start(TRIVIA, "Start from it")
    editor.add_photo(trivia_photo())
    surface, zoom = (page.locator(f".canvas > .{part}").bounding_box() for part in ("surface", "zoom"))
    assert surface["x"] + surface["width"] <= zoom["x"]
    expect(editor.spaces.first.locator("> circle").last).to_have_css("fill", "none")
    editor.press("Show only the photo")
    expect(editor.spaces.first).to_be_hidden()
    editor.save("Standard")
    expect(page.get_by_role("dialog")).to_contain_text('so this one is "Standard 2"')
    expect(page.locator(".editor-bar h2")).to_have_text("Standard 2No changes")
