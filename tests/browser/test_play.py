"""The pages against the real server. Trivia stands in for any game."""

import json
import re
from random import Random

from playwright.sync_api import expect

from tests.browser.screens import (
    SMALL,
    answer,
    drag_pawn,
    go_to_host_page,
    open_from_menu,
    serious_findings,
    space_point,
    stop_clock,
    wait_for_prompt,
    wait_for_tap_guard,
)
from tests.support.served import any_answer, eventually

NO_PHONES = [{"name": "Red", "phone": False}, {"name": "Green", "phone": False}]
MARKUP = "<img src=x onerror=alert(1)>"


def play_until(served, tokens, kind, choices=1):
    """Answer over HTTP until someone has a prompt of this kind. Returns their token and the prompt."""
    generator = Random(1)
    while True:
        token, prompt = next(
            (token, prompt)
            for token in tokens
            for prompt in served.view(token)["prompts"]
            if prompt["required"]
        )
        if prompt["kind"] == kind and len(prompt["options"]) >= choices:
            return token, prompt
        served.act(token, prompt, any_answer(prompt, generator))


def test_a_stranger_scans_gives_a_name_and_is_seated_by_the_host(serve, screens):
    served = serve()
    phone = screens.phone(served, name=MARKUP)
    host = screens.host(served)
    assert phone.evaluate("[isSecureContext, location.hash]") == [False, ""]
    expect(phone.get_by_role("heading", name="You are aboard")).to_contain_text(MARKUP)
    expect(host.get_by_label("Seat 1: who plays")).to_contain_text(MARKUP)
    assert serious_findings(phone) == serious_findings(host) == []

    host.get_by_role("combobox").first.select_option("trivia")
    host.get_by_role("button", name="Start game").click()
    expect(phone.locator("#headline")).to_have_text("Your turn")
    for page in (phone, host, screens.table(served)):
        expect(page.locator("main").first).to_contain_text(MARKUP)
        assert page.locator("img[src=x]").count() == 0


def test_a_page_keeps_every_change_of_several_that_arrive_together(serve, screens):
    served = serve()
    served.new_game(players=NO_PHONES)
    view = served.view(served.screen)
    renamed = [view["seats"][0] | {"name": "Crimson"}, view["seats"][1]]
    events = "".join(
        f"data: {json.dumps(each)}\n\n" for each in (view, {"seats": renamed}, {"notice": "Tea."})
    )
    page = screens.table(served)
    page.route("**/api/events?only=changes", lambda route: route.fulfill(body=events))
    page.reload()
    expect(page.get_by_text("Tea.")).to_be_visible()
    expect(page.locator('.scores [data-seat="0"]')).to_contain_text("Crimson")


def test_a_seat_survives_a_reload_and_a_killed_server_but_not_removal(serve, screens):
    served = serve()
    served.new_game(players=[{"name": "Helm", "bot": True}, {"name": "Green"}])
    phone = screens.phone(served, name="Blue")
    own_seat = phone.locator('.scores [data-seat="0"]')
    expect(own_seat).to_contain_text("Blueyou")
    phone.reload()
    expect(own_seat).to_contain_text("Blueyou")

    served.kill()
    expect(phone.locator("#offline")).to_contain_text("Reconnecting")
    served.start()
    expect(phone.locator("#offline")).to_be_empty()
    expect(own_seat).to_contain_text("Blueyou")

    person = served.view()["seats"][0]["person"]
    served.request("DELETE", f"/api/people/{person}", token=served.key)
    expect(phone.get_by_label("Your name")).to_have_value("Blue")


def test_a_spectator_types_the_code_and_picks_a_seat(serve, screens):
    served = serve()
    served.new_game(players=NO_PHONES)
    phone = screens.phone(served)
    phone.get_by_text("Join with a code").click()
    phone.get_by_label("Your name").fill("Blue")
    phone.get_by_label("Code on the table screen").fill("wrong")
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("alert")).to_contain_text("not this table's code")
    expect(phone.get_by_label("Your name")).to_have_value("Blue")
    assert serious_findings(phone) == []

    phone.get_by_label("Code on the table screen").fill(served.view(served.key)["join_code"].lower())
    phone.keyboard.press("Enter")
    phone.get_by_role("button", name="Play as Green").click()
    screens.table(served).get_by_role("button", name="Yes").click()
    expect(phone.locator('.scores [data-seat="1"]')).to_contain_text("you")


