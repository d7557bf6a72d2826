"""Turn order and the last round, on a game that has nothing else."""

from types import SimpleNamespace

from companion.engine.chance import Chance
from companion.engine.play import Play, Player
from companion.engine.settings import people_count, people_setting
from companion.engine.turns import RoundState, TurnOrder


class Turns(TurnOrder):
    def set_up_turn(self, play):
        play.kit.order.append(play.state.turn)

    def end_game(self, play):
        play.state.winner = 0

    def round_limit(self, play):
        return play.kit.rounds

    def has_finished(self, play, seat):
        return seat in play.kit.finished


TURNS = Turns()


def begun(first, rounds=None):
    players = [Player(colour, colour) for colour in ("red", "green", "blue")]
    kit = SimpleNamespace(rounds=rounds, order=[], finished=set())
    play = Play(kit, RoundState(players=players, chance=Chance("1"), first=first))
    TURNS.begin_turn(play, first)
    return play


def order_to_the_end(play):
    for _ in range(20):
        TURNS.end_turn(play)
    assert play.state.winner is not None
    return play.kit.order


def test_play_goes_clockwise_from_the_first_player_until_the_round_limit():
    play = begun(first=1, rounds=2)
    assert order_to_the_end(play) == [1, 2, 0, 1, 2, 0]
    assert [event.kind for event in play.events] == ["round.last"]


def test_when_the_clock_runs_out_the_round_is_played_to_its_end():
    play = begun(first=2)
    play.state.last_round = True
    assert order_to_the_end(play) == [2, 0, 1]


def test_a_player_who_has_finished_sits_out_the_rest_of_the_last_round():
    play = begun(first=0)
    play.kit.finished.add(1)
    assert order_to_the_end(play) == [0, 2]


def test_a_quick_game_is_sized_for_every_seat_unless_the_people_are_counted():
    assert list(people_setting(3, "").choices) == ["all", "1", "2", "3"]
    assert [people_count(options, 4) for options in ({}, {"people": "all"}, {"people": "1"})] == [4, 4, 1]
