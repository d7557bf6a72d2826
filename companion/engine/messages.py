"""Writing an event's sentence from its kind and facts.

A message is a whole sentence, as a `str.format` template over the facts. After the colon comes the name of a
format: "{seat:name} wins." A message that has several forms is a function that picks one whole template.
An empty template makes an event that lights and features hear of, with no line in the log.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from string import Formatter
from typing import TYPE_CHECKING, Any

from companion.engine.events import Facts

if TYPE_CHECKING:
    from companion.engine.play import Play

Message = str | Callable[[Facts], str]
# Turns one fact into words. It may read the players and the kit, but not the state, which has moved on.
Format = Callable[["Play[Any, Any]", Any], str]

# A game's own `messages` add to these, and may reword them.
MESSAGES: Mapping[str, Message] = {
    "dice.rolled": "{seat:name} rolls {total}.",
    "pawn.moved": "{seat:name} moves to {space}.",
    "game.won": "{seat:name} wins!",
    "rolloff.tied": "{seats:names} tie, and roll again.",
    "rolloff.won": "{seat:name} goes first.",
    "question.expired": "{seat:name} runs out of time.",
    "round.last": "This is the last round.",
}


def joined(words: Iterable[object]) -> str:
    """Such as "Red, Green and Blue"."""
    *most, last = [str(word) for word in words] or [""]
    return f"{', '.join(most)} and {last}" if most else last


def with_full_stop(text: str) -> str:
    """A name such as "Engage!" ends a sentence by itself."""
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def with_subject(subject: str, question: str) -> str:
    """For where no card shows the subject, which a question may lean on."""
    return question if subject in question else f"{with_full_stop(subject)} {question}"


def counted(count: int, noun: str) -> str:
    """Such as "1 card" or "3 cards"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def counting(noun: str) -> Format:
    """A format for a number of things."""
    return lambda play, count: counted(count, noun)


def depending_on(fact: str, forms: Mapping[Any, Message]) -> Message:
    """A message with one form for each value of a fact."""

    def pick(facts: Facts) -> str:
        form = forms[facts[fact]]
        return form if isinstance(form, str) else form(facts)

    return pick


FORMATS: Mapping[str, Format] = {
    "": lambda play, value: str(value),
    "name": lambda play, seat: play.name(seat),
    "names": lambda play, seats: joined(map(play.name, seats)),
    "list": lambda play, words: joined(words),
}


def sentence(message: Message, facts: Facts, play: "Play[Any, Any]", formats: Mapping[str, Format]) -> str:
    parts: list[str] = []
    for text, fact, spec in _parsed(message if isinstance(message, str) else message(facts)):
        if parts and text[:2] in (".", ". "):
            parts[-1], text = with_full_stop(parts[-1]), text[1:]
        parts.append(text)
        if fact:
            parts.append((formats.get(spec) or FORMATS[spec])(play, facts[fact]))
    return "".join(parts)


@cache
def _parsed(template: str) -> list[tuple[str, str | None, str]]:
    return [(text, fact, spec or "") for text, fact, spec, _ in Formatter().parse(template)]
