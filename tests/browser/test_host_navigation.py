"""The row of links and menus at the top of every host page."""

from playwright.sync_api import expect

from tests.browser.screens import SMALL_PHONE, go_to_host_page, serious_findings


def test_the_hosts_pages_take_one_row_of_a_phone_and_one_menu_is_open_at_a_time(serve, screens):
    host = screens.host(serve(pace=60), "/broker", SMALL_PHONE)
    navigation = host.get_by_role("navigation", name="Host pages")
    links = navigation.get_by_role("link")
    expect(links).to_have_text(["Game"])
    assert navigation.bounding_box()["height"] < 2 * links.bounding_box()["height"]
    expect(navigation.locator("summary[aria-current]")).to_have_text("Visitors")

    navigation.get_by_text("Setup", exact=True).click()
    navigation.get_by_text("Content", exact=True).click()
    expect(links).to_contain_text(["Game", "Make", "Boards", "Decks", "Print"])
    expect(links).to_have_count(5)
    assert serious_findings(host) == []
    host.keyboard.press("Escape")
    expect(links).to_have_count(1)

    go_to_host_page(host, "Visitors", "Exhibit")
    expect(host.locator(".preview-screen")).to_have_count(2)
    expect(host.get_by_role("heading", level=1)).to_have_text(["Host · Exhibit"])
