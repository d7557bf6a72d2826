"""The exhibitor's branding, a player's rating and the playtest report, as they are seen and tapped."""

import re
from io import BytesIO

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.screens import SMALL, SMALL_PHONE, serious_findings, tap
from tests.browser.touch_player import LAYOUT_FAULTS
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
        phone.get_by_role("link", name="Save the picture").click()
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
