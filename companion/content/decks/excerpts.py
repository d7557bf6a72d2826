"""Part of a large deck's file, read without reading the rest.

Quotes inside a JSON string are escaped, so the text that opens a card can be searched for from any offset.
"""

import os
import re
from random import Random
from typing import BinaryIO, NamedTuple

BLOCK_BYTES = 2048
# More than the largest card that the importer's limits allow.
MAX_CARD_BYTES = 1024 * 1024
_CARD_START = re.compile(rb'\{\s{0,40}"subject"')
_OVERLAP = 64


class Sample(NamedTuple):
    """About `size` bytes of cards, which `seed` picks."""

    seed: str
    size: int


def read_excerpt(file: BinaryIO, max_bytes: int, sample: Sample | None) -> bytes:
    """The file's JSON. If that is over `max_bytes`, it holds only the `sample`, or else the first cards.

    Every card is as likely to be taken as any other. Raises ValueError if the file is not laid out as a deck.
    """
    size = file.seek(0, os.SEEK_END)
    if size <= max_bytes:
        return _read(file, 0, size)
    tail = _read(file, size - _OVERLAP, size)
    if not (closing := re.search(rb"\]\s*\}\s*\Z", tail)):
        raise ValueError("it is cut short")
    end = size - len(tail) + closing.start()
    first = _next_card(file, 0, end)

    def cards_starting_in(offset: int, length: int) -> bytes:
        start, stop = _next_card(file, offset, end), _next_card(file, offset + length, end)
        return _read(file, start, stop).rstrip(b", \t\r\n")

    pieces = []
    if sample:
        blocks = range(first, end, BLOCK_BYTES)
        chosen = Random(sample.seed).sample(blocks, min(len(blocks), sample.size // BLOCK_BYTES))
        pieces = [piece for offset in sorted(chosen) if (piece := cards_starting_in(offset, BLOCK_BYTES))]
    return _read(file, 0, first) + (b",".join(pieces) or cards_starting_in(first, max_bytes)) + b"]}"


def _next_card(file: BinaryIO, offset: int, end: int) -> int:
    for at in range(offset, end, BLOCK_BYTES):
        if at - offset > MAX_CARD_BYTES:
            raise ValueError(f"no card starts after byte {offset:,}")
        if found := _CARD_START.search(_read(file, at, at + BLOCK_BYTES + _OVERLAP)):
            return at + found.start()
    return end


def _read(file: BinaryIO, start: int, stop: int) -> bytes:
    file.seek(start)
    return file.read(stop - start)
