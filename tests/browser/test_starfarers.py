"""Starfarers in Chromium: a whole game through the simulated wires, and the phone's own controls."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import SMALL, answer, serious_findings, tap, wait_for_prompt
from tests.support.served import eventually

RED, BLUE = 0, 1
PEOPLE = [{"name": name} for name in ("Red", "Blue", "Yellow")]


def open_prompt(served, token):
    return next((prompt for prompt in served.view(token)["prompts"] if prompt["required"]), None)


@pytest.mark.soak
def test_a_whole_quick_game_through_the_simulated_wires(serve, screens):
    served = serve()
    players = [{"name": "Red"}, {"name": "Blue", "bot": True}, {"name": "Yellow", "bot": True}]
    red = served.new_game("starfarers", players, length="quick")[RED]
    phone, screen, wired = screens.phone(served, red), screens.table(served), set()

    def wire(what, **body):
        assert served.post(f"/api/simulator/{what}", body, served.screen).status < 300

    def next_move():
        """Bots hold still once they have made Red an offer, so those are answered too."""
        view = served.view(red)
        due = [each for each in view["prompts"] if each["required"] or each["key"].startswith("reply")]
        return "won" if view["winner"] is not None else due and due[0]

    while (prompt := eventually(next_move)) != "won":
        if not prompt["required"]:
            served.act(red, prompt, "decline")
            continue
        version = served.view()["version"]
        hint = served.get(f"/api/hint?prompt={prompt['id']}", red).json
        advised = next(each for each in served.view(red)["prompts"] if each["id"] == hint["prompt"])
        if advised["kind"] == "roll":
            wire("throw")
            wired.add(advised["dice"][0]["name"])
        elif advised["kind"] == "move":
            stops = {option["id"] for option in advised["options"]}
            wire("lift", pawn=advised["pawn"])
            eventually(
                lambda stops=stops: stops <= served.get("/api/simulator", served.screen).json["leds"].keys()
            )
            wire("put", pawn=advised["pawn"], space=hint["answer"])
            eventually(lambda pawn=advised["pawn"], to=hint["answer"]: served.view()["pawns"].get(pawn) == to)
            wired.add("pawn")
        elif advised["required"] and not advised["key"].startswith("orders"):
            option = hint["answer"] if advised["kind"] == "choose" else None
            answer(wait_for_prompt(phone, advised), option, fast=True)
        else:
            served.act(red, advised, hint["answer"])
        eventually(lambda version=version: served.view()["version"] > version)

    view = served.view()
    assert wired == {"die", "ball", "pawn"}
    expect(screen.locator('.podium [data-place="1"]')).to_contain_text(view["seats"][view["winner"]]["name"])
    fleet = view["public"]["fleets"][RED]
    assert len(fleet["colonies"] + fleet["posts"]) > 3
    expect(screen.locator('[data-owner="0"]')).to_have_count(len(fleet["colonies"] + fleet["posts"]))
    assert serious_findings(screen) == []


def start_building(served, tokens):
    """Red has rolled a 2, and the host has seen to it that Red holds fuel and Blue holds ore."""
    for token, faces in zip([*tokens, tokens[RED]], ([6, 6], [1, 1], [1, 1], [1, 1]), strict=True):
        served.act(token, open_prompt(served, token), faces)
    changes = [
        (seat, f"-{card}") for seat in (RED, BLUE) for card in ("ore", "fuel", "carbon", "food", "goods") * 5
    ]
    for seat, change in [*changes, *[(RED, "+fuel")] * 7, (BLUE, "+ore")]:
        held = (
            served.view(tokens[seat])["mine"]
            or served.get(f"/api/peek?seat={seat}", served.screen).json["mine"]
        )
        if change[0] == "+" or held["hand"][change[1:]]:
            [fix] = [
                c for c in served.get("/api/corrections", served.key).json if c["key"] == f"fix-hand-{seat}"
            ]
            served.post("/api/corrections", {"prompt": fix["id"], "answer": change}, served.key)


def test_a_turn_of_offers_bank_trades_building_and_an_encounter_from_phone_to_phone(serve, screens):
    served = serve()
    tokens = served.new_game("starfarers", PEOPLE, encounters="scan")
    start_building(served, tokens)
    red, blue = (screens.phone(served, token) for token in tokens[:2])
    expect(red.locator('[data-item="cannon"]')).to_contain_text("Missing 2 carbon")

    red.get_by_role("button", name="Offer a trade").click()
    tap(red, '[data-thing="give-fuel"] [data-step="1"]')
    tap(red, '[data-thing="get-ore"] [data-step="1"]')
    assert serious_findings(red) == []
    tap(red, "[data-send]")
    tap(blue, '[data-option="accept"]')
    expect(blue.locator('[data-resource="fuel"] b')).to_have_text("1")

    tap(red, '[data-offer="build"]')
    tap(red, '[data-option="bank"]')
    tap(red, '[data-option="fuel>food"]')
    expect(red.locator('[data-resource="food"] b')).to_have_text("1")
    tap(red, '[data-option="booster"]')
    expect(red.locator('[data-resource="fuel"] b')).to_have_text("1")
    tap(red, "[data-real]")
    tap(red, '[data-ball="black"]')
    tap(red, '[data-ball="red"]')

    drawing = eventually(lambda: open_prompt(served, tokens[BLUE]))
    assert served.act(tokens[BLUE], drawing, "e3").status == 200
    expect(blue.locator(".starfarers-story")).to_contain_text("merchant barge")
    expect(red.locator(".starfarers-story")).to_contain_text("Listen to Blue")
    assert serious_findings(blue) == []
    tap(red, '[data-thing="food"] [data-step="1"]')
    tap(red, "[data-send]")
    expect(blue.locator(".starfarers-story")).to_contain_text("stows the crate")
    wait_for_prompt(red, open_prompt(served, tokens[RED]))
    expect(red.locator(".starfarers-instruments")).to_contain_text("Speed 4")
    assert serious_findings(red) == []
    tap(red, '[data-option="end"]')
    expect(blue.locator("#headline")).to_have_text("Your turn")


def test_with_no_phones_the_hand_stays_covered_until_its_owner_opens_it(serve, screens):
    served = serve()
    served.new_game("starfarers", [person | {"phone": False} for person in PEOPLE])
    start_building(served, [served.screen] * 3)
    screen = screens.table(served, SMALL)
    expect(screen.locator("[data-roll]")).to_be_visible()
    expect(screen.locator(".starfarers-hand")).to_have_count(0)
    tap(screen, '[data-offer="build"]')
    expect(screen.locator('[data-resource="fuel"] b')).to_have_text("7")
    tap(screen, '[data-option="booster"]')
    expect(screen.locator(".starfarers-hand")).to_have_count(0)
    assert served.view()["public"]["fleets"][RED]["parts"]["booster"] == 1


def test_the_small_screen_says_how_to_make_a_real_reserve_pile(serve, screens):
    served = serve()
    served.new_game("starfarers", [person | {"phone": False} for person in PEOPLE], cards="real")
    for faces in ([6, 6], [1, 1], [1, 1]):
        served.act(served.screen, open_prompt(served, served.screen), faces)
    while (prompt := open_prompt(served, served.screen))["key"] != "produce":
        served.act(served.screen, prompt, "8")
    screen = screens.table(served, SMALL)
    expect(screen.locator(".result").get_by_text("Shuffle 12 cards")).to_be_in_viewport()
    expect(screen.locator("[data-roll]")).to_be_in_viewport(ratio=0.9)


def test_a_ship_far_from_any_site_is_shown_the_way_and_writing_an_offer_is_announced(serve, screens):
    served = serve()
    tokens = served.new_game("starfarers", PEOPLE)
    start_building(served, tokens)
    blue = screens.phone(served, tokens[BLUE], size=(360, 640))
    offer = next(each for each in served.view(tokens[RED])["prompts"] if each["key"] == "offer")
    served.act(tokens[RED], offer, {"give-fuel": 1, "get-ore": 1})
    wait_for_prompt(blue, next(p for p in served.view(tokens[BLUE])["prompts"] if p["key"] == "reply-0"))
    for control in ("[data-counter]", '[data-thing="get-fuel"] [data-step="1"]'):
        with blue.expect_response("**/api/focus") as reply:
            tap(blue, control)
        assert reply.value.ok
    tap(blue, "[data-send]")
    expect(blue.locator(".starfarers-offer")).to_contain_text("You offer")
    counter = served.view()["public"]["offers"][-1]
    assert (counter["give"], counter["get"]) == ({"ore": 1}, {"fuel": 2})
    # Red's offer can still be taken, but its Accept does not come back under the finger.
    expect(blue.locator('[data-option="accept"]')).to_have_count(0)

    served.act(tokens[RED], open_prompt(served, tokens[RED]), ["blue", "yellow"])
    red = screens.phone(served, tokens[RED], size=(360, 640))
    # A named space may be the stop on the way, too.
    board = served.get("/api/board").json
    named = board | {"spaces": [space | {"minor": False} for space in board["spaces"]]}
    red.route("**/api/board", lambda route: route.fulfill(json=named))
    red.reload()
    way = red.get_by_role("button", name="Towards").first
    expect(way).to_contain_text("more turn")
    expect(way).not_to_contain_text("Fly to")
    expect(way).to_be_in_viewport(ratio=1)
    stop = way.get_attribute("data-option")
    tap(red, way)
    eventually(lambda: served.view()["pawns"]["red-1"] == stop)


def test_a_result_in_the_middle_of_an_encounter_carries_the_words_that_explain_it(serve, screens):
    served = serve()
    served.new_game("starfarers", [person | {"phone": False} for person in PEOPLE], encounters="scan")
    start_building(served, [served.screen] * 3)
    table = screens.table(served)
    for reply in (["black", "red"], "e3", {}):
        assert served.act(served.screen, open_prompt(served, served.screen), reply).status == 200
    ending = served.view()["public"]["story"]["lines"][-1]
    expect(table.locator(".result")).to_contain_text(ending)
