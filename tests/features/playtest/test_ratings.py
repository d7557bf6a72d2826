"""A player's rating and comment."""

import pytest

from tests.support.full_table import HOST, SCREEN


@pytest.fixture
def won(table):
    table.start("race", ["Ada", "Ben"])
    table.play_out()
    return table


def rate(table, token, stars, comment="", sitting=1):
    return table.ask("PUT", "/api/rating", token, sitting=sitting, stars=stars, comment=comment)


def reviews(table):
    report = table.ask("POST", "/api/playtest/people", HOST, game="race").json["report"]
    return [(review["name"], review["stars"], review["comment"]) for review in report["reviews"]]


def test_a_game_is_not_rated_before_it_is_won(table):
    table.start("race", ["Ada", "Ben"])
    assert table.ask("GET", "/api/rating", table.token(0)).json["sitting"] is None
    assert rate(table, table.token(0), 5).status_code == 409


def test_each_seat_has_one_rating_which_it_can_change(won):
    rate(won, won.token(0), 2, "Slow")
    rate(won, won.token(1), 5)
    rate(won, won.token(0), 4, "Slow,\nbut fun")
    won.restart()
    assert reviews(won) == [("Ada", 4, "Slow, but fun"), ("Ben", 5, "")]
    assert won.ask("GET", "/api/rating", won.token(1)).json == {"sitting": 1, "stars": 5, "comment": ""}


def test_a_rating_keeps_to_its_limits(won):
    for stars, comment in ((0, ""), (6, ""), (3, "x" * 501)):
        assert rate(won, won.token(0), stars, comment).status_code == 422
    assert rate(won, won.token(0), 3, sitting=2).status_code == 409
    assert rate(won, won.token(0), 3, "x" * 500).status_code == 200


def test_a_player_can_still_rate_once_the_rematch_has_begun(won):
    ada = won.token(0)
    won.ask("POST", "/api/rematch", HOST, sitting=1)
    assert (won.session.number, rate(won, ada, 5, "Again!").status_code) == (2, 200)
    assert reviews(won) == [("Ada", 5, "Again!")]


def test_nobody_but_the_host_reads_a_comment_not_even_the_seats_next_player(won):
    rate(won, won.token(0), 1, "A secret gripe")
    ben, cleo = won.token(1), won.table.seats.admit("Cleo")
    won.table.seats.hand_over(0, bot=True)
    won.table.seats.take(cleo.id, 0)
    for token in (None, SCREEN, ben, cleo.token):
        for path in ("view", "log", "rating", "games/1/recap", "playtest"):
            assert "gripe" not in won.ask("GET", f"/api/{path}", token).text
    assert rate(won, cleo.token, 5).status_code == 409
    assert reviews(won) == [("Ada", 1, "A secret gripe")]


def test_a_removed_name_goes_from_ratings_and_comments_and_does_not_come_back(won):
    rate(won, won.token(1), 2, "ADA cheated in Canada")
    won.ask("POST", "/api/records/remove-name", HOST, name="Ada")
    rate(won, won.token(0), 5)
    won.restart()
    rate(won, won.token(0), 4)
    assert reviews(won) == [("", 4, ""), ("Ben", 2, "A visitor cheated in Canada")]


def test_the_host_can_stop_the_asking(won):
    won.ask("PUT", "/api/playtest", HOST, ratings=False)
    assert won.ask("GET", "/api/rating", won.token(0)).json["sitting"] is None
    assert rate(won, won.token(0), 5).status_code == 409
