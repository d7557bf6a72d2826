"""A tag's uid is text, so that leading zeros survive."""

import re

_SEPARATORS = str.maketrans("", "", ":- ")
_UID = re.compile(r"[0-9A-Za-z_]{1,64}")


def normalise_uid(text: str) -> str | None:
    """ "04:a1:b2:c3" is "04A1B2C3". None if it cannot be a uid."""
    uid = text.translate(_SEPARATORS)
    return uid.upper() if _UID.fullmatch(uid) else None
