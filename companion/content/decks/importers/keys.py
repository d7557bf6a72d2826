"""What a key means: a choice's number, its letter, or its text. Also the choices that share one cell."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from unicodedata import normalize

from companion.content.decks.importers.mapping import Keys
from companion.content.decks.importers.rows import UnusableRowError
from companion.content.decks.text import clean, quoted

_PREFIX = re.compile(r"\b(?:option|opt|answer|ans|choice|opcion)[ _]?|[()\[\]#]|^'|(?:\.0+)?e\+0+$|\.0+$|\.$")
_BETWEEN = re.compile(r"\s*(?:[,;.&/|]|\band\b)\s*|\s+")
_LABELLED = re.compile(r"\(?([A-Za-z])[.):]\s*(.+)")
_LABEL_IN_CELL = re.compile(r"(?:^|[,;|]? |[,;|\n])\(?[A-Ha-h][.)] +")
_LIST_ITEM = re.compile(r"""(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)')\s*(?:,\s*|$)""")
# More than the limits on answers allow, so a cell that is cut is skipped anyway.
_MAX_CELL_LENGTH = 21_000
_STARRED = re.compile(r"\*(?!.*\*)\s*(.+)|([^*]+?)\s*(?:\*|[✓✔✅]|\((?:correct|right)\))", re.IGNORECASE)


@dataclass
class KeyStyle:
    """How a file writes its keys. It settles rows such as key 2 with the choices 2, 4, 6 and 8."""

    by_place: bool = False
    by_text: bool = False
    first: int | None = 1
    """The number of the first choice, or None while that is in doubt."""
    numbered: int = 0
    zeros: int = 0
    lasts: int = 0
    """Of the keys that are numbers: how many there are, how many are 0, and how many name the last choice."""


def key_style_of(rows: Iterable[tuple[str, Sequence[str]]], told: Keys, are_places: bool) -> KeyStyle:
    """`are_places` is for a heading such as "Answer index"."""
    if told:
        return KeyStyle(by_place=told != "text", by_text=told == "text", first=int(told != "from-0"))
    style = KeyStyle()
    for key, choices in rows:
        places = places_in(key)
        fits = _fits(places, choices) or _fits(places_in(key, 0), choices)
        if choices_reading(key, choices) and not (are_places and fits):
            style.by_text |= not fits
        elif fits:
            style.by_place = True
            if is_number(key):
                style.numbered += 1
                style.zeros += -1 in places
                style.lasts += not any(choices[places[-1] + 1 :])
    return style


def right_choices(key: str, choices: Sequence[str], style: KeyStyle) -> list[int]:
    if not key:
        raise UnusableRowError("No right answer is given: its key is blank.")
    if is_ambiguous(key, choices, style):
        raise UnusableRowError(
            f"The key {quoted(key)} could be a choice's place or its text. Say which (--keys), or write "
            f'"Option {chr(ord("A") + choices_reading(key, choices)[0])}" if it is the text.'
        )
    places, texts = places_in(key, style.first != 0), choices_reading(key, choices)
    in_doubt = style.first is None and is_number(key)
    if (
        texts
        and (style.by_text or not in_doubt)
        and (not _fits(places, choices) or places == texts or not style.by_place)
    ):
        return texts
    if not places:
        raise UnusableRowError(f"The key {quoted(key)} is not the number, letter or text of any choice.")
    if in_doubt:
        raise UnusableRowError(
            "The file does not show whether its keys count from 0 or 1. Say which (--keys)."
        )
    return places


def is_ambiguous(key: str, choices: Sequence[str], style: KeyStyle) -> bool:
    if style.by_place != style.by_text or not _fits(places := places_in(key, style.first != 0), choices):
        return False
    return choices_reading(key, choices) not in ([], places)


def is_number(key: str) -> bool:
    return bool(re.fullmatch(r"(?:[\d ,;.'\[\]]|[eE]\+)+", key))


def places_in(key: str, first: int = 1) -> list[int]:
    """A spreadsheet in a comma-decimal country turns the list 1,2 into the number 1.2."""
    parts = [
        part for part in _BETWEEN.split(_PREFIX.sub("", normalize("NFKC", key[:100]).casefold())) if part
    ]
    if not all(re.fullmatch("[0-9]{1,2}|[a-z]", part) for part in parts):
        return []
    return sorted({int(part) - first if part.isdigit() else ord(part) - ord("a") for part in parts})


def choices_reading(key: str, choices: Sequence[str]) -> list[int]:
    """The choice whose text the key is, with or without a letter in front."""
    key, choices = clean(key), [clean(choice) for choice in choices]
    for texts in (choices, unlabelled(choices)):
        for wanted in (key, found[2]) if (found := _LABELLED.fullmatch(key)) else (key,):
            if wanted and wanted in texts:
                return [texts.index(wanted)]
            if same := [
                at for at, text in enumerate(texts) if wanted and text.casefold() == wanted.casefold()
            ]:
                return same[:1]
    return []


def unlabelled(choices: Sequence[str]) -> list[str]:
    """Without "A.", "B." and so on, which would be shuffled along with the choices."""
    found = [(at, _LABELLED.fullmatch(choice)) for at, choice in enumerate(choices) if choice]
    if len(found) < 2 or not all(label and places_in(label[1]) == [at] for at, label in found):
        return list(choices)
    return [_LABELLED.sub(r"\2", choice) for choice in choices]


def unstarred(choices: Sequence[str]) -> tuple[list[str], list[int]]:
    """The choices without their marks, and the places of those that a star or a tick marks as right."""
    marks = [_STARRED.fullmatch(choice[:600]) for choice in choices]
    texts = [mark[1] or mark[2] if mark else choice for mark, choice in zip(marks, choices, strict=True)]
    return texts, [at for at, mark in enumerate(marks) if mark]


def split_cell(cell: str, commas: bool) -> list[str]:
    """Several answers in one cell: a programmer's list, lettered choices, or text with a separator."""
    cell = re.sub(r"[^\S\n]+", " ", cell)[:_MAX_CELL_LENGTH]
    if cell.startswith("[") and cell.endswith("]") and not _LIST_ITEM.sub("", cell[1:-1].strip()):
        return [re.sub(r"\\(.)", r"\1", one or other) for one, other in _LIST_ITEM.findall(cell[1:-1])]
    if commas and re.match(r"\(?[Aa][.)] .*\b[Bb][.)] ", cell, re.DOTALL):
        return [part.strip() for part in _LABEL_IN_CELL.split(cell)[1:]]
    for separator in "|;\n" if commas else "|;":
        if separator in cell:
            return [part.strip() for part in cell.split(separator)]
    return re.split(r" ?,(?![0-9]{3}\b) ?", cell) if commas else [cell]


def _fits(places: list[int], choices: Sequence[str]) -> bool:
    return bool(places) and all(0 <= at < len(choices) and choices[at] for at in places)
