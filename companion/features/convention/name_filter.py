"""Names that are fit for a public screen."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import filterfalse, groupby

from companion.errors import UserError
from companion.features.convention.records import Record
from companion.table import name_key, plain_name

MAX_NAME_LENGTH = 16
MAX_MARKS_IN_A_ROW = 4
MAX_WORDS = 1000
MAX_WORD_LENGTH = 40
# Letters and symbols that draw nothing.
BLANKS = dict.fromkeys(map(ord, "\u115f\u1160\u3164\uffa0\u2800"))
LOOK_ALIKES = str.maketrans("013457@$аеорсухіѕк", "oieastasaeopcyxisk")
LINK = re.compile(r"://|www\.|\w\.(com|net|org|io|gg|tv|ly|me)\b", re.IGNORECASE)

# A word between stars is refused inside any name. The rest are refused as whole words, sparing Scunthorpe.
DEFAULT_WORDS = [
    *(f"*{word}*" for word in ("fuck", "nigger", "nigga", "faggot", "hitler", "asshole", "bitch", "whore")),
    *("shit", "cunt", "twat", "cock", "penis", "pussy", "porn", "slut", "wanker", "rape", "rapist"),
    *("nazi", "kkk", "fag", "retard", "tranny", "kike", "spic", "chink", "admin", "host"),
]


class NameFilter(Record, kw_only=True, forbid_unknown_fields=True):
    words: list[str] = []

    def blocks(self, name: str) -> bool:
        """Whether this is, as a whole, one of the names in quotes."""
        blocked = (word[1:-1] for word in self.words if _is_quoted(word))
        return any(_squashed(name) == _squashed(each) for each in blocked)

    def unwanted(self, names: Iterable[str]) -> list[str]:
        """Of names that are in use. A quoted name removes only itself, not those that look like it."""
        blocked = {name_key(word[1:-1]) for word in self.words if _is_quoted(word)}
        return sorted(name for name in names if name_key(name) in blocked or self.refuses(name))

    def refuses(self, name: str) -> bool:
        """Whether it holds one of the words that are not in quotes."""
        parts = _parts(name)
        # Every run of neighbouring parts, so that spacing a word out does not hide it.
        runs = {"".join(parts[a:b]) for a in range(len(parts)) for b in range(a + 1, len(parts) + 1)}
        runs |= {"".join(_parts(name.strip("0123456789")))}
        whole = "".join(parts)
        for word in filterfalse(_is_quoted, self.words):
            wanted = "".join(_parts(word)) or word.strip("*")
            if word[0] == word[-1] == "*" or not wanted.isalnum():
                if wanted in whole or wanted in name:
                    return True
            elif wanted in runs:
                return True
        return False

    def passed(self, name: str) -> str:
        """The name as it will be shown."""
        name = plain_name(name.translate(BLANKS), MAX_NAME_LENGTH)
        kinds = [unicodedata.category(letter)[0] for letter in name]
        piled_up = any(kind == "M" and len(list(run)) > MAX_MARKS_IN_A_ROW for kind, run in groupby(kinds))
        if piled_up or LINK.search(name) or not set(kinds) & set("LNS"):
            raise UserError("Use a plain name, such as your first name.")
        if self.refuses(name) or self.blocks(name):
            raise UserError("That name cannot go on the public screen. Pick another.")
        return name


def filter_of(words: Iterable[str]) -> NameFilter:
    tidy = list(dict.fromkeys(word.strip() for word in words if word.strip("* \t\r\n")))
    if len(tidy) > MAX_WORDS or any(len(word) - 2 * _is_quoted(word) > MAX_WORD_LENGTH for word in tidy):
        raise UserError(f"The filter holds up to {MAX_WORDS:,} lines of up to {MAX_WORD_LENGTH} characters.")
    return NameFilter(words=tidy)


def _is_quoted(word: str) -> bool:
    return len(word) > 2 and word[0] == word[-1] == '"'


def _squashed(name: str) -> str:
    return "".join(_parts(name)) or name_key(name)


def _parts(text: str) -> list[str]:
    bare = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", bare.casefold().translate(LOOK_ALIKES))
