"""The cards and insignia, for printing."""

from random import Random

from companion.content.decks.model import CATEGORIES, Card, Question
from companion.engine.views import CardDeck, CardFace, Token
from companion.games.trivia.box import DECK_COLOURS, SHIPS
from companion.games.trivia.kit import Kit
from companion.illustrations.names import for_question


def card_decks(kit: Kit) -> list[CardDeck]:
    """A deck that serves several colours is printed once."""
    decks: dict[str, CardDeck] = {}
    for colour, deck in kit.decks.items():
        if deck.name not in decks:
            decks[deck.name] = CardDeck(
                deck.name, deck.title, colour, tuple(_face(card, deck.title) for card in deck.cards)
            )
    return list(decks.values())


def _face(card: Card, deck_title: str) -> CardFace:
    questions = sorted(card.questions, key=lambda question: list(CATEGORIES).index(question.category))
    lines = tuple(map(_line, questions))
    answers = tuple(question.answers[0] for question in questions)
    pictures = tuple(question.picture for question in questions)
    topics = {question.topic for question in questions}
    art = for_question(card.subject, deck_title, topics.pop() if len(topics) == 1 else "")
    choices = tuple(map(_choices, questions))
    return CardFace(card.id, card.subject, lines, answers, choices, pictures, illustration=art, back=art)


def _line(question: Question) -> str:
    return f"{question.category_name}: {question.text}{' (Scan to listen.)' if question.sound else ''}"


def _choices(question: Question) -> tuple[str, ...]:
    """Shuffled the same way at every printing."""
    choices = [question.answers[0], *question.wrong] if question.wrong else []
    Random(question.text.encode(errors="replace")).shuffle(choices)
    return tuple(choices)


def tokens() -> list[Token]:
    """One insignia of each colour for each ship, and a spare."""
    return [Token(colour.title(), colour, len(SHIPS) + 1) for colour in DECK_COLOURS]
