"""Loose questions given their symbols and packed onto cards, one question under each symbol."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from companion.content.decks.model import CATEGORIES, Card, Deck, Question
from companion.content.decks.text import quoted, some_of
from companion.errors import UserError

_FIXED_ID = re.compile("id:([0-9a-f]{12})")
Symbols = Mapping[str, Sequence[str]]
"""For each of a deck's own categories, the keys of CATEGORIES that it is asked under."""


class CardKey(NamedTuple):
    """The card that a file says a question is on. Most files say nothing."""

    card: str = ""
    subject: str = ""


def card_label(number: int, fixed_id: str) -> str:
    """What names a card in a file: its fixed id if it has one, so that an import gives it back."""
    return label if _FIXED_ID.fullmatch(label := f"id:{fixed_id}") else str(number)


class Category(Struct):
    """One of a deck's own categories, and where the Trivia Game asks it."""

    name: str
    questions: int
    symbols: list[str]


def categories_of(deck: Deck) -> list[Category]:
    """The largest first."""
    sizes = Counter(question.topic for question in deck.questions if question.topic)
    used = {(question.topic, question.category) for question in deck.questions}
    return [
        Category(topic, size, [symbol for symbol in CATEGORIES if (topic, symbol) in used])
        for topic, size in sizes.most_common()
    ]


def propose_symbols(questions: Iterable[Question]) -> dict[str, list[str]]:
    """Categories share a symbol only if there are too many. If there are too few, the largest get several."""
    sizes, loads = Counter[str](), dict.fromkeys(CATEGORIES, 0)
    for question in questions:
        if question.category:
            loads[question.category] += 1
        else:
            sizes[question.topic] += 1
    has_loose = sizes.pop("", 0) > 0
    symbols: dict[str, list[str]] = {}
    for topic, size in sizes.most_common():
        symbols[topic] = [emptiest := min(loads, key=loads.__getitem__)]
        loads[emptiest] += size
    for spare in [symbol for symbol, load in loads.items() if symbols and not load and not has_loose]:
        symbols[max(symbols, key=lambda topic: sizes[topic] / len(symbols[topic]))].append(spare)
    return symbols


def checked_symbols(symbols: Symbols, questions: Iterable[Question]) -> dict[str, list[str]]:
    topics = {question.topic for question in questions if question.topic} if symbols else set()
    for topic, chosen in symbols.items():
        if topic not in topics:
            known = some_of(sorted(map(quoted, topics)), 20) or "none of its own"
            raise UserError(f"The deck has no category called {quoted(topic)}. It has {known}.")
        if not chosen or not CATEGORIES.keys() >= set(chosen):
            raise UserError(f"Give {quoted(topic)} one or more of the symbols {', '.join(CATEGORIES)}.")
    return {topic: list(chosen) for topic, chosen in symbols.items()}


def group_into_cards(title: str, questions: Sequence[tuple[Question, CardKey]], symbols: Symbols) -> Deck:
    """Only questions with the same key share a card. A card with no subject shows the title."""
    groups: defaultdict[CardKey, list[Question]] = defaultdict(list)
    for question, card_key in questions:
        groups[card_key].append(question)
    totals: Counter[str] = Counter()
    # Only the first card to claim an id gets it.
    unclaimed = {key.card: found[1] for key in groups if (found := _FIXED_ID.fullmatch(key.card))}
    cards = [
        Card(card_key.subject or title, on_card, unclaimed.pop(card_key.card, ""))
        for card_key, together in groups.items()
        for on_card in _split_into_cards(together, symbols, totals)
    ]
    return Deck(title, tuple(cards))


def _split_into_cards(
    questions: list[Question], symbols: Symbols, totals: Counter[str]
) -> Iterator[tuple[Question, ...]]:
    """`totals` counts each symbol over the whole deck, so that short cards leave none starved."""
    piles: dict[str, list[int]] = {symbol: [] for symbol in CATEGORIES}
    allowed = [[q.category] if q.category else symbols.get(q.topic) or CATEGORIES for q in questions]
    placed = list(questions)
    for at in sorted(range(len(questions)), key=lambda at: len(allowed[at])):
        symbol = min(allowed[at], key=lambda name: (len(piles[name]), totals[name]))
        placed[at] = replace(questions[at], category=symbol)
        piles[symbol].append(at)
        totals[symbol] += 1
    for layer in zip_longest(*piles.values()):
        yield tuple(placed[at] for at in sorted(at for at in layer if at is not None))
