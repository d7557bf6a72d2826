"""Walking up to a convention table."""

import zipfile
from random import Random

import pytest
from playwright.sync_api import expect

from companion.content.decks.library import SHIPPED, DeckLibrary
from companion.games import Catalogue
from tests.browser.screens import PANEL, SMALL, TV, answer, serious_findings, wait_for_tap_guard
from tests.games.trivia.scenario import question_ids
from tests.support.served import any_answer, eventually

WIFI = {"wifi_name": "Starbase 12", "wifi_password": "engage-warp-9"}


def start_convention(serve, game, pace=0.1, poweroff="false", **choices):
    served = serve("--convention", "--poweroff", poweroff, pace=pace)
    choices = {"game": game, "patience": 600, **WIFI, **choices}
    assert served.request("PUT", "/api/convention", choices, served.key).status == 200
    return served


def convention_view(served):
    return served.view()["extensions"]["convention"]


def tap(page, name):
    wait_for_tap_guard(page)
    page.get_by_role("button", name=name).last.click()


# The data games share one interpreter, so one of them is enough for the short run.
@pytest.mark.parametrize(
    "game",
    [
        pytest.param(game, marks=[pytest.mark.soak] if game in ("snakes", "goose", "wheel") else [])
        for game in Catalogue()
    ],
)
def test_a_stranger_reaches_their_first_move_within_three_taps_of_giving_a_name(serve, screens, game):
    served = start_convention(serve, game)
    phone = screens.phone(served, name="Captain")
    tap(phone, "Start now")
    taps, prompt = 1, phone.locator(".prompt.required").first
    # Being drawn into a fight or a race by an encounter is play too, though it is settled by a throw.
    while prompt.get_attribute("data-kind") == "roll" and not prompt.get_attribute("data-prompt").endswith(
        ("fight", "race")
    ):
        expect(phone.get_by_text("I threw")).to_have_count(0)
        taps += answer(phone)
    assert taps <= 3
    expect(phone.locator(".strip")).to_contain_text("Quick game")
    asked = prompt.get_attribute("data-prompt")
    phone.reload()
    expect(prompt).to_have_attribute("data-prompt", asked)
    assert answer(phone)


def test_the_public_screens_invite_call_by_name_and_lead_nowhere_else(serve, screens):
    served = start_convention(serve, "trivia", pace=5, seats=2)
    table, big = screens.table(served, SMALL), screens.open(served, "/big", TV)

    def sound():
        for page in (table, big):
            assert serious_findings(page) == []
            assert page.locator("a").count() == 0
            assert served.key not in page.content()
        assert served.view(served.key)["join_code"] not in big.content()

    for code in ("the Wi-Fi", "joining"):
        expect(table.get_by_role("img", name=f"QR code for {code}")).to_be_in_viewport(ratio=1)
    expect(big.get_by_text("Do you know?")).to_be_visible()
    sound()
    tap(table, "Play here")
    tap(table, "Play with no phone")
    expect(big.locator(".lobby-seats")).to_contain_text("Guest 1")
    assert serious_findings(table) == []
    tap(table, "Start now")
    eventually(lambda: convention_view(served)["stage"] == "playing")
    newcomer = screens.phone(served, name="<i>Doctor")
    expect(table.locator("[data-alert=called]")).to_contain_text("<i>Doctor")
    expect(table.locator(".where")).to_contain_text(f":{served.port}")
    tap(newcomer, "Take it")
    expect(big.locator(".scores")).to_contain_text("<i>Doctor")
    sound()


def test_an_onlooker_plays_along_for_a_score_that_outlasts_a_reload(serve, screens):
    served = start_convention(serve, "trivia", pace=5, seats=2, network="shared")
    players, generator = [served.join("Captain"), served.join("Doctor")], Random(1)
    served.post("/api/convention/start", {}, players[0])

    def step():
        token, prompt = next((t, p) for t in players for p in served.view(t)["prompts"] if p["required"])
        served.act(token, prompt, any_answer(prompt, generator))

    while not convention_view(served)["poll"]:
        step()
    phone = screens.phone(served)
    guess = phone.locator("[data-guess]").first
    picked = guess.get_attribute("data-guess")
    guess.click()
    expect(guess).to_have_attribute("aria-pressed", "true")
    assert serious_findings(phone) == []
    step()
    score = f"Your score: {int(convention_view(served)['solved']['option'] == picked)} of 1."
    expect(phone.locator(".play-along")).to_contain_text(score)
    phone.reload()
    expect(phone.locator(".play-along")).to_contain_text(score)


def test_the_host_names_the_board_removes_a_name_backs_up_and_shuts_down(serve, screens, tmp_path):
    served = serve("--convention", "--poweroff", f"touch {tmp_path / 'off'}", pace=5)
    host = screens.host(served, "/convention")
    host.get_by_role("combobox", name="Game", exact=True).select_option("trivia")
    host.get_by_label("Wi-Fi name").fill("Starbase 12")
    host.get_by_role("button", name="Save", exact=True).click()
    eventually(lambda: served.view()["game"] == "trivia")
    token = served.join("Rogue")
    tap(host, "Block Rogue")
    host.locator("dialog").get_by_role("button", name="Remove").click()
    eventually(lambda: served.get("/api/view", token).status == 401)
    assert serious_findings(host) == []
    with host.expect_download() as download:
        tap(host, "Back up")
    assert "table.sqlite3" in zipfile.ZipFile(download.value.path()).namelist()
    tap(host, "Shut down")
    tap(host, "Shut down")
    expect(host.get_by_text("Everything is saved")).to_be_visible()
    assert (tmp_path / "off").exists()


