"""The two line-by-line formats: OpenTriviaQA and Moodle's Aiken."""

import re
from collections.abc import Iterator, Sequence

from companion.content.decks.import_result import (
    ImportResult,
    UnusableQuestionError,
    check_count,
    clean,
    quoted,
)

OPEN_TRIVIA_QA = re.compile(r"^[ \t]{0,20}#Q\s", re.MULTILINE | re.IGNORECASE)
AIKEN = re.compile(r"^[ \t]{0,20}ANSWER[ \t\xa0]{0,9}:[ \t\xa0]*[A-Z]\b", re.MULTILINE | re.IGNORECASE)
_QUESTION_MARKER = re.compile(r"#Q(?:\s|$)", re.IGNORECASE)
_LETTERED = re.compile(r"([A-Z])(?:[.)]?\s+(.*))?", re.IGNORECASE)
_AIKEN_CHOICE = re.compile(r"\(?([A-Z])[.)]\s*(.*)", re.IGNORECASE)
_AIKEN_KEY = re.compile(r"ANSWER\s*:\s*(.*)", re.IGNORECASE)


def read_open_trivia_qa(lines: Sequence[str], result: ImportResult) -> None:
    result.format = "OpenTriviaQA"
    starts = [at for at, line in enumerate(lines) if _QUESTION_MARKER.match(line.lstrip())]
    check_count(len(starts))
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        with result.at(f"line {start + 1}"):
            _read_marked([line for line in map(str.strip, lines[start:end]) if line], result)


def _read_marked(lines: list[str], result: ImportResult) -> None:
    """The question runs up to the ^ line, even where one of its lines looks like a choice."""
    keys = [at for at, line in enumerate(lines) if line.startswith("^")]
    if len(keys) != 1:
        raise UnusableQuestionError("It needs exactly one line starting with ^ to give the right answer.")
    text, answer = " ".join(lines[: keys[0]])[2:], clean(lines[keys[0]][1:])
    choices: list[str] = []
    for line in lines[keys[0] + 1 :][:100]:
        if lettered := _LETTERED.fullmatch(line):
            choices.append(clean(lettered[2] or ""))
        elif choices and not line.startswith("#"):
            raise UnusableQuestionError(f"The line {quoted(line)} is not a lettered choice.")
    folded = [choice.casefold() for choice in choices]
    if not choices or not answer:
        result.add(text, [answer])
    elif answer.casefold() in folded:
        right = choices.index(answer) if answer in choices else folded.index(answer.casefold())
        result.add_choices(text, choices, [right])
    else:
        raise UnusableQuestionError(f"The right answer {quoted(answer)} is not among its choices.")


def read_aiken(lines: Sequence[str], result: ImportResult) -> None:
    result.format = "Aiken"
    for number, text, choices, key in _aiken_questions(lines):
        with result.at(f"line {number}"):
            if [letter for letter, _ in choices] != [chr(ord("A") + at) for at in range(len(choices))]:
                raise UnusableQuestionError("Its choices are not lettered A, B, C in order.")
            if len(choices) < 2:
                raise UnusableQuestionError("It needs at least two choices, lettered A) and B).")
            if not key:
                raise UnusableQuestionError("No right answer is given: it needs a line such as ANSWER: B.")
            texts = [choice for _, choice in choices]
            result.add_choices(text, texts, [_aiken_place(key, texts)])


def _aiken_place(key: str, choices: list[str]) -> int:
    letter = re.fullmatch(r"\(?([A-Za-z])(?:[.)]\s*(.*))?", key)
    at = ord(letter[1].upper()) - ord("A") if letter else 0
    if not letter or (letter[2] and [letter[2]] != choices[at : at + 1]):
        raise UnusableQuestionError(f"The key {quoted(key)} is not the letter of one choice.")
    return at


def _aiken_questions(lines: Sequence[str]) -> Iterator[tuple[int, str, list[tuple[str, str]], str]]:
    """Choices start only at an A that follows some text, so "U.S.S. ..." and "Q. ..." stay questions."""
    start, gap, after_title = 0, False, False
    text: list[str] = []
    choices: list[tuple[str, str]] = []
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line:
            gap = True
            continue
        choice, key = _AIKEN_CHOICE.fullmatch(line), _AIKEN_KEY.fullmatch(line)
        letter = choice[1].upper() if choice else ""
        if key:
            yield start or number, " ".join(text), choices, key[1]
            start, text, choices = 0, [], []
        elif choice and letter == "A" and after_title and len(choices) == 1:
            # The line before was no choice but a question such as "A. Lincoln was what?".
            text, choices, after_title = [f"A. {choices[0][1]}"], [(letter, choice[2])], False
        elif choice and text and (letter == "A" if not choices else _carries_on(letter, choices)):
            after_title = gap and not choices
            choices.append((letter, choice[2]))
        else:
            if choices or (gap and text and text[-1].endswith("?")):
                yield start, " ".join(text), choices, ""
            if choices or gap or not text:  # text followed by a gap and more text was a title
                start, text, choices = number, [], []
            text.append(line)
        gap = False
    if choices or (text and text[-1].endswith("?")):
        yield start, " ".join(text), choices, ""


def _carries_on(letter: str, choices: list[tuple[str, str]]) -> bool:
    """A letter near the last one is a choice, perhaps mislettered. One far off starts a question."""
    return abs(ord(letter) - ord(choices[-1][0])) <= 3