def test_a_double_tap_does_not_answer_the_prompt_that_comes_up_under_it(serve, screens):
    served = serve()
    served.new_game(players=NO_PHONES)
    table = screens.table(served)
    sent = []
    table.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    stop_clock(table)

    table.locator("[data-roll]").click()
    expect(table.locator("#headline")).to_contain_text("Green")
    table.locator("[data-roll]").click(force=True)
    table.clock.run_for(1000)
    expect(table.locator("#headline")).to_contain_text("Green")
    assert len(sent) == 1

    answer(table)
    assert len(sent) == 2


def test_tapping_the_board_says_why_not_or_moves_and_the_move_can_be_undone(serve, screens):
    served = serve()
    token, move = play_until(served, served.new_game(), "move", choices=2)
    phone, host = wait_for_prompt(screens.phone(served, token), move), screens.host(served)
    start, stop = served.view()["pawns"][move["pawn"]], move["options"][0]["id"]
    assert serious_findings(phone) == []

    why = served.get(f"/api/why-not?prompt={move['id']}&space=command", token).json["text"]
    phone.touchscreen.tap(*space_point(phone, "command"))
    expect(phone.locator(".toast")).to_have_text(why)
    phone.get_by_role("button", name="Help").click()
    phone.get_by_role("button", name="What would a bot do?").click()
    expect(phone.locator(".advice")).not_to_be_empty()
    phone.get_by_role("button", name="Close").click()

    phone.touchscreen.tap(*space_point(phone, stop))
    pawn = phone.locator(f'[data-pawn="{move["pawn"]}"]')
    expect(pawn).to_have_attribute("data-at", stop)

    undo = served.view(served.key)["undo"]
    expect(host.locator("#undo")).to_contain_text(undo["label"])
    assert serious_findings(host) == []
    host.locator("#undo").click()
    if undo["reveals"]:
        host.get_by_role("dialog").get_by_role("button", name="Undo").click()
    expect(pawn).to_have_attribute("data-at", start)


def test_the_printed_link_is_one_click_from_a_game_against_bots(serve, screens):
    served = serve()
    simulator = screens.simulator(served)
    assert serious_findings(simulator) == []
    simulator.locator('[data-game="trivia"]').get_by_role("button", name="Play against bots").click()
    simulator.get_by_role("button", name="Throw").click()
    eventually(lambda: any(entry.get("cue") == "roll" for entry in served.get("/api/log").json))
    assert [seat["bot"] for seat in served.view()["seats"]] == [False, True, True]


def test_a_pawn_dragged_astray_is_guided_and_dragged_to_a_lit_space_moves(serve, screens):
    served = serve()
    served.new_game(players=NO_PHONES)
    _, move = play_until(served, [served.screen], "move")
    pawn, stop = move["pawn"], move["options"][0]["id"]
    simulator = screens.simulator(served)
    expect(simulator.locator(f'.led[data-space="{stop}"]')).to_be_attached()

    drag_pawn(simulator, pawn, "command")
    expect(simulator.locator('[data-notice="misplaced"]')).to_be_visible()
    expect(simulator.locator('.mark.misplaced[data-space="command"]')).to_be_attached()
    expect(simulator.get_by_text("Skip the wait")).to_be_visible()
    assert serious_findings(simulator) == []

    drag_pawn(simulator, pawn, stop)
    eventually(lambda: served.view()["pawns"][pawn] == stop)
    expect(simulator.locator('[data-notice="misplaced"]')).to_have_count(0)


def test_a_notice_adds_no_full_stop_to_a_space_that_has_its_own(serve, screens):
    served = serve()
    served.new_game(players=NO_PHONES)
    token, move = play_until(served, [served.screen], "move")
    while not move["text"].startswith("Engage!"):
        served.act(token, move, move["options"][0]["id"])
        token, move = play_until(served, [served.screen], "move")
    simulator = screens.simulator(served)
    drag_pawn(simulator, move["pawn"], "command")
    expect(simulator.locator('[data-notice="misplaced"]')).to_have_text(re.compile(r"First put .+ Engage!$"))


