"""A change to a saved deck, as the Decks page sends it."""

from msgspec import Struct


class QuestionDraft(Struct, forbid_unknown_fields=True):
    """A question as the form holds it. `category` is in the deck's own words."""

    text: str
    answers: list[str]
    wrong: list[str] = []
    category: str = ""
    difficulty: str = ""
    subject: str = ""
    picture: str = ""
    sound: str = ""


class Edit(Struct, forbid_unknown_fields=True):
    """`question` replaces the one at `place`. With no place it adds, and with no question deletes."""

    revision: str
    place: tuple[int, int] | None = None
    question: QuestionDraft | None = None
    symbols: dict[str, list[str]] = {}
