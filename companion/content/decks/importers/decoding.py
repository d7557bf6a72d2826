"""A question file as text, without what copying and pasting leave in it."""

import re

from companion.content.decks.import_result import ImportResult
from companion.errors import UserError
from companion.files import ENCODINGS, decode_text

# Excel also offers "CSV (Macintosh)".
_ENCODINGS = (*ENCODINGS, "mac-roman")
# Left by copying from a chat window or a terminal.
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]{0,20}m")


def text_of(raw: bytes, result: ImportResult) -> str:
    try:
        text, encoding = decode_text(raw, _ENCODINGS)
    except UnicodeError:
        raise UserError("is cut short or is not text. Save it again as xlsx, or as CSV in UTF-8.") from None
    if not encoding.casefold().startswith("utf"):
        result.note(f"The file is not all UTF-8 and was read as {encoding}. Check its accented letters.")
        text = _without_mojibake(text)
    text = text.rstrip("\x00\x1a")
    if "\x00" in text:
        raise UserError("has NUL bytes, so it is damaged or is not text. Save it again as xlsx or CSV.")
    if text[:100].lstrip().startswith("```"):
        text = _FENCE.sub("", text)
    return _COLOUR_CODE.sub("", text)


def _without_mojibake(text: str) -> str:
    """Lists that were pasted together, as OpenTriviaQA's were, hold UTF-8 in among an older encoding."""
    from ftfy import fix_encoding

    return "\n".join(line if line.isascii() else fix_encoding(line) for line in text.split("\n"))
