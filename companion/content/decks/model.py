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

    `topic` is its category in the deck's own words, such as "Geography", if it has one. `category` is the
    Trivia Game's symbol that it is asked under: a key of CATEGORIES, empty only until it is packed onto a
    card. `picture` and `sound` name files in the MediaStore.
    """

    text: str
    answers: tuple[str, ...]
    wrong: tuple[str, ...] = ()
    category: str = ""
    difficulty: str = "medium"
    topic: str = ""
    picture: str = ""
    sound: str = ""

    @property
    def category_name(self) -> str:
        """What players are told that it is about."""
        return self.topic or CATEGORIES.get(self.category, "")

    @property
    def media(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.picture, self.sound)))


class Card(msgspec.Struct, frozen=True, omit_defaults=True):
    """At most one question under each symbol. An imported card may lack some."""

    subject: str
    questions: tuple[Question, ...]
    fixed_id: str = ""
    """A printed card's code is made from its id. This keeps the id when the card's words are corrected."""

    @property
    def id(self) -> str:
        parts = (part for question in self.questions for part in (question.text, *question.media))
        return self.fixed_id or _digest(self.subject, *parts)


class Deck(msgspec.Struct, frozen=True):
    title: str
    cards: tuple[Card, ...]

    @property
    def questions(self) -> list[Question]:
        return [question for card in self.cards for question in card.questions]

    @property
    def category_names(self) -> list[str]:
        return list(dict.fromkeys(question.category_name for question in self.questions))

    def id_of(self, card: Card, question: Question) -> str:
        """It stays the same when the deck is renamed, or its rows move to other cards or categories.

        Phones see it, so neither the right nor the wrong choices go into it.
        """
        subject = "" if card.subject == self.title else card.subject
        return _digest("subject", subject, question.text, *question.media)


def question_id_v1(category: str, text: str) -> str:
    """The id in the flags, the saved games and the record of asked questions that version 1 left."""
    return _digest(category, text)


# Each new game asks for both ids of every shipped question, and for some of them twice.
@lru_cache(maxsize=4096)
def _digest(*texts: str) -> str:
    plain = "\n".join(" ".join(unicodedata.normalize("NFKC", text).casefold().split()) for text in texts)
    return hashlib.blake2s(plain.encode(errors="replace"), digest_size=6).hexdigest()
