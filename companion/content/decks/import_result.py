"""What came out of a question file. Every format's questions pass the same checks here."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from companion.content.decks import limits
from companion.content.decks.choices import pointing, spelled_out, without_above
from companion.content.decks.grouping import (
    CardKey,
    Symbols,
    checked_symbols,
    group_into_cards,
    propose_symbols,
)
from companion.content.decks.importers.archives import Attachments
from companion.content.decks.importers.layout import ColumnLayout
from companion.content.decks.importers.rows import Document, UnusableRowError
from companion.content.decks.library import MAX_TITLE_LENGTH
from companion.content.decks.model import CATEGORIES, DIFFICULTIES, Deck, Question
from companion.content.decks.text import check_count, clean, letters, quoted, some_of
from companion.content.media_store import MediaStore, kind_of
from companion.errors import UserError

_PLAIN_QUESTION = "What is this?"
_LINK = re.compile(r"^https?://\S+$|https?://\S{1,300}\.(?:png|jpe?g|gif|webp|mp[34])\b", re.IGNORECASE)
_CATEGORY_BY_NAME = {
    spelling.casefold().replace(" ", ""): category
    for category, name in CATEGORIES.items()
    for spelling in (category, name)
}


class Skipped(msgspec.Struct, frozen=True):
    where: str
    why: str


@dataclass(frozen=True)
class Labels:
    category: str = ""
    difficulty: str = ""
    subject: str = ""
    card: str = ""
    symbol: str = ""
    picture: str = ""
    sound: str = ""


@dataclass
class ImportResult:
    """Until `keep_media` is called, the questions name their pictures and sounds as the file does."""

    title: str
    document: Document
    layout: ColumnLayout | None = None
    """Of the sheet that a preview shows."""
    problem: str = ""
    questions: list[Question] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    attachments: Attachments = field(default_factory=Attachments)
    _card_keys: list[CardKey] = field(default_factory=list)
    _topics: dict[str, str] = field(default_factory=dict)
    _characters: int = 0

    @property
    def format(self) -> str:
        return self.document.format

    @property
    def whole_cards(self) -> bool:
        return self.format == "Companion TOML"

    @property
    def notes(self) -> list[str]:
        """All that was assumed or ignored, and each doubt with the flags that would settle it."""
        return [*self.document.notes, *map(str, self.document.doubts)]

    def deck(self, title: str = "", symbols: Symbols | None = None) -> Deck:
        title = clean(title or self.title)[:MAX_TITLE_LENGTH].strip() or "Imported questions"
        chosen = checked_symbols(symbols or {}, self.questions)
        questions = [replace(q, category="") if q.topic in chosen else q for q in self.questions]
        placed = list(zip(questions, self._card_keys, strict=True))
        return group_into_cards(title, placed, propose_symbols(self.questions) | chosen)

    def find_media(self, attachments: Attachments) -> None:
        self.attachments = attachments
        missing: dict[str, None] = {}
        for at, question in enumerate(self.questions):
            for kind, cell in (("picture", question.picture), ("sound", question.sound)):
                if cell:
                    found = attachments.find(cell, kind)
                    self.questions[at] = replace(self.questions[at], **{kind: found or ""})
                    missing |= {} if found else {quoted(cell): None}
        if missing:
            self.document.note(
                f"These pictures or sounds were not found, and are left out: {some_of([*missing])}. Add "
                "their files or a zip of them (--media), or check that the questions make sense without."
            )

    def keep_media(self, store: MediaStore) -> None:
        wanted = {name: kind_of(name) for question in self.questions for name in question.media}
        if len(wanted) > limits.MAX_ATTACHMENTS:
            raise UserError(f"A deck may have {limits.MAX_ATTACHMENTS:,} pictures and sounds. Split it.")
        kept = {name: store.add(self.attachments.files[name](), kind, name) for name, kind in wanted.items()}
        self.questions = [
            replace(q, picture=kept.get(q.picture, ""), sound=kept.get(q.sound, "")) for q in self.questions
        ]

    @contextmanager
    def at(self, where: str) -> Iterator[None]:
        """Readers handle each would-be question inside this, and raise UnusableRowError to skip it."""
        check_count(len(self.questions) + len(self.skipped) + 1)
        try:
            yield
        except UnusableRowError as why:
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
                raise UnusableRowError(f"The key names choice {at + 1}, which is missing or blank.")
        wrong = [choice for at, choice in enumerate(choices) if at not in right]
        self.add(text, [*(choices[at] for at in right), *accepted], wrong, labels)

    def add(
        self, text: str, answers: Iterable[str], wrong: Iterable[str] = (), labels: Labels | None = None
    ) -> None:
        question = make_question(text, answers, wrong, labels := labels or Labels())
        if self.whole_cards and not question.category:
            raise UnusableRowError(f"Its category must be one of {', '.join(CATEGORIES)}.")
        if labels.difficulty and letters(labels.difficulty) not in DIFFICULTIES:
            if self.whole_cards:
                raise UnusableRowError(f"Its difficulty must be one of {', '.join(DIFFICULTIES)}.")
            self.document.note("A difficulty other than easy, medium or hard counts as medium.")
        if not clean(text):
            self.document.note(f"A picture or sound with no question is asked as {quoted(_PLAIN_QUESTION)}")
        if question.topic:  # "Sport" and "SPORT" are one category
            question = replace(
                question, topic=self._topics.setdefault(question.topic.casefold(), question.topic)
            )
        card_key = CardKey(clean(labels.card), clean(labels.subject)[: limits.MAX_ANSWER_LENGTH])
        # Workbooks and YAML can name one long text many times over.
        self._characters += sum(map(len, (question.text, *question.answers, *question.wrong, *card_key)))
        if self._characters > limits.MAX_FILE_BYTES:
            raise UserError(f"holds more than the limit of {limits.MAX_FILE_BYTES:,} characters. Split it.")
        self.questions.append(question)
        self._card_keys.append(card_key)


def make_question(text: str, answers: Iterable[str], wrong: Iterable[str], labels: Labels) -> Question:
    """Raises UnusableRowError if it could not be played."""
    category, difficulty = _CATEGORY_BY_NAME.get(letters(labels.category), ""), letters(labels.difficulty)
    text = clean(text) or (_PLAIN_QUESTION if labels.picture or labels.sound else "")
    return Question(
        *_checked(text, _distinct(answers), _distinct(wrong)),
        category=_CATEGORY_BY_NAME.get(letters(labels.symbol), category),
        difficulty=difficulty if difficulty in DIFFICULTIES else "medium",
        topic="" if category else clean(labels.category)[: limits.MAX_CATEGORY_LENGTH].strip(),
        picture=labels.picture[:300],
        sound=labels.sound[:300],
    )


def _distinct(choices: Iterable[str]) -> tuple[str, ...]:
    firsts: dict[str, str] = {}
    for choice in filter(None, map(clean, choices)):
        choice = without_above(choice)
        firsts.setdefault(choice.casefold(), choice)
        if len(firsts) > limits.MAX_ANSWERS:
            raise UnusableRowError(f"It has more than {limits.MAX_ANSWERS} answers.")
    return tuple(firsts.values())


def _checked(
    text: str, answers: tuple[str, ...], wrong: tuple[str, ...]
) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
    if not text:
        raise UnusableRowError("It has answers but no question.")
    if not answers:
        raise UnusableRowError("No right answer is given.")
    if len(text) > limits.MAX_QUESTION_LENGTH:
        raise UnusableRowError(f"The question is longer than {limits.MAX_QUESTION_LENGTH:,} characters.")
    if max(map(len, answers + wrong)) > limits.MAX_ANSWER_LENGTH:
        raise UnusableRowError(f"An answer is longer than {limits.MAX_ANSWER_LENGTH} characters.")
    if len(wrong) > limits.MAX_WRONG:
        raise UnusableRowError(f"It has more than {limits.MAX_WRONG} wrong choices.")
    if "://" in text and _LINK.search(text):
        raise UnusableRowError("It is a link to a picture, sound or video, which the table cannot fetch.")
    right = {answer.casefold() for answer in answers}
    really_wrong = tuple(choice for choice in wrong if choice.casefold() not in right)
    if wrong and not really_wrong:
        raise UnusableRowError("Every wrong choice is the same as the right answer.")
    if wrong and (pointers := pointing(answers + wrong)):
        raise UnusableRowError(
            f"The choice {quoted(pointers[0])} names others by place, and choices are shuffled. Write it out."
        )
    return text, answers, really_wrong
