"""Text reduced to the words that matter when two answers are compared."""

import re
import unicodedata

from companion.content.decks.numbers import in_digits

_APOSTROPHES = dict.fromkeys(map(ord, "'’‘´`ʼʻ′\u00ad\u200b\ufeff"))
_LETTERS = {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"}
_SIGNS = str.maketrans(
    dict.fromkeys("−–‒‐‑﹣", "-") | {"♯": "#", "√": " √ ", "±": " ± ", "≤": " ≤ ", "≥": " ≥ "}
)
_KEPT_SIGNS = "♭♮√±≤≥"
_CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros", "¥": "yen", "₹": "rupees", "¢": "cents"}
_PRICE = re.compile(r"([$£€¥₹]) ?([0-9][0-9.]*(?: (?:thousand|[mb]illion|trillion))?)")
_SPACED_THOUSANDS = re.compile(r"(?<![0-9.,])(?<![0-9] )[1-9][0-9]{0,2}(?: [0-9]{3})+(?![0-9]| [0-9])")
_DECIMAL = re.compile(r"-?[0-9]+\.[0-9]+")
_LATIN_ACCENTS = re.compile("[\u0300-\u036f]")
_RAISED_OR_FRACTION = re.compile("(?<=[0-9])(?=[²³¹⁰⁴-⁹¼-¾⅐-⅞])")
_INITIALS = re.compile(r"\b(?:[a-z]\.){2,}(?:[a-z]\b)?")
_THOUSANDS = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])")
_DECIMAL_COMMA = re.compile(r"(?<![0-9,])([0-9]+),([0-9]{1,2})(?![0-9,])")
_ORDINAL = re.compile(r"(?<=[0-9])(?:st|nd|rd|th)\b")
# A sign or a leading point belongs to its number, C++ and C# are not C, and the blood group O- is not O.
_WORD = re.compile(
    r"(?:(?<!\S)-)?(?:(?<![^\s-])\.)?[0-9]+(?:\.[0-9]+)*"
    r"|[a-z]{1,2}-(?![^\s.])"
    r"|[^\s0-9.+#-]+(?:[+#]+(?![^\s.])|(?<=\b[a-g])#)?"
)
_ASCII_PUNCTUATION = re.compile(r"[^a-z0-9.+#\-\x80-\U0010ffff]")

_SHORT_FORMS = {
    "dr": "doctor",
    "mr": "mister",
    "capt": "captain",
    "cpt": "captain",
    "cmdr": "commander",
    "cdr": "commander",
    "lt": "lieutenant",
    "adm": "admiral",
    "prof": "professor",
    "sgt": "sergeant",
    "st": "saint",
    "mt": "mount",
    "jr": "junior",
    "vs": "versus",
    "rd": "road",
    "ave": "avenue",
    "sq": "square",
}
_LAST_SHORT_FORMS = _SHORT_FORMS | {"st": "street"}
MEN = frozenset({"mister", "sir", "lord", "king", "prince", "emperor"})
WOMEN = frozenset({"mrs", "ms", "miss", "dame", "lady", "queen", "princess", "empress"})
_RANKS = (
    "doctor professor nurse counselor counsellor captain commander lieutenant ensign admiral commodore chief "
    "yeoman crewman cadet major colonel general sergeant constable ambassador chancellor president senator "
    "gul legate kai vedek daimon subcommander saint mount uss iss hms"
)
_SERVICE = (
    "mister ensign lieutenant commander captain commodore admiral cadet crewman yeoman chief sergeant major "
    "colonel general"
)
SERVICE_RANKS = frozenset(_SERVICE.split())
_TITLES = MEN | WOMEN | frozenset(_RANKS.split())


def plain_words(text: str) -> list[str]:
    """Without case, accents or punctuation. Other scripts keep their letters; symbols alone give nothing."""
    text = text.translate(_APOSTROPHES).casefold()
    if not text.isascii():
        text = unicodedata.normalize("NFKD", _RAISED_OR_FRACTION.sub(" ", text)).casefold()
        text = unicodedata.normalize("NFC", _LATIN_ACCENTS.sub("", text))
        text = text.translate(_SIGNS)
        text = "".join(_LETTERS.get(sign) or (sign if _is_kept(sign) else " ") for sign in text)
    text = _INITIALS.sub(lambda initials: initials[0].replace(".", "") + " ", text)
    text = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), text)
    text = _SPACED_THOUSANDS.sub(lambda number: number[0].replace(" ", ""), text)
    text = _ORDINAL.sub("", _DECIMAL_COMMA.sub(r"\1.\2", text))
    text = _PRICE.sub(r"\2\1", text)
    text = re.sub(r"(?<=[0-9n]) ?([$£€¥₹¢])", lambda sign: f" {_CURRENCIES[sign[1]]} ", text)
    text = re.sub(r"([<>]) ?(?=[0-9])", lambda sign: " under " if sign[1] == "<" else " over ", text)
    text = _ASCII_PUNCTUATION.sub(" ", text.replace("&", " and ").replace("%", " percent "))
    return [_plain_number(word) for word in _WORD.findall(text)]


def _plain_number(word: str) -> str:
    """.5 and 0.50 are both 0.5."""
    if word.startswith((".", "-.")):
        word = word.replace(".", "0.", 1)
    return word.rstrip("0").rstrip(".") if _DECIMAL.fullmatch(word) else word


def _is_kept(sign: str) -> bool:
    return (
        sign.isascii() or sign in _KEPT_SIGNS or unicodedata.category(sign).startswith(("L", "M", "N", "Sc"))
    )


def without_articles(words: list[str]) -> list[str]:
    """A last "A" is a name (Enterprise-A), and an answer that is only an article keeps it."""
    kept = [
        (_LAST_SHORT_FORMS if at == len(words) else _SHORT_FORMS).get(word, word)
        for at, word in enumerate(words, 1)
        if word not in ("the", "and") and (word not in ("a", "an") or at == len(words))
    ]
    return kept or words


def split_titles(words: list[str]) -> tuple[list[str], list[str]]:
    """Leading titles, and the name. When the answer is itself a rank, all of it is the name."""
    for at, word in enumerate(words):
        if word not in _TITLES:
            return words[:at], words[at:]
    return [], words


def gist(text: str) -> str:
    """Equal for texts that differ only in case, accents, punctuation, articles or how numbers are written."""
    return " ".join(in_digits(without_articles(plain_words(text)))) or "".join(text.split())
