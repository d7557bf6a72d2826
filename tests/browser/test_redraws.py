"""What a step costs the browser, counted and not timed."""

import json

import pytest

from tests.browser.screens import answer, wait_for_tap_guard

WORDS = ".art text"
CHANGE_A_CORNER = """() => {
    document.body.offsetHeight;
    console.timeStamp();
    document.getElementById("tray").append(document.createElement("div"));
    document.body.offsetHeight;
    console.timeStamp();
}"""


def test_a_step_restyles_the_stage_and_not_the_board(serve, screens, browser):
    served = serve()
    tokens = served.new_game("starfarers", [{"name": name} for name in ("Red", "Blue", "Yellow")])
    phone = screens.phone(served, tokens[served.view()["waiting"][0]["seat"]])
    phone.locator(".prompt.required").wait_for()
    browser.start_tracing(page=phone, categories=["devtools.timeline"])
    assert answer(phone)
    wait_for_tap_guard(phone)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [
        event["args"].get("elementCount", 0) for event in events if event["name"] == "UpdateLayoutTree"
    ]
    assert 0 < max(restyled) < phone.locator(".art *").count()


def test_the_boards_small_words_appear_once_they_are_large_enough_to_read(serve, screens):
    served = serve()
    served.new_game("starfarers", [{"name": name} for name in ("Red", "Blue", "Yellow")])
    phone = screens.phone(served)
    phone.get_by_role("button", name="Map").click()
    shown = "all => all.filter((word) => word.checkVisibility()).map((word) => word.textContent)"
    from_afar = set(phone.locator(WORDS).evaluate_all(shown))
    for _ in range(3):
        phone.get_by_role("button", name="Zoom in").click()
    close_up = set(phone.locator(WORDS).evaluate_all(shown))
    assert close_up - from_afar
    assert len(close_up) < phone.locator(WORDS).count() / 2


@pytest.mark.parametrize("flags", [(), ("--convention",)])
def test_a_change_in_one_corner_restyles_nothing_else(serve, screens, browser, flags):
    """One :has() on a large part of the page would have the scores and buttons restyled each time."""
    served = serve(*flags, pace=60)
    tokens = served.new_game("starfarers", [{"name": name} for name in ("Red", "Blue", "Yellow")])
    phone = screens.phone(served, tokens[0])
    phone.locator("#scores li").first.wait_for()
    browser.start_tracing(page=phone, categories=["devtools.timeline"])
    phone.evaluate(CHANGE_A_CORNER)
    events = sorted(json.loads(browser.stop_tracing())["traceEvents"], key=lambda event: event["ts"])
    began, ended = (event["ts"] for event in events if event["name"] == "TimeStamp")
    during = [
        event for event in events if event["name"] == "UpdateLayoutTree" and began <= event["ts"] <= ended
    ]
    assert 0 < sum(event["args"]["elementCount"] for event in during) < 10
