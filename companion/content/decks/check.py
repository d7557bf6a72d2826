"""Finds duplicates, give-aways and malformed cards."""

import re
from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Mapping

import msgspec
from rapidfuzz import fuzz

from companion.content.decks.choices import needs_choices, pointing, without_above
from companion.content.decks.model import CATEGORIES, Card, Deck, Question
from companion.content.decks.text import quoted
from companion.content.decks.words import gist, plain_words, split_titles, without_articles

_ARTICLE_BEFORE_BLANK = re.compile(r"\b(?:a|an)\s*(?:_{2,}|\.{3}|…|[:?]?$)")
_NUMBER = re.compile(r"-?[0-9][0-9,.]*")
_NEARLY_THE_SAME = 90
# Comparing with only the latest few that share an answer keeps the check linear.
_NEIGHBOURS = 20
# "Romulan" and "Romulus" share a root, while "station" and "statue" do not.
_ROOT_LETTERS = 5
_MIN_KEY_WORDS = 2
_FILLER = frozenset(
    [
        "about",
        "after",
        "called",
        "does",
        "from",
        "have",
        "many",
        "name",
        "that",
        "their",
        "these",
        "this",
        "what",
        "when",
        "where",
        "which",
        "whom",
        "whose",
        "with",
    ]
)
_YES_OR_NO = ("true", "false", "yes", "no")


class DeckProblem(msgspec.Struct, frozen=True):
    deck: str
    where: str
    why: str


def check_decks(decks: Mapping[str, Deck], whole: Collection[str] = ()) -> list[DeckProblem]:
    """Duplicates are sought across all the decks.

    Those named in `whole` must meet the shipped standard: five questions a card, each with three wrong
    choices and able to stand without them.
    """
    findings = []
    duplicates = _DuplicateFinder()
    for name, deck in decks.items():
        whole_cards = name in whole
        for number, card in enumerate(deck.cards, 1):
            place = f"card {number} {quoted(card.subject)}"
            findings += [DeckProblem(name, place, why) for why in _card_faults(card, whole_cards)]
            for question in card.questions:
                faults = [
                    *duplicates.repeats(question, f"{name} card {number}"),
                    *_choice_faults(question, whole_cards),
                    *_give_aways(question, card.subject),
                ]
                findings += [DeckProblem(name, f"{place}, {quoted(question.text)}", why) for why in faults]
    return findings


class _DuplicateFinder:
    def __init__(self) -> None:
        self._by_text: dict[str, tuple[str, Question]] = {}
        self._by_answer: defaultdict[str, deque[tuple[str, str, set[str]]]] = defaultdict(
            lambda: deque(maxlen=_NEIGHBOURS)
        )

    def repeats(self, question: Question, place: str) -> Iterator[str]:
        text, answer = gist(question.text), gist(question.answers[0])
        if text in self._by_text:
            where, earlier = self._by_text[text]
            if set(map(gist, earlier.answers)) & set(map(gist, question.answers)):
                yield f"Duplicate: {where} asks the same."
            else:
                yield f"Conflict: {where} asks the same, but its answer is {quoted(earlier.answers[0])}."
            return
        words = _key_words(question.text)
        for where, other, its_words in self._by_answer[answer]:
            if fuzz.token_sort_ratio(text, other) >= _NEARLY_THE_SAME:
                yield f"Duplicate: {where} asks nearly the same, with the same answer."
                break
            fewer, more = sorted((words, its_words), key=len)
            if len(fewer) >= _MIN_KEY_WORDS and fewer <= more and answer not in _YES_OR_NO:
                yield f"Duplicate: {where} seems to ask for the same fact in other words."
                break
        self._by_text[text] = (place, question)
        self._by_answer[answer].append((place, text, words))


def _card_faults(card: Card, whole_cards: bool) -> Iterator[str]:
    categories = [question.category for question in card.questions]
    if not card.subject.strip():
        yield "Malformed: it has no subject."
    if len(set(categories)) < len(categories):
        yield "Malformed: two of its questions share a category."
    if whole_cards and (missing := [name for name in CATEGORIES if name not in categories]):
        yield f"Malformed: it has no question in {', '.join(missing)}."


def _choice_faults(question: Question, whole_cards: bool) -> Iterator[str]:
    choices = question.answers + question.wrong
    if not all(text.strip() for text in (question.text, *choices)):
        yield "Malformed: the question or one of its choices is blank."
    if whole_cards and len(question.wrong) != 3:
        yield f"Malformed: it needs three different wrong choices, and has {len(question.wrong)}."
    if whole_cards and needs_choices(question):
        yield "Malformed: it makes no sense without its choices, so it cannot be asked typed."
    seen = {gist(answer): answer for answer in question.answers}
    for choice in question.wrong:
        if (meaning := gist(choice)) in seen:
            yield f"Malformed: the wrong choice {quoted(choice)} is the same as {quoted(seen[meaning])}."
        seen[meaning] = choice
    if question.wrong and (pointing(choices) or any(without_above(choice) != choice for choice in choices)):
        yield "Malformed: a choice names others by their place, and choices are shuffled."
    if (whole_cards or not question.wrong) and all(" or " in answer for answer in question.answers):
        yield f'Malformed: nobody would type {quoted(question.answers[0])}. List each side of the "or" too.'


def _give_aways(question: Question, subject: str) -> Iterator[str]:
    heading = CATEGORIES.get(question.category, "")
    for name, text in (("question", question.text), ("subject", subject), ("category's name", heading)):
        shown = f" {' '.join(without_articles(plain_words(text)))} "
        named = [answer for answer in question.answers if _names(shown, answer)]
        # "Kirk or Spock?" has to name its answer.
        offers_choice = " or " in shown and (
            not question.wrong or any(_names(shown, w) for w in question.wrong)
        )
        if named and not offers_choice:
            yield f"Give-away: the {name} contains the answer {quoted(named[0])}."
        elif word := _echo(question, text):
            yield f"Give-away: the {name} echoes {quoted(word)}, from the right choice, and no wrong choice."
    if _ARTICLE_BEFORE_BLANK.search(question.text):
        yield 'Give-away: "a" or "an" before the blank hints at the answer. Write "a(n)".'
    if question.wrong and len(question.answers[0]) > 2 * max(map(len, question.wrong)) + 8:
        yield "Give-away: the right answer is far longer than every wrong choice."
    right, *wrong = (bool(_NUMBER.fullmatch(choice)) for choice in (question.answers[0], *question.wrong))
    if len(wrong) > 1 and right not in wrong:
        yield f"Give-away: the right answer is the only choice that is {'a' if right else 'not a'} number."


def _key_words(text: str) -> set[str]:
    return {word for word in plain_words(text) if len(word) > 3 or word.isdigit()} - _FILLER


def _echo(question: Question, text: str) -> str:
    """A word of the right choice whose root is in the text, unless a wrong choice has one too."""
    roots = {word[:_ROOT_LETTERS] for word in _key_words(text) if not word.isdigit()}

    def echoed(choice: str) -> list[str]:
        return sorted(word for word in _key_words(choice) if word[:_ROOT_LETTERS] in roots)

    words = echoed(question.answers[0])
    return words[0] if words and question.wrong and not any(map(echoed, question.wrong)) else ""


def _names(shown: str, answer: str) -> bool:
    name = " ".join(split_titles(without_articles(plain_words(answer)))[1])
    return name not in ("", "one", *_YES_OR_NO) and f" {name} " in shown
