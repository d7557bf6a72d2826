"""The Devices page, on a phone, as somebody who has read nothing would use it."""

import re
import tomllib

import msgspec
import pytest
from playwright.sync_api import expect

from companion.engine.board import Board, wiring_order
from tests.browser.screens import go_to_host_page, serious_findings, wait_for_tap_guard
from tests.features.devices.bench import Bench
from tests.support.served import eventually

SMALL_PHONE = (360, 640)
COUNT_TAPS = "addEventListener('pointerdown', () => { window.taps = (window.taps ?? 0) + 1; }, true)"


@pytest.fixture
def bench(tmp_path):
    with Bench(tmp_path / "root") as bench:
        yield bench


def tap(within, name):
    wait_for_tap_guard(getattr(within, "page", within))
    within.get_by_role("button", name=name, exact=isinstance(name, str)).tap()


def throw(served, hub, *faces):
    lines = served.view()["log"]
    hub.say(*(f"ROLL d{number} {face}" for number, face in enumerate(faces)))
    eventually(lambda: served.view()["log"] != lines)


def test_three_taps_lead_from_an_empty_data_folder_to_a_lit_move(serve, screens, bench):
    hub, wled = bench.plug(), bench.wled(100)
    bench.announce(wled, name := f"wled-{wled.web_port}")
    served = serve("--root", bench.root)
    page = screens.host(served, "/devices", SMALL_PHONE, has_touch=True)
    page.evaluate(COUNT_TAPS)
    expect(page.get_by_role("region", name="Your devices")).to_contain_text("simulated until you add one")

    tap(page, "Add MicroPython Board in FS mode")
    expect(page.get_by_role("dialog")).to_contain_text("Throw a die")
    assert hub.read(30)
    hub.say("roll <b>d1</b> 3")
    expect(page.get_by_role("dialog")).to_contain_text("capitals: ROLL <b>d1</b> 3")
    hub.say("ROLL d1 3")
    expect(page.locator('[data-device="hub"]')).to_contain_text("connected")
    tap(page, f"Add {name}")
    expect(page.locator('[data-device="lights"]')).to_contain_text('100 LEDs on "Table lights"')
    expect(page.locator('[data-device="hub"]')).to_contain_text("connected")
    assert serious_findings(page) == []

    tap(page, "Start a trial game")
    expect(page.locator("#headline")).to_be_visible()
    for face in (6, 1, 3):
        throw(served, hub, face)
    expect(page.locator("#headline")).to_contain_text(re.compile("mov", re.IGNORECASE))
    assert page.evaluate("window.taps") == 3

    stops = {option["id"] for option in served.view(served.screen)["prompts"][0]["options"]}
    order = [
        space.id for space in wiring_order(msgspec.json.decode(served.get("/api/board").raw, type=Board))
    ]
    assert stops
    # A light show would light the stops too, along with most of the board.
    eventually(lambda: stops <= (lit := {order[led] for led in wled.lit()}) and len(lit) < 15)


def test_a_trial_says_why_nothing_happens_with_one_die_of_two_and_a_string_that_is_too_short(
    serve, screens, bench
):
    hub, wled = bench.plug(), bench.wled(1)
    served = serve("--root", bench.root)
    page = screens.host(served, "/devices", SMALL_PHONE, has_touch=True)
    tap(page, re.compile("Add MicroPython"))
    assert hub.read(30)
    hub.say("ROLL d1 3")
    expect(page.locator('[data-device="hub"]')).to_contain_text("connected")
    assert served.post("/api/rig/devices", {"driver": "wled", "address": wled.host}, served.key).status < 300
    expect(page.locator('[data-device="lights"]')).to_contain_text("Table lights")
    expect(page.locator('[data-device="hub"]')).to_contain_text("connected")
    trial = page.get_by_role("region", name="Try it")
    trial.get_by_label("On the board of").select_option("goose")
    tap(page, "Start a trial game")
    expect(page.locator("#headline")).to_be_visible()
    hub.say("ROLL d1 2")
    expect(trial).to_contain_text("The table heard 2. This roll needs another die.")
    tap(page, "Use one die for both")
    expect(page.get_by_label("I have only one die")).to_be_checked()
    eventually(lambda: all(device["ok"] for device in served.get("/api/doctor", served.key).json["devices"]))
    hub.say("ROLL d1 1")
    expect(trial).to_contain_text("The table heard 1. Throw it again.")
    hub.say("ROLL d1 3")
    expect(trial).to_contain_text("The string may be too short")


