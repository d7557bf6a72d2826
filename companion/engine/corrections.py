"""What the host may put right, such as a pawn on the wrong space."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic

from companion.engine.play import K, Play, S
from companion.engine.prompts import Prompt

PREFIX = "host-"


@dataclass(frozen=True, slots=True)
class Corrections(Generic[K, S]):
    """A game's corrections: the prompts that the host is offered, and a function for each kind.

    A correction's key is the prefix, the name of its action, and then anything that tells it from others of
    its kind. The key "host-place-red" calls `actions["place"]`.
    """

    offer: Callable[[Play[K, S]], Iterable[Prompt]]
    actions: Mapping[str, Callable[[Play[K, S], Prompt, str], None]]
    prefix: str = PREFIX

    def includes(self, prompt: Prompt) -> bool:
        return prompt.key.startswith(self.prefix)

    def apply(self, play: Play[K, S], prompt: Prompt, answer: str) -> None:
        action = prompt.key.removeprefix(self.prefix).partition("-")[0]
        self.actions[action](play, prompt, answer)
