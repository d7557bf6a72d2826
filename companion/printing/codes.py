"""The short codes on cards and stickers. Printed cards depend on these: never change them."""

import re
import secrets
from hashlib import blake2s

# No two look alike, and none is the letter that marks a sticker.
LETTERS = "ACDEFHJKMNPRTUVWXY3479"
LENGTH = 8
STICKER = "S"
MAX_SCAN_LENGTH = 600

_CODE = re.compile(f"[{STICKER}{LETTERS}][{LETTERS}]{{{LENGTH - 1}}}")
_IN_A_LINK = re.compile(r"[#&]card=([^&]*)", re.IGNORECASE)


def card_code(game: str, deck: str, card: str) -> str:
    """A digest, so that neither a glimpse of it nor its likeness to another tells what the card is."""
    digest = blake2s(f"{game}\n{deck}\n{card}".encode(errors="replace"), digest_size=8).digest()
    number = int.from_bytes(digest, "big")
    return "".join(LETTERS[number // len(LETTERS) ** place % len(LETTERS)] for place in range(LENGTH))


def new_sticker_code() -> str:
    return STICKER + "".join(secrets.choice(LETTERS) for _ in range(LENGTH - 1))


def is_sticker(code: str) -> bool:
    return code.startswith(STICKER)


def spaced(code: str) -> str:
    return f"{code[: LENGTH // 2]}-{code[LENGTH // 2 :]}"


def link(origin: str, code: str) -> str:
    """The code is in the fragment, which browsers never send: fetching the link does nothing."""
    return f"{origin}/#card={code}"


def code_in(scanned: str) -> str | None:
    """The code in what was typed, or in a link to any address, since the table's may have changed."""
    if len(scanned) > MAX_SCAN_LENGTH:
        return None
    linked = _IN_A_LINK.search(scanned)
    code = re.sub(r"[\s\-‐-―]", "", linked[1] if linked else scanned).upper()
    return code if _CODE.fullmatch(code) else None