def test_the_host_skips_a_call_by_name_and_the_players_are_told_whose_result_counts(serve, screens):
    served = start_convention(serve, "missions", pace=0, seats=2, network="shared")
    table, host = screens.table(served, SMALL), screens.host(served, "/convention")
    phone = screens.phone(served, name="Captain")
    tap(phone, "Start now")
    expect(host.get_by_role("button", name="Skip Captain's turn")).to_be_visible()
    served.join("Doctor")
    version = served.view()["version"]
    tap(host, "Skip the call for Doctor")
    eventually(lambda: not convention_view(served)["calls"])
    assert served.view()["version"] == version
    tap(table, "Take a seat")
    tap(table, "Play with no phone")
    expect(table.locator(".toast")).to_have_text("You are playing as Guest 1.")
    while served.view()["winner"] is None:
        served.post("/api/convention/skip", {}, served.key)
    for page, name in ((phone, "Captain"), (table, "Guest 1")):
        expect(page.locator("[data-notice=results]")).to_contain_text(f"{name} made 0 of")
        assert serious_findings(page) == []


def test_a_skipped_player_is_told_so_in_place_of_the_bots_verdict(serve, screens):
    served = start_convention(serve, "trivia", pace=60, seats=2, network="shared")
    host = screens.host(served, "/convention")
    expect(host.get_by_role("region", name="Convention mode is on")).to_contain_text("--convention flag")
    expect(host.get_by_role("button", name="Turn it off")).to_have_count(0)
    phone = screens.phone(served, name="Captain")
    tap(phone, "Start now")

    def has_answered():
        log = served.get("/api/log").json
        return any(line["kind"] == "answer.judged" and line["seat"] == 0 for line in log)

    eventually(lambda: convention_view(served)["stage"] == "playing")
    while not has_answered():
        assert served.post("/api/convention/skip", {}, served.key).status == 200
    result = phone.locator(f'[data-result="{served.view()["version"]}"]')
    expect(result).to_contain_text("a bot played for Captain.")
    expect(phone.locator("[data-result]")).to_have_count(1)


def test_play_here_takes_a_name_by_touch_and_long_wifi_names_leave_the_codes_in_sight(serve, screens):
    wifi = {"wifi_name": "W" * 32, "wifi_password": "M" * 63}
    served = start_convention(serve, "trivia", pace=5, **wifi)
    small = screens.table(served, SMALL, has_touch=True)
    pages = [small, screens.table(served, PANEL), screens.open(served, "/big", (1280, 720))]

    def codes_are_in_sight():
        for page in pages:
            expect(page.locator(".sign")).to_have_count(2)
            for sign in page.locator(".sign").all():
                expect(sign).to_be_in_viewport(ratio=0.99)

    codes_are_in_sight()
    tap(small, "Play here")
    wait_for_tap_guard(small)
    for letter in "kim":
        small.locator(f'[data-key="{letter}"]').tap()
    for control in ('[data-key="Space"]', ".primary"):
        expect(small.locator(f"dialog {control}").first).to_be_in_viewport(ratio=1)
    tap(small, "Play with no phone")
    for page in pages:
        expect(page.locator(".lobby-seats")).to_contain_text("Kim")
    codes_are_in_sight()


def test_an_onlookers_half_typed_name_outlasts_the_next_question(serve, screens):
    served = start_convention(serve, "trivia", pace=5, seats=2, network="shared")
    players, generator = [served.join("Captain"), served.join("Doctor")], Random(1)
    served.post("/api/convention/start", {}, players[0])
    phone = screens.phone(served)
    keys = {
        key: each.answers[0]
        for name in SHIPPED
        for each, key in question_ids(DeckLibrary().load(name)).items()
    }

    def play_until(asking):
        while bool(convention_view(served)["poll"]) != asking:
            token, prompt = next((t, p) for t in players for p in served.view(t)["prompts"] if p["required"])
            served.act(token, prompt, any_answer(prompt, generator))

    play_until(asking=True)
    right = keys[served.view()["public"]["card"]["id"]]
    guess = phone.locator("[data-guess]").filter(has=phone.get_by_text(right, exact=True))
    guess.click()
    expect(guess).to_have_attribute("aria-pressed", "true")
    play_until(asking=False)
    name = phone.get_by_label("Name for the crowd's list")
    name.press_sequentially("Lur")
    play_until(asking=True)
    expect(phone.locator("[data-guess]").first).to_be_visible()
    phone.keyboard.type("ker")
    expect(name).to_have_value("Lurker")
    tap(phone, "List me")
    eventually(lambda: [each["name"] for each in convention_view(served)["crowd_leaders"]] == ["Lurker"])
