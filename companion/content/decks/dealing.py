"""A deck sorted for dealing: a pile for each category and difficulty, the least recently seen on top."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from math import gcd
from random import Random
from typing import Any

import msgspec
from msgspec import Struct

from companion.content.decks.model import DIFFICULTIES, Deck, Question, question_id_v1
from companion.engine.chance import Chance
from companion.engine.game import Content, Supplies
from companion.engine.play import Skill
from companion.engine.prompts import Option
from companion.errors import UserError

Place = tuple[int, int]
"""A card's place in its deck, and a question's on that card."""

NEVER = -1
ID_VERSION = 2
"""Of the questions' ids. A saved game that names none has version 1."""
# How many questions in a hundred a bot gets right.
BOT_KNOWLEDGE: dict[Skill, dict[str, int]] = {
    "easy": {"easy": 55, "medium": 40, "hard": 25},
    "normal": {"easy": 75, "medium": 60, "hard": 45},
    "hard": {"easy": 92, "medium": 82, "hard": 70},
}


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


def question_ids(deck: Deck, version: int) -> dict[Place, str]:
    return {
        (place, line): question_id_v1(question.category, question.text)
        if version == 1
        else deck.id_of(card, question)
        for place, card in enumerate(deck.cards)
        for line, question in enumerate(card.questions)
    }


class SortedDeck:
    """The order of a pile follows from the ids, so a saved game keeps the `id_version` that it began with."""

    def __init__(
        self,
        name: str,
        deck: Deck,
        seen: Mapping[str, int],
        retired: frozenset[str],
        id_version: int,
        by_name: bool = False,
    ) -> None:
        self.name, self.title, self.cards = name, deck.title, deck.cards
        self.ids = question_ids(deck, id_version)
        self._deck, self._retired_at_start = deck, retired
        # Questions that share an id may still differ in their answers. Version 1 dealt only one of them.
        distinct = {
            (question_id, self.question(place).answers[0] if id_version > 1 else ""): place
            for place, question_id in self.ids.items()
            if not (question_id in retired if id_version == 1 else self.is_retired(place, retired))
        }
        groups: dict[tuple[str, str], list[Place]] = defaultdict(list)
        # Ids are hashes, so their order owes nothing to the file's.
        for _, place in sorted(distinct.items()):
            question = self.question(place)
            groups[question.category_name if by_name else question.category, question.difficulty].append(
                place
            )
        self.piles = [
            Pile(
                f"{name}/{category}/{difficulty}",
                category,
                difficulty,
                [place for place in places if self.ids[place] not in seen],
                sorted((seen[self.ids[place]], place) for place in places if self.ids[place] in seen),
            )
            for (category, difficulty), places in sorted(groups.items())
        ]

    @cached_property
    def topics(self) -> dict[str, list[str]]:
        """The deck's own categories under each of the Trivia Game's symbols, the largest first."""
        counts = Counter((each.category, each.topic) for each in self._deck.questions if each.topic)
        topics: dict[str, list[str]] = {}
        for (symbol, topic), _ in counts.most_common():
            topics.setdefault(symbol, []).append(topic)
        return topics

    @cached_property
    def card_places(self) -> dict[str, int]:
        return {card.id: place for place, card in enumerate(self.cards)}

    @cached_property
    def places(self) -> dict[str, Place]:
        """By either version of a question's id."""
        return {each: place for place in self.ids for each in self.both_ids(place)}

    def both_ids(self, place: Place) -> tuple[str, str]:
        question = self.question(place)
        return self._deck.id_of(self.cards[place[0]], question), question_id_v1(
            question.category, question.text
        )

    def is_retired(self, place: Place, retired: frozenset[str]) -> bool:
        return bool(retired) and not retired.isdisjoint(self.both_ids(place))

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

    def line_on(self, card: int, category: str, retired: frozenset[str]) -> int | None:
        """The question to ask from a printed card: another category's if it has none in this one."""
        questions, retired = self.cards[card].questions, retired | self._retired_at_start
        lines = [line for line in range(len(questions)) if not self.is_retired((card, line), retired)]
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


def gather_decks(supplies: Supplies, names: Iterable[str], *, printed: bool = False) -> dict[str, Any]:
    """What a saved game keeps of these decks, for `sorted_decks`."""
    distinct = dict.fromkeys(names)
    decks = {
        f"deck:{name}": supplies.deck(name, printed=printed, among_others=len(distinct) > 1)
        for name in distinct
    }
    seen: dict[str, int] = {}
    for deck in decks.values():
        seen |= _when_seen(msgspec.convert(deck, Deck), supplies)
    return decks | {"seen": seen, "retired": sorted(supplies.retired()), "id_version": ID_VERSION}


def decks_in(content: Content) -> list[Deck]:
    return [msgspec.convert(value, Deck) for key, value in content.items() if key.startswith("deck:")]


def _when_seen(deck: Deck, supplies: Supplies) -> dict[str, int]:
    """By today's ids, though a question may last have been asked under its version 1 id."""
    ids, old_ids = question_ids(deck, ID_VERSION), question_ids(deck, 1)
    seen = supplies.seen([*ids.values(), *old_ids.values()])
    return {
        ids[place]: max(times)
        for place in ids
        if (times := [seen[each] for each in (ids[place], old_ids[place]) if each in seen])
    }


def sorted_decks(content: Content, names: Iterable[str], *, by_name: bool = False) -> dict[str, SortedDeck]:
    """`by_name` piles questions by their decks' own categories, and not by the Trivia Game's symbols."""
    retired = frozenset(content["retired"])
    id_version = content.get("id_version", 1)
    decks = {
        name: SortedDeck(
            name,
            msgspec.convert(content[f"deck:{name}"], Deck),
            content["seen"],
            retired,
            id_version,
            by_name,
        )
        for name in dict.fromkeys(names)
    }
    for deck in decks.values():
        if not deck.piles:
            raise UserError(
                f'Every question of "{deck.title}" is retired. Bring some back, or pick another deck.'
            )
    return decks


def shuffled_choices(question: Question, chance: Chance, serial: int) -> tuple[Option, ...]:
    """Named for their places alone. `serial` counts the showings. Empty if there are no wrong choices."""
    if not question.wrong:
        return ()
    return _shuffled((question.answers[0], *question.wrong), chance.peek(f"choices/{serial}"))


# The prompt, the poll and the views all ask, at every action until the next question.
@lru_cache(maxsize=4)
def _shuffled(choices: tuple[str, ...], seed: int) -> tuple[Option, ...]:
    labels = list(dict.fromkeys(choices))
    Random(seed).shuffle(labels)
    return tuple(Option(str(place), label) for place, label in enumerate(labels, 1))


def bot_answer(question: Question | None, skill: Skill, chance: Chance) -> tuple[str, bool]:
    """What a bot says, and whether it is right. A bot is never shown the key, so its skill decides."""
    right = (
        chance.below("knowledge", 100) < BOT_KNOWLEDGE[skill][question.difficulty if question else "medium"]
    )
    if question is None:
        return "", right
    if right:
        return question.answers[0], True
    return chance.pick("guesses", question.wrong or ("",)), False
