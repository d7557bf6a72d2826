"""Whether a typed answer counts."""

import math
import re
from collections.abc import Iterable, Sequence

from companion.content.decks.numbers import in_digits, is_number
from companion.content.decks.words import MEN, WOMEN, plain_words, split_titles, without_articles

MAX_GUESS_LENGTH = 1000
_NOTE = re.compile(r"(?<!\S)(?:\([^()]*\)|\[[^\[\]]*\])")
_SOUND_ALIKE = ({"c", "k"}, {"k", "q"}, {"i", "y"}, {"x", "z"})

# How far a guess is from a choice. Each typo adds one to SAME_NAME.
IDENTICAL, SAME_LETTERS, SAME_WORDS, SAME_NAME = range(4)
UNLIKE = math.inf


def is_correct(guess: str, answers: Iterable[str], wrong: Iterable[str] = ()) -> bool:
    """True when the guess is near an accepted answer, and nearer to it than to any wrong choice."""
    if not guess.strip() or len(guess) > MAX_GUESS_LENGTH:
        return False
    return _nearest(guess, answers) < _nearest(guess, wrong)


def _nearest(guess: str, choices: Iterable[str]) -> float:
    distances = [UNLIKE]
    for choice in choices:
        distances.append(_distance(guess, choice))
        if (without_note := _NOTE.sub(" ", choice)) != choice:
            distances.append(_distance(guess, without_note) + 0.5)
    return min(distances)


def _distance(guess: str, choice: str) -> float:
    if guess.split() == choice.split():
        return IDENTICAL
    if guess.casefold().split() == choice.casefold().split():
        return SAME_LETTERS
    typed, wanted = plain_words(guess), plain_words(choice)
    if not typed or not wanted:
        return SAME_WORDS if "".join(guess.split()) == "".join(choice.split()) else UNLIKE
    if _run_together(typed) == _run_together(wanted):
        return SAME_WORDS
    typed, wanted = without_articles(typed), without_articles(wanted)
    if in_digits(typed) == in_digits(wanted):
        return SAME_WORDS
    (typed_titles, typed_name), (titles, name) = split_titles(typed), split_titles(wanted)
    if _different_people(typed_titles, titles):
        return UNLIKE
    return SAME_NAME + min(_typos(typed_name, name), _typos(typed, wanted))


def _different_people(titles: list[str], others: list[str]) -> bool:
    both = {*titles, *others}
    return bool(titles and others and both & MEN and both & WOMEN)


def _run_together(words: Sequence[str]) -> str:
    """Gaps matter only beside numbers: "La Forge" is "LaForge", but "1 30" is not "130"."""
    return "".join(f" {word} " if word[-1].isdigit() else word for word in words)


def _typos(typed: list[str], wanted: list[str]) -> float:
    typed_digits, wanted_digits = in_digits(typed), in_digits(wanted)
    if _run_together(typed) == _run_together(wanted):
        return 0
    typos = min(_word_by_word(typed, wanted), _word_by_word(typed_digits, wanted_digits))
    return typos if typos <= 2 + len(wanted) // 4 else UNLIKE


def _word_by_word(typed: list[str], wanted: list[str]) -> float:
    """Every word needs its partner, which is why a list of guesses never counts."""
    typos = 0.0
    while typed and wanted:
        if _is_split(typed[0], wanted):
            typed, wanted = typed[1:], wanted[2:]
        elif _is_split(wanted[0], typed):
            typed, wanted = typed[2:], wanted[1:]
        else:
            typos += _word_typos(typed[0], wanted[0])
            typed, wanted = typed[1:], wanted[1:]
    return UNLIKE if typed or wanted else typos


def _is_split(word: str, words: list[str]) -> bool:
    return len(words) > 1 and word.isalpha() and word == words[0] + words[1]


def _word_typos(typed: str, wanted: str) -> float:
    if typed == wanted:
        return 0
    if is_number(typed) or not typed.isalpha() or not wanted.isalpha():
        return UNLIKE
    shorter, longer = sorted((typed, wanted), key=len)
    if len(shorter) >= 4 and longer == shorter + "s":
        return 1
    if len(wanted) <= 4:
        # Only "Kahn" for "Khan": any other change makes another short name.
        return 1 if len(wanted) == 4 and typed == wanted[0] + wanted[2] + wanted[1] + wanted[3] else UNLIKE
    if (len(shorter) < 8 or len(typed) != len(wanted)) and not _start_alike(typed, wanted):
        return UNLIKE
    # It takes 3 MB, and most games have nothing typed.
    from rapidfuzz.distance import OSA

    edits = OSA.distance(typed, wanted)
    return edits if edits <= (2 if len(shorter) >= 9 else 1) else UNLIKE


def _start_alike(typed: str, wanted: str) -> bool:
    """People seldom miss the first letter, Zambia is not Gambia, and unconscious is not conscious."""
    return typed[0] == wanted[0] or typed[:2] == wanted[1::-1] or {typed[0], wanted[0]} in _SOUND_ALIKE
