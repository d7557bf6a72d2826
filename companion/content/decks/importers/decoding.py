"""Bytes to text, however the file was saved."""

import codecs
import re

from companion.errors import UserError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WESTERN = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman", "cp850": "DOS code page 850"}
_EASTERN = ["cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "cp950", "cp949", "cp874"]
_STRAY = re.compile("[\udc80-\udcff]")
_LIKELY = re.compile(
    r"(?<=[a-z])[àáâãäåæçèéêëìíîïñòóôõöøùúûüœß’]|(?<![a-zA-Z])[ÀÄÅÇÉÖÜàéü“‘«¿¡£€–—]|[”»…°](?!\w)"
)
# Left by copying from a chat window or a terminal.
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]{0,20}m")
_SAMPLE = 200_000


def decode(raw: bytes) -> tuple[str, str]:
    """The text with plain line ends, and the name of the encoding if it had to be inferred."""
    inferred = ""
    if wide := _wide_encoding(raw):
        try:
            text = raw.decode(wide)
        except UnicodeDecodeError:
            raise UserError("is cut short or is not text. Save it again as UTF-8.") from None
    else:
        text = raw.decode("utf-8", "surrogateescape")
        if stray := _STRAY.search(text):
            text, inferred = _repair(raw, text, stray.start())
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if "\x00" in text:
        raise UserError("has NUL bytes, so it is damaged or is not text. Save it again as xlsx or CSV.")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text[:100].lstrip().startswith("```"):
        text = _FENCE.sub("", text)
    return _COLOUR_CODE.sub("", text), inferred


def _wide_encoding(raw: bytes) -> str:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return encoding
    even, odd = raw[0:400:2].count(0), raw[1:400:2].count(0)
    if max(even, odd) > len(raw[:400]) / 10 and min(even, odd) < max(even, odd) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return ""


def _repair(raw: bytes, text: str, first_stray: int) -> tuple[str, str]:
    sample = text[max(0, first_stray - 100) :][:_SAMPLE]
    strays = len(_STRAY.findall(sample))
    # Western text has an accent here and there. Other scripts fill whole words with high bytes.
    in_runs = sum(map(len, re.findall("[^\x00-\x7f]{3,}", sample)))
    if strays > 12 and in_runs > strays / 2 and strays > len(re.findall("[\x80-\ud7ff]", sample)):
        from charset_normalizer import from_bytes

        best = from_bytes(raw[:_SAMPLE].rpartition(b"\n")[0] or raw, cp_isolation=_EASTERN).best()
        if best is None:
            raise UserError("is in an encoding that cannot be told. Save it again as UTF-8.")
        return raw.decode(best.encoding, "replace"), best.encoding
    # Only the stray bytes change, since files pasted together mix UTF-8 with an older encoding.
    encoding = max(_WESTERN, key=lambda name: len(_LIKELY.findall(sample.translate(_strays_as(name)))))
    return text.translate(_strays_as(encoding)), _WESTERN[encoding]


def _strays_as(encoding: str) -> dict[int, str]:
    return {0xDC00 + byte: bytes([byte]).decode(encoding, "replace") for byte in range(0x80, 0x100)}
