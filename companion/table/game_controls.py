"""What the host, and features that act for the host, may do with the game."""

from collections.abc import Mapping, Sequence
from typing import Any

from companion.engine.prompts import Prompt
from companion.table.players import Entrant
from companion.table.referee import Referee
from companion.table.session import Session
from companion.table.threads import TableThread, thread_checked
from companion.table.views import prompt_view


@thread_checked
class GameControls:
    """`Table.game`. Each change is saved before the method returns."""

    def __init__(self, thread: TableThread, referee: Referee) -> None:
        self._thread, self._referee = thread, referee

    def start(
        self,
        game_id: str,
        entrants: Sequence[Entrant],
        options: Mapping[str, object] | None = None,
        seed: int | str | None = None,
        *,
        keep: bool = True,
    ) -> Session:
        """Unless `keep`, the game is deleted when another takes its place."""
        return self._referee.start(game_id, entrants, options, seed, keep=keep)

    def open_saved(self, number: int) -> None:
        """Puts that saved game on the table, in place of any other."""
        self._referee.resume(number)

    def clear(self) -> None:
        """Puts the game aside, and leaves none on the table."""
        self._referee.clear()

    def act(self, prompt: Prompt, answer: object) -> None:
        """Answers anyone's open prompt. What comes from a screen goes through `Table.as_viewer`."""
        self._referee.act(prompt, answer)

    def undo(self, undo_id: str | None = None) -> None:
        """With the id from the host's view, it is refused if another action has become the last."""
        self._referee.undo(undo_id)

    def corrections(self) -> list[dict[str, Any]]:
        """What the host may overrule, as a view shows prompts."""
        prompts = self._referee.session.corrections() if self._referee.session else {}
        return [prompt_view(key, prompt) for key, prompt in prompts.items()]

    def correct(self, prompt_id: str, answer: object) -> None:
        self._referee.correct(prompt_id, answer)

    @property
    def paused(self) -> bool:
        return self._referee.paused

    def pause(self, paused: bool) -> None:
        """No player or bot can act until the pause is lifted, or another game is put on the table."""
        self._referee.pause(paused)

    def call_time(self) -> None:
        """This round becomes the last."""
        self._referee.call_time()

    def time_out(self, prompt: Prompt) -> None:
        """The time that the rules allow for this prompt has passed."""
        self._referee.time_out(prompt)
