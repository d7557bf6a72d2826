"""The word after a number, which a typed answer may add, leave out or shorten."""

from companion.content.decks.numbers import MONTHS, is_number
from companion.content.decks.typos import Uncertainty

MAX_UNIT_WORDS = 3
_SPELLINGS = {
    "mm": "millimetre millimeter",
    "cm": "centimetre centimeter",
    "m": "metre meter",
    "km": "kilometre kilometer",
    "in": "inch inches",
    "ft": "foot feet",
    "yd": "yard",
    "mi": "mile",
    "g": "gram gramme",
    "kg": "kilogram kilo",
    "lb": "",
    "oz": "ounce",
    "ml": "millilitre milliliter",
    "l": "litre liter",
    "sec": "second",
    "min": "minute",
    "hr": "hour",
    "yr": "year",
    "c": "celsius centigrade",
    "f": "fahrenheit",
    "kelvin": "",
    "mph": "",
    "percent": "",
    "dollar": "usd",
    "pound": "gbp",
    "euro": "eur",
    "yen": "",
    "rupee": "",
    "cent": "",
    "ad": "ce",
}
_UNITS = {
    word + plural: unit
    for unit, others in _SPELLINGS.items()
    for word in (unit, *others.split())
    for plural in (("", "s") if len(word) > 1 and word not in ("ad", "in") else ("",))
}
# These make it another number, or no single answer.
_QUALIFIERS = (
    "or not to dozen half halves thirds quarter quarters score hundreds thousands millions billions bn k "
    "squared cubed below minus negative plus less more bc bce am pm"
)
_NOT_UNITS = frozenset(_QUALIFIERS.split())


def with_short_units(words: list[str]) -> list[str]:
    """["100", "degrees", "celsius"] and ["100", "c"] become the same."""
    short: list[str] = []
    for word in words:
        if not short or not short[-1][-1].isdigit():
            short.append(word)
        elif word not in ("degree", "degrees"):
            short.append("bc" if word == "bce" else _UNITS.get(word, word))
    return short


def unit_doubt(typed: list[str], wanted: list[str], choice: str) -> Uncertainty | None:
    """None unless the two are the same up to a number, after which only one of them goes on."""
    head, longer = sorted((typed, wanted), key=len)
    unit = longer[len(head) :]
    if not 0 < len(unit) <= MAX_UNIT_WORDS or longer[: len(head)] != head or not head[-1][-1].isdigit():
        return None
    if len(unit) == 1 and unit[0] in _SPELLINGS and (len(head) == 1 or len(unit[0]) > 1):
        return Uncertainty.NONE
    if len(head) > 1 or any(is_number(word) or not word.isalpha() or word == "or" for word in unit):
        return None
    if any(word in _NOT_UNITS or word in MONTHS or len(word) == 1 for word in unit):
        return Uncertainty.MUCH
    # Capitals make it a title, such as 12 Angry Men, of which the number is only a part.
    is_title = longer is wanted and any(word[0].isupper() for word in choice.split()[1:])
    return Uncertainty.MUCH if is_title else Uncertainty.NONE
