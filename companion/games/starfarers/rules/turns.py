"""Points, the passing of turns, and the end of the game."""

from operator import countOf

from companion.engine.turns import TurnOrder
from companion.games.starfarers.kit import Kit
from companion.games.starfarers.state import StarfarersPlay, State
from companion.games.starfarers.steps import Producing


def points(state: State, seat: int) -> int:
    fleet = state.fleets[seat]
    tokens = countOf(state.allies.values(), seat)
    return len(fleet.colonies) + len(fleet.ports) + fleet.fame // 2 + len(fleet.trophies) + 2 * tokens


class StarfarersTurns(TurnOrder[Kit, State]):
    last_round_lesson = "quick"

    def set_up_turn(self, play: StarfarersPlay) -> None:
        state = play.state
        state.agenda = [Producing()]
        state.used, state.offers, state.offered, state.flight = [], [], [], None
        state.last_round = self.is_last_round(play)

    def end_game(self, play: StarfarersPlay) -> None:
        _win(play, max(range(play.kit.seats), key=lambda seat: standing(play.state, seat)))

    def round_limit(self, play: StarfarersPlay) -> int | None:
        return play.kit.rounds


TURNS = StarfarersTurns()


def end_turn(play: StarfarersPlay) -> None:
    watch_goal(play)
    TURNS.end_turn(play)


def standing(state: State, seat: int) -> tuple[int, ...]:
    """Ties go to fame rings, then colonies and posts, then expansions, then whoever started later."""
    fleet = state.fleets[seat]
    founded = len(fleet.colonies) + len(fleet.posts)
    return points(state, seat), fleet.fame, founded, sum(fleet.parts.values()), state.place_in_round(seat)


def watch_goal(play: StarfarersPlay) -> None:
    """Only the player on move can win. Where all are promised equal turns, the round is played out."""
    state = play.state
    if state.last_round or state.winner is not None or not state.turns:
        return
    if points(state, state.turn) < play.kit.goal:
        return
    if play.kit.quick:
        state.last_round = True
        play.emit("goal.reached", lesson="quick", player=state.turn)
    else:
        _win(play, state.turn)


def _win(play: StarfarersPlay, seat: int) -> None:
    state = play.state
    state.winner, state.offers = seat, []
    score = points(state, seat)
    tied = state.last_round and any(points(state, other) == score for other in play.others(seat))
    reason = "tie" if tied else "points"
    play.emit("game.won", seat, cue="gain", reason=reason, points=score)
