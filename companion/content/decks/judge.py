"""Whether a typed answer counts, and whether that is sure enough to be left to the machine."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum

from companion.content.decks.answer_forms import Form, guess_forms, key_forms, list_items
from companion.content.decks.numbers import as_date, in_digits, is_number
from companion.content.decks.typos import NO_MATCH, TypoMatch, Uncertainty, run_together, typos
from companion.content.decks.units import unit_doubt, with_short_units
from companion.content.decks.words import (
    MEN,
    SERVICE_RANKS,
    WOMEN,
    plain_words,
    split_titles,
    without_articles,
)

MAX_GUESS_LENGTH = 1000
MAX_EXTRA_NAMES = 2
_FOREIGN_ARTICLES = frozenset({"la", "le", "les", "el", "los", "las", "il", "der", "das"})
_KINDS_OF_PLACE = frozenset({"ocean", "sea", "river", "lake", "desert", "mountains", "island", "islands"})
_SAID_FOR = {"true": ("t", "yes"), "false": ("f", "no")}
_HEDGES = frozenset({"or", "not", "no", "nor", "non"})

# How far a guess is from a choice. Each typo adds one to SAME_NAME.
IDENTICAL, SAME_LETTERS, SAME_WORDS, SAME_NAME = range(4)
# Further than any typo, so that a wrong choice that only starts like the guess does not spoil it.
SHORTENED = 50


class Judgement(Enum):
    """The two in the middle are near misses, which a game leaves to a person."""

    RIGHT = "right"
    PROBABLY_RIGHT = "probably right"
    PROBABLY_WRONG = "probably wrong"
    WRONG = "wrong"

    @property
    def counts(self) -> bool:
        """The verdict when there is nobody to ask."""
        return self in (Judgement.RIGHT, Judgement.PROBABLY_RIGHT)

    @property
    def is_near_miss(self) -> bool:
        return self in (Judgement.PROBABLY_RIGHT, Judgement.PROBABLY_WRONG)


_BY_DOUBT = {
    Uncertainty.NONE: Judgement.RIGHT,
    Uncertainty.SOME: Judgement.PROBABLY_RIGHT,
    Uncertainty.MUCH: Judgement.PROBABLY_WRONG,
}


def judge_answer(guess: str, answers: Iterable[str], wrong: Iterable[str] = ()) -> Judgement:
    """A guess must be near an accepted answer, and nearer to it than to any wrong choice."""
    if not guess.strip() or len(guess) > MAX_GUESS_LENGTH:
        return Judgement.WRONG
    guesses = guess_forms(guess)
    best = _nearest(guesses, answers)
    if best.rank == NO_MATCH.rank or _nearest(guesses, wrong).rank <= best.rank:
        return Judgement.WRONG
    return _BY_DOUBT[best.doubt]


def is_correct(guess: str, answers: Iterable[str], wrong: Iterable[str] = ()) -> bool:
    return judge_answer(guess, answers, wrong).counts


def _nearest(guesses: list[Form], choices: Iterable[str]) -> TypoMatch:
    matches = (
        match + guess.cost + key.cost
        for choice in choices
        for key in key_forms(choice)
        for guess in guesses
        for match in _matches(guess.text, key.text)
    )
    return min(matches, key=lambda match: (match.rank, match.doubt), default=NO_MATCH)


def _matches(guess: str, choice: str) -> Iterator[TypoMatch]:
    """One for each way in which the guess could be this choice."""
    typed, wanted = plain_words(guess), plain_words(choice)
    if guess.split() == choice.split():
        yield TypoMatch(IDENTICAL)
    elif guess.casefold().split() == choice.casefold().split():
        yield TypoMatch(SAME_LETTERS)
    elif not typed or not wanted:
        if "".join(guess.split()) == "".join(choice.split()):
            yield TypoMatch(SAME_WORDS)
    elif run_together(typed) == run_together(wanted):
        yield TypoMatch(SAME_WORDS)
    else:
        yield from _word_matches(without_articles(typed), without_articles(wanted), choice)


def _word_matches(typed: list[str], wanted: list[str], choice: str) -> Iterator[TypoMatch]:
    figures, wanted_figures = with_short_units(in_digits(typed)), with_short_units(in_digits(wanted))
    if as_date(figures) == as_date(wanted_figures) or " ".join(typed) in _SAID_FOR.get(" ".join(wanted), ()):
        yield TypoMatch(SAME_WORDS)
        return
    (typed_titles, typed_name), (titles, name) = split_titles(typed), split_titles(wanted)
    near = TypoMatch(SAME_NAME)
    yield near + typos(typed, wanted)
    if typed_titles or titles:
        yield near + typos(typed_name, name) + _titles(set(typed_titles), set(titles))
    yield near + _in_any_order(typed, choice)
    if (doubt := unit_doubt(figures, wanted_figures, choice)) is not None:
        yield TypoMatch(SAME_NAME, doubt)
    shorter, longer = sorted((typed_name, name), key=len)
    if longer[0] in _FOREIGN_ARTICLES:
        # It may belong to the name, as in Los Angeles.
        yield TypoMatch(SAME_NAME, Uncertainty.SOME) + typos(shorter, longer[1:])
    if _is_surname(shorter, longer):
        yield TypoMatch(SAME_NAME, Uncertainty.MUCH)
    if _lacks_only_its_kind(shorter, longer) or _is_same_decade(typed, wanted):
        yield TypoMatch(SAME_NAME, Uncertainty.SOME)
    if _is_start_of(typed_name, name, choice) or _are_initials(*sorted((typed, wanted), key=len)):
        yield TypoMatch(SHORTENED, Uncertainty.MUCH)


def _lacks_only_its_kind(shorter: list[str], longer: list[str]) -> bool:
    """The Pacific is the Pacific Ocean, though Michigan need not be Lake Michigan."""
    return shorter != longer and shorter == [word for word in longer if word not in _KINDS_OF_PLACE]


def _is_same_decade(typed: list[str], wanted: list[str]) -> bool:
    """The 60s may be the 1960s."""
    short, full = sorted(("".join(typed), "".join(wanted)), key=len)
    return bool(re.fullmatch("[0-9]{3}0s", full)) and short == full[2:]


def _is_start_of(typed: list[str], name: list[str], choice: str) -> bool:
    """Leonardo may do for Leonardo da Vinci, but one item never does for a list."""
    return (
        0 < len(name) - len(typed) <= MAX_EXTRA_NAMES
        and name[: len(typed)] == typed
        and len("".join(typed)) > 3
        and len(list_items(choice)[0]) == 1
        and not any(word in _HEDGES or is_number(word) for word in name)
    )


def _are_initials(shorter: list[str], longer: list[str]) -> bool:
    initials = "".join(word[0] for word in longer if word != "of")
    return len(initials) > 1 and initials.isalpha() and shorter == [initials]


def _titles(typed: set[str], wanted: set[str]) -> TypoMatch:
    both = typed | wanted
    if typed <= wanted or wanted <= typed:
        return TypoMatch(0)
    if both & MEN and both & WOMEN:
        return NO_MATCH
    # One officer holds several ranks in turn, but a prince and a king of one name are usually two people.
    return TypoMatch(0, Uncertainty.SOME if both <= SERVICE_RANKS else Uncertainty.MUCH)


def _is_surname(shorter: list[str], longer: list[str]) -> bool:
    """Einstein may do for Albert Einstein, though York will not for New York."""
    extra = longer[: -len(shorter)]
    return (
        0 < len(extra) <= MAX_EXTRA_NAMES
        and longer[len(extra) :] == shorter
        and not any(word in _HEDGES or is_number(word) for word in longer)
    )


def _in_any_order(typed: list[str], choice: str) -> TypoMatch:
    written, doubt = list_items(choice)
    items = [without_articles(words) for item in written if (words := plain_words(item))]
    if len(items) < 2:
        return NO_MATCH
    total = TypoMatch(0.5, doubt)
    while items:
        item = min(items, key=lambda item: (typos(typed[: len(item)], item).rank, -len(item)))
        total += typos(typed[: len(item)], item)
        typed = typed[len(item) :]
        items.remove(item)
    return NO_MATCH if typed else total
