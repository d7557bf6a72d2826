import os

from playwright.sync_api import expect

from companion.devices.simulated.wire import Wire
from tests.browser.screens import serious_findings


def test_the_host_sees_what_is_down_and_enrols_a_pawn_by_tapping(serve, screens, tmp_path):
    wire, rig = Wire(), tmp_path / "rig.toml"
    rig.write_text(
        f'version = 1\n[[device]]\nname = "hub"\ndriver = "hub"\nport = "{wire.port}"\n'
        f'[[device]]\nname = "pad"\ndriver = "rdm6300"\nport = "{tmp_path}/gone"\n'
    )
    page = screens.host(serve("--rig", rig), path="/doctor")
    devices, pawns = (page.get_by_role("region", name=name, exact=True) for name in ("Devices", "Pawns"))
    expect(devices).to_contain_text("gone is not there. Plug it in")
    expect(devices).to_contain_text("Connected")
    wire.say("ROLL <b>d1</b> 4")
    expect(page.get_by_role("region", name="Recent events")).to_contain_text("die <b>d1</b> rolled 4")

    pawns.get_by_role("combobox").select_option("starfarers")
    page.locator('[data-pawn="red-2"]').get_by_role("button", name="Enrol").click()
    expect(pawns).to_contain_text("Tap red-2 on any reader")
    wire.say("TAG pad 04A1B2C3")
    expect(pawns).to_contain_text("Tag 04A1B2C3 is now red-2.")
    expect(devices).to_contain_text("Last heard: tag 04A1B2C3 tapped")
    assert serious_findings(page) == []

    page.get_by_role("button", name="Forget tag 04A1B2C3").click()
    page.get_by_role("dialog").get_by_role("button", name="Forget").click()
    expect(page.locator('[data-pawn="red-2"]')).to_contain_text("no tag")
    wire.unplug()


def test_the_led_test_reaches_the_string(serve, screens):
    served = serve()
    served.new_game()
    page = screens.host(served, path="/doctor")
    page.get_by_role("button", name="Blue", exact=True).click()
    expect(page.get_by_role("region", name="LED test")).to_contain_text("should be blue")
    colours = served.get("/api/simulator", served.key).json["leds"].values()
    assert len(colours) > 40
    assert all(colour.startswith("#0000") for colour in colours)


def test_the_pis_own_browser_is_authorised_by_its_start_page(serve, browser, tmp_path):
    runtime = tmp_path / "tabletop-companion"
    served = serve(env=os.environ | {"RUNTIME_DIRECTORY": str(runtime)})
    served.new_game(players=[{"name": "Red", "phone": False}, {"name": "Green", "phone": False}])
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((runtime / "screen.html").as_uri(), wait_until="commit")
        expect(page.locator("[data-roll]").first).to_be_visible()


def test_an_enrolled_pawn_shows_its_tag_whichever_game_is_running(serve, screens):
    served = serve()
    served.new_game("trivia")
    served.post("/api/doctor/enrol", {"pawn": "red"}, served.key)
    served.post("/api/simulator/tap", {"pawn": "04AABBCC"}, served.key)
    for running in ("trivia", "starfarers"):
        served.new_game(running, [{"name": name} for name in ("Red", "Green", "Blue")])
        page = screens.host(served, "/doctor")
        for shown, pawn in (("trivia", "red"), ("starfarers", "red-1")):
            page.get_by_role("combobox", name="Game").select_option(shown)
            expect(page.locator(f'[data-pawn="{pawn}"]')).to_contain_text("04AABBCC", timeout=5000)
        expect(page.locator('[data-pawn="red-2"]')).not_to_contain_text("04AABBCC")
