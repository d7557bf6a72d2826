"""Going back does exactly what it says."""

import pytest

from companion.errors import ConflictError
from companion.games import Catalogue
from companion.games.starfarers.rules import encounters
from companion.games.starfarers.state import Flight
from companion.games.starfarers.steps import Flying
from companion.table import Entrant
from companion.table.viewer import SCREEN
from tests.support.asgi_client import AsgiClient
from tests.support.tabletop import Tabletop


@pytest.fixture
def any_game(tmp_path):
    table = Tabletop(tmp_path, Catalogue())
    yield table
    table.close()


def post(table, path, token, **body):
    return AsgiClient(table.table).request("POST", path, json=body, token=token).status_code


def token_of(table, seat):
    return table.table.seats.people[table.view(seat)["me"]["id"]].token


def red_moves(table):
    table.answer([2])
    table.answer("s2")


def test_an_undo_is_refused_once_another_action_has_become_the_last(table):
    table.start()
    red_moves(table)
    reds_move = table.view()["undo"]["id"]
    table.answer([4])
    assert post(table, "/api/undo", "host", id=reds_move) == 409
    assert table.view()["undo"]["label"] == "Green rolls 4."
    assert post(table, "/api/undo", "host", id=table.view()["undo"]["id"]) == 200
    assert [post(table, "/api/undo", "host", id=reds_move) for _ in range(2)] == [200, 409]
    assert table.view()["undo"]["label"] == "Red rolls 2."
    assert post(table, "/api/undo", "host") == 200


def test_an_undos_id_outlasts_the_bots_turns_and_a_restart(table):
    table.start(players=["Red", Entrant("Green", bot=True)])
    red_moves(table)
    reds_move = table.view()["undo"]["id"]
    table.wait(5)
    table.restart()
    assert post(table, "/api/undo", "host", id=reds_move) == 200
    assert table.pawns == {"red": "s0", "green": "s0"}


def test_nothing_is_taken_back_while_the_table_is_paused(table):
    table.start()
    red_moves(table)
    table.table.game.pause(True)
    assert table.view(0)["take_back"] is None
    assert post(table, "/api/take-back", token_of(table, 0)) == 409
    table.table.game.pause(False)
    assert post(table, "/api/take-back", token_of(table, 0), id=table.view(0)["take_back_id"]) == 200


def test_the_table_screen_takes_back_for_its_own_players_only(table):
    table.start(players=[Entrant("Red", phone=False), "Green"])
    red_moves(table)
    assert table.view(viewer=SCREEN)["take_back"] == "Red moves to s2."
    assert post(table, "/api/take-back", token_of(table, 1)) == 409
    assert post(table, "/api/take-back", "screen") == 200
    table.answer("s1")
    table.answer([1])
    table.answer("s1")
    assert table.view(viewer=SCREEN)["take_back"] is None
    assert post(table, "/api/take-back", "screen") == 409


def test_whoever_takes_over_a_seat_cannot_take_back_what_its_last_player_did(table):
    table.start()
    red_moves(table)
    table.table.seats.hand_over(0, bot=False)
    assert post(table, "/api/take-back", "screen") == 409


def test_undoing_a_roll_does_not_let_the_move_before_it_be_taken_back(table):
    table.start()
    red_moves(table)
    table.answer(None)
    table.table.game.undo()
    assert table.view(0)["take_back"] is None


def test_the_last_round_that_the_clock_called_begins_at_the_same_turn_after_an_undo(table):
    table.start()
    red_moves(table)
    table.table.game.call_time()
    table.table.game.undo()
    assert not table.view()["last_round"]
    table.restart()
    table.answer("s1")
    assert table.view()["last_round"]
    table.answer([1])
    table.table.game.undo()
    assert table.view()["last_round"]


def quick_starfarers(table):
    table.start("starfarers", players=["Red", "Blue", "Green"], length="quick")
    while not table.table.running().play.state.turns:
        table.answer(None)
    return table.table.running()


def end_the_turn(table):
    prompts = table.table.running().open.values()
    table.table.game.act(
        next(p for p in prompts if "end" in [option.id for option in getattr(p, "options", ())]), "end"
    )


def test_taking_back_the_end_of_a_turn_takes_back_the_last_round_that_it_began(any_game):
    session = quick_starfarers(any_game)
    with any_game.referee.changing():
        state = session.play.state
        state.turns, state.turn = (session.play.kit.rounds - 1) * 3, (state.first - 1) % 3
        state.flight, state.agenda = Flight(1, 3), [Flying()]
    seat = state.turn
    end_the_turn(any_game)
    assert any_game.view()["last_round"]
    any_game.referee.take_back([seat])
    assert not any_game.view()["last_round"]
    end_the_turn(any_game)
    assert (any_game.view()["last_round"], any_game.view()["winner"]) == (True, None)


def test_choosing_to_fight_shows_who_rolls_for_the_pirates_so_it_stands(any_game):
    session = quick_starfarers(any_game)
    with any_game.referee.changing():
        session.play.state.flight, session.play.state.agenda = Flight(1, 3), [Flying()]
        demand = next(card for card in session.play.kit.encounters.values() if card.kind == "demand")
        encounters.open_card(session.play, demand)
    seat = session.play.state.turn
    any_game.answer("bold")
    assert (any_game.view(seat)["take_back"], any_game.view()["undo"]["reveals"]) == (None, True)


def red_answers_wrongly(table, rival):
    table.start("trivia", players=["Red", rival], answers="typed")
    while "answer" not in [prompt["key"] for prompt in table.view(0)["prompts"]]:
        due = [prompt for prompt in table.view(0)["prompts"] if prompt["required"]]
        if not due:
            table.wait(1) if table.view()["seats"][1]["bot"] else table.answer([1])
        else:
            table.answer(
                [6]
                if due[0]["key"] == "first"
                else [3]
                if due[0]["kind"] == "roll"
                else due[0]["options"][0]["id"],
                0,
            )
    table.answer("no idea")


def overrule(table):
    return next(prompt for prompt in table.table.game.corrections() if prompt["key"] == "host-overrule")


def test_an_overrule_says_what_it_will_erase_and_is_refused_if_that_has_grown(table):
    red_answers_wrongly(table, "Green")
    answer = table.view()["log"][-1]["facts"]["answer"]
    first = overrule(table)
    assert (
        first["why"]
        == f"The card says “{answer}”. Nothing has been played since, so overruling loses nothing."
    )
    table.answer([2])
    placing = table.table.game.corrections()[-1]
    table.table.game.correct(placing["id"], placing["options"][0].id)
    with pytest.raises(ConflictError):
        table.table.game.correct(first["id"], "right")
    assert overrule(table)["why"].endswith("erases what Green did next and 1 later correction by the host.")
    table.table.game.correct(overrule(table)["id"], "right")
    log = [line["text"] for line in table.view()["log"]]
    assert f"The host overrules: Red was right. The card says “{answer}”." in log
    assert "Play goes back to that answer. All that followed is erased, with the host's corrections." in log


def test_an_overrule_made_at_human_speed_works_while_bots_play(table):
    red_answers_wrongly(table, Entrant("Green", bot=True))
    offered, version = table.table.game.corrections(), table.view()["version"]
    assert offered[0]["why"].endswith("erases any later turns of the bots.")
    table.wait(20)
    assert table.view()["version"] > version + 2
    assert {prompt["id"] for prompt in table.table.game.corrections()} == {prompt["id"] for prompt in offered}
    table.table.game.correct(offered[0]["id"], "right")
    assert table.view()["turn"] == 0
    with pytest.raises(ConflictError):
        table.table.game.correct(offered[0]["id"], "right")
