"""Choices that speak of other choices, which shuffling would turn into nonsense."""

import re
from collections.abc import Sequence

from companion.content.decks.model import Question

_ABOVE = re.compile(
    r"(all|none|both|neither|any|either)(?: of)?(?: the)?(?: answers| options| choices)? "
    r"(?:above|below|previous|preceding)(?: answers| options| choices)?\b",
    re.IGNORECASE,
)
_JOINT = r"(?:, ?|,? (?:and|or|nor|&|\+|et|ou|und|oder|y|và) )"
_BY_PLACE = re.compile(
    r"(?P<lead>(?:(?:both|either|neither|only|answers?|options?|choices?|réponses|cả) ){0,2})"
    rf"(?P<places>\(?[a-f1-6]\)?(?:{_JOINT}\(?[a-f1-6]\)?){{1,5}})"
    r"(?P<tail> only| are (?:both |all )?(?:correct|true|right)| đều đúng)?\.?",
    re.IGNORECASE,
)
_PLACE = re.compile(r"\(?\b([a-f1-6])\b\)?", re.IGNORECASE)
_OF_THESE = re.compile(r"\b(?:of|among) (?:these|the following|the above)\b", re.IGNORECASE)


def needs_choices(question: Question) -> bool:
    """True for "Which of these..." and "All of these", which make no sense typed or read aloud."""
    return bool(question.wrong and _OF_THESE.search(f"{question.text} {question.answers[0]}"))


def pointing(choices: Sequence[str]) -> list[str]:
    """The choices that name others by letter or number, such as "both B and C"."""
    matches = [match for choice in choices if (match := _BY_PLACE.fullmatch(choice))]
    if not matches:
        return []
    # Among blood groups or musical notes, "A and B" means what it says.
    others = [choice for choice in choices if choice and not _BY_PLACE.fullmatch(choice)]
    if all(len(choice) <= 2 for choice in others) or {"A", "B", "C"} & set(others):
        return []
    return [match[0] for match in matches if match["lead"] or not re.search("[1-6]", match["places"])]


def without_above(choice: str) -> str:
    above = _ABOVE.match(choice)
    return f"{above[1]} of these{choice[above.end() :]}" if above else choice


def spelled_out(choices: Sequence[str]) -> list[str]:
    """Given the choices in their file's order, "both B and C" becomes "both Kirk and Spock"."""
    pointers = pointing(choices)

    def spell(choice: str) -> str:
        named = [_choice_at(place, choices) for place in _PLACE.findall(choice)]
        if any(not other or other in pointers for other in named):
            return choice
        return _PLACE.sub(lambda place: _choice_at(place[1], choices).rstrip("."), choice)

    return [spell(choice) if choice in pointers else choice for choice in choices]


def _choice_at(place: str, choices: Sequence[str]) -> str:
    at = int(place) - 1 if place.isdigit() else ord(place.casefold()) - ord("a")
    return choices[at] if at < len(choices) else ""
