"""A deck sorted for dealing: a pile for each category and difficulty, the least recently seen on top."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from math import gcd

from msgspec import Struct

from companion.content.decks.model import DIFFICULTIES, Deck, Question
from companion.engine.chance import Chance

Place = tuple[int, int]
"""A card's place in its deck, and a question's on that card."""

NEVER = -1


class Pile(Struct, frozen=True):
    key: str
    category: str
    difficulty: str
    unseen: list[Place]
    seen: list[tuple[int, Place]]
    """With when each was last asked, oldest first."""

    def __len__(self) -> int:
        return len(self.unseen) + len(self.seen)

    def at(self, drawn: int, chance: Chance) -> tuple[int, Place]:
        """The top question after `drawn` have gone to the back, and when it was last asked."""
        depth, fresh = drawn % len(self), len(self.unseen)
        if depth >= fresh:
            return self.seen[depth - fresh]
        # A stride with no factor of the count visits each place once: a shuffle with nothing to store.
        stride, start = divmod(chance.peek(f"pile/{self.key}") % (fresh * fresh), fresh)
        while gcd(stride, fresh) != 1:
            stride += 1
        return NEVER, self.unseen[(start + depth * stride) % fresh]


class SortedDeck:
    def __init__(self, name: str, deck: Deck, seen: Mapping[str, int], retired: Collection[str]) -> None:
        self.name, self.title, self.cards = name, deck.title, deck.cards
        self.card_places = {card.id: place for place, card in enumerate(deck.cards)}
        self._retired = retired
        places = {
            question.id: (place, line)
            for place, card in enumerate(deck.cards)
            for line, question in enumerate(card.questions)
        }
        groups: dict[tuple[str, str], list[str]] = defaultdict(list)
        # Ids are hashes, so their order owes nothing to the file's.
        for question_id in sorted(places.keys() - retired):
            question = self.question(places[question_id])
            groups[question.category, question.difficulty].append(question_id)
        self.piles = [
            Pile(
                f"{name}/{category}/{difficulty}",
                category,
                difficulty,
                [places[each] for each in ids if each not in seen],
                sorted((seen[each], places[each]) for each in ids if each in seen),
            )
            for (category, difficulty), ids in sorted(groups.items())
        ]

    def question(self, place: Place) -> Question:
        return self.cards[place[0]].questions[place[1]]

    def deal(self, drawn: dict[str, int], chance: Chance, category: str, difficulty: str) -> Place:
        """Take a question, counting it in `drawn`. Another difficulty or category beats a repeat."""

        def fit(pile: Pile) -> tuple[int, bool, int, int]:
            count = drawn.get(pile.key, 0)
            off = 0
            if difficulty in DIFFICULTIES:
                off = abs(DIFFICULTIES.index(difficulty) - DIFFICULTIES.index(pile.difficulty))
            when = NEVER if count % len(pile) < len(pile.unseen) else pile.at(count, chance)[0]
            return count // len(pile), pile.category != category, off, when

        fits = [fit(pile) for pile in self.piles]
        best = min(fits)
        piles = [pile for pile, its in zip(self.piles, fits, strict=True) if its == best]
        pile = _by_size(piles, drawn, chance)
        count = drawn.get(pile.key, 0)
        drawn[pile.key] = count + 1
        return pile.at(count, chance)[1]

    def line_on(self, card: int, category: str) -> int | None:
        """The question to ask from a printed card: another category's if it has none in this one."""
        questions = self.cards[card].questions
        lines = [line for line, question in enumerate(questions) if question.id not in self._retired]
        return min(lines, key=lambda line: questions[line].category != category, default=None)


def _by_size(piles: list[Pile], drawn: Mapping[str, int], chance: Chance) -> Pile:
    """As if they were shuffled together."""
    left = [len(pile) - drawn.get(pile.key, 0) % len(pile) for pile in piles]
    depth = chance.below("piles", sum(left))
    for pile, size in zip(piles, left, strict=True):
        if depth < size:
            return pile
        depth -= size
    raise AssertionError("the depth lies within the piles")
