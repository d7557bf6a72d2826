"""Numbers written as English words or Roman numerals, turned into digits, and dates put in one order."""

import re
from collections.abc import Sequence

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_SMALL_ORDINALS = (
    "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
VALUES = {
    **{word: value for value, word in enumerate(_SMALL.split())},
    **{word: value for value, word in enumerate(_SMALL_ORDINALS.split())},
    **{word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)},
    **{word[:-1] + "ieth": 10 * tens for tens, word in enumerate(_TENS.split(), 2)},
    "hundred": 100,
    "hundredth": 100,
    **_SCALES,
}
_ROMAN = re.compile(r"(xl|l?x{0,3})(ix|iv|v?i{0,3})")
_ROMAN_TENS = ("", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx")
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_MONTH_NAMES = "january february march april may june july august september october november december"
MONTHS = {short: name for name in _MONTH_NAMES.split() for short in (name, name[:3], name[:4])}


def as_date(words: list[str]) -> list[str]:
    """The month, the day and the year in that order. Words that are no date come back as they were."""
    months = [MONTHS[word] for word in words if word in MONTHS]
    figures = [word for word in words if word.isascii() and word.isdigit()]
    if len(months) != 1 or not 1 <= len(figures) <= 2 or len(words) - words.count("of") != len(figures) + 1:
        return words
    return months + sorted(figures, key=lambda figure: len(figure) > 2)


def is_number(word: str) -> bool:
    return word in VALUES or word[-1].isdigit() or bool(_ROMAN.fullmatch(word))


def in_digits(words: Sequence[str]) -> list[str]:
    """["rigel", "vii"] and ["rigel", "seven"] both become ["rigel", "7"]."""
    written: list[str] = []
    at = 0
    while at < len(words):
        word, following = words[at], _word_at(words, at + 1)
        if word in VALUES:
            word, at = _spoken(words, at)
        elif following in _SCALES and re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,3})?", word):
            word, at = str(round(float(word) * _SCALES[following])), at + 2
        else:
            word, at = _from_roman(word, first=at == 0), at + 1
        if written[-1:] in (["minus"], ["negative"]) and word[0].isdigit():
            written[-1] = f"-{word}"
        else:
            written.append(word)
    return written


def _word_at(words: Sequence[str], at: int) -> str:
    return words[at] if at < len(words) else ""


def _from_roman(word: str, first: bool) -> str:
    numeral = _ROMAN.fullmatch(word)
    # A lone L, or a leading I, V or X, is far more often a letter.
    if not numeral or word == "l" or (first and len(word) == 1):
        return word
    return str(10 * _ROMAN_TENS.index(numeral[1]) + _ROMAN_UNITS.index(numeral[2]))


def _spoken(words: Sequence[str], start: int) -> tuple[str, int]:
    """One number, which may be said in groups, as years and registries are: "seventeen oh one"."""
    groups, at = _groups(words, start)
    if len(groups) == 2 and int(groups[0]) < 10:
        value, at = _cardinal(words, start)
        return str(value), at
    digits = "".join(groups)
    if _word_at(words, at) == "point" and _word_at(words, at + 1) in VALUES:
        decimals, at = _groups(words, at + 1)
        digits += "." + "".join(decimals)
    return digits, at


def _groups(words: Sequence[str], at: int) -> tuple[list[str], int]:
    groups = []
    while (word := _word_at(words, at)) in VALUES or (word == "oh" and _word_at(words, at + 1) in VALUES):
        value, at = (0, at + 1) if word == "oh" else _cardinal(words, at)
        groups.append(str(value))
    return groups, at


def _cardinal(words: Sequence[str], start: int) -> tuple[int, int]:
    total = part = 0
    at = start
    while (word := _word_at(words, at)) in VALUES:
        value = VALUES[word]
        if at > start and word == "second" and part < 20:
            break  # "one second" is a time
        if value >= 1000:
            total, part = total + (part or 1) * value, 0
        elif value == 100 and part < 100:
            part = (part or 1) * 100
        elif at == start or (value and _has_room(part, value) and total + part):
            part += value
        else:
            break
        at += 1
    return total + part, at


def _has_room(part: int, value: int) -> bool:
    """Whether `value` carries the number on: "twenty" takes "one", but "nineteen" does not take "sixty"."""
    return value < 100 and (part % 100 == 0 or (value < 10 and part % 10 == 0 and part % 100 >= 20))
