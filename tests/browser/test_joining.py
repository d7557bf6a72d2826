"""Joining a game that is under way, and coming back to one."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import SMALL, serious_findings, wait_for_tap_guard
from tests.support.served import eventually


def tap(page, name):
    wait_for_tap_guard(page)
    page.get_by_role("button", name=name, exact=name in ("Join", "Yes", "No")).click()


def scan_and_type(screens, served, name):
    phone = screens.open(served, f"/#join={served.view(served.key)['join_code']}", (360, 640))
    phone.get_by_label("Your name").fill(name)
    return phone


def test_a_newcomer_is_not_put_in_the_seat_of_somebody_who_has_no_phone(serve, screens):
    served = serve()
    served.new_game(players=[{"name": "Ann"}, {"name": "Ben", "phone": False}])
    phone, host = screens.phone(served, name="Cy"), screens.host(served)
    tap(phone, "Play as Ben")
    expect(phone.get_by_role("heading", name="Asking for the seat")).to_be_visible()
    expect(host.locator("[data-notice=claim]")).to_contain_text("may Cy take over")
    tap(host, "No")
    expect(phone.locator(".toast")).to_have_text("Ben keeps the seat.")
    expect(phone.get_by_role("button", name="Play as Ben")).to_be_visible()
    assert [seat["name"] for seat in served.view()["seats"]] == ["Ann", "Ben"]


def test_a_taken_name_keeps_the_typed_code_and_shows_the_way_back(serve, screens):
    served = serve()
    served.new_game("missions", [{"name": "Ann"}, {"name": "Ben"}])
    phone, code = screens.open(served, "/", (360, 640)), served.view(served.key)["join_code"]
    phone.get_by_text("You are watching").click()
    phone.get_by_label("Code on the table screen").fill(code)
    phone.get_by_label("Your name").fill("Ann")
    tap(phone, "Join")
    expect(phone.get_by_role("button", name="I am that Ann")).to_be_in_viewport(ratio=1)
    phone.get_by_label("Your name").fill("Ann B")
    tap(phone, "Join")
    eventually(lambda: "Ann B" in [person["name"] for person in served.view(served.key)["people"]])


@pytest.mark.parametrize("flags", [[], ["--convention"]])
def test_a_player_comes_back_in_another_browser_once_the_table_screen_agrees(serve, screens, flags):
    served = serve(*flags)
    old, _ = served.new_game("missions", [{"name": "Ann"}, {"name": "Ben"}])
    table, phone = screens.table(served, SMALL), scan_and_type(screens, served, "ann")
    tap(phone, "Join")
    expect(phone.get_by_role("alert")).to_contain_text("Somebody here is called Ann")
    tap(phone, "I am that ann")
    expect(phone.locator("#claim-number")).to_be_in_viewport()
    tap(table, "No")
    expect(phone.get_by_role("alert")).to_contain_text("did not confirm")
    expect(phone.locator("#secrets")).to_have_count(0)

    tap(phone, "I am that ann")
    expect(table.locator("[data-notice=claim]")).to_contain_text(phone.locator("#claim-number").inner_text())
    expect(table.get_by_role("button", name="Yes")).to_be_in_viewport(ratio=1)
    assert serious_findings(phone) == serious_findings(table) == []
    tap(table, "Yes")
    expect(phone.locator('.scores [data-seat="0"]')).to_contain_text("you")
    assert served.get("/api/view", old).status == 401


@pytest.mark.parametrize("flags", [[], ["--convention"]])
def test_a_lost_reply_to_join_does_not_lock_anybody_out_of_their_name(serve, screens, flags):
    served = serve(*flags, pace=5)
    phone = scan_and_type(screens, served, "Ann")

    def lose_the_reply(route):
        served.post("/api/join", route.request.post_data_json)
        route.abort()

    phone.route("**/api/join", lose_the_reply, times=1)
    tap(phone, "Join")
    expect(phone.get_by_role("alert")).to_contain_text("did not answer")
    eventually(lambda: served.view()["people"])
    phone.reload()
    tap(phone, "Join")
    expect(phone.get_by_label("Your name")).to_have_count(0)
    assert [person["name"] for person in served.view()["people"]] == ["Ann"]
