"""What a key cell means: a choice's number, its letter, or its text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from companion.content.decks.import_result import UnusableQuestionError, clean, quoted

_PREFIX = re.compile(r"\b(?:option|answer|choice)[ _]?|[()\[\]#]|^'|\.0+$|\.$")
_BETWEEN = re.compile(r"\s*(?:[,;.&/|]|\band\b)\s*|\s+")


@dataclass(frozen=True)
class KeyStyle:
    """How a file writes its keys. It settles rows such as key 2 with the choices 2, 4, 6 and 8."""

    by_place: bool = False
    by_text: bool = False
    from_zero: bool = False


def key_style_of(rows: Iterable[tuple[str, Sequence[str]]]) -> KeyStyle:
    by_place = by_text = reaches_last = False
    zeros = 0
    for key, choices in rows:
        places, texts = _places(key), _texts(key, choices)
        if texts:
            by_text |= not _fits(places, choices)
        elif places:
            by_place |= _fits(places, choices)
            zeros += -1 in places
            reaches_last |= len(choices) - 1 in places
    return KeyStyle(by_place, by_text, from_zero=zeros > 1 and not reaches_last)


def right_choices(key: str, choices: Sequence[str], key_style: KeyStyle) -> list[int]:
    if not key:
        raise UnusableQuestionError("No right answer is given: its key is blank.")
    places, texts = _places(key), _texts(key, choices)
    if texts and (
        not _fits(places, choices) or places == texts or (key_style.by_text and not key_style.by_place)
    ):
        return texts
    if texts and key_style.by_place == key_style.by_text:
        raise UnusableQuestionError(
            f"The key {quoted(key)} could be a choice's place or its text. "
            f'Write "Option {texts[0] + 1}" or "Option {places[0] + 1}".'
        )
    if not places:
        raise UnusableQuestionError(f"The key {quoted(key)} is not the number, letter or text of any choice.")
    if key_style.from_zero:
        raise UnusableQuestionError(
            "The keys in this file seem to count from 0. Number them from 1, or use letters."
        )
    return places


def numbered_choices(key: str, choices: Sequence[str]) -> list[int]:
    """For templates whose keys are always places, even when the choices are numbers too."""
    return _places(key) or right_choices(key, choices, KeyStyle(by_text=True))


def _places(key: str) -> list[int]:
    """A spreadsheet in a comma-decimal country turns the list 1,2 into the number 1.2."""
    parts = [part for part in _BETWEEN.split(_PREFIX.sub("", key[:100].casefold())) if part]
    if not all(re.fullmatch("[0-9]{1,2}|[a-z]", part) for part in parts):
        return []
    return sorted({int(part) - 1 if part.isdigit() else ord(part) - ord("a") for part in parts})


def _fits(places: list[int], choices: Sequence[str]) -> bool:
    return bool(places) and all(0 <= at < len(choices) and choices[at] for at in places)


def _texts(key: str, choices: Sequence[str]) -> list[int]:
    key, choices = clean(key), [clean(choice) for choice in choices]
    if key and key in choices:
        return [choices.index(key)]
    return [at for at, choice in enumerate(choices) if key and choice.casefold() == key.casefold()][:1]
