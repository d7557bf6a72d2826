"""Markup and formulas in names, questions and board labels stay text, on pages and in exports."""

import csv
import io
from urllib.parse import quote

import openpyxl
import pytest
from playwright.sync_api import expect

from companion.features.convention.results import Day, Onlooker, as_csv
from tests.faults.make_fixtures import add_a_deck, save_files
from tests.faults.owners_fixtures import host
from tests.faults.random_client import RandomClient
from tests.support.served import KEY, eventually

MARKUP = "=<img src=x id=planted>'&lt;"
NAMES = [MARKUP, '"><svg id=planted onload=alert(1)>', "'); DROP TABLE steps;--{0}%s"]
FORMULAS = ("=", "+", "-", "@", "\t", "\r")


def label_a_board(server, game):
    plan = host(server, "GET", f"/api/boards/{game}/standard").json | {"name": MARKUP}
    for sheet in plan["sheets"]:
        sheet["name"] = MARKUP
        for space in sheet["spaces"]:
            if space["kind"] == "sun":
                space["traits"]["name"] = f"{MARKUP} {space['id']}"
    return save_files(server, game, board=plan)


@pytest.fixture
def planted(fork):
    server = fork()
    return server, add_a_deck(server, quote(MARKUP), f"{MARKUP} ")


def test_markup_stays_text_on_every_page_and_formulas_in_every_export(planted, screens):
    server, decks = planted
    guest, players = server.join(MARKUP), [{"name": name} for name in NAMES]
    players[0] = {"guest": server.view(guest)["me"]["id"]}
    pages = [screens.table(server), screens.phone(server, guest), screens.host(server)]
    for game, options in {"missions": {}, "starfarers": {}, "trivia": decks}.items():
        client = RandomClient(server, game, 1, players, board=label_a_board(server, game), **options).play(12)
        while game == "trivia" and not server.view()["public"]["card"]:
            client.play()
        assert [seat["name"] for seat in server.view()["seats"]] == NAMES
        for page in pages:
            expect(page.locator("body")).to_contain_text(
                server.view()["title"] if page is pages[2] else MARKUP
            )
            assert page.locator("#planted").count() == 0
    expect(pages[0].locator("body")).to_contain_text("&lt; What is")
    for path in ("/decks", "/boards", "/print", "/wiring"):
        pages[2].goto(pages[2].url.partition("#")[0].rpartition("/")[0] + f"{path}#key={KEY}")
        pages[2].locator("#host > *").first.wait_for()
        if path in ("/decks", "/boards"):
            expect(pages[2].locator("body")).to_contain_text(MARKUP)
        assert pages[2].locator("#planted").count() == 0
    screens.close()

    export = f"/api/decks/{decks['red_deck']}/export"
    # The print page may have left a job running.
    eventually(lambda: server.get(f"{export}.csv", KEY).status == 200)
    cells = [cell for row in rows_of(host(server, "GET", f"{export}.csv").raw) for cell in row]
    assert any(MARKUP in cell for cell in cells)
    assert not any(cell.startswith(FORMULAS) for cell in cells)
    book = openpyxl.load_workbook(io.BytesIO(host(server, "GET", f"{export}.xlsx").raw))
    assert {cell.data_type for row in book.active for cell in row if MARKUP in str(cell.value)} == {"s"}


def rows_of(raw):
    return list(csv.reader(io.StringIO(raw.decode("utf-8-sig"))))


def test_a_name_is_no_formula_in_a_days_results():
    crowd = [Onlooker(name=f"{sign}1+1") for sign in FORMULAS]
    rows = rows_of(as_csv(1, Day(), crowd))
    assert len(rows) == 1 + len(crowd)
    assert not any(cell.startswith(FORMULAS) for row in rows for cell in row)
