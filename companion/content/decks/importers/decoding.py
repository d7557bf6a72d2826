"""A question file as text, without what copying and pasting leave in it."""

import re
from contextlib import suppress

from rapidfuzz.distance import Prefix

from companion.content.decks.importers.mapping import Doubt, Interpretation
from companion.content.decks.importers.rows import Document
from companion.content.decks.text import quoted
from companion.errors import UserError
from companion.files import decode_text, plain_line_ends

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
    "big5hkscs": "Chinese, traditional",
}
_SAMPLE_LINES = 300
# With fewer accented letters chardet has little to go on, so the commonest encoding is offered too.
_ENOUGH_LETTERS = 10
_WORD_GAP = re.compile('[ \t\n,;|"]')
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
    try:
        text, encodings = decode_text(raw)
    except UnicodeError:
        raise UserError("is cut short or is not text. Save it again as xlsx, or as CSV in UTF-8.") from None
    if encodings[0].startswith("utf"):
        document.encoding = "utf-8" if "8" in encodings[0] else "utf-16"
        return text
    document.encoding = encodings[0]
    document.note(
        f"The file is not all UTF-8 and was read as {ENCODING_NAMES[encodings[0]]}. "
        "Check its accented letters, and choose another encoding (--encoding) if they are wrong."
    )
    if spellings := _spellings(raw, encodings):
        document.doubts.append(Doubt("Which of these is spelt right?", spellings))
    return _without_mojibake(text)


def _spellings(raw: bytes, encodings: list[str]) -> list[Interpretation]:
    """The first word in which these encodings differ, as each reads it. Empty if they all read alike."""
    sample = b"\n".join([line for line in raw.splitlines() if not line.isascii()][:_SAMPLE_LINES])
    is_scant = sum(byte > 127 for byte in sample) < _ENOUGH_LETTERS
    texts: dict[str, str] = {}
    for name in [*encodings, "cp1252"] if is_scant else encodings:
        with suppress(UnicodeError):
            texts.setdefault(_without_mojibake(sample.decode(name)), name)
    if len(texts) < 2:
        return []
    at = Prefix.similarity(*list(texts)[:2])
    return [
        Interpretation(ENCODING_NAMES[name], {"encoding": name}, _word_at(text, at))
        for text, name in texts.items()
    ]


def _word_at(text: str, at: int) -> str:
    before, after = _WORD_GAP.split(text[:at])[-1], _WORD_GAP.split(text[at:])[0]
    return quoted(before[-20:] + after[:20])


def _without_mojibake(text: str) -> str:
    """Lists that were pasted together, as OpenTriviaQA's were, hold UTF-8 in among an older encoding."""
    from ftfy import fix_encoding

    return "\n".join(line if line.isascii() else fix_encoding(line) for line in text.split("\n"))
