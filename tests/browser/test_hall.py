"""The hall's three pages, and the table's Broker page."""

from playwright.sync_api import expect

from tests.browser.screens import PANEL, SMALL_PHONE, TV, serious_findings
from tests.support.made_up_hall import publish_tables

CUT_OFF = """() => [...document.querySelectorAll(".table-card :is(h3, .availability)")].filter((line) => {
    const [box, card] = [line, line.closest(".table-card")].map((each) => each.getBoundingClientRect());
    return line.scrollWidth > line.clientWidth || box.bottom > Math.min(card.bottom, innerHeight);
}).length"""


def test_the_hall_on_a_big_screen_a_phone_and_the_hosts_page(mosquitto, serve_hall, screens):
    broker, screens.scenes = mosquitto(), True
    hall, tables = serve_hall("--mqtt", broker.url), broker.client("none")
    publish_tables(tables, 3)
    page = screens.open(hall, "/big", TV)
    expect(page.locator("#headline")).to_contain_text("Table 2 has 4 seats free")
    expect(page.locator(".ranking")).to_contain_text("<b>Comms</b>")
    publish_tables(tables, 50)
    expect(page.locator(".table-card")).to_have_count(50)
    assert page.evaluate(CUT_OFF) == 0
    page.set_viewport_size(dict(zip(("width", "height"), PANEL, strict=True)))
    expect(page.locator("#headline")).to_contain_text("of 2")
    assert page.evaluate(CUT_OFF) == 0

    page = screens.open(hall, "/", SMALL_PHONE)
    expect(page.locator(".headline a")).to_have_attribute("href", "http://table-2.test:8000/")
    page.get_by_role("button", name="Free seats").click()
    expect(page.locator(".table-card")).to_have_count(10)
    assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE[0]
    assert serious_findings(page) == []

    host = screens.host(hall, size=SMALL_PHONE)
    help_needed = host.get_by_label("Needs help")
    expect(help_needed.locator('[data-table="Table-3"]')).to_contain_text("Not working: pad")
    host.get_by_label("Forget Table 9").click()
    host.get_by_role("button", name="Forget", exact=True).click()
    expect(help_needed.locator("li")).to_have_count(5)
    host.get_by_label("Remove Helm").click()
    host.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(page.locator("#hall")).not_to_contain_text("Helm")
    broker.kill()
    expect(host.get_by_role("alert").first).to_contain_text("broker")
    expect(host.get_by_role("region", name="Tables").get_by_role("listitem").first).to_contain_text("No news")


def test_the_host_sets_a_broker_and_is_told_why_it_refuses(mosquitto, serve, screens):
    broker = mosquitto(login=("tables", "right one"), tls=True)
    page = screens.host(serve(), "/broker", SMALL_PHONE)
    state = page.get_by_label("Connection")
    expect(state).to_contain_text("No broker")
    for label, text in (
        ("This table's name", "Table 1"),
        ("Broker's address", broker.url),
        ("Certificate", broker.ca.read_text()),
        ("User name", "tables"),
    ):
        page.get_by_label(label).fill(text)
    for password, outcome in (("wrong", "refused the user name or password"), ("right one", "Connected")):
        page.get_by_label("Password").fill(password)
        page.get_by_role("button", name="Save and connect").click()
        expect(state).to_contain_text(outcome)
        expect(page.get_by_label("Password")).to_have_value("")
    expect(state).to_contain_text("tabletop/Table-1/")
    assert serious_findings(page) == []
