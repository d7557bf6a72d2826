"""Each name's record, and the rematch."""

import json
from unittest.mock import patch

import pytest

from companion.errors import UserError
from companion.features.ending.feature import OLD_GAMES_IN_A_TICK, Endings
from companion.features.ending.records import Records
from companion.features.ending.rematch import Rematch
from companion.features.home.feature import HomePlay
from companion.table import Entrant
from tests.features.convention.convention_table import ConventionTable
from tests.support.asgi_client import AsgiClient
from tests.support.full_table import HOST, SCREEN


def win(table, winner="Ada", *others):
    """The first player throws sixes, and the rest ones."""
    table.start("race", (winner, *(others or ["Ben"])))
    finish(table)


def finish(table, winner=0):
    while table.session.winner is None:
        due = table.due
        table.answer([6 if due.seat == winner else 1] if due.key == "roll" else due.options[-1].id)


def records(table):
    table.wait(0)
    listed = AsgiClient(table.table).request("GET", "/api/records", token=HOST).json
    return {record["name"]: (record["won"], record["played"]) for record in listed}


def test_a_record_adds_up_however_the_name_is_typed_and_leaves_bots_out(table):
    win(table, "Ada", "Ben")
    win(table, "ADA", Entrant("Helm", bot=True))
    win(table, "Ben", "Ada")
    table.restart()
    assert records(table) == {"Ada": (2, 3), "Ben": (1, 2)}
    assert [r["record"] for r in table.recap(2)["ranking"]] == [{"played": 3, "won": 2}, None]


def test_an_undone_win_does_not_count_even_in_a_game_that_was_put_aside(table):
    win(table)
    win(table)
    table.table.game.open_saved(1)
    assert records(table) == {"Ada": (2, 2), "Ben": (0, 2)}
    table.table.game.undo()
    assert records(table) == {"Ada": (1, 1), "Ben": (0, 1)}
    finish(table)
    assert records(table) == {"Ada": (2, 2), "Ben": (0, 2)}


def test_a_record_outlasts_the_winner_leaving_and_the_game_being_deleted(table):
    win(table)
    table.ask("POST", "/api/leave", table.token(0))
    table.start()
    assert table.ask("DELETE", "/api/games/1", HOST).status_code == 200
    table.restart()
    assert records(table) == {"Ada": (1, 1), "Ben": (0, 1)}


def test_a_removed_name_goes_from_the_records_and_from_old_recaps(table):
    win(table, "Rude Word")
    table.start()
    table.recap(1)
    table.ask("POST", "/api/records/remove-name", HOST, name="rude word")
    assert "Rude" not in json.dumps(table.recap(1))
    table.restart()
    assert records(table) == {"Ben": (0, 1)}
    assert [r["name"] for r in table.recap(1)["ranking"]] == ["A visitor", "Ben"]


def test_games_that_were_never_counted_are_counted_once_at_the_next_start(table):
    games = OLD_GAMES_IN_A_TICK + 2
    with patch.object(Endings, "on_change", lambda self, events: None):
        for _ in range(games):
            win(table)
    for _ in range(2):
        table.restart()
        table.wait(1)
        assert records(table) == {"Ada": (games, games), "Ben": (0, games)}


def test_records_from_a_newer_companion_are_not_written_over(table):
    table.table.notes.set("records", {"version": 2})
    with pytest.raises(UserError, match="newer companion"):
        Records(table.table.notes)


@pytest.fixture
def convention(tmp_path):
    opened = ConventionTable(tmp_path / "convention")
    opened.table.features.add(Endings(opened.table, Rematch(opened.table, HomePlay(opened.table))))
    opened.configure("race", seats=2)
    yield opened
    opened.close()


def test_a_conventions_discarded_game_stays_on_the_record_until_the_host_removes_the_name(convention):
    tokens = convention.start_with("Ada", "Ben")
    convention.play_out(*tokens)
    number = convention.table.running().number
    assert convention.post("/api/rematch", tokens[0], sitting=number).status_code == 409
    winner, loser = (r["name"] for r in convention.ask("GET", f"/api/games/{number}/recap").json["ranking"])
    convention.until(lambda: convention.stage == "attract")
    assert convention.ask("GET", f"/api/games/{number}/recap").status_code == 404
    assert records(convention) == {winner: (1, 1), loser: (0, 1)}
    assert convention.post("remove-name", HOST, name=winner).status_code == 200
    assert records(convention) == {loser: (0, 1)}


def test_a_conventions_numbered_guest_has_no_record(convention):
    convention.post("line", SCREEN)
    (token,) = convention.start_with("Ada")
    convention.play_out(token, SCREEN)
    assert records(convention).keys() == {"Ada"}


def test_a_rematch_starts_when_every_phone_has_asked(table):
    table.start("race", ["Ada", "Ben"])
    ada, ben = table.token(0), table.token(1)
    assert table.ask("POST", "/api/rematch", ada, sitting=1).status_code == 409
    finish(table)
    table.ask("POST", "/api/rematch", ada, sitting=1)
    assert table.shown("ending")["rematch"] == {"ready": [0], "needed": [0, 1]}
    table.ask("POST", "/api/rematch", ben, sitting=1)
    assert (table.session.number, table.session.winner) == (2, None)
    assert [table.token(0), table.token(1)] == [ada, ben]
    assert table.ask("POST", "/api/rematch", ada, sitting=1).status_code == 409
    finish(table)
    assert table.shown("ending")["rematch"]["ready"] == []


def test_the_host_starts_a_rematch_at_once(table):
    win(table)
    assert table.ask("POST", "/api/rematch", HOST, sitting=1).status_code == 200
    assert table.session.number == 2
