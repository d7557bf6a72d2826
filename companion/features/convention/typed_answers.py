"""Typed answers are shown to the whole hall, so they pass the same filter as names."""

from companion.engine.answers import Illegal
from companion.engine.prompts import Text
from companion.features.convention.name_filter import BLANKS, LINK, NameFilter
from companion.table import Session


def validate_typing(words: NameFilter, session: Session, prompt: Text, answer: str) -> None:
    if len(answer) > prompt.longest:
        raise Illegal(f"That is too long. Keep it to {prompt.longest} characters.")
    shown = answer.translate(BLANKS)
    # A card's own answer may hold a filtered word, as "Nazi Germany" does, and must still count.
    if (LINK.search(shown) or words.refuses(shown)) and not session.game.is_own_text(
        session.play, prompt, answer
    ):
        raise Illegal("That cannot go on the public screen. Type another answer.")
