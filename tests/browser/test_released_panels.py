"""Panels and host pages that were written for the first release still work."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.made_up_game import PROMPT, MadeUpGame
from tests.browser.screens import wait_for_tap_guard

RELEASED = Path(__file__).parent / "released"
CHOICE = PROMPT | {"kind": "choose", "text": "Choose."}
VERDICT = CHOICE | {"id": "a", "key": "verdict", "options": [{"id": "right", "label": "Right"}]}
WAVE = CHOICE | {"id": "b", "key": "wave", "options": [{"id": "wave", "label": "Greet"}]}
ROLL = PROMPT | {"id": "c", "kind": "roll", "text": "Roll.", "dice": [{"name": "Die", "faces": [1, 2]}]}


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


def test_a_released_host_page_follows_the_view(serve, screens):
    served = serve()
    page = screens.host(served)
    page.route("**/host/game-page.js", lambda route: route.fulfill(path=RELEASED / "host-page.js"))
    page.reload()
    devices = len(served.get("/api/devices", served.key).json)
    expect(page.locator("#host")).to_have_text(f"{devices} devices, 0 people")
    served.join("Ada")
    expect(page.locator("#host")).to_have_text(f"{devices} devices, 1 people")
