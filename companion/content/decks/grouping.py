"""Loose questions packed onto cards, one in each category."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from companion.content.decks.model import CATEGORIES, Card, Deck, Question

_FIXED_ID = re.compile("id:([0-9a-f]{12})")


class CardKey(NamedTuple):
    """The card that a file says a question is on. Most files say nothing."""

    card: str = ""
    subject: str = ""


def card_label(number: int, fixed_id: str) -> str:
    """What names a card in a file: its fixed id if it has one, so that an import gives it back."""
    return label if _FIXED_ID.fullmatch(label := f"id:{fixed_id}") else str(number)


def group_into_cards(title: str, questions: Iterable[tuple[Question, CardKey]]) -> Deck:
    """Only questions with the same home share a card. A card with no subject shows the title."""
    groups: defaultdict[CardKey, list[Question]] = defaultdict(list)
    for question, card_key in questions:
        groups[card_key].append(question)
    totals: Counter[str] = Counter()
    # Only the first card to claim an id gets it.
    unclaimed = {key.card: found[1] for key in groups if (found := _FIXED_ID.fullmatch(key.card))}
    cards = [
        Card(card_key.subject or title, on_card, unclaimed.pop(card_key.card, ""))
        for card_key, together in groups.items()
        for on_card in _split_into_cards(together, totals)
    ]
    return Deck(title, tuple(cards))


def _split_into_cards(questions: list[Question], totals: Counter[str]) -> Iterator[tuple[Question, ...]]:
    """`totals` counts each category over the whole deck, so that short cards leave none starved."""
    piles: dict[str, list[int]] = {category: [] for category in CATEGORIES}
    placed = list(questions)
    for at, question in sorted(enumerate(questions), key=lambda entry: not entry[1].category):
        category = question.category or min(piles, key=lambda name: (len(piles[name]), totals[name]))
        placed[at] = replace(question, category=category)
        piles[category].append(at)
        totals[category] += 1
    for layer in zip_longest(*piles.values()):
        yield tuple(placed[at] for at in sorted(at for at in layer if at is not None))
