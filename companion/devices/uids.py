"""A tag's uid is text, so that leading zeros survive."""

import re
from collections.abc import Iterator

_SEPARATOR = re.compile(r"[\s:-]+")
_UID = re.compile(r"[0-9A-Z_]{1,64}")
_HEX = re.compile(r"(?:0X)?([0-9A-F]+)")
# No tag's uid is shorter, so fewer short groups than this are a name of the owner's, such as "A-1".
MIN_UID_BYTES = 4
_BYTES = re.compile(f"(?:[0-9A-F]{{2}}){{{MIN_UID_BYTES},}}")
EM4100_DIGITS = 10


def normalise_uid(text: str) -> str | None:
    """ "04:a1:b2:c3", "4 A1 B2 C3" and "0x04a1b2c3" are all "04A1B2C3". None if it cannot be a uid."""
    if not all(letter.isascii() or letter.isspace() for letter in text):
        return None
    groups = [group for group in _SEPARATOR.split(text.upper()) if group]
    digits = [found[1] for group in groups if (found := _HEX.fullmatch(group.removesuffix(",")))]
    if len(digits) == len(groups):
        are_bytes = len(digits) >= MIN_UID_BYTES and all(len(group) <= 2 for group in digits)
        groups = [group.zfill(2) for group in digits] if are_bytes else digits
    uid = "".join(groups)
    return uid if _UID.fullmatch(uid) else None


def without_padding(uid: str) -> str:
    """The uid as an Arduino prints it, with no leading zero on any byte."""
    return "".join(f"{byte:X}" for byte in bytes.fromhex(uid)) if _BYTES.fullmatch(uid) else uid


def spellings(uid: str) -> Iterator[str]:
    """A uid that a reader reported, and then the other ways in which it may have been written down."""
    yield uid
    yield without_padding(uid)
    if len(uid) == EM4100_DIGITS and _BYTES.fullmatch(uid):
        # The number that is printed on a 125 kHz tag is its last four bytes, in decimal.
        yield f"{int(uid[2:], 16):010}"
