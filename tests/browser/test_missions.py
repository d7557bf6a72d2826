"""The 1979 game in Chromium, on the simulated table's wires."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.screens import (
    SMALL,
    answer,
    drag_pawn,
    open_from_menu,
    serious_findings,
    tap,
    wait_for_prompt,
    wait_for_tap_guard,
)
from tests.browser.touch_player import LAYOUT_FAULTS
from tests.support.served import eventually

RED, BLUE = 0, 1


def go_first(served, token):
    for dice in ([6, 5], [1, 2]):
        served.act(token, served.view(token)["prompts"][0], dice)


@pytest.mark.soak
def test_a_whole_game_through_the_simulated_wires(serve, screens):
    """Red throws electronic dice and drags a sensed pawn, on a bot's advice."""
    served, dice = serve(), Random(1)
    token, _ = served.new_game("missions", [{"name": "Red"}, {"name": "Blue", "bot": True}], seed=2)
    phone, simulator = screens.phone(served, token), screens.simulator(served)
    expect(phone.locator("[data-mission]")).to_have_count(4)
    expect(simulator.locator(".missions-layout li")).to_have_count(6)

    def work(what, **body):
        assert served.post(f"/api/simulator/{what}", body, served.key).status == 200

    def red_is_asked():
        view = served.view(token)
        return view if view["prompts"] or view["winner"] is not None else None

    def lit_on_the_strip():
        return served.get("/api/simulator", served.key).json["leds"].keys()

    def confirmed(move):
        """A stop short of the furthest counts down, unless the button is pressed."""
        view = served.view(token)
        if view["countdown"] and view["countdown"]["seconds"] > 1:
            work("press", button="confirm")
            return True
        return move not in view["prompts"]

    flights = 0
    while (view := eventually(red_is_asked))["winner"] is None:
        advice = served.get(f"/api/hint?prompt={view['prompts'][0]['id']}", token).json
        prompt = next(each for each in view["prompts"] if each["id"] == advice["prompt"])
        if prompt["kind"] == "roll":
            work("throw", faces=[dice.randint(1, 6), dice.randint(1, 6)])
        elif prompt["kind"] == "move" and prompt["pawn"] == "red":
            if prompt["key"] == "warp":
                stops = {option["id"] for option in prompt["options"]}
                eventually(lambda stops=stops: stops <= lit_on_the_strip())
            if flights:
                work("lift", pawn="red")
                work("put", pawn="red", space=advice["answer"])
            else:
                assert serious_findings(wait_for_prompt(phone, prompt)) == []
                drag_pawn(simulator, "red", advice["answer"])
            flights += 1
            eventually(lambda prompt=prompt: confirmed(prompt))
        elif prompt["required"]:
            answer(wait_for_prompt(phone, prompt), advice["answer"], fast=True)
        else:
            served.act(token, prompt, advice["answer"])
        eventually(lambda prompt=prompt: prompt not in served.view(token)["prompts"])

    winner = view["seats"][view["winner"]]
    assert flights >= 4
    assert view["pawns"][winner["colour"]] == f"{winner['colour']}-base"
    expect(simulator.locator("#headline")).to_have_text(f"{winner['name']} wins!")
    expect(simulator.locator(".missions-star")).to_have_count(len(view["public"]["explored"]))
    expect(simulator.locator("[data-lead], [data-mission]")).to_have_count(0)
    wait_for_tap_guard(phone)
    open_from_menu(phone, "Star chart")
    expect(phone.get_by_role("dialog")).to_contain_text(f"{winner['name']} has completed")
    assert serious_findings(phone) + serious_findings(simulator) == []


def test_a_phone_marks_the_stops_that_serve_its_missions_and_the_table_does_not(serve, screens):
    served = serve()
    tokens = served.new_game(
        "missions", [{"name": "Red"}, {"name": "Blue"}], seed=6, length="quick", people="4"
    )
    for token, faces in zip(tokens, ([6, 5], [1, 2]), strict=True):
        served.act(token, served.view(token)["prompts"][0], faces)
    phone, table = screens.phone(served, tokens[RED]), screens.table(served)
    missions = served.view(tokens[RED])["mine"]["missions"]
    leads = {lead["space"] for mission in missions for lead in mission["leads"]}
    phone.locator('[data-offer="use-teleport"]').click()
    expect(phone.locator("[data-option]").first).to_contain_text("Helps")
    expect(phone.locator("[data-lead]")).to_have_count(len(leads))
    expect(table.locator("#headline")).to_contain_text("teleporting")
    assert not any(mission["title"] in table.content() for mission in missions)
    expect(table.locator("[data-lead]")).to_have_count(0)


def test_with_no_phones_missions_show_only_while_the_peek_button_is_held(serve, screens):
    served = serve()
    served.new_game("missions", [{"name": name, "phone": False} for name in ("Red", "Blue")])
    go_first(served, served.screen)
    table = screens.table(served, SMALL)
    expect(table.locator("[data-mission]")).to_have_count(0)
    table.locator(f'[data-peek="{BLUE}"]').hover()
    table.mouse.down()
    expect(table.locator("[data-mission]")).to_have_count(4)
    for mission in table.locator("[data-mission]").all():
        expect(mission).to_be_in_viewport(ratio=0.99)
    table.mouse.up()
    expect(table.locator("[data-mission]")).to_have_count(0)


def test_with_the_real_box_a_player_names_the_card_and_declares_a_mission(serve, screens):
    served = serve()
    players = [{"name": name, "phone": False} for name in ("Red", "Blue")]
    served.new_game("missions", players, cards="box", sectors="numbered")
    go_first(served, served.screen)
    for reply in ([2, 3], "lyra-e"):
        assert served.act(served.screen, served.view(served.screen)["prompts"][0], reply).status == 200
    table = screens.table(served)
    answer(wait_for_prompt(table, served.view(served.screen)["prompts"][0]), "red-giant")
    expect(table.locator(".missions-find")).to_contain_text("Red Giant")
    wait_for_tap_guard(table)
    table.get_by_role("button", name="Finished a mission?").click()
    tap(table, table.get_by_role("button", name="Red Finished a mission?"))
    tap(table, '[data-option="deal"]')
    table.get_by_role("dialog", name="Replace the missions?").get_by_role("button", name="Cancel").click()
    tap(table, '[data-option="declare"]')
    expect(table.locator(f'[data-seat="{RED}"]')).to_contain_text("1 of 3 missions")


def test_a_discovery_that_completes_a_mission_is_headed_by_the_mission(serve, screens):
    served = serve()
    served.new_game("missions", [{"name": name, "phone": False} for name in ("Red", "Blue")], seed=2)
    latest = {}
    while not {"star.discovered", "mission.completed"} <= latest.keys():
        prompt = next(each for each in served.view(served.screen)["prompts"] if each["required"])
        advice = served.get(f"/api/hint?prompt={prompt['id']}", served.screen).json
        assert served.act(served.screen, {"id": advice["prompt"]}, advice["answer"]).status == 200
        view = served.view()
        latest = {each["kind"]: each for each in view["log"] if each["version"] == view["version"]}
    table = screens.table(served, SMALL)
    expect(table.locator(".result h2")).to_have_text("Mission complete")
    expect(table.locator(".result").get_by_text(latest["star.discovered"]["text"])).to_be_in_viewport()
    assert table.evaluate(LAYOUT_FAULTS) == []
