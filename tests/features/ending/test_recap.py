"""What a recap says, for any game, and what it leaves out."""

import json
import shutil
import threading
from pathlib import Path
from random import Random

import pytest

from companion.features.ending import recaps
from companion.games import Catalogue
from companion.table import history, read_history
from tests.support.full_table import HOST, FullTable

NAMES = ("Ada", "Ben", "Cleo", "Dev")
# A quick trivia game that the first release played, with two undos and two overrules. Never regenerate it.
RELEASED = Path(__file__).with_name("released")


def history_of(table):
    return read_history(table.table.library, table.folder, table.session.number)


def tallies_in(recap):
    return [(r["right"], r["asked"] - r["right"]) for r in sorted(recap["ranking"], key=lambda r: r["seat"])]


def tallies_by_the_rules(table):
    return [(ship.right, ship.wrong) for ship in table.session.play.state.ships]


@pytest.mark.parametrize("game", ["race", *Catalogue()])
def test_every_game_ends_with_a_whole_recap(table, game):
    rules = table.games[game]
    table.start(game, NAMES[: min(rules.seats[-1], 3)], **rules.quick)
    table.play_out()
    recap, view = table.recap(), table.view()
    ranking, points = recap["ranking"], [seat["score"]["points"] for seat in view["seats"]]
    assert (ranking[0]["seat"], ranking[0]["place"], ranking[1]["place"]) == (view["winner"], 1, 2)
    assert sorted((r["seat"], r["name"], r["points"]) for r in ranking) == [
        (seat["seat"], seat["name"], seat["score"]["points"]) for seat in view["seats"]
    ]
    behind = [rules.standing(table.session.play, r["seat"]) for r in ranking[1:]]
    assert behind == sorted(behind, reverse=True)
    assert (recap["scores"][0]["turn"], recap["scores"][-1]["points"]) == (0, points)
    assert len({r["award"]["title"] for r in ranking}) == len(ranking)
    assert recap["turning_points"][-1]["text"] == recap["headline"]
    assert ranking[0]["name"] in recap["headline"]
    assert {point["turn"] for point in recap["turning_points"]} <= {each["turn"] for each in recap["scores"]}
    assert all(event.only is None for event in history_of(table).events())


@pytest.mark.parametrize("game", Catalogue())
def test_an_award_counts_an_event_that_the_game_has(game):
    rules = Catalogue()[game]
    assert rules.awards
    for award in rules.awards:
        assert award.kind in rules.messages
        assert "7" in award.text(7)


def test_there_is_no_recap_before_the_win_after_its_undo_or_once_the_game_is_deleted(table):
    table.start()
    status = lambda: table.ask("GET", "/api/games/1/recap").status_code  # noqa: E731
    assert status() == 409
    table.play_out()
    assert status() == 200
    table.table.game.undo()
    assert status() == 409
    table.play_out()
    recap = table.recap()
    table.start()
    table.restart()
    assert table.recap(1) == recap
    table.ask("DELETE", "/api/games/1", HOST)
    assert (status(), table.ask("GET", "/api/games/0/recap").status_code) == (404, 404)


def test_a_scripted_race_is_told_as_it_went(table):
    table.start()
    rolls = {0: iter([1, 1, 6, 6]), 1: iter([5, 1, 1])}
    while table.session.winner is None:
        if table.due.key == "roll":
            table.answer([next(rolls[table.due.seat])])
        else:
            table.answer(table.due.options[-1].id)
    recap = table.recap()
    assert [each["points"] for each in recap["scores"][:4]] == [[0, 0], [1, 0], [1, 5], [2, 5]]
    titles = [point["title"] for point in recap["turning_points"]]
    assert titles == [
        "Red strikes first",
        "Green takes the lead",
        "Green pulls away",
        "Red takes the lead",
        "Red wins",
    ]
    assert recap["ranking"][0]["award"] == {"title": "Comeback", "text": "Came back from 4 behind."}


def test_players_level_on_points_are_parted_by_the_games_tie_break(table):
    table.start("trivia", NAMES)
    table.reach_a_question()
    table.table.game.call_time()
    with table.referee.changing():
        for ship, right in zip(table.session.play.state.ships, (20, 40, 60, 40), strict=True):
            ship.right = right
    while table.session.winner is None:
        table.answer(table.option(right=False)) if table.due.key == "answer" else table.play_on()
    ranking = table.recap()["ranking"]
    assert {r["points"] for r in ranking} == {0}
    assert (ranking[0]["name"], ranking[-1]["name"], ranking[-1]["place"]) == ("Cleo", "Ada", 4)


