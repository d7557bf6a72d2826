"""The playtest report, from people's games and from bots'."""

import csv
import json
import shutil
import threading
from collections import Counter
from itertools import count
from pathlib import Path
from statistics import median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.cli import main
from companion.content.playtest.bots import play_game
from companion.content.playtest.spread import MAX_BINS, spread_of
from companion.content.playtest.summary import Summariser
from companion.engine.events import Event
from companion.features.playtest import cleared_games, routes, summaries
from companion.features.playtest.cleared_games import ClearedGames, SummaryJob
from companion.features.playtest.ratings import Ratings
from companion.features.playtest.saved_report import Selection, report_on_people
from companion.games import Catalogue
from companion.table import Entrant
from tests.features.convention.convention_table import ConventionTable
from tests.support.full_table import HOST, FullTable
from tests.support.served import eventually

TESTS = Path(__file__).parents[2]
BOT = Entrant("Bot", bot=True)


def fetch(table, game, **choice):
    reply = table.client.request("POST", "/api/playtest/people", json={"game": game, **choice}, token=HOST)
    assert reply.status_code == 200, reply.json
    return reply.json


def report(table, game, **choice):
    return fetch(table, game, **choice)["report"]


def summarised(table):
    eventually(lambda: table.wait(0) or not table.table.find_feature(SummaryJob))


def play_slowly(table, seconds):
    actions = 0
    while table.session.winner is None:
        table.now += seconds
        table.play_on()
        actions += 1
    return actions


@pytest.mark.parametrize("game", Catalogue())
def test_a_saved_game_and_the_same_game_by_bots_give_the_same_figures(table, game):
    rules = table.games[game]
    table.start(
        game, [Entrant(colour.title(), bot=True) for colour in list(rules.colours)[:3]], **rules.quick
    )
    play_slowly(table, 0)
    library, session = table.table.library, table.session
    saved = summaries.summarise(library, table.folder, 1)
    settings = library.seat_settings(rules, {})
    by_bots, _ = play_game(rules, session.play.kit, 3, settings, 1, lambda _: False)
    assert (saved.winner, saved.turns) == (session.winner, session.play.state.turns)
    assert set() < saved.landings.keys() <= {space.id for space in session.board.spaces}
    assert saved.labels.keys() == saved.tries.keys()
    for part in ("winner_order", "turns", "turn_actions", "landings", "tries", "misses"):
        assert getattr(saved, part) == getattr(by_bots, part), part


def test_undone_moves_do_not_count(table):
    table.start("snakes", ["Ada", "Ben"], length="quick")
    table.play_out()
    plain = report(table, "snakes")
    table.start("snakes", ["Ada", "Ben"], length="quick")
    table.table.saved_games.delete(1)
    while table.session.winner is None:
        table.play_on()
        table.table.game.undo()
        table.play_on()
    assert report(table, "snakes") == plain


def test_an_overruled_answer_counts_as_the_host_judged_it(table):
    table.start("trivia", ["Ada", "Ben"])
    table.reach_a_question()
    table.answer(table.option(right=False))
    table.overrule()
    table.table.game.clear()
    assert [(card["tries"], card["misses"]) for card in report(table, "trivia")["cards"]] == [(1, 0)]


def test_a_test_of_a_throw_counts_against_the_card_that_set_it():
    summariser, rules = Summariser(), Catalogue()["snakes"]
    drawn = Event(kind="card.drawn", facts={"card": "storm"})
    failed, passed, entered = (Event(kind=kind) for kind in ("test.failed", "test.passed", "space.entered"))
    for turn, events in [(1, [drawn]), (1, [failed]), (2, [failed]), (3, [drawn, passed, entered, failed])]:
        summariser.add(turn, 0, events)
    state = type("State", (), {"winner": None, "players": []})
    summary = summariser.finish(rules, type("Play", (), {"state": state}))
    assert (summary.tries, summary.misses) == ({"card:storm": 2}, {"card:storm": 1})


def test_time_counts_only_while_the_game_runs(table):
    table.start("race", ["Ada", "Ben"])
    table.table.game.pause(True)
    table.now += 500
    table.table.game.pause(False)
    table.play_on()
    table.now += 5000
    table.play_on()
    table.restart()
    table.now += 500
    table.play_on()
    actions = play_slowly(table, 60)
    found = report(table, "race")
    assert (found["game_minutes"]["median"], found["turn_seconds"]["most"] % 60) == (actions, 0)


