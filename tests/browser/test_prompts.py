"""The generic controls, for a made-up game that has no panels. Its views are fed to the real page."""

import pytest
from playwright.sync_api import expect

from tests.browser.made_up_game import PROMPT, MadeUpGame
from tests.browser.screens import serious_findings, space_point

THINGS = [{"id": name, "label": name, "min": 0, "max": 2, "group": "You give"} for name in ("Ore", "Fuel")]
DISCARD = PROMPT | {"id": "a", "kind": "amounts", "text": "Discard 3.", "things": THINGS, "min": 3, "max": 3}
NAME = PROMPT | {"id": "b", "kind": "text", "text": "Name the ship.", "longest": 20}
PLANETS = [{"id": f"p{number}", "label": f"Planet {number}"} for number in range(60)]
BUILD = PROMPT | {"id": "c", "kind": "choose", "text": "Build.", "required": False, "options": PLANETS}


@pytest.fixture
def game(serve, screens):
    return MadeUpGame(serve(), screens)


def test_counts_typed_text_and_focus_outlast_other_prompts_coming_and_going(game):
    page = game.page
    game.ask(DISCARD, NAME)
    for thing in ("Ore", "Ore", "Fuel"):
        page.get_by_role("button", name=f"More {thing}").click()
    expect(page.get_by_role("button", name="More Fuel")).to_be_disabled()
    page.get_by_label("Name the ship.").fill("Relia")
    game.ask(BUILD, DISCARD | {"id": "d", "things": THINGS[:1], "text": "Pay."}, DISCARD, NAME)
    game.ask(DISCARD, NAME, BUILD)

    page.keyboard.type("nt\n")
    page.get_by_role("button", name="Confirm").click()
    page.get_by_role("button", name="Build.").click()
    page.get_by_label("Search 60 choices").fill("net 42")
    assert serious_findings(page) == []
    page.locator("[data-option]").click()
    game.ask()
    assert game.answers == ["Reliant", {"Ore": 2, "Fuel": 1}, "p42"]
    assert page.locator(".toast").count() == 0


def test_secrets_show_on_the_table_screen_only_when_opened_or_held(game):
    page = game.page
    game.ask(DISCARD | {"secret": True})
    assert "Discard" not in page.content()
    page.get_by_role("button", name="Open").click()
    expect(page.get_by_role("heading", name="Discard 3.")).to_be_visible()
    page.get_by_role("button", name="Cover").click()
    expect(page.locator(".prompt")).not_to_contain_text("Discard")

    peek = page.get_by_role("button", name="Hold to peek")
    peek.hover()
    for press, release in (
        (page.mouse.down, page.mouse.up),
        (lambda: page.keyboard.down("Space"), lambda: page.keyboard.up("Space")),
    ):
        press()
        expect(page.locator("#peek")).to_contain_text("77")
        release()
        expect(page.locator("#peek")).to_be_empty()


def test_two_fingers_zoom_the_board_without_answering(serve, screens):
    served = serve()
    phone = screens.phone(served, served.new_game()[0])
    x, y = space_point(phone, "command")
    before = abs(space_point(phone, "tos-01")[0] - x)
    fingers = phone.context.new_cdp_session(phone)
    for step, apart in (("touchStart", 30), ("touchMove", 45), ("touchMove", 60)):
        points = [{"x": x - apart, "y": y, "id": 0}, {"x": x + apart, "y": y, "id": 1}]
        fingers.send("Input.dispatchTouchEvent", {"type": step, "touchPoints": points})
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert abs(space_point(phone, "tos-01")[0] - x) == pytest.approx(2 * before, rel=0.1)
    assert phone.locator(".toast").count() == 0
