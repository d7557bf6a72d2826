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
_BYTE = r"(?:0[xX])?[0-9A-Fa-f]{1,2}"
_UID = rf"(?:[0-9A-Za-z_][0-9A-Za-z_:-]{{0,63}}|{_BYTE}(?: {_BYTE}){{3,9}})"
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
_EXAMPLES = {
    "ROLL": "ROLL d1 4",
    "COCKED": "COCKED d1",
    "TAG": "TAG pad 04A1B2C3",
    "GONE": "GONE pad 04A1B2C3",
    "MAG": "MAG m0 1",
    "PRESS": "PRESS roll",
    "HAS": "HAS pad 04A1B2C3",
    "END": "END 2",
    "DOWN": "DOWN pad",
    "UP": "UP pad",
}
_CHECKED = re.compile(r"((?:@([0-9A-Za-z]{1,8})\.([0-9]{1,9}) )?(.*))\*([0-9A-Fa-f]{4})")
_START = re.compile(f"(?=@|{'|'.join(_SHAPES)})")
_UP_TO_LAST_JUNK = re.compile(r".*[^\t -~]", re.DOTALL)
_JUNK = re.compile(r"[^\t -~]")
# What a board prints at another baud rate as it boots is mostly junk, but may end in a few letters.
MIN_BOOT_JUNK = 3
_END_OF_BOOT_JUNK = re.compile(r"[^ \t:#@]{1,8}")
UNREADABLE = "These bytes are not text. Check that the board and the rig have the same baud rate."
UNFINISHED = "The line never ended. End it with a line break, as Serial.println does."


class HubLine(NamedTuple):
    verb: str
    words: list[str]
    checked: bool = False
    boot: str | None = None
    number: int = 0


class Noise(NamedTuple):
    """A line that means nothing."""

    text: str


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
    has_booted = len(_JUNK.findall(text)) >= MIN_BOOT_JUNK
    text = _UP_TO_LAST_JUNK.sub("", text, count=1) if _UP_TO_LAST_JUNK.match(text) else text
    for start in _START.finditer(text):
        half = text[: start.start()].lstrip()
        broken_off = half.startswith(tuple(_SHAPES)) or any(verb.startswith(half) for verb in _SHAPES)
        line = parse(text[start.start() :])
        if line and (line.checked or broken_off or (has_booted and _END_OF_BOOT_JUNK.fullmatch(half))):
            return line
    return None


def is_unreadable(text: str) -> bool:
    """Whether it looks like a line that was sent at another baud rate."""
    return 3 * len(_JUNK.findall(text)) > len(text)


def explain(text: str) -> str:
    """Why a line is noise, and how to write it."""
    if is_unreadable(text):
        return UNREADABLE
    if len(text) >= MAX_LINE_LENGTH:
        return f"It is longer than {MAX_LINE_LENGTH} characters. End each line with a line break."
    if junk := _JUNK.search(text):
        return f"It holds the byte 0x{ord(junk[0]):02X}, which is not plain text. Leave that byte out."
    text = text.strip()
    if "*" in text or text.startswith("@"):
        return "Its checksum is wrong or missing. Check the wire, or send the line with no @ and no *."
    if text.isdigit():
        return f"A number alone does not say what it is. For a throw, print `ROLL d1 {text[:2]}`."
    first = re.split("[^A-Za-z]", text)[0]
    if (verb := first.upper()) not in _SHAPES:
        return "It does not begin with a word of the protocol, such as ROLL, TAG or PRESS."
    if parse(mended := verb + text[len(first) :]):
        return f"The first word must be in capitals: `{mended}`."
    return f"Write it like `{_EXAMPLES.get(verb, verb)}`, with spaces between the words."


class LineReader:
    """Yields each line, as a `HubLine` or as `Noise`."""

    def __init__(self) -> None:
        self._text = ""
        self._since_pause = ""
        self._received_at = 0.0

    @property
    def unfinished(self) -> str:
        return self._text.strip()

    def read(self, chunk: bytes, now: float) -> Iterator[HubLine | Noise]:
        if now - self._received_at > PAUSE_SECONDS:
            self._since_pause = ""
        self._received_at = now
        *ended, rest = chunk.decode("latin-1").replace("\r", "\n").split("\n")
        for piece in ended:
            text, since_pause = _capped(self._text + piece), _capped(self._since_pause + piece)
            self._text = self._since_pause = ""
            if text.strip():
                yield (
                    parse(since_pause) or parse(text) or salvage(since_pause) or salvage(text) or Noise(text)
                )
        self._text, self._since_pause = _capped(self._text + rest), _capped(self._since_pause + rest)


def _capped(text: str) -> str:
    # The mark keeps the tail of an overlong line from passing as a whole one.
    return text if len(text) <= MAX_LINE_LENGTH else "?" + text[1 - MAX_LINE_LENGTH :]
