"""Cutting a hub's bytes into lines, and telling a good line from noise.

The protocol is in docs/reference/serial-protocol.md.
"""

import binascii
import re
from collections.abc import Iterator
from typing import NamedTuple

MAX_LINE_LENGTH = 256
PAUSE_SECONDS = 0.25

_WORD = r"[!-)+-~]{1,64}"
_FACE = r"[!-)+\--~]{1,32}"
_UID = r"[0-9A-Za-z_][0-9A-Za-z_:-]{0,63}"
_TEXT = r"(?: [ -)+-~]*)?"
_SHAPES = {
    verb: re.compile(shape)
    for verb, shape in {
        "ROLL": rf" {_WORD} {_FACE}(?:,{_FACE}){{0,7}}",
        "COCKED": rf" {_WORD}",
        "TAG": rf" {_WORD} {_UID}",
        "GONE": rf" {_WORD} {_UID}",
        "MAG": rf" {_WORD} [01]",
        "PRESS": r" (?:roll|next|confirm)",
        "HELLO": _TEXT,
        "BEAT": "",
        "NOTE": _TEXT,
        "STATE": "",
        "HAS": rf" {_WORD}(?: {_UID})?",
        "END": r" [0-9]{1,5}",
        "DOWN": rf" {_WORD}{_TEXT}",
        "UP": rf" {_WORD}",
    }.items()
}
_CHECKED = re.compile(r"((?:@([0-9A-Za-z]{1,8})\.([0-9]{1,9}) )?(.*))\*([0-9A-Fa-f]{4})")
_START = re.compile(f"(?=@|{'|'.join(_SHAPES)})")
_UP_TO_LAST_JUNK = re.compile(r".*[^\t -~]", re.DOTALL)


class HubLine(NamedTuple):
    verb: str
    words: list[str]
    checked: bool = False
    boot: str | None = None
    number: int = 0


def with_checksum(text: str) -> bytes:
    return f"{text}*{binascii.crc_hqx(text.encode(), 0xFFFF):04X}\n".encode()


def parse(text: str) -> HubLine | None:
    text = text.strip(" \t")
    boot, number = None, 0
    if checked := _CHECKED.fullmatch(text):
        if binascii.crc_hqx(checked[1].encode("latin-1"), 0xFFFF) != int(checked[5], 16):
            return None
        boot, number, text = checked[2], int(checked[3] or 0), checked[4]
    verb, *words = [word for word in text.replace("\t", " ").split(" ") if word] or [""]
    shape = _SHAPES.get(verb)
    if shape is None or not shape.fullmatch(" ".join(["", *words])):
        return None
    return HubLine(verb, words, checked is not None, boot, number)


def salvage(text: str) -> HubLine | None:
    """A board that reboots leaves junk or half a line in front of its next good one.

    Other text in front, as in "debug: ROLL d1 4", makes the whole line noise. So does a number, as
    what follows it is then a checked line whose checksum was damaged.
    """
    text = _UP_TO_LAST_JUNK.sub("", text, count=1) if _UP_TO_LAST_JUNK.match(text) else text
    for start in _START.finditer(text):
        half = text[: start.start()].lstrip()
        broken_off = half.startswith(tuple(_SHAPES)) or any(verb.startswith(half) for verb in _SHAPES)
        line = parse(text[start.start() :])
        if line and (line.checked or broken_off):
            return line
    return None


class LineReader:
    """Yields each good line, and None for each that was noise."""

    def __init__(self) -> None:
        self._text = ""
        self._since_pause = ""
        self._received_at = 0.0

    def read(self, chunk: bytes, now: float) -> Iterator[HubLine | None]:
        if now - self._received_at > PAUSE_SECONDS:
            self._since_pause = ""
        self._received_at = now
        *ended, rest = chunk.decode("latin-1").replace("\r", "\n").split("\n")
        for piece in ended:
            text, since_pause = _capped(self._text + piece), _capped(self._since_pause + piece)
            self._text = self._since_pause = ""
            if text.strip():
                yield parse(since_pause) or parse(text) or salvage(since_pause) or salvage(text)
        self._text, self._since_pause = _capped(self._text + rest), _capped(self._since_pause + rest)


def _capped(text: str) -> str:
    # The mark keeps the tail of an overlong line from passing as a whole one.
    return text if len(text) <= MAX_LINE_LENGTH else "?" + text[1 - MAX_LINE_LENGTH :]
