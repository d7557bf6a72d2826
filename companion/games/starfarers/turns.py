"""Points, the passing of turns, and the end of the game."""

from companion.games.starfarers.state import State, Voyage
from companion.games.starfarers.steps import Producing


def points(state: State, seat: int) -> int:
    fleet = state.fleets[seat]
    tokens = list(state.allies.values()).count(seat)
    return len(fleet.colonies) + len(fleet.ports) + fleet.fame // 2 + len(fleet.trophies) + 2 * tokens


def begin_turn(play: Voyage, seat: int) -> None:
    state = play.state
    state.turn = seat
    state.turns += 1
    state.agenda = [Producing()]
    state.used, state.offers, state.offered, state.flight = [], [], [], None
    if play.kit.rounds and state.turns > (play.kit.rounds - 1) * play.kit.seats and not state.last_round:
        state.last_round = True
        play.emit("round.last", lesson="quick")


def end_turn(play: Voyage) -> None:
    state = play.state
    watch_goal(play)
    if state.winner is not None:
        return
    if state.last_round and play.left_of(state.turn) == state.starter:
        _win(play, max(range(len(state.fleets)), key=lambda seat: standing(state, seat)))
    else:
        begin_turn(play, play.left_of(state.turn))


def standing(state: State, seat: int) -> tuple[int, ...]:
    """Ties go to fame rings, then colonies and posts, then expansions, then whoever started later."""
    fleet = state.fleets[seat]
    lateness = (seat - state.starter) % len(state.fleets)
    founded = len(fleet.colonies) + len(fleet.posts)
    return points(state, seat), fleet.fame, founded, sum(fleet.parts.values()), lateness


def watch_goal(play: Voyage) -> None:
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


def _win(play: Voyage, seat: int) -> None:
    state = play.state
    state.winner, state.offers = seat, []
    score = points(state, seat)
    tied = state.last_round and any(points(state, other) == score for other in play.others(seat))
    reason = "tie" if tied else "points"
    play.emit("game.won", seat, cue="gain", reason=reason, points=score)
