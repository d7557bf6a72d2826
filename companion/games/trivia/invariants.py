"""What must hold after every action."""

from companion.games.trivia.box import DECK_COLOURS
from companion.games.trivia.kit import QUICK_RUN, TriviaPlay
from companion.games.trivia.rules import turns
from companion.games.trivia.steps import Over


def check(play: TriviaPlay) -> None:
    state, track = play.state, play.kit.track
    on_track = [ship.space for ship in state.ships if ship.space != track.command.id]
    assert len(on_track) == len(set(on_track)), "ships never share a space on the track"
    for ship in state.ships:
        assert ship.space in track, "every ship is on the board"
        assert len(ship.insignia) == len(set(ship.insignia) & set(DECK_COLOURS)), "one insignia a colour"
    assert isinstance(state.step, Over) == (state.winner is not None), "a game ends with a winner"
    assert not play.kit.quick or state.run <= QUICK_RUN, "nobody keeps the die in a quick game"
    if state.winner is None:
        return
    if play.kit.quick:
        assert state.turns % len(state.ships) == 0, "everyone has had equal turns"
    elif not state.last_round:
        winner = state.ships[state.winner]
        assert winner.space == track.command.id, "the game is won at Star Fleet Command"
        assert turns.is_qualified(play, winner), "the winner holds every insignia"
