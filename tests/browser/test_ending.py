"""The ending and the guesses, as players see and tap them."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.screens import SMALL, SMALL_PHONE, serious_findings, tap
from tests.support.full_table import FullTable
from tests.support.served import KEY

MARKUP = "<b>Ben</b>"


@pytest.fixture
def saved(tmp_path):
    """`served_from` closes it."""
    return FullTable(tmp_path / "saved")


def served_from(table, serve):
    tokens = [table.token(seat) for seat in range(len(table.session.players))]
    table.close()
    return serve(folder=table.folder, pace=60), tokens


def test_players_look_through_the_ending_keep_a_picture_and_play_again(saved, serve, screens, tmp_path):
    saved.start("trivia", ["Ada", MARKUP], length="quick")
    saved.play_out()
    recap = saved.recap()
    served, tokens = served_from(saved, serve)
    phone, screen = screens.phone(served, tokens[0], size=SMALL_PHONE), screens.table(served, SMALL)
    winner, own = recap["ranking"][0], next(r for r in recap["ranking"] if r["seat"] == 0)
    wanted = {
        "podium": winner["name"],
        "story": recap["turning_points"][0]["title"],
        "awards": MARKUP,
        "missed": own["missed"][0]["text"],
    }
    for tab, words in wanted.items():
        for page in (phone, screen):
            tap(page, f'[data-tab="{tab}"]')
            expect(page.locator(".recap-page")).to_contain_text(words)
            assert page.locator("#side").evaluate("(side) => side.scrollHeight <= side.clientHeight")
    assert screen.locator(".missed").evaluate("(list) => list.scrollHeight <= list.clientHeight")
    expect(screen.locator(".miss").last).to_be_hidden()
    tap(screen, '.missed [data-turn="-1"]')
    expect(screen.locator(".miss").last).to_be_in_viewport(ratio=1)
    assert serious_findings(phone) == []

    tap(phone, phone.get_by_role("button", name="Keep as a picture"))
    with phone.expect_download() as download:
        phone.get_by_role("button", name="Save the picture").click()
        expect(phone.locator(".toast")).to_contain_text("choose Keep")
    download.value.save_as(tmp_path / "kept.png")
    with Image.open(tmp_path / "kept.png") as picture:
        colours = {colour[:3] for _, colour in picture.getcolors(1_000_000)}
    assert {(0xFF, 0x5A, 0x52), (0x3D, 0xDC, 0x84)} <= colours
    phone.get_by_role("button", name="Close").click()

    tap(phone, phone.get_by_role("button", name="Rematch"))
    expect(phone.locator(".rematch")).to_contain_text("1 of 2 ready")
    served.post("/api/rematch", {"sitting": 1}, tokens[1])
    expect(phone.locator(".recap")).to_have_count(0)

    host = screens.host(served)
    tap(host, host.get_by_role("button", name=re.compile("^Recap of")))
    expect(host.locator('dialog [data-place="1"]')).to_contain_text(winner["name"])


def test_a_player_locks_in_a_guess_that_outlasts_a_reload_and_is_revealed_with_the_answer(
    saved, serve, screens
):
    saved.start("trivia", ["Ada", "Ben"], timer="60")
    saved.reach_a_question(seat=0)
    right = saved.option(right=True)
    served, (ada, ben) = served_from(saved, serve)
    served.post("/api/pause", {"paused": True}, KEY)
    phone, screen = screens.phone(served, ben, size=SMALL_PHONE), screens.table(served)
    served.post("/api/pause", {"paused": False}, KEY)
    expect(screen.get_by_role("timer")).to_be_visible()
    tap(phone, f'[data-guess="{right}"]')
    expect(screen.locator(".guessed")).to_contain_text("Ben")
    phone.reload()
    expect(phone.locator(f'[data-guess="{right}"]')).to_have_attribute("aria-pressed", "true")
    served.act(ada, served.view(ada)["prompts"][0], right)
    for page in (phone, screen):
        expect(page.locator(".guessed .right")).to_contain_text("1/1")
