"""Text as decks keep it, and as messages quote it."""

import re
import unicodedata
from collections.abc import Sequence

from companion.content.decks import limits
from companion.errors import UserError

_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\ufeff\ufffe\uffff\ud800-\udfff]"
)


def clean(text: str) -> str:
    """One line with single spaces, and nothing that a terminal or a workbook would choke on."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text[: 4 * limits.MAX_QUESTION_LENGTH]))
    return " ".join(text.split())


def letters(label: str) -> str:
    """Equal for labels that differ only in case, spacing and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", label[:100]).casefold()))


def quoted(text: str) -> str:
    text = clean(text[:200])
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def some_of(names: Sequence[str], shown: int = 5) -> str:
    return ", ".join(names[:shown]) + (f" and {len(names) - shown:,} more" if len(names) > shown else "")


def check_count(questions: int) -> None:
    if questions > limits.MAX_QUESTIONS:
        raise UserError(f"holds more than the limit of {limits.MAX_QUESTIONS:,} questions. Split it.")
