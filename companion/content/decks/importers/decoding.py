"""A question file as text, without what copying and pasting leave in it."""

import codecs
import re
from contextlib import suppress

from rapidfuzz.distance import Prefix

from companion.content.decks.importers.mapping import Doubt, Reading
from companion.content.decks.importers.rows import Document
from companion.content.decks.text import quoted
from companion.errors import UserError
from companion.files import ENCODINGS, decode_text, plain_line_ends

ENCODING_NAMES = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Windows-1252, Western",
    "cp850": "MS-DOS, Western",
    "mac-roman": "Macintosh, Western",
    "cp1250": "Windows, Central European",
    "cp852": "MS-DOS, Central European",
    "cp1251": "Windows, Cyrillic",
    "cp866": "MS-DOS, Cyrillic",
    "koi8-r": "KOI8-R, Cyrillic",
    "cp1253": "Windows, Greek",
    "cp1254": "Windows, Turkish",
    "cp1255": "Windows, Hebrew",
    "cp1256": "Windows, Arabic",
    "cp1257": "Windows, Baltic",
    "cp874": "Windows, Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
}
# Excel also saves "CSV (Macintosh)" and "CSV (MS-DOS)".
_USUAL = (*ENCODINGS, "mac-roman")
_DOS = ("cp850", "cp852", "cp866", "cp1252")  # chardet needs the last to fall back on
_LETTER = r"[^\W\d_]"
# What a wrong encoding leaves: a symbol or a capital inside a word, two scripts in one, or line drawing.
_ODD = re.compile(
    rf"(?<={_LETTER})[^\w\x00-\x7f’–—…\xa0\u0300-\u036f\u0590-\uffff·](?={_LETTER})|(?<={_LETTER})[‚„†‡ˆ‰‹¤¢£¡]"
    r"|(?<=[a-z])[À-ÞŠŽŒŸ]|(?<=[а-џ])[Ѐ-Я]|[a-zA-Z][\u0370-\u1fff\u3400-\ud7ff]|[\u0370-\u1fff][a-zA-Z]"
    r"|[\x80-\x9f\u2500-\u25a0¦¨¬¯¸ƒ]|(?<![\w?!.,])[‚…](?=[ a-z])|\xa0(?<=[a-z]\xa0)(?=[a-z ])"
)
_SAMPLE_LINES = 300
# With this many accented letters, chardet has enough to go on.
_ENOUGH_LETTERS = 60
# Left by copying from a chat window or a terminal.
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]{0,20}m")


def text_of(raw: bytes, encoding: str, document: Document) -> str:
    text = _as_told(raw, encoding) if encoding else _as_guessed(raw, document)
    document.encoding = encoding or document.encoding
    text = text.rstrip("\x00\x1a")
    if "\x00" in text:
        raise UserError("has NUL bytes, so it is damaged or is not text. Save it again as xlsx or CSV.")
    if text[:100].lstrip().startswith("```"):
        text = _FENCE.sub("", text)
    return _COLOUR_CODE.sub("", text)


def _as_told(raw: bytes, encoding: str) -> str:
    try:
        return plain_line_ends(raw.decode(encoding))
    except (LookupError, ValueError):
        raise UserError(
            f"cannot be read in the encoding {quoted(encoding)}. Choose from {', '.join(ENCODING_NAMES)}."
        ) from None


def _as_guessed(raw: bytes, document: Document) -> str:
    """chardet cannot weigh DOS against Windows, so it picks one of each, and the less odd text wins."""
    try:
        text, guess = decode_text(raw, _USUAL)
    except UnicodeError:
        raise UserError("is cut short or is not text. Save it again as xlsx, or as CSV in UTF-8.") from None
    if guess.casefold().startswith("utf"):
        document.encoding = "utf-8" if "8" in guess else "utf-16"
        return text
    lines = [line for line in raw.splitlines() if not line.isascii()][:_SAMPLE_LINES]
    sample, guesses = b"\n".join(lines), [guess, "cp1252", "cp850", "mac-roman"]
    with suppress(UnicodeError):
        guesses.append(decode_text(sample, _DOS)[1])
    readings: dict[str, str] = {}
    for name in map(_listed_name, guesses):
        with suppress(UnicodeError):
            raw.decode(name)
            readings.setdefault(_without_mojibake(sample.decode(name, "replace")), name)
    best, *others = sorted(readings, key=_oddness)
    document.encoding = readings[best]
    document.note(
        f"The file is not all UTF-8 and was read as {ENCODING_NAMES.get(readings[best], readings[best])}. "
        "Check its accented letters, and choose another encoding (--encoding) if they are wrong."
    )
    rivals = [other for other in others if _oddness(other) == _oddness(best)]
    if rivals and sum(not letter.isascii() for letter in best) < _ENOUGH_LETTERS:
        at = Prefix.similarity(best, rivals[0])
        ways = [
            Reading(
                ENCODING_NAMES.get(name, name), {"encoding": name}, quoted(way[max(0, at - 25) : at + 25])
            )
            for way in (best, *rivals)
            for name in [readings[way]]
        ]
        document.doubts.append(Doubt("Which of these is spelt right?", ways))
    return _without_mojibake(_as_told(raw, document.encoding))


def _oddness(text: str) -> int:
    return len(_ODD.findall(text))


def _listed_name(encoding: str) -> str:
    name = codecs.lookup(encoding).name
    return next((listed for listed in ENCODING_NAMES if codecs.lookup(listed).name == name), name)


def _without_mojibake(text: str) -> str:
    """Lists that were pasted together, as OpenTriviaQA's were, hold UTF-8 in among an older encoding."""
    from ftfy import fix_encoding

    return "\n".join(line if line.isascii() else fix_encoding(line) for line in text.split("\n"))
