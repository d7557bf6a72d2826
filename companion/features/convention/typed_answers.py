"""Typed answers are shown to the whole hall, so they pass the same filter as names."""

from copy import deepcopy

from companion.engine.answers import Illegal
from companion.engine.play import Play
from companion.engine.prompts import Text
from companion.features.convention.name_filter import BLANKS, LINK, NameFilter
from companion.table.session import Session


def vet_typing(words: NameFilter, session: Session, prompt: Text, answer: str) -> None:
    if len(answer) > prompt.longest:
        raise Illegal(f"That is too long. Keep it to {prompt.longest} characters.")
    shown = answer.translate(BLANKS)
    if (LINK.search(shown) or words.refuses(shown)) and not _is_right(session, prompt, answer):
        raise Illegal("That cannot go on the public screen. Type another answer.")


def _is_right(session: Session, prompt: Text, answer: str) -> bool:
    """A card's own answer may hold a filtered word, as "Nazi Germany" does, and must still count."""
    trial = Play(session.play.kit, deepcopy(session.play.state))
    session.game.act(trial, prompt, answer)
    return next((event.cue for event in trial.events if event.cue in ("right", "wrong")), "") == "right"
