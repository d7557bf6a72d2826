"""Questions, the cards they are printed on, and decks of cards."""

import hashlib
import unicodedata
from functools import lru_cache

import msgspec

CATEGORIES = {
    "tricorder": "Tricorder Readings",
    "lifeforms": "Life Forms",
    "astrometrics": "Astrometrics",
    "temporal": "Temporal Anomalies",
    "q": "Q Continuum",
}
DIFFICULTIES = ("easy", "medium", "hard")


class Question(msgspec.Struct, frozen=True):
    """`answers[0]` is the one shown; the rest are accepted too. With no `wrong` it is typed or read aloud.

    `category` is a key of CATEGORIES. It is empty only until the question is packed onto a card.
    """

    text: str
    answers: tuple[str, ...]
    wrong: tuple[str, ...] = ()
    category: str = ""
    difficulty: str = "medium"


class Card(msgspec.Struct, frozen=True, omit_defaults=True):
    """At most one question in each category. An imported card may lack some."""

    subject: str
    questions: tuple[Question, ...]
    fixed_id: str = ""
    """A printed card's code is made from its id. This keeps the id when the card's words are corrected."""

    @property
    def id(self) -> str:
        return self.fixed_id or _digest(self.subject, *(question.text for question in self.questions))


class Deck(msgspec.Struct, frozen=True):
    title: str
    cards: tuple[Card, ...]

    @property
    def questions(self) -> list[Question]:
        return [question for card in self.cards for question in card.questions]

    def id_of(self, card: Card, question: Question) -> str:
        """It stays the same when the deck is renamed, or its rows move to other cards or categories.

        Phones see it, so neither the right nor the wrong choices go into it.
        """
        return _digest("subject", "" if card.subject == self.title else card.subject, question.text)


def question_id_v1(category: str, text: str) -> str:
    """The id in the flags, the saved games and the record of asked questions that version 1 left."""
    return _digest(category, text)


# Each new game asks for both ids of every shipped question, and for some of them twice.
@lru_cache(maxsize=4096)
def _digest(*texts: str) -> str:
    plain = "\n".join(" ".join(unicodedata.normalize("NFKC", text).casefold().split()) for text in texts)
    return hashlib.blake2s(plain.encode(errors="replace"), digest_size=6).hexdigest()
