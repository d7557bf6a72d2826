"""What the stage shows, and when: results, arrivals, the map, and a family with only the table screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.made_up_game import PROMPT, MadeUpGame
from tests.browser.screens import (
    PANEL,
    SMALL,
    SMALL_PHONE,
    open_from_menu,
    serious_findings,
    space_point,
    stop_clock,
    tap,
    wait_for_prompt,
    wait_for_tap_guard,
)
from tests.browser.test_starfarers import BLUE, PEOPLE, RED, open_prompt, start_building
from tests.browser.touch_player import LAYOUT_FAULTS, TouchPlayer
from tests.support.served import eventually

NO_PHONES = [{"name": name, "phone": False} for name in ("Red", "Blue")]
STOPS = [{"id": "tos-02", "label": "Near"}, {"id": "tos-03", "label": "Far"}]
MOVE = PROMPT | {"id": "a", "key": "move", "kind": "move", "text": "Move.", "pawn": "red", "options": STOPS}
MOVE |= {"lit": True}
ROLL = PROMPT | {"id": "b", "key": "roll", "kind": "roll", "text": "Roll.", "dice": []}


def act(served, token, *replies):
    for reply in replies:
        assert served.act(token, open_prompt(served, token), reply).status == 200


def test_a_family_names_its_players_types_an_answer_and_plays_again_by_touch_alone(serve, screens):
    served = serve()
    table = screens.table(served, SMALL, has_touch=True)
    finger = TouchPlayer(served, table, served.screen, [SMALL, PANEL], "family", every_step=False)
    expect(table.locator("#lobby")).to_contain_text("The host starts the game")
    finger.inspect("lobby")
    served.post("/api/settings", {"screen_starts": True}, served.key)

    finger.tap("text=Play right here", "games")
    finger.tap('[data-game="trivia"]')
    finger.tap('[aria-label="Name of player 1"]', "naming")
    assert serious_findings(table) == []
    for key in ("j", "p", "Delete", "o", "Space", "123", "2"):
        finger.tap(f'[data-key="{key}"]:visible')
    for button in ("text=Done", '[aria-label="Add a player"]', '[aria-label="Add a bot"]'):
        finger.tap(button)
    finger.inspect("players")
    for button in ("footer .primary", '[data-setting="answers"]'):
        finger.tap(button)
    finger.inspect("options")
    finger.tap("text=Start game")
    view = eventually(lambda: served.view()["game"] and served.view())
    assert [seat["name"] for seat in view["seats"]] == ["Jo 2", "Player 2", "Helm"]
    assert view["options"]["answers"] == "typed"

    served.new_game(players=NO_PHONES, answers="typed", length="quick")
    act(served, served.screen, [6], [1], [1], "tos-02")
    finger.look_at(open_prompt(served, served.screen))
    for selector in ('[data-key="z"]', '[data-key="q"]', "[data-send]"):
        finger.tap(selector)
    expect(table.locator(".result")).to_contain_text("Red was wrong")
    assert [
        entry["facts"]["given"] for entry in served.view()["log"] if entry["kind"] == "answer.judged"
    ] == ["zq"]

    finger.sleep()
    while prompt := open_prompt(served, served.screen):
        act(
            served,
            served.screen,
            prompt["options"][0]["id"] if "options" in prompt else prompt.get("longest") and "no",
        )
    finger.catch_up()
    won = served.view()["sitting"]
    finger.tap("text=Rematch")
    expect(table.locator("[data-roll]")).to_be_visible()
    assert served.view()["sitting"] == won + 1

    open_from_menu(table, "New game")
    finger.tap('[data-game="missions"]')
    expect(table.get_by_label("Name of player 1")).to_have_value("Jo 2")
    assert finger.faults == {}


def test_the_table_screen_remembers_real_dice_and_takes_back_a_mis_tap(serve, screens):
    served = serve()
    served.new_game(players=NO_PHONES)
    table = screens.table(served, SMALL)
    tap(table, "[data-real]")
    table.reload()
    for face in "616":
        tap(table, table.get_by_role("button", name=face, exact=True))
    tap(table, "[data-option]")
    expect(table.locator('[data-pawn="red"]')).to_have_attribute("data-at", "tos-07")
    tap(table, "#take-back")
    expect(table.locator('[data-pawn="red"]')).to_have_attribute("data-at", "tos-01")


def test_a_result_stays_until_it_is_read_however_much_happens_and_through_a_reload(serve, screens):
    served = serve()
    red, blue = served.new_game(answers="typed")
    act(served, red, [6])
    act(served, blue, [1])
    act(served, red, [1], "tos-02")
    phone = wait_for_prompt(screens.phone(served, red, size=SMALL_PHONE), open_prompt(served, red))
    tap(phone, "[data-pass]")
    expect(phone.locator(".result")).to_contain_text("You passed")
    act(served, blue, [1], "tng-02")
    expect(phone.locator("#headline")).to_contain_text("Green is typing")
    phone.reload()
    expect(phone.locator(".result")).to_contain_text("You passed")
    assert serious_findings(phone) == []
    tap(phone, "[data-read]")
    phone.reload()
    expect(phone.locator(".trivia-question")).to_have_text(open_prompt(served, blue)["text"])
    expect(phone.locator(".result")).to_have_count(0)


def test_the_table_screen_moves_on_from_a_result_when_somebody_on_a_phone_rolls(serve, screens):
    served = serve()
    blue = served.new_game(players=[NO_PHONES[0], {"name": "Blue"}], answers="typed")[1]
    act(served, served.screen, [6])
    act(served, blue, [1])
    act(served, served.screen, [1], "tos-02")
    table = wait_for_prompt(screens.table(served, SMALL, has_touch=True), open_prompt(served, served.screen))
    tap(table, "[data-pass]")
    expect(table.locator("[data-read]")).to_be_visible()
    act(served, blue, [1], "tng-02")
    expect(table.locator(".trivia-question")).to_have_text(open_prompt(served, blue)["text"])
    expect(table.locator(".result")).to_have_count(0)
    act(served, blue, "no idea")
    wait_for_prompt(table, open_prompt(served, served.screen))
    expect(table.locator(".result")).to_contain_text("Blue was wrong")


def test_a_counter_offer_takes_the_place_of_roll_but_not_from_under_a_finger(serve, screens):
    served = serve()
    tokens = served.new_game("starfarers", PEOPLE)
    start_building(served, tokens)
    phone = wait_for_prompt(
        screens.phone(served, tokens[RED], size=SMALL_PHONE), open_prompt(served, tokens[RED])
    )
    stop_clock(phone)
    phone.locator("[data-real]").hover()
    phone.mouse.down()

    offer = next(each for each in served.view(tokens[BLUE])["prompts"] if each["key"] == "offer")
    nothing = {thing["id"]: 0 for thing in offer["things"]}
    assert served.act(tokens[BLUE], offer, nothing | {"give-ore": 1, "get-fuel": 1}).status == 200
    # Long enough for the view to arrive. The page's own clock stands still.
    phone.wait_for_timeout(500)
    expect(phone.locator("[data-roll]")).to_be_visible()
    phone.mouse.up()
    expect(phone.locator('[data-option="accept"]')).to_be_in_viewport(ratio=1)
    expect(phone.locator("[data-roll]")).to_have_count(0)
    assert phone.evaluate("'settling' in document.body.dataset")
    assert phone.evaluate(LAYOUT_FAULTS) == []

    phone.clock.resume()
    tap(phone, "[data-back]")
    expect(phone.locator("[data-roll]")).to_be_visible()
    expect(phone.locator(".action.urgent")).to_contain_text("Blue's offer")


def test_closing_the_doubles_offer_lights_the_players_own_stops_again(serve, screens):
    served = serve()
    served.new_game("missions", NO_PHONES)
    act(served, served.screen, [6, 5], [1, 2], [3, 4])
    for reply in (None, [3, 4], None):
        prompt = open_prompt(served, served.screen)
        act(served, served.screen, reply or prompt["options"][0]["id"])
    while (prompt := open_prompt(served, served.screen))["kind"] != "roll":
        act(served, served.screen, prompt["options"][0]["id"])
    act(served, served.screen, [2, 2])
    own = served.view()["focus"]
    table = wait_for_prompt(screens.table(served), open_prompt(served, served.screen))
    tap(table, table.get_by_role("button", name="Doubles"))
    eventually(lambda: served.view()["focus"] != own)
    tap(table, "[data-back]")
    eventually(lambda: served.view()["focus"] == own)


def test_a_tap_beside_a_ship_picks_that_ship_and_flies_no_other(serve, screens):
    game = MadeUpGame(serve(), screens, game="starfarers")
    page, spaces = game.page, game.served.get("/api/board").json["spaces"]
    page.set_viewport_size({"width": 480, "height": 320})
    ships = [pawn["id"] for pawn in game.view["seats"][0]["pawns"]][:2]
    stops = [space for space in spaces if space.get("minor")]
    home, start = stops[len(stops) // 2], stops[0]
    game.view["pawns"] = dict(zip(ships, (start["id"], home["id"]), strict=True))
    options = [{"id": stop["id"], "label": stop["label"]} for stop in stops if stop not in (home, start)]
    first, second = (MOVE | {"id": ship, "pawn": ship, "options": options} for ship in ships)
    game.ask(first, second)
    wait_for_tap_guard(page)
    x, y = space_point(page, home["id"])
    page.mouse.click(x + 7, y)
    expect(page.locator(f'[data-prompt="{second["id"]}"]')).to_be_visible()
    assert game.answers == []


@pytest.mark.parametrize("prompt", [MOVE, ROLL], ids=["move", "roll"])
def test_the_map_gives_way_to_the_lights_and_comes_back_when_asked_for(serve, screens, prompt):
    game = MadeUpGame(serve(), screens)
    board = game.page.locator("game-board")
    assert not game.view["lit"], "The simulated lights lie under no cardboard."
    game.ask(prompt)
    expect(board).to_be_visible()
    game.view["lit"] = True
    game.ask(prompt)
    expect(board).to_be_hidden()
    tap(game.page, '[data-sheet="map"]')
    expect(board).to_be_visible()
    tap(game.page, '[data-sheet="map"]')
    game.view["lit"] = False
    game.ask(prompt)
    expect(board).to_be_visible()


def test_the_layout_check_finds_each_kind_of_fault(serve, screens):
    served = serve()
    served.new_game(players=NO_PHONES)
    table = screens.table(served, SMALL)
    assert table.evaluate(LAYOUT_FAULTS) == []
    for selector, rules, fault in (
        ("[data-roll]", "translate: 0 400px", "is out of sight"),
        ("[data-roll]", "scale: 0.5", "is only"),
        ("#scene", "pointer-events: auto", "is covered"),
        (".asking h2", "width: 2em; white-space: nowrap; overflow: hidden", "is clipped"),
    ):
        table.locator(selector).evaluate("(each, rules) => { each.style.cssText = rules; }", rules)
        assert fault in " ".join(table.evaluate(LAYOUT_FAULTS))
        table.locator(selector).evaluate("(each) => { each.style.cssText = ''; }")


def test_an_answer_that_comes_too_late_is_told_from_a_wrong_one(serve, screens):
    game = MadeUpGame(serve(), screens, game="trivia")
    verdict = {"seat": 0, "question": "", "right": False, "answer": "Sehlat", "given": ""}
    entry = {"version": game.view["version"] + 1, "seat": 0, "cue": "", "spaces": [], "lesson": ""}
    game.view["log"] = [
        entry | {"kind": "question.expired", "text": "Red runs out of time.", "facts": {"seat": 0}},
        entry | {"kind": "answer.judged", "text": "Red is wrong.", "facts": verdict},
    ]
    game.ask()
    expect(game.page.locator(".result")).to_contain_text("Red runs out of time.")
    expect(game.page.locator(".result")).to_contain_text("Sehlat")


def test_seats_with_no_names_have_pawns_with_different_letters(serve, screens):
    served = serve()
    served.new_game(players=[{"name": name, "phone": False} for name in ("Player 1", "Player 2", "Jo 2")])
    expect(screens.table(served).locator("#scores .badge")).to_have_text(["P1", "P2", "J"])


def test_before_anything_has_happened_the_stage_says_who_is_waited_for(serve, screens):
    served = serve()
    served.new_game()
    table = screens.table(served, SMALL)
    expect(table.locator("#board")).to_be_visible()
    expect(table.locator("#side").get_by_text("Red is rolling")).to_be_visible()
