"""The exhibitor's branding, a player's rating and the playtest report, as they are seen and tapped."""

import re
from io import BytesIO

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.screens import PANEL, SMALL, SMALL_PHONE, serious_findings, tap
from tests.browser.test_convention import start_convention
from tests.browser.touch_player import LAYOUT_FAULTS, SET_HIDDEN
from tests.features.branding.test_branding import cut_out
from tests.support.full_table import HOST, FullTable
from tests.support.served import KEY

TITLE = "<i>Moon</i> Games, booth 42 in the hall"
LINK = "https://example.com/moon?from=table"
COMMENT = "<img src=x> Too many snakes"


def codes_in(picture):
    with Image.open(picture) as image:
        return {code.text for code in zxingcpp.read_barcodes(image.convert("RGB"))}


def test_the_host_brands_an_idle_table_and_both_codes_scan_on_the_smallest_screen(serve, screens):
    served = serve("--convention", pace=60)
    screen, host = screens.table(served, SMALL), screens.host(served, "/exhibit")
    host.get_by_label("Title").fill(TITLE)
    host.get_by_label("Banner colour").fill("#ffee00")
    host.get_by_label("Button colour").fill("#000030")
    host.locator("#logo-file").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": cut_out("red")}
    )
    expect(host.locator(".preview .brand-logo").first).to_be_visible()
    host.get_by_label("Link").fill("javascript:alert(1)")
    expect(host.locator("form .problem")).to_contain_text("web address")
    host.get_by_label("Link").fill(LINK)
    expect(host.locator(".preview .qr")).to_be_visible()
    expect(screen.locator(".brand")).to_have_count(0)
    host.get_by_role("button", name="Save").click()

    expect(screen.locator("#bar h1")).to_contain_text(TITLE)
    expect(screen.locator("#bar .brand-logo")).to_have_js_property("naturalWidth", 600)
    (join,) = codes_in(BytesIO(screen.screenshot())) - {LINK}
    assert codes_in(BytesIO(screen.screenshot())) == {LINK, join}
    assert served.view(KEY)["join_code"] in join
    assert (screen.evaluate(LAYOUT_FAULTS), serious_findings(screen)) == ([], [])

    host.get_by_role("button", name="Go back to the plain table").click()
    host.get_by_role("button", name="Go back", exact=True).click()
    expect(screen.locator(".brand, .brand-logo, .branded")).to_have_count(0)


def test_a_player_rates_a_game_and_keeps_a_branded_picture_and_the_host_reads_the_report(
    serve, screens, tmp_path
):
    saved = FullTable(tmp_path / "saved")
    saved.ask("PUT", "/api/branding", HOST, title=TITLE, link=LINK, colour="#c8102e")
    saved.start("snakes", ["Ada", "Ben"], length="quick")
    saved.play_out()
    ada = saved.token(0)
    saved.close()
    served = serve(folder=saved.folder, pace=60)
    phone = screens.phone(served, ada, size=SMALL_PHONE)
    expect(phone.locator("a.brand-strip")).to_have_attribute("href", LINK)
    tap(phone, phone.get_by_role("button", name="4 stars"))
    expect(phone.locator(".star.given")).to_have_count(4)
    assert phone.evaluate(LAYOUT_FAULTS) == []

    tap(phone, phone.get_by_role("button", name="Keep as a picture"))
    with phone.expect_download() as download:
        phone.get_by_role("button", name="Save the picture").click()
    assert codes_in(download.value.path()) == {LINK}
    phone.get_by_role("button", name="Close").click()

    tap(phone, phone.get_by_role("button", name="Add a comment"))
    phone.get_by_role("textbox").fill(COMMENT)
    served.post("/api/rematch", {"sitting": 1}, KEY)
    expect(phone.locator(".recap")).to_have_count(0)
    tap(phone, phone.get_by_role("button", name="Send"))
    expect(phone.get_by_role("dialog")).to_have_count(0)

    host = screens.host(served, "/playtest")
    expect(host.locator(".reviews")).to_contain_text(re.compile(f"{COMMENT}.*Ada · 4 stars"))
    expect(host.locator(".board-map .disc.top")).to_have_count(5)
    assert serious_findings(host) == []
    with host.expect_download() as download:
        host.get_by_role("button", name="Download CSV").click()
    assert download.value.path().read_bytes().startswith(b'\xef\xbb\xbf"section"')
    assert f'"review","Ada","\'{COMMENT}"' in download.value.path().read_text()


def test_a_convention_game_is_rated_from_behind_the_map_and_again_after_a_reload(serve, screens):
    served = start_convention(serve, "snakes", pace=0, seats=2)
    phone = screens.phone(served, name="Ada", size=SMALL_PHONE)
    tap(phone, phone.get_by_role("button", name="Start now"))
    phone.locator(".prompt.required").wait_for()
    tap(phone, phone.get_by_role("button", name="Map", exact=True))
    expect(phone.locator("#stage")).to_have_attribute("data-subject", "map")

    # The page hears nothing more until the game is won, so no prompt of its own puts the map away.
    phone.evaluate(SET_HIDDEN, True)
    # The host plays it out, since a player's requests are limited.
    while served.view(KEY)["winner"] is None:
        served.post("/api/convention/skip", {"stage": "playing"}, KEY)
    phone.evaluate(SET_HIDDEN, False)
    expect(phone.locator(".recap")).to_be_visible()
    tap(phone, phone.get_by_role("button", name="4 stars"))
    expect(phone.locator(".star.given")).to_have_count(4)

    served.post("/api/convention/skip", {"stage": "results"}, KEY)
    expect(phone.get_by_role("button", name="See your last game")).to_be_visible()
    phone.reload()
    expect(phone.locator(".star.given")).to_have_count(4)


def test_a_branded_attract_screen_tells_of_the_game_and_fits_when_it_stands_upright(serve, screens):
    served = start_convention(serve, "quest", pace=60)
    served.request("PUT", "/api/branding", {"title": TITLE, "link": LINK}, KEY)
    screen = screens.table(served, SMALL_PHONE)
    expect(screen.locator(".teaser")).to_contain_text("beacon")
    for width, height in (SMALL_PHONE, (320, 480), (480, 800)):
        screen.set_viewport_size({"width": width, "height": height})
        for part in screen.locator(".attract > *, .brand-code").all():
            expect(part).to_be_in_viewport(ratio=0.99)
        assert len(codes_in(BytesIO(screen.screenshot()))) == 3


def test_the_big_screen_shows_the_podium_beside_the_exhibitors_code(serve, screens, tmp_path):
    saved = FullTable(tmp_path / "saved")
    saved.ask("PUT", "/api/branding", HOST, link=LINK)
    saved.start("snakes", ["Ada", "Ben"], length="quick")
    saved.play_out()
    winner = saved.recap()["ranking"][0]["name"]
    saved.close()
    big = screens.open(serve(folder=saved.folder, pace=60), "/big", PANEL)
    expect(big.locator('.podium [data-place="1"]')).to_contain_text(winner)
    for part in (".podium", ".brand-code"):
        expect(big.locator(part)).to_be_in_viewport(ratio=0.99)
