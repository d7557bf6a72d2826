"""How many slips lie between two lists of words, and whether they could spell something else."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from companion.content.decks.numbers import in_digits, is_number

_SOUND_ALIKE = ({"c", "k"}, {"k", "q"}, {"i", "y"}, {"x", "z"})
_SOUNDS = str.maketrans("cqyz", "kkis")
_VOWELS = frozenset("aeiouy")
# Words that differ only in one of these are different things: nitrate and nitrite.
_CONTRASTING_STARTS = (
    ("hyper", "hypo"),
    ("inter", "intra"),
    ("micro", "macro"),
    ("endo", "exo", "ecto"),
    ("im", "em", "ex"),
    ("ab", "ad"),
    ("af", "ef"),
)
_CONTRASTING_ENDS = (("ate", "ite", "ide", "ine"), ("ane", "ene", "yne"), ("ose", "ase"))


class Uncertainty(IntEnum):
    NONE = 0
    SOME = 1
    MUCH = 2


@dataclass(frozen=True, slots=True)
class TypoMatch:
    distance: float
    doubt: Uncertainty = Uncertainty.NONE

    def __add__(self, other: "TypoMatch") -> "TypoMatch":
        return TypoMatch(self.distance + other.distance, max(self.doubt, other.doubt))

    @property
    def rank(self) -> tuple[bool, float]:
        """The lower, the better. A very doubtful match comes after all others, however near it is."""
        return self.doubt is Uncertainty.MUCH or self.distance == math.inf, self.distance


NO_MATCH = TypoMatch(math.inf)


def run_together(words: Sequence[str]) -> str:
    """Gaps matter only beside numbers: "La Forge" is "LaForge", but "1 30" is not "130"."""
    return "".join(f" {word} " if word[-1].isdigit() else word for word in words)


def typos(typed: list[str], wanted: list[str]) -> TypoMatch:
    if run_together(typed) == run_together(wanted):
        return TypoMatch(0)
    as_written, as_digits = _word_by_word(typed, wanted), _word_by_word(in_digits(typed), in_digits(wanted))
    match = min(as_written, as_digits, key=lambda match: match.rank)
    return match if match.distance <= 2 + len(wanted) // 4 else NO_MATCH


def _word_by_word(typed: list[str], wanted: list[str]) -> TypoMatch:
    """Every word needs its partner, which is why a list of guesses never counts."""
    total = TypoMatch(0)
    while typed and wanted and total.distance < math.inf:
        if _is_split(typed[0], wanted):
            typed, wanted = typed[1:], wanted[2:]
        elif _is_split(wanted[0], typed):
            typed, wanted = typed[2:], wanted[1:]
        else:
            total += _word_typos(typed[0], wanted[0])
            typed, wanted = typed[1:], wanted[1:]
    return NO_MATCH if typed or wanted else total


def _is_split(word: str, words: list[str]) -> bool:
    return len(words) > 1 and word.isalpha() and word == words[0] + words[1]


def _word_typos(typed: str, wanted: str) -> TypoMatch:
    if typed == wanted:
        return TypoMatch(0)
    if is_number(typed) or not typed.isalpha() or not wanted.isalpha():
        return NO_MATCH
    shorter, longer = sorted((typed, wanted), key=len)
    if len(shorter) >= 4 and longer == shorter + "s":
        return TypoMatch(1)
    if len(wanted) == 4 and typed == wanted[0] + wanted[2] + wanted[1] + wanted[3]:
        return TypoMatch(1, Uncertainty.SOME)
    edits = _edits(typed, wanted)
    if len(shorter) >= 8 and _sound(typed) == _sound(wanted):
        return TypoMatch(min(edits, 2))
    if len(shorter) < 3 or edits > (2 if len(shorter) >= 7 else 1):
        return NO_MATCH
    return TypoMatch(
        edits, Uncertainty.MUCH if _is_likely_another_word(typed, wanted) else _doubt(typed, wanted)
    )


def _edits(typed: str, wanted: str) -> int:
    # It takes 3 MB, and most games have nothing typed.
    from rapidfuzz.distance import OSA

    return OSA.distance(typed, wanted)


def _is_likely_another_word(typed: str, wanted: str) -> bool:
    shortest, same_length = min(len(typed), len(wanted)), len(typed) == len(wanted)
    if len(wanted) <= 4 or (shortest < 9 and _edits(typed, wanted) > 1):
        return True
    if (shortest < 8 or not same_length) and not _start_alike(typed, wanted):
        return True
    if _contrast(typed, wanted):
        return True
    sound, wanted_sound = _sound(typed), _sound(wanted)
    if len(sound) != len(wanted_sound) or sorted(sound) == sorted(wanted_sound):
        return False
    changed = [{ours, theirs} for ours, theirs in zip(sound, wanted_sound, strict=True) if ours != theirs]
    vowels = [letters <= _VOWELS for letters in changed]
    # Manet for Monet, and stalagmite for stalactite.
    return (shortest <= 6 and any(vowels)) or (len(changed) == 2 and not any(vowels))


def _doubt(typed: str, wanted: str) -> Uncertainty:
    """A word that sounds the same is surely meant, as is a long one with a letter lost, added or moved."""
    sound, wanted_sound = _sound(typed), _sound(wanted)
    if sound == wanted_sound:
        return Uncertainty.NONE
    replaced = len(sound) == len(wanted_sound) and sorted(sound) != sorted(wanted_sound)
    inside = sound[-1:] == wanted_sound[-1:] and _edits(sound, wanted_sound) == 1
    return Uncertainty.NONE if len(wanted) >= 7 and inside and not replaced else Uncertainty.SOME


def _sound(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word.removesuffix("s").replace("ph", "f").translate(_SOUNDS))


def _start_alike(typed: str, wanted: str) -> bool:
    """People seldom miss the first letter, Zambia is not Gambia, and unconscious is not conscious."""
    return typed[0] == wanted[0] or typed[:2] == wanted[1::-1] or {typed[0], wanted[0]} in _SOUND_ALIKE


def _contrast(typed: str, wanted: str) -> bool:
    typed, wanted = typed.removesuffix("s"), wanted.removesuffix("s")
    return any(
        sum(typed.startswith(each) != wanted.startswith(each) for each in starts) == 2
        for starts in _CONTRASTING_STARTS
    ) or any(
        sum(typed.endswith(each) != wanted.endswith(each) for each in ends) == 2 for ends in _CONTRASTING_ENDS
    )