@pytest.mark.parametrize("seed", range(3))
def test_what_was_undone_or_erased_is_left_out(table, seed):
    table.start("trivia", NAMES[:3], seed=seed, length="quick")
    generator = Random(seed)
    for _ in range(60):
        luck, session = generator.random(), table.session
        if luck < 0.15 and session.step.undo:
            table.table.game.undo()
        elif luck < 0.25 and session.play.state.appeal:
            table.overrule()
        elif session.winner is None:
            table.play_on()
    table.play_out()
    recap = table.recap()
    assert tallies_in(recap) == tallies_by_the_rules(table)
    assert all(len(r["missed"]) == r["asked"] - r["right"] for r in recap["ranking"])
    assert recap["turns"] == table.session.play.state.turns
    assert [event.kind for event in history_of(table).events("game.won")] == ["game.won"]


def test_a_missed_question_comes_with_what_was_said_and_the_answer_but_not_while_one_is_open(table):
    table.start("trivia", length="quick")
    table.reach_a_question(seat=0)
    table.answer(table.option(right=False))
    card = table.view()["public"]["last"]
    table.play_out()
    missed = next(r for r in table.recap()["ranking"] if r["seat"] == 0)["missed"][0]
    assert missed["text"].endswith(card["text"])
    assert (missed["given"], missed["answer"]) == (card["given"], card["answer"])

    table.start("trivia")
    table.reach_a_question()
    assert table.recap(1)["withheld"]
    assert card["answer"] not in json.dumps(table.recap(1), ensure_ascii=False)
    table.answer(table.option(right=False))
    assert not table.recap(1)["withheld"]


@pytest.fixture
def released(tmp_path):
    opened = FullTable(shutil.copytree(RELEASED, tmp_path / "released"))
    yield opened
    opened.close()


def test_a_game_that_the_first_release_saved_has_a_recap_and_counts_in_the_records(released):
    recap = released.recap()
    assert tallies_in(recap) == tallies_by_the_rules(released)
    assert recap["turns"] == released.session.play.state.turns
    for ranked in recap["ranking"]:
        assert len(ranked["missed"]) == ranked["asked"] - ranked["right"] > 0
        assert ranked["record"] == {"played": 1, "won": int(ranked["place"] == 1)}
    assert all(point["text"] for point in recap["turning_points"])


def test_a_game_with_huge_decks_is_read_in_a_worker(released, monkeypatch):
    monkeypatch.setattr(history, "MAX_BYTES_RESUMED_AT_START", 1)
    monkeypatch.setattr(recaps, "read_history", None)
    released.table.library.games = Catalogue()
    assert tallies_in(released.recap()) == tallies_by_the_rules(released)


def test_a_recap_is_made_once_and_not_on_the_tables_thread(table, monkeypatch):
    threads = []

    def noting(*arguments):
        threads.append(threading.current_thread())
        return read_history(*arguments)

    monkeypatch.setattr(recaps, "read_history", noting)
    table.start()
    table.play_out()
    assert table.recap() == table.recap()
    assert len(threads) == 1
    assert threading.current_thread() not in threads


def test_the_replay_takes_ten_seconds_shows_each_journey_and_ends_in_the_winners_colour(table):
    table.start()
    assert table.ask("POST", "/api/games/1/replay", HOST).status_code == 409
    table.play_out()
    version = table.table.version
    assert table.ask("POST", "/api/games/1/replay", table.token(1)).status_code == 200
    frames = []
    while table.shown("ending")["replay"]:
        frames.append(table.table.snapshot.lighting.frame(table.now))
        table.wait(0.1)
    assert 100 <= len(frames) <= 106
    strongest = [{rgb.index(max(rgb)) for rgb in frame.values() if max(rgb) > 100} for frame in frames]
    assert set().union(*strongest[10:75]) == {0, 1}
    assert strongest[-7] == {table.session.winner}
    assert table.table.version == version

    table.start()
    assert table.ask("POST", "/api/games/1/replay", HOST).status_code == 409
