"""Putting a near miss to a person, in any game that asks questions."""

from companion.content.decks.judge import is_correct
from companion.content.decks.model import Question
from companion.engine.game import AnyPlay
from companion.engine.prompts import Choose, Option


def near_miss_prompt(play: AnyPlay, question: Question, given: str, reader: int | None) -> Choose:
    """The answer is locked in, so the whole table may see the card. With no reader, the player decides."""
    seat, answer = play.state.turn, question.answers[0]
    if reader is None:
        text = f"You typed “{given}”. The card says “{answer}”. Is that what you meant?"
    else:
        text = f"{play.name(seat)} typed “{given}”. The card says “{answer}”. Does it count?"
    return Choose(
        key="verdict",
        seat=seat if reader is None else reader,
        text=text,
        why="A slip or another name counts. A different answer does not.",
        doing="is deciding whether a near miss counts",
        options=(Option("right", "It counts"), Option("wrong", "It does not")),
    )


def near_miss_counts(play: AnyPlay, question: Question, given: str, by: int, verdict: str) -> bool:
    """A bot is asked only when every person has left, and then the judge's own leaning stands."""
    if play.state.players[by].bot:
        return is_correct(given, question.answers, question.wrong)
    return verdict == "right"
