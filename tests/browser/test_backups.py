"""The host backs up, restores, and looks through saved games, all on the pages."""

import re
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from companion.content.library import ContentLibrary
from companion.engine.selfplay import next_decision
from companion.games import Catalogue
from companion.store.store import Store
from companion.table import Entrant
from companion.table.referee import Referee
from tests.browser.screens import serious_findings
from tests.support.served import COMMAND

GAMES = ("trivia", "missions", "starfarers")
LONG_WAIT_MS = 600_000


def save_games(folder, count, moves):
    """Bots play each game through the referee, to its end or for so many moves."""
    with closing(Store(folder)) as store:
        store._database.execute("PRAGMA synchronous = OFF")
        referee = Referee(store, ContentLibrary(Catalogue(), folder), lambda events: None)
        for number in range(count):
            options = {"length": "quick" if number % 4 == 3 else "full"}
            session = referee.start(GAMES[number % 3], [Entrant(bot=True)] * 3, options, number)
            generator = Random(number)
            for _ in range(moves):
                if session.winner is not None:
                    break
                prompts, bots = list(session.open.values()), [session.bot] * 3
                decision = next_decision(session.game, session.play, prompts, bots.__getitem__, generator)
                referee.act(decision.prompt, decision.answer)
        referee.clear()


def every_game(served):
    games = []
    while page := served.get(f"/api/games?before={games[-1]['id'] if games else 10**9}", served.key).json:
        games += page
    return games


def peak_megabytes(served):
    status = Path(f"/proc/{served.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) // 1024


@pytest.mark.parametrize(("count", "moves"), [(6, 20), pytest.param(500, 10_000, marks=pytest.mark.soak)])
def test_saved_games_back_up_and_restore_through_the_page(serve, screens, tmp_path, count, moves):
    """The long form prints its figures."""
    save_games(tmp_path / "old", count, moves)
    # A server restarts after a restore by running its own command line again.
    old, new = (serve(folder=tmp_path / name, pace=60, command=COMMAND) for name in ("old", "new"))
    new.new_game("missions")
    page = screens.host(old, "/upkeep")
    memory, began = peak_megabytes(old), time.monotonic()
    with page.expect_download(timeout=LONG_WAIT_MS) as download:
        page.get_by_role("button", name="Back up").click()
    download.value.save_as(backup := tmp_path / download.value.suggested_filename)
    backing_up, memory = time.monotonic() - began, peak_megabytes(old) - memory
    expect(page.get_by_text(f"Check that {backup.name} is in your downloads")).to_be_visible()

    page = screens.host(new, "/upkeep")
    page.get_by_label("Restore a backup").set_input_files(backup)
    began = time.monotonic()
    page.get_by_role("button", name="Restore", exact=True).click()
    expect(page.get_by_text("The backup is restored.")).to_be_visible(timeout=LONG_WAIT_MS)
    restoring = time.monotonic() - began
    games = every_game(new)
    listing = time.monotonic() - began - restoring
    assert (len(games), games) == (count, every_game(old))
    for game in games[:: count // 6]:
        for served in (old, new):
            assert served.post(f"/api/games/{game['id']}/resume", token=served.key).status == 200
        assert new.view()["public"] == old.view()["public"]
    finished = sum(game["winner"] is not None for game in games)
    database, archive = (path.stat().st_size / 1e6 for path in (old.folder / "table.sqlite3", backup))
    print(f"\n{count} games, {finished} finished: database {database:.0f} MB, backup {archive:.0f} MB")
    print(f"Made in {backing_up:.1f} s, raising the server's peak memory by {memory} MB")
    print(f"Restored in {restoring:.1f} s. Listed in {listing:.2f} s")

    expect(page.get_by_role("button", name="Download before-restore")).to_be_visible()
    assert serious_findings(page) == []
    page.get_by_role("button", name="Delete before-restore").click()
    page.locator("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("before-restore")).to_have_count(0)
    assert not (new.folder / "before-restore").exists()


def test_the_host_sees_each_games_score_and_mode_reaches_the_oldest_and_deletes_it(serve, screens, tmp_path):
    save_games(tmp_path / "data", 52, 2)
    served = serve(folder=tmp_path / "data")
    page = screens.host(served)
    rows = page.get_by_role("region", name="Saved games").get_by_role("listitem")
    expect(rows).to_have_count(50)
    score = every_game(served)[0]["scores"][0]
    expect(rows.first).to_contain_text(re.compile(rf"Quick game.*{score['name']}\s{score['points']}"))
    expect(rows.nth(1)).to_contain_text("Full game")
    assert serious_findings(page) == []
    page.get_by_role("button", name="Show older games").click()
    expect(rows).to_have_count(52)
    rows.last.get_by_role("button", name="Delete").click()
    page.locator("dialog").get_by_role("button", name="Delete").click()
    expect(rows).to_have_count(51)
    assert [game["id"] for game in every_game(served)] == list(range(52, 1, -1))
