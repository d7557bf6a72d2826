"""Searching and correcting a saved deck. Each loads it whole, so is meant for a process of its own."""

from collections import Counter
from typing import Any

from msgspec.structs import asdict, replace

from companion.content.decks import limits
from companion.content.decks.edits import Edit, QuestionDraft
from companion.content.decks.grouping import (
    CardKey,
    Symbols,
    categories_of,
    checked_symbols,
    group_into_cards,
)
from companion.content.decks.import_result import Labels, make_question
from companion.content.decks.importers.rows import UnusableRowError
from companion.content.decks.library import SHIPPED, DeckLibrary
from companion.content.decks.model import CATEGORIES, Card, Deck, Question
from companion.content.decks.text import clean
from companion.content.decks.uploads import CATEGORIES_SHOWN, unused_name
from companion.content.decks.words import plain_words
from companion.content.media_store import kind_of
from companion.errors import ConflictError, UserError

PAGE_SIZE = 20


def search(library: DeckLibrary, name: str, query: str, start: int) -> dict[str, Any]:
    revision, deck, wanted = library.revision(name), library.load(name), plain_words(query[:200])

    def matches(card: Card, question: Question) -> bool:
        parts = (card.subject, question.category_name, question.text, *question.answers, *question.wrong)
        words = " ".join(plain_words(" ".join(parts))) if wanted else ""
        return all(word in words for word in wanted)

    found = [
        ((number, line), card, question)
        for number, card in enumerate(deck.cards)
        for line, question in enumerate(card.questions)
        if matches(card, question)
    ]
    return {
        "title": deck.title,
        "revision": revision,
        "total": len(found),
        "page_size": PAGE_SIZE,
        "categories": categories_of(deck)[:CATEGORIES_SHOWN],
        "symbols": CATEGORIES,
        "questions": [
            {"place": place, "question": _draft(card, question)}
            for place, card, question in found[start : start + PAGE_SIZE]
        ],
    }


def apply_edit(library: DeckLibrary, name: str, edit: Edit) -> dict[str, str]:
    if name in SHIPPED:
        raise UserError("A shipped deck cannot be changed. Make a copy of it, and change that.")
    if library.revision(name) != edit.revision:
        raise ConflictError(
            "This deck was changed from somewhere else meanwhile, so your change was not saved over it. "
            "Look at the deck as it is now, and try again."
        )
    deck = library.load(name)
    cards = list(deck.cards)
    if edit.place and not (
        0 <= edit.place[0] < len(cards) and 0 <= edit.place[1] < len(cards[edit.place[0]].questions)
    ):
        raise UserError("The deck has no such question. Search for it again.")
    question = edit.question and _question(edit.question, library)
    subject = clean(edit.question.subject if edit.question else "")[: limits.MAX_ANSWER_LENGTH] or deck.title
    if edit.place:
        number, line = edit.place
        card, lines = cards[number], list(cards[number].questions)
        old = lines.pop(line)
        if question and subject == card.subject and _keeps_its_symbol(question, old):
            lines.insert(line, replace(question, category=old.category))
            question = None
        cards[number] = Card(card.subject, tuple(lines), card.id)
    if question:
        if len(deck.questions) >= limits.MAX_QUESTIONS + bool(edit.place):
            raise UserError(f"A deck may have {limits.MAX_QUESTIONS:,} questions. Start another.")
        _add(cards, subject, question)
    if not (cards := [card for card in cards if card.questions]):
        raise UserError("A deck needs at least one question. Remove the whole deck instead.")
    deck = Deck(deck.title, tuple(cards))
    library.save(name, _with_symbols(deck, edit.symbols) if edit.symbols else deck, replace=True)
    return {"revision": library.revision(name)}


def copy_deck(library: DeckLibrary, name: str) -> dict[str, str]:
    deck = library.load(name)
    copy, title = unused_name(library, deck.title)
    library.save(copy, replace(deck, title=title))
    return {"name": copy, "title": title}


def _draft(card: Card, question: Question) -> dict[str, Any]:
    fields = asdict(question) | {"category": question.category_name, "subject": card.subject}
    return {name: fields[name] for name in QuestionDraft.__struct_fields__}


def _question(draft: QuestionDraft, library: DeckLibrary) -> Question:
    for kind, name in (("picture", draft.picture), ("sound", draft.sound)):
        if name and not (kind_of(name) == kind and library.media.path(name)):
            raise UserError(f"The question's {kind} is not on this table. Choose it again, or remove it.")
    labels = Labels(draft.category, draft.difficulty, picture=draft.picture, sound=draft.sound)
    try:
        return make_question(draft.text, draft.answers, draft.wrong, labels)
    except UnusableRowError as why:
        raise UserError(f"That question cannot be played. {why}") from None


def _keeps_its_symbol(question: Question, old: Question) -> bool:
    return question.topic == old.topic and question.category in ("", old.category)


def _add(cards: list[Card], subject: str, question: Question) -> None:
    """Onto a card of that subject with room under one of its category's symbols, or else onto a new card."""
    everything = [each for card in cards for each in card.questions]
    loads = Counter(each.category for each in everything)
    alike = [
        each for each in everything if question.topic and each.topic.casefold() == question.topic.casefold()
    ]
    allowed = {question.category} - {""} or {each.category for each in alike} or set(CATEGORIES)
    symbols = sorted((symbol for symbol in CATEGORIES if symbol in allowed), key=loads.__getitem__)
    question = replace(question, topic=alike[0].topic) if alike else question
    for at, card in enumerate(cards):
        taken = {each.category for each in card.questions}
        if card.subject == subject and (free := [symbol for symbol in symbols if symbol not in taken]):
            cards[at] = Card(subject, (*card.questions, replace(question, category=free[0])), card.id)
            return
    cards.append(Card(subject, (replace(question, category=symbols[0]),)))


def _with_symbols(deck: Deck, symbols: Symbols) -> Deck:
    """A card holds one question under each symbol, so the questions are packed onto cards afresh."""
    chosen = checked_symbols(symbols, deck.questions)
    loose = [
        (replace(question, category="") if question.topic in chosen else question, CardKey("", card.subject))
        for card in deck.cards
        for question in card.questions
    ]
    return group_into_cards(deck.title, loose, chosen)
