"""A game whose turn is a series of steps, with one rule for each type of step."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from companion.engine.corrections import Corrections
from companion.engine.game import AnyPlay, Game
from companion.engine.play import K, Play, S
from companion.engine.prompts import Answer, Prompt

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Rule(Generic[T]):
    """How one type of step is played. Each function is given the game in progress and the step."""

    ask: Callable[[AnyPlay, T], Iterable[Prompt]] | None = None
    """The prompts that the step opens."""
    answer: Callable[[AnyPlay, T, Prompt, Any], None] | None = None
    """Carries out the answer to one of them."""
    skip: Callable[[AnyPlay, T], bool] | None = None
    """Plays the step and returns True if everyone can see that there is nothing to ask."""


Rules = dict[type, Rule[Any]]


class StepGame(Game[K, S]):
    """A game that looks up its prompts, and what their answers do, in a table of rules."""

    rules: ClassVar[Mapping[type, Rule[Any]]]
    side_rules: ClassVar[Mapping[str, Rule[Any]]] = {}
    """Rules for what a player may do during any step, by the key of their prompt."""
    host_corrections: ClassVar[Corrections[Any, Any] | None] = None

    @abstractmethod
    def step(self, play: Play[K, S]) -> object:
        """The step that is being played."""

    def after_step(self, play: Play[K, S]) -> None:
        """Called after every answer and every skipped step, for rules that can apply at any moment."""

    def prompts(self, play: Play[K, S]) -> list[Prompt]:
        if play.state.winner is not None:
            return []
        step = self.step(play)
        ask = self.rules[type(step)].ask
        prompts = [*ask(play, step)] if ask else []
        for rule in self.side_rules.values():
            if rule.ask:
                prompts += rule.ask(play, step)
        return prompts

    def corrections(self, play: Play[K, S]) -> list[Prompt]:
        return list(self.host_corrections.offer(play)) if self.host_corrections else []

    def apply(self, play: Play[K, S], prompt: Prompt, answer: Answer) -> None:
        if self.host_corrections and self.host_corrections.includes(prompt):
            self.host_corrections.apply(play, prompt, str(answer))
        else:
            step = self.step(play)
            rule = self.side_rules.get(prompt.key) or self.rules[type(step)]
            assert rule.answer, "a rule that asks must take the answer"
            rule.answer(play, step, prompt, answer)
        self._play_on(play)

    def _play_on(self, play: Play[K, S]) -> None:
        """Go through every step that needs no answer, until one does or somebody has won."""
        while play.state.winner is None:
            step = self.step(play)
            skip = self.rules[type(step)].skip
            skipped = skip and skip(play, step)
            self.after_step(play)
            if not skipped:
                return
