"""The other ways in which an answer can be written, and the alternatives that a card's answer spells out."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from companion.content.decks.typos import TypoMatch, Uncertainty

MAX_ALTERNATIVES = 12
_NOTE = re.compile(r"(?<!\S)(?:\(([^()]*)\)|\[([^\[\]]*)\])")
_ACCEPTS = r"(?:also accept|accept|allow|also known as|also called|also|a\.?k\.?a\.?|or)"
_OFFER = re.compile(
    rf"{_ACCEPTS}[:,]? (.+)|(.+?) (?:is |are )?(?:also )?(?:accepted|acceptable|allowed|ok)", re.IGNORECASE
)
_REFUSAL = re.compile(r"\b(?:not|never|no)\b|n['’]t\b", re.IGNORECASE)
_OR = re.compile(r",? or ", re.IGNORECASE)
_AND = re.compile(r" and |&", re.IGNORECASE)
_LIST = re.compile(r" and |&|;|,(?![0-9])", re.IGNORECASE)
_LEAD_IN = re.compile(
    r"(?:(?:what|who|where)(?: is| are| was| were|['’]s)|(?:i think )?it(?: is| was|['’]?s)|is it|i think"
    r"|the answer is) (.+)",
    re.IGNORECASE,
)
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "ø": "oe", "♭": "b"})
_SPOKEN_SIGNS = [
    (re.compile(pattern), sign)
    for pattern, sign in (
        (r"\b([a-g])[ -]?flat\b", r"\1♭"),
        (r"\b([a-g])[ -]?sharp\b", r"\1#"),
        (r"\b(ab|[a-fo]) (?:negative|neg|minus)$", r"\1-"),
        (r"\b(ab|[a-fo]) (?:positive|pos|plus)$", r"\1+"),
        (r"\bc plus plus\b", "c++"),
        (r"\b(first|second|1st|2nd) world war\b", r"world war \1"),
        (r"^(?:the )?(?:u\.?s\.?a\.?|united states of america)$", "united states"),
        (r"^(?:a |one[ -])?half$", "1/2"),
        (r"^(?:a |one[ -])third$", "1/3"),
        (r"^(?:a |one[ -])quarter$", "1/4"),
        (r"\bww ?(ii?|[12])\b", r"world war \1"),
    )
]


class Form(NamedTuple):
    text: str
    cost: TypoMatch
    """Added to any match with it, so that the text as it was written always wins."""


def guess_forms(guess: str) -> list[Form]:
    forms = [Form(guess, TypoMatch(0))]
    if led_in := _LEAD_IN.fullmatch(" ".join(guess.split())):
        forms.append(Form(led_in[1], TypoMatch(0.25)))
    return _with_spellings(forms)


def key_forms(key: str) -> list[Form]:
    """A key is an answer or a wrong choice, as it stands on the card."""
    forms, tidy = [Form(key, TypoMatch(0))], " ".join(key.split())
    bare = _NOTE.sub(" ", tidy).strip()
    if bare != tidy:
        forms.append(Form(bare, TypoMatch(0.5)))
    if bare:
        others = [*_alternatives(bare), *_from_notes(tidy)][:MAX_ALTERNATIVES]
        forms += [Form(text, TypoMatch(0.5, doubt)) for text, doubt in others if text.strip()]
    return _with_spellings(forms)


def list_items(key: str) -> tuple[list[str], Uncertainty]:
    """Commas with no "and" may be a sequence, whose order matters."""
    items = _LIST.split(key)
    return items if len(items) <= MAX_ALTERNATIVES else [], Uncertainty.NONE if _AND.search(
        key
    ) else Uncertainty.SOME


def _from_notes(key: str) -> Iterator[tuple[str, Uncertainty]]:
    for round_note, square_note in _NOTE.findall(key):
        note = (round_note or square_note).strip()
        if _REFUSAL.search(note):
            continue
        if offer := _OFFER.fullmatch(note):
            for text in re.split(r",? or |, |; |/", offer[1] or offer[2]):
                yield text, Uncertainty.NONE
        else:
            # It may be another name, or only a remark.
            yield note, Uncertainty.MUCH


def _alternatives(key: str) -> Iterator[tuple[str, Uncertainty]]:
    parts = key.split("/")
    # AC/DC, km/h and 9/11 are each one thing.
    if len(parts) > 1 and (" / " in key or all(sum(map(str.isalpha, part)) >= 4 for part in parts)):
        alike = " / " in key or len({len(part.split()) for part in parts}) == 1
        yield from ((part, Uncertainty.NONE if alike else Uncertainty.SOME) for part in parts)
    elif _OR.search(key) and not _REFUSAL.search(key):
        # The "or" may belong to the answer, as in Trick or Treat.
        yield from ((part, Uncertainty.SOME) for part in re.split(r",? or |, ", key, flags=re.IGNORECASE))


def _with_spellings(forms: list[Form]) -> list[Form]:
    others = []
    for text, cost in forms:
        spoken = plain = unicodedata.normalize("NFC", text).lower().strip()
        for pattern, sign in _SPOKEN_SIGNS:
            spoken = pattern.sub(sign, spoken)
        spellings = dict.fromkeys((spoken, plain.translate(_UMLAUTS), spoken.translate(_UMLAUTS)))
        others += [Form(each, cost + TypoMatch(1.25)) for each in spellings if each != plain]
    return forms + others