def test_the_report_says_how_many_of_peoples_games_a_bot_won(table):
    table.start("snakes", ["Ada", "Ben"], length="quick")
    table.play_out()
    winner = table.session.winner
    table.table.seats.hand_over(winner, bot=True)
    assert report(table, "snakes")["won_by_bots"] == 0
    table.start("snakes", [BOT if seat == winner else "Ada" for seat in range(2)], length="quick")
    play_slowly(table, 0)
    found = fetch(table, "snakes")
    assert "Bots won 1 of 2 finished games." in found["report"]["sentences"]
    assert '"games won by a bot","Snakes and Ladders","people",1,2,0.5' in found["csv"]


def test_people_leave_by_giving_up_a_seat_or_the_game_but_not_by_coming_back_or_after_the_end(table):
    table.start("snakes", ["Ada", "Ben", "Cleo"], length="quick")
    table.play_until(lambda: table.session.play.state.turns == 7)
    space = next(p.space for p in table.session.game.pawns(table.session.play) if p.seat == 0)
    for seat, bot in ((0, True), (1, True), (1, False)):
        table.table.seats.hand_over(seat, bot=bot)
    table.play_out()
    table.table.seats.hand_over(2, bot=True)
    found = report(table, "snakes")
    assert (found["people"], found["left"], found["left_by_round"]["median"]) == (3, 1, 3)
    assert [each["id"] for each in found["spaces"] if each["left"]] == [space]

    table.start("snakes", ["Dev", BOT])
    table.play_on()
    assert report(table, "snakes")["games"] == 1
    table.start("snakes", [BOT, Entrant("Other", bot=True)])
    table.table.game.clear()
    found = fetch(table, "snakes")
    assert [found["report"][each] for each in ("games", "finished", "people", "left")] == [2, 1, 4, 2]
    assert found["variants"] == ["Standard board, full game", "Standard board, quick game"]
    assert report(table, "snakes", variant=found["variants"][0])["finished"] == 0


def test_games_that_the_first_release_saved_are_reported_without_times(tmp_path):
    table = FullTable(shutil.copytree(TESTS / "features/ending/released", tmp_path / "released"))
    found, ships = report(table, "trivia"), table.session.play.state.ships
    assert (found["finished"], found["game_minutes"], found["turn_seconds"]) == (1, None, None)
    assert sum(card["misses"] for card in found["cards"]) == sum(ship.wrong for ship in ships) > 0
    assert {ship.space for ship in ships} <= {space["id"] for space in found["spaces"]}
    assert report(table, "trivia", hours=1)["games"] == 0
    table.close()
    table = FullTable(shutil.copytree(TESTS / "faults/fixtures/v1/data", tmp_path / "v1"))
    table.table.game.clear()
    for game in ("trivia", "missions", "starfarers"):
        found = fetch(table, game)
        assert (found["unreadable"], found["report"]["games"] > 0) == (0, True)
    table.close()


def test_a_conventions_game_and_a_late_rating_count_after_it_is_cleared_away(tmp_path):
    table = ConventionTable(tmp_path)
    for feature in (Ratings, ClearedGames):
        table.table.features.add(feature(table.table))
    table.configure("snakes")
    ada, ben = table.start_with("Ada", "Ben")
    number = table.table.session.number
    table.play_out(ada, ben)
    table.ask("PUT", "/api/rating", {"sitting": number, "stars": 2, "comment": "Early"}, ada)
    before = report(table, "snakes")
    table.until(lambda: table.stage == "attract")
    summarised(table)
    assert not table.table.saved_games.exists(number)
    assert (report(table, "snakes"), before["finished"]) == (before, 1)
    assert fetch(table, "snakes")["board"]["spaces"]

    table.ask("PUT", "/api/rating", {"sitting": number, "stars": 5, "comment": "Late"}, ben)
    table.post("remove-name", HOST, name="Ada")
    reviews = report(table, "snakes")["reviews"]
    assert [(each["name"], each["comment"]) for each in reviews] == [("", "Early"), ("Ben", "Late")]
    table.close()


