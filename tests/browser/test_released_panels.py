"""Panels and host pages that were written for the first release still work."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.made_up_game import PROMPT, MadeUpGame
from tests.browser.screens import answer, wait_for_tap_guard

RELEASED = Path(__file__).parent / "released"
CHOICE = PROMPT | {"kind": "choose", "text": "Choose."}
VERDICT = CHOICE | {"id": "a", "key": "verdict", "options": [{"id": "right", "label": "Right"}]}
WAVE = CHOICE | {"id": "b", "key": "wave", "options": [{"id": "wave", "label": "Greet"}]}
ROLL = PROMPT | {"id": "c", "kind": "roll", "text": "Roll.", "dice": [{"name": "Die", "faces": [1, 2]}]}
ORE = {"id": "ore", "label": "Ore", "min": 0, "max": 3}
PAY = PROMPT | {"id": "d", "kind": "amounts", "text": "Pay.", "things": [ORE], "min": 2, "max": 2}
NAME = PROMPT | {"id": "e", "kind": "text", "text": "Name it.", "longest": 20}
VARIABLES = "hull raised line ink dim signal amber good bad dark red gap touch corners"
CLASSES = "panel stack row inline grid eyebrow aside tag chips notice problem unseen"
BUTTON_CLASSES = "primary quiet danger big square"


def test_released_panels_draw_and_answer(serve, screens):
    served = serve()
    game = MadeUpGame(served, screens, panels=RELEASED)
    page = game.page
    game.ask(VERDICT, WAVE, ROLL)
    first_game = served.get("/api/catalogue").json[0]["id"]
    expect(page.locator(".old-card")).to_contain_text(f"table, Red, {first_game}")
    expect(page.locator(".old-score")).to_have_text(["Rred", "Ggreen"])
    expect(page.locator("game-board .old-marker .piece")).to_have_count(1)
    expect(page.locator("#announcements")).to_contain_text("Words from the panel")
    expect(page.locator('[data-prompt="b"]')).to_have_count(0)

    for control in ('.old-controls [data-option="right"]', ".old-controls [data-roll]"):
        with page.expect_response("**/api/actions"):
            page.locator(control).click()
        wait_for_tap_guard(page)
    page.get_by_role("button", name="Wave").click()
    with page.expect_response("**/api/actions"):
        page.get_by_role("button", name="Yes").click()
    assert game.answers == ["right", None, "wave"]

    page.locator('[name="note"]').fill("ore")
    expect(page.locator(".old-card")).to_contain_text("note: ore")
    page.keyboard.press("Enter")
    expect(page.locator(".toast")).to_have_text("Noted ore")
    page.get_by_role("button", name="Refuse").click()
    expect(page.locator(".toast")).to_have_text("Refused")

    page.get_by_role("button", name="Hold to peek").hover()
    page.mouse.down()
    expect(page.locator("#peek")).to_contain_text("Seat 0 holds 77")
    page.mouse.up()

    page.get_by_role("button", name="Invite").click()
    dialog = page.get_by_role("dialog", name="Invite")
    expect(dialog.locator(".qr")).to_have_count(2)
    expect(dialog.locator('.led[data-space="command"]')).to_have_count(1)
    dialog.locator("game-board").click()
    expect(page.locator(".toast")).to_have_text("Tapped command")


def test_the_released_example_and_the_generic_controls_are_found_by_their_data_attributes(serve, screens):
    game = MadeUpGame(serve(), screens, panels=RELEASED / "example")
    game.accepts = True
    game.view["public"] = {"question": "Who goes there?"}
    for prompt in (VERDICT, WAVE, ROLL, PAY, NAME):
        game.ask(prompt)
        expect(game.page.locator(".panel", has_text="Who goes there?")).to_be_visible()
        assert answer(game.page, text="Ada")
    assert game.answers == ["right", "wave", None, {"ore": 2}, "Ada"]


def test_the_released_css_variables_and_classes_are_defined(serve, screens):
    page = screens.table(serve())
    expect(page.locator("html")).to_have_class(re.compile(r"\btable\b"))
    value = "(name) => getComputedStyle(document.body).getPropertyValue(`--${name}`)"
    assert [name for name in VARIABLES.split() if not page.evaluate(value, name)] == []
    rules = page.evaluate("""() => {
        const text = (sheet) => [...sheet.cssRules]
            .map((rule) => rule.styleSheet ? text(rule.styleSheet) : rule.cssText);
        return [...document.styleSheets].map(text).join();
    }""")
    assert {*CLASSES.split(), *BUTTON_CLASSES.split()} <= set(re.findall(r"\.([a-z-]+)", rules))


def test_a_released_extension_draws_in_each_place(serve, screens):
    served = serve()
    game = MadeUpGame(served, screens)
    page = game.page
    page.route(
        "**/extensions/list.js",
        lambda route: route.fulfill(
            content_type="text/javascript", body='export const EXTENSIONS = ["old"];'
        ),
    )
    page.route("**/extensions/old.js", lambda route: route.fulfill(path=RELEASED / "extension.js"))
    page.route("**/extensions/old.css", lambda route: route.fulfill(path=RELEASED / "panels.css"))
    page.reload()
    notes = page.locator(".old-extension")

    game.view["extensions"] = {"old": {"idle": False}}
    game.ask(WAVE)
    expect(notes).to_have_text(["top of the table", "card", "under wave", "side"])
    with page.expect_response("**/api/actions"):
        page.get_by_role("button", name="Old wave").click()
    assert game.answers == ["wave"]

    game.view["extensions"] = {"old": {"idle": True}}
    expect(notes).to_have_text(["top of the table", "idle"])

    game.view |= {"role": "guest", "me": {"id": 9, "name": "Ada"}, "extensions": {"old": {"idle": False}}}
    page.goto(page.url.removesuffix("table"))
    expect(notes.filter(has_text="guest")).to_be_visible()
    game.view |= {"game": None, "sitting": None, "prompts": []}
    expect(notes.filter(has_text="lobby")).to_be_visible()


def test_a_released_host_page_follows_the_view(serve, screens):
    served = serve()
    page = screens.host(served)
    page.route("**/host/game-page.js", lambda route: route.fulfill(path=RELEASED / "host-page.js"))
    page.reload()
    devices = len(served.get("/api/devices", served.key).json)
    expect(page.locator("#host")).to_have_text(f"{devices} devices, 0 people")
    served.join("Ada")
    expect(page.locator("#host")).to_have_text(f"{devices} devices, 1 people")
