"""Turn order: clockwise from the first player, with a last round that gives everyone equal turns."""

from abc import ABC, abstractmethod
from math import ceil
from typing import ClassVar, Generic, TypeVar

from companion.engine.play import GameState, K, Play


class RoundState(GameState, kw_only=True):
    """The state of a game that is played in rounds."""

    first: int = 0
    """The seat that begins each round."""

    def round_number(self) -> int:
        """Counted from 1. It is 0 before the first turn."""
        return ceil(self.turns / len(self.players))

    def place_in_round(self, seat: int) -> int:
        """0 for the first player, 1 for the next, and so on."""
        return (seat - self.first) % len(self.players)


R = TypeVar("R", bound=RoundState)


class TurnOrder(ABC, Generic[K, R]):
    """Passes the turn to the left, and ends the game when the last round has been played out.

    A round is the last if it reaches the game's limit, if a player finishes in it, or if `state.last_round`
    is set, as it is when the table's clock runs out.
    """

    last_round_lesson: ClassVar[str] = ""

    @abstractmethod
    def set_up_turn(self, play: Play[K, R]) -> None:
        """Put the state on the first step of the turn that has just begun."""

    @abstractmethod
    def end_game(self, play: Play[K, R]) -> None:
        """The last round is over. Name the winner, or begin a tie-break."""

    def round_limit(self, play: Play[K, R]) -> int | None:
        return None

    def has_finished(self, play: Play[K, R], seat: int) -> bool:
        """The player has reached the goal, and sits out while the round is played to its end."""
        return False

    def is_last_round(self, play: Play[K, R]) -> bool:
        state = play.state
        if state.last_round or self._is_at_limit(play):
            return True
        return any(self.has_finished(play, seat) for seat in range(len(state.players)))

    def begin_turn(self, play: Play[K, R], seat: int) -> None:
        state = play.state
        state.turn = seat
        state.turns += 1
        if seat == state.first and self._is_at_limit(play):
            play.emit("round.last", lesson=self.last_round_lesson)
        self.set_up_turn(play)

    def end_turn(self, play: Play[K, R]) -> None:
        state = play.state
        if state.winner is not None:
            return
        following = play.left_of(state.turn)
        if following == state.first and self.is_last_round(play):
            self.end_game(play)
        elif self.has_finished(play, following):
            state.turn = following
            self.end_turn(play)
        else:
            self.begin_turn(play, following)

    def _is_at_limit(self, play: Play[K, R]) -> bool:
        limit = self.round_limit(play)
        return limit is not None and play.state.round_number() >= limit