def test_a_whole_game_is_played_by_keyboard_on_the_smallest_screen(serve, screens):
    served = serve()
    served.new_game(players=[NO_PHONES[0], {"name": "Helm", "bot": True}], length="quick")
    table = screens.table(served, SMALL)
    assert table.locator("a").count() == 0
    assert serious_findings(table) == []
    while (view := eventually(lambda: waiting_or_won(served)))["winner"] is None:
        asked = next(prompt for prompt in view["prompts"] if prompt["required"])
        prompt = table.locator(f'[data-prompt="{asked["id"]}"]')
        table.locator(f'body[data-version="{view["version"]}"]').wait_for()
        while not prompt.count():
            table.locator("[data-read]").press("Enter")
        expect(prompt.locator("h2")).to_be_focused()
        assert "?." not in table.locator("#announcements").text_content()
        table.keyboard.press("Tab")
        table.keyboard.press("Enter")
        prompt.wait_for(state="detached")
    expect(table.locator("#announcements")).to_contain_text("wins!")


def waiting_or_won(served):
    view = served.view(served.screen)
    return view if view["winner"] is not None or any(each["required"] for each in view["prompts"]) else None


def test_real_dice_are_typed_in_and_a_rule_is_taught_once(serve, screens):
    served = serve()
    served.new_game(players=NO_PHONES)
    table = screens.table(served)
    table.get_by_text("I threw a real die").click()
    table.get_by_role("button", name="5", exact=True).click()
    expect(table.locator(".log")).to_contain_text("5")
    while not table.locator(".lesson").count():
        answer(table, fast=True)
    lesson = table.locator(".lesson p").inner_text()
    table.reload()
    expect(table.locator(".prompt")).to_be_visible()
    expect(table.locator("#lesson")).not_to_contain_text(lesson)


def test_settings_start_off_and_are_kept(serve, screens):
    served = serve()
    token, _ = play_until(served, served.new_game(), "move")
    phone = screens.phone(served, token)
    open_from_menu(phone, "Settings")
    expect(phone.get_by_role("checkbox", checked=False)).to_have_count(4)
    assert serious_findings(phone) == []
    for switch in phone.get_by_role("checkbox").all():
        switch.check()
    phone.reload()
    expect(phone.locator("html")).to_have_css("font-size", "20px")
    phone.evaluate("() => { window.spoken = []; speechSynthesis.speak = ({ text }) => spoken.push(text); }")
    phone.locator(".prompt").wait_for()
    assert phone.evaluate("document.getAnimations().length") == 0

    answer(phone)
    _, question = play_until(served, [token], "choose")
    label = question["options"][0]["label"]
    eventually(lambda: label in " ".join(phone.evaluate("spoken")))


def test_the_host_needs_the_key_then_pauses_overrules_and_resumes_a_saved_game(serve, screens):
    served = serve()
    served.new_game(players=NO_PHONES)
    play_until(served, [served.screen], "move")
    first = served.view()["sitting"]
    served.new_game()
    host = screens.open(served, "/host#key=wrong")
    expect(host.get_by_role("alert")).to_contain_text("not this table's key")
    host.evaluate("(key) => { location.hash = `key=${key}`; }", served.key)

    host.get_by_role("button", name="Resume Star Trek Trivia").click()
    eventually(lambda: served.view()["sitting"] == first)
    pawns = served.view()["pawns"]
    host.get_by_role("button", name="Overrule").click()
    host.locator("dialog .fold").first.click()
    assert serious_findings(host) == []
    host.locator("dialog [data-option]").nth(3).click()
    eventually(lambda: served.view()["pawns"] != pawns)

    wait_for_tap_guard(host)
    host.get_by_role("button", name="Pause").click()
    expect(host.locator("#headline")).to_have_text("Paused")
    host.get_by_label("Who plays Green's seat").select_option("bot")
    eventually(lambda: served.view()["seats"][1]["bot"])

    go_to_host_page(host, "Setup", "Table")
    host.get_by_role("button", name="Show the link").click()
    expect(host.get_by_role("link", name=served.screen)).to_be_visible()
    assert serious_findings(host) == []