def test_a_cleared_game_is_read_off_the_tables_thread_and_outlasts_a_power_cut(table, monkeypatch):
    threads, summarise = [], summaries.summarise
    monkeypatch.setattr(
        summaries, "summarise", lambda *all: threads.append(threading.current_thread()) or summarise(*all)
    )
    monkeypatch.setattr(cleared_games, "MAX_REMEMBERED", 2)
    for seed in range(3):
        table.table.game.start("race", [Entrant("Ada"), BOT], seed=seed, keep=False)
        play_slowly(table, 1)
    table.table.game.clear()
    table.restart()
    summarised(table)
    assert (len(threads), threading.current_thread() in threads, table.store.sessions(5)) == (3, False, [])
    assert report(table, "race")["games"] == 2


def test_one_damaged_game_costs_the_report_only_that_game(table):
    for seed in range(3):
        table.start("race", ["Ada", "Ben"], seed=seed)
        table.play_out()
    table.store._database.execute("UPDATE steps SET body = x'00' WHERE sitting = 2")
    found = fetch(table, "race")
    assert (found["report"]["games"], found["unreadable"]) == (2, 1)


@pytest.mark.parametrize("games", [6, pytest.param(500, marks=pytest.mark.soak)])
def test_many_games_are_read_a_few_at_a_time_and_only_once(table, monkeypatch, games):
    wins = Counter()
    for seed in range(games):
        table.start("race", ["Ada", "Ben"], seed=seed)
        table.play_out()
        wins[table.session.winner] += 1
    library, wanted = table.table.library, Selection("race")
    assert report_on_people(library, table.folder, wanted, 2.5, count().__next__).unread == games - 3
    monkeypatch.setattr(routes, "READING_SECONDS", 0)
    assert [fetch(table, "race")["unread"] for _ in range(2)] == [games - 1, games - 2]
    monkeypatch.setattr(routes, "READING_SECONDS", 1000)
    assert report(table, "race")["wins"][0]["by_seat"] == [wins[0], wins[1]]
    assert report_on_people(library, table.folder, wanted).fresh == {}
    table.table.game.undo()
    table.table.game.clear()
    assert report(table, "race")["finished"] == games - 1


def test_what_users_wrote_stays_text_in_the_sheet(table):
    table.start("race", ["=1+1", "007"])
    table.play_out()
    for seat, comment in enumerate(['@SUM(A1), "so"', "\t-2+3"]):
        table.ask("PUT", "/api/rating", table.token(seat), sitting=1, stars=3, comment=comment)
    sheet = fetch(table, "race")["csv"]
    rows = list(csv.DictReader(sheet.removeprefix("\ufeff").splitlines()))
    written = [(row["item"], row["detail"], row["value"]) for row in rows if row["section"] == "review"]
    assert written == [("'=1+1", '\'@SUM(A1), "so"', "3"), ("'007", "'-2+3", "3")]
    assert [row["count"] for row in rows if row["section"] == "wins by seat"].count("1") == 1


def test_the_command_reports_on_a_running_tables_games_or_on_bots(table, tmp_path, capsys):
    table.start("snakes", ["Ada", "Ben"], length="quick")
    table.play_out()
    data = ["--data", str(table.folder)]
    assert main(["playtest", "snakes", "--json", *data]) == 0
    assert json.loads(capsys.readouterr().out) == report(table, "snakes")
    assert main(["playtest", "quest", "--bots", "--games", "2", "--csv", str(tmp_path / "q.csv"), *data]) == 0
    assert capsys.readouterr().out.startswith("4 bots played 2 games.")
    quick = {"game": "quest", "games": 2}
    assert (
        table.ask("POST", "/api/playtest/bots", HOST, **quick).json["csv"].encode()
        == (tmp_path / "q.csv").read_bytes()
    )
    assert '"card missed"' in (tmp_path / "q.csv").read_text()
    for words, cause in (
        (["snakes", "--games", "5", *data], "Add --bots"),
        (["nothing", *data], "There is no game"),
        (["snakes", "--bots", "--players", "40", *data], "players, not 40"),
        (["snakes", "--data", str(tmp_path / "empty")], "holds no saved games"),
    ):
        assert (main(["playtest", *words]), cause in capsys.readouterr().err) == (2, True)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 5000), min_size=1, max_size=200))
def test_a_spread_puts_each_value_in_its_bin(values):
    spread = spread_of(Counter(values))
    assert (spread.median, len(spread.bins) <= MAX_BINS) == (median(values), True)
    assert [each.count for each in spread.bins] == [
        sum(each.least <= value <= each.most for value in values) for each in spread.bins
    ]
    assert sum(each.count for each in spread.bins) == len(values)
