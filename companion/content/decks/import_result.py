"""What came out of a question file. Every format's questions pass the same checks here."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

import msgspec

from companion.content.decks import limits
from companion.content.decks.choices import pointing, spelled_out, without_above
from companion.content.decks.grouping import CardKey, group_into_cards, propose_symbols
from companion.content.decks.library import MAX_TITLE_LENGTH
from companion.content.decks.model import CATEGORIES, DIFFICULTIES, Deck, Question
from companion.errors import UserError

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_LINK = re.compile(r"^https?://\S+$|https?://\S{1,300}\.(?:png|jpe?g|gif|webp|mp[34])\b", re.IGNORECASE)
_CATEGORY_BY_NAME = {
    spelling.casefold().replace(" ", ""): category
    for category, name in CATEGORIES.items()
    for spelling in (category, name)
}


class Skipped(msgspec.Struct, frozen=True):
    where: str
    why: str


class UnusableQuestionError(Exception):
    """Why one question is left out. The rest of its file is still read."""


@dataclass(frozen=True)
class Labels:
    category: str = ""
    difficulty: str = ""
    subject: str = ""
    card: str = ""
    symbol: str = ""


@dataclass
class ImportResult:
    """`notes` tell of anything assumed on the way, for the person who looks at the preview."""

    title: str
    format: str = ""
    questions: list[Question] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    whole_cards: bool = False
    _card_keys: list[CardKey] = field(default_factory=list)
    _characters: int = 0

    def deck(self, title: str = "") -> Deck:
        title = clean(title or self.title)[:MAX_TITLE_LENGTH].strip() or "Imported questions"
        return group_into_cards(
            title, list(zip(self.questions, self._card_keys, strict=True)), propose_symbols(self.questions)
        )

    @contextmanager
    def at(self, where: str) -> Iterator[None]:
        """Readers handle each would-be question inside this, and raise Unusable to skip it."""
        check_count(len(self.questions) + len(self.skipped) + 1)
        try:
            yield
        except UnusableQuestionError as why:
            self.skipped.append(Skipped(where, str(why)))

    def add_choices(
        self,
        text: str,
        choices: Sequence[str],
        right: Collection[int],
        labels: Labels | None = None,
        accepted: Sequence[str] = (),
    ) -> None:
        """For formats that give the choices in order. `right` counts from 0, blank choices included."""
        choices = spelled_out([clean(choice) for choice in choices])
        for at in right:
            if not 0 <= at < len(choices) or not choices[at]:
                raise UnusableQuestionError(f"The key names choice {at + 1}, which is missing or blank.")
        wrong = [choice for at, choice in enumerate(choices) if at not in right]
        self.add(text, [*(choices[at] for at in right), *accepted], wrong, labels)

    def add(
        self, text: str, answers: Iterable[str], wrong: Iterable[str] = (), labels: Labels | None = None
    ) -> None:
        labels = labels or Labels()
        category = _CATEGORY_BY_NAME.get(_letters(labels.category), "")
        topic = "" if category else clean(labels.category)[:80].strip()
        category = _CATEGORY_BY_NAME.get(_letters(labels.symbol), category)
        difficulty = _letters(labels.difficulty)
        if self.whole_cards and not category:
            raise UnusableQuestionError(f"Its category must be one of {', '.join(CATEGORIES)}.")
        if self.whole_cards and difficulty and difficulty not in DIFFICULTIES:
            raise UnusableQuestionError(f"Its difficulty must be one of {', '.join(DIFFICULTIES)}.")
        text, right, wrong = _checked(clean(text), _distinct(answers), _distinct(wrong))
        card_key = CardKey(clean(labels.card), clean(labels.subject)[: limits.MAX_ANSWER_LENGTH])
        # Workbooks and YAML can name one long text many times over.
        self._characters += sum(map(len, (text, *right, *wrong, *card_key)))
        if self._characters > limits.MAX_FILE_BYTES:
            raise UserError(f"holds more than the limit of {limits.MAX_FILE_BYTES:,} characters. Split it.")
        difficulty = difficulty if difficulty in DIFFICULTIES else "medium"
        self.questions.append(Question(text, right, wrong, category, difficulty, topic))
        self._card_keys.append(card_key)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)


def check_count(questions: int) -> None:
    if questions > limits.MAX_QUESTIONS:
        raise UserError(f"holds more than the limit of {limits.MAX_QUESTIONS:,} questions. Split it.")


def clean(text: str) -> str:
    """One line with single spaces, and nothing that a terminal or a workbook would choke on."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text[: 4 * limits.MAX_QUESTION_LENGTH]))
    return " ".join(text.split())


def quoted(text: str) -> str:
    text = clean(text[:200])
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def _letters(label: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", label[:100]).casefold()))


def _distinct(choices: Iterable[str]) -> tuple[str, ...]:
    firsts: dict[str, str] = {}
    for choice in filter(None, map(clean, choices)):
        choice = without_above(choice)
        firsts.setdefault(choice.casefold(), choice)
        if len(firsts) > limits.MAX_ANSWERS:
            raise UnusableQuestionError(f"It has more than {limits.MAX_ANSWERS} answers.")
    return tuple(firsts.values())


def _checked(
    text: str, answers: tuple[str, ...], wrong: tuple[str, ...]
) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
    if not text:
        raise UnusableQuestionError("It has answers but no question.")
    if not answers:
        raise UnusableQuestionError("No right answer is given.")
    if len(text) > limits.MAX_QUESTION_LENGTH:
        raise UnusableQuestionError(f"The question is longer than {limits.MAX_QUESTION_LENGTH:,} characters.")
    if max(map(len, answers + wrong)) > limits.MAX_ANSWER_LENGTH:
        raise UnusableQuestionError(f"An answer is longer than {limits.MAX_ANSWER_LENGTH} characters.")
    if len(wrong) > limits.MAX_WRONG:
        raise UnusableQuestionError(f"It has more than {limits.MAX_WRONG} wrong choices.")
    if "://" in text and _LINK.search(text):
        raise UnusableQuestionError("It is a link to a picture, sound or video, which the table cannot show.")
    right = {answer.casefold() for answer in answers}
    really_wrong = tuple(choice for choice in wrong if choice.casefold() not in right)
    if wrong and not really_wrong:
        raise UnusableQuestionError("Every wrong choice is the same as the right answer.")
    if wrong and (pointers := pointing(answers + wrong)):
        raise UnusableQuestionError(
            f"The choice {quoted(pointers[0])} names others by place, and choices are shuffled. Write it out."
        )
    return text, answers, really_wrong