def test_a_trial_that_is_started_before_the_list_of_games_has_come_is_of_the_one_die_game(serve, screens):
    served = serve()
    page = screens.host(served, "/devices", SMALL_PHONE, has_touch=True)
    page.route("**/api/doctor/pawns", lambda route: None)
    page.reload()
    screens.open(served, "/projector", (200, 200))
    tap(page, "Start a trial game")
    expect(page.locator("#headline")).to_be_visible()
    assert served.view()["game"] == "trivia"


def test_a_string_s_colour_order_is_learned_and_a_pawn_is_enrolled(serve, screens, bench):
    hub, wled = bench.plug(), bench.wled(10)
    served = serve("--root", bench.root)
    page = screens.host(served, "/devices", SMALL_PHONE, has_touch=True)
    tap(page, "WLED by address")
    page.get_by_label("Address").fill(wled.host)
    tap(page.get_by_role("dialog"), "Add")
    tap(page, "More about lights")
    tap(page, "Check the colours")
    # This string was set up wrongly in WLED: it shows its three bytes as blue, red and green.
    for channel, shown in enumerate(("Blue", "Red")):
        eventually(lambda: len(wled.lit()) == 10 and wled.shown[0][channel] == 255)  # noqa: B023
        tap(page.get_by_role("dialog"), shown)
    expect(page.get_by_role("alert")).to_contain_text("The order is BRG")
    assert tomllib.loads((served.folder / "rig.toml").read_text())["device"][0]["order"] == "BRG"

    tap(page, re.compile("Add MicroPython"))
    assert hub.read(30)
    hub.say("TAG pad 04 A1 B2 C3")
    expect(page.locator('[data-device="hub"]')).to_contain_text("connected")
    tap(page.locator('[data-pawn="red"]'), "Enrol")
    expect(page.get_by_role("region", name="Pawns")).to_contain_text("Tap red")
    hub.say("TAG pad 04 A1 B2 C3", "GONE pad 04 A1 B2 C3", "TAG pad 04 A1 B2 C3")
    expect(page.locator('[data-device="hub"]')).to_contain_text("That is red.")


def test_a_wired_device_shows_its_pins_and_convention_mode_is_a_switch(serve, screens, bench):
    bench.make_a_pi()
    served = serve("--root", bench.root, pace=60)
    page = screens.host(served, "/devices", SMALL_PHONE, has_touch=True)
    tap(page, "LED string")
    expect(page.get_by_role("dialog")).to_contain_text("Pin 19")
    assert serious_findings(page) == []
    page.get_by_label("Number of LEDs").fill("60")
    tap(page.get_by_role("dialog"), "Add")
    expect(page.get_by_role("region", name="To fix on the Pi")).to_contain_text("./install.sh again")

    table = screens.table(served)
    go_to_host_page(page, "Visitors", "Convention")
    expect(page.get_by_role("region", name="Convention mode is off")).to_be_visible()
    tap(page, "Turn it on")
    expect(page.get_by_role("region", name="On the table")).to_be_visible()
    expect(table.locator("game-board")).to_be_attached()
    tap(page, "Turn it off")
    tap(page.get_by_role("dialog"), "Turn it off")
    expect(page.get_by_role("region", name="Convention mode is off")).to_be_visible()
    expect(table.locator("game-board")).to_be_hidden()
