"""Which column of a sheet holds what, told from its header row."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from companion.content.decks import limits
from companion.content.decks.words import plain_words
from companion.errors import UserError

_PLACE = r"(?:[0-9]{1,2}|[a-z]|one|two|three|four|five|six)"
_ANSWER = r"(?:answers?|ans|options?|choices?|responses?|reponses?|antwort|respuesta)"
_NO_COLUMN = limits.MAX_COLUMNS
_ROLES = {
    "type": r"(?:question )?type",
    "question": r"(?:trivia |quiz )?questions?(?: text| title)?|prompt|clue|front"
    r"|frage|pregunta|vraag|domanda",
    "text": r"text|q|term",
    "key": rf"(?:correct|right|bonne|richtige)(?: {_ANSWER})?(?: s| text| letter| number| no| index)?"
    r"|(?:answer )?key|answer (?:letter|number|index)|solution|respuesta correcta",
    "answer": r"answers?(?: s| text)?|ans|back|definition|reponse|antwort|respuesta|antwoord|risposta",
    "wrong": rf"(?:wrong|incorrect|false|fake|distractors?|mauvaise|falsche)(?: {_ANSWER})?(?: {_PLACE})?",
    "accepted": rf"(?:also accept(?:ed)?|accepted|alternat(?:e|ives?)|aliases)"
    rf"(?: {_ANSWER}| spellings?)?(?: {_PLACE})?",
    "choice": rf"(?:(?:{_ANSWER}|answer option|opt) {_PLACE}|(?:answer|option|choice)[a-h]|[a-h])",
    "category": r"category|categorie|kategorie",
    "difficulty": r"difficulty(?: level)?|level",
    "subject": r"subject",
    "card": r"card(?: number)?",
    "symbol": r"symbol",
    "picture": r"image(?: link| url)?|picture",
}
_ROLE = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in _ROLES.items()))
_ADVICE = re.compile(r"\(.*|\s[-–—]\s.*|\bmax\b.*|\bchoose at\b.*|\boptional\b.*|\bonly include\b.*")


@dataclass(frozen=True)
class Header:
    cells: Sequence[str]
    columns: dict[str, list[int]]
    layout: str = ""

    def all(self, role: str, row: Sequence[str]) -> list[str]:
        return [row[at].strip() if at < len(row) else "" for at in self.columns.get(role, ())]

    def one(self, role: str, row: Sequence[str]) -> str:
        return next(iter(self.all(role, row)), "")

    @property
    def numbers_its_keys(self) -> bool:
        return self.layout in ("Kahoot", "Quizizz", "Blooket")


def header_of(row: Sequence[str]) -> Header | None:
    names = [_name(cell) for cell in row]
    columns: dict[str, list[int]] = defaultdict(list)
    for at, name in enumerate(names):
        if role := _ROLE.fullmatch(name):
            columns[str(role.lastgroup)].append(at)
    columns["question"] = columns["question"] or columns["text"]
    if len(columns["choice"]) == 1 and not columns["key"] + columns["answer"]:
        columns["key"] = columns.pop("choice")
    elif columns["key"] and len(columns["answer"]) > 1:
        columns["choice"] = sorted(columns["choice"] + columns.pop("answer"))
    columns["key"] = columns["key"] or columns["answer"]
    if not columns["question"] or not columns["key"] + columns["choice"]:
        return None
    columns["choice"] = _in_their_places(columns["choice"], names)
    columns["wrong"].sort(key=lambda at: _place(names[at]))
    return Header(row, dict(columns), _layout(row, names))


def check_header(header: Header) -> None:
    if not header.columns["key"] and not header.columns.get("type"):
        raise UserError('has choices but no column saying which is right. Add one headed "Correct answer".')
    if any(name.endswith(" 0") for name in map(_name, header.all("choice", header.cells))):
        raise UserError("numbers its choices from 0, which leaves its keys in doubt. Number both from 1.")
    for role in ("question", "key") if header.columns["choice"] else ("question",):
        if len(header.columns[role]) > 1:
            raise UserError(f"has more than one {role} column. Rename or delete all but one.")


def _name(cell: str) -> str:
    words = " ".join(re.sub("(?<=[a-z])(?=[A-Z])", " ", cell[:200]).casefold().replace("_", " ").split())
    return " ".join(plain_words(re.sub("#(?! ?[0-9])", " number ", _ADVICE.sub("", words)).replace("#", " ")))


def _in_their_places(columns: list[int], names: list[str]) -> list[int]:
    """A key means the number or letter in the header, even when columns have been moved or deleted."""
    by_place = {_place(names[at]): at for at in columns}
    if len(by_place) < len(columns) or 0 in by_place:
        return columns
    return [by_place.get(place, _NO_COLUMN) for place in range(1, max(by_place, default=0) + 1)]


def _place(name: str) -> int:
    place = re.search(r"([0-9]+)$|(?:\b|option|choice|answer)([a-z])$", name)
    return 0 if not place else int(place[1]) if place[1] else ord(place[2]) - ord("a") + 1


def _layout(row: Sequence[str], names: list[str]) -> str:
    words = " ".join(plain_words(" ".join(cell[:200] for cell in row)))
    if {"card", "subject", "category", "difficulty"} <= set(names):
        return "Companion"
    if "only include answer" in words or {"question number", "question text", "answer 1"} <= set(names):
        return "Blooket"
    if "question max" in words or "choose at least one" in words:
        return "Kahoot"
    if {"question text", "question type", "option 1"} <= set(names):
        return "Quizizz"
    return ""
