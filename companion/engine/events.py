"""What happened, as data: a dotted kind such as "pawn.moved", and plain facts."""

from typing import Any, Literal

from msgspec import Struct

# What the lights and sounds should say about an event.
Cue = Literal["", "roll", "path", "right", "wrong", "warp", "danger", "produce", "gain"]

# Numbers, text, booleans and None, and lists and dicts of those. A player is always a seat number.
Facts = dict[str, Any]

NOTE = "note"
# Any game that asks questions uses these kinds, and recaps, guesses and reports rely on them.
QUESTION_ASKED = "question.asked"
ANSWER_JUDGED = "answer.judged"
ANSWER_OVERRULED = "answer.overruled"
PLAY_ERASED = "play.erased"


class Event(Struct, frozen=True, omit_defaults=True, gc=False):
    """One thing that happened in a game. The log, the lights and the features are all made from these.

    Kinds and facts are saved with the game, so a kind's message must go on fitting its older facts.
    """

    text: str = ""
    """The sentence of a note. Every other kind gets its sentence from `Game.messages` when it is shown."""
    seat: int | None = None
    cue: Cue = ""
    spaces: tuple[str, ...] = ()
    only: tuple[int, ...] | None = None
    """The seats that may know it. None is everyone."""
    reveals: bool = False
    """Somebody has learned something hidden, which undo cannot take back."""
    lesson: str = ""
    seen: str = ""
    """The id of a question that has now been asked, for the table's memory across games."""
    solution: str = ""
    """Closes the open `Poll` with the id of its right option."""
    kind: str = NOTE
    facts: Facts = {}


def overrules(overrule: Facts, kind: str, facts: Facts) -> bool:
    """Whether an overrule with these facts is of the verdict that has this kind and those facts."""
    return kind == ANSWER_JUDGED and all(facts.get(key) == overrule.get(key) for key in ("seat", "question"))
