"""Questions written line by line: OpenTriviaQA, Aiken, Markdown and pub-quiz text."""

import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from string import ascii_uppercase

from companion.content.decks.importers.keys import choices_reading, split_cell, unstarred
from companion.content.decks.importers.records import marked
from companion.content.decks.importers.rows import Document, Record, UnusableRowError, sheet_of
from companion.content.decks.numbers import in_digits
from companion.content.decks.text import check_count, clean, quoted, some_of
from companion.content.decks.words import plain_words

OPEN_TRIVIA_QA = re.compile(r"^[ \t]{0,20}#Q\s", re.MULTILINE | re.IGNORECASE)
_AIKEN = re.compile(r"^[ \t]{0,20}ANSWER[ \t\xa0]{0,9}:[ \t\xa0]*[A-Z]\b", re.MULTILINE | re.IGNORECASE)
_LETTER_A = re.compile(r"^[ \t]{0,20}(?:[-*] ?)?\(?A[.)]", re.MULTILINE | re.IGNORECASE)
_MARKED_LINE = re.compile(
    r"^[ \t]{0,20}(?:[-*+] \[[xX]\]|\**(?:answer|ans|a)\**:)", re.MULTILINE | re.IGNORECASE
)
_QUESTION_MARKER = re.compile(r"#Q(?:\s|$)", re.IGNORECASE)
_LETTERED = re.compile(r"([A-Z])(?:[.)]?\s+(.*))?", re.IGNORECASE)
_CHOICE = re.compile(r"(?:- )?(\* ?)?\(?([A-Z])[.)]\s*(.*)", re.IGNORECASE)
_BULLET = re.compile(r"(?:[-*+•]|[0-9]\.(?= \[)) +(?:\[([ xX])\] *)?(.+)")
_KEY = re.compile(
    r"(?:(?:correct |right )?answer|ans|correct|antwort|r[ée]ponse|respuesta|a)\s*:\s*(.*)", re.IGNORECASE
)
_NUMBERED_KEY = re.compile(r"(?:A|Ans(?:wer)? ?)([0-9]{1,4})[.):]\s+(.*)", re.IGNORECASE)
_NUMBERED = re.compile(
    r"(?:(?:Q|Question) ?)?([0-9]{1,4})[.):](?:\s+|(?=[^\W\d]))(.*)|(?:Q|Question) ?[:.] *(.*)", re.IGNORECASE
)
_HEADING = re.compile(
    r"#+ +(.*)|(?:category|topic) ?: *(.*)"
    r"|(round (?:[0-9]+|one|two|three|four|five|six|seven|eight|nine|ten)\b[^?]*)",
    re.IGNORECASE,
)
_ANSWERS_FOLLOW = re.compile(r"[^?]{0,40}\b(?:answers|answer key)\b[^?]{0,30}", re.IGNORECASE)
_REMARK = re.compile(
    r">|(?:hint|explanation|author|source|tip|regexp|level|comment) ?:|[-=*_]{3,}$", re.IGNORECASE
)
_POINTS = re.compile(r"(?<=\S) [(\[][0-9]{1,2} ?(?:points?|pts?|marks?)[)\]]", re.IGNORECASE)
_PICTURE = re.compile(r"!\[[^\]]{0,200}\]\(([^)]{1,300})\)")
_SAME_LINE = re.compile(
    r"(.*\?[\"”]?|[^?]*\.(?=\s+\([^()]*\)$))\s+(?:[-–](?![0-9]) *|[—=] *|(?:answer|ans|a): *)?(.+)"
    r"|(.+?)\s+(?:[-–—=]|answer:)\s+(.+)",
    re.IGNORECASE,
)


def is_aiken(text: str) -> bool:
    """A pub quiz may have a few lettered questions too, but it has rounds, or mostly other questions."""
    if not (_AIKEN.search(text) and _LETTER_A.search(text)):
        return False
    lines = [line.strip() for line in text[:100_000].split("\n")]
    asked = sum("?" in line and not _CHOICE.fullmatch(line) for line in lines)
    has_rounds = any(heading and heading[3] for heading in map(_HEADING.fullmatch, lines))
    return not has_rounds and asked <= 2 * sum(bool(_AIKEN.match(line)) for line in lines)


def has_marked_lines(text: str) -> bool:
    return bool(
        _MARKED_LINE.search(text) or (_LETTER_A.search(text) and re.search(r"(?im)^\W{0,20}B[.)]", text))
    )


def read_open_trivia_qa(lines: Sequence[str], document: Document) -> None:
    document.format = "OpenTriviaQA"
    starts = [at for at, line in enumerate(lines) if _QUESTION_MARKER.match(line.lstrip())]
    check_count(len(starts))
    spans = zip(starts, [*starts[1:], len(lines)], strict=False)
    document.sheets = [
        sheet_of((f"line {a + 1}", partial(_open_trivia_record, lines[a:b])) for a, b in spans)
    ]


def _open_trivia_record(lines: Sequence[str]) -> Record:
    """The question runs up to the ^ line, even where one of its lines looks like a choice."""
    lines = [line for line in map(str.strip, lines) if line]
    keys = [at for at, line in enumerate(lines) if line.startswith("^")]
    if len(keys) != 1:
        raise UnusableRowError("It needs exactly one line starting with ^ to give the right answer.")
    text, answer = " ".join(lines[: keys[0]])[2:], clean(lines[keys[0]][1:])
    choices: list[str] = []
    for line in lines[keys[0] + 1 :][:100]:
        if lettered := _LETTERED.fullmatch(line):
            choices.append(clean(lettered[2] or ""))
        elif choices and not line.startswith("#"):
            raise UnusableRowError(f"The line {quoted(line)} is not a lettered choice.")
    if not choices or not answer:
        return {"Question": text, **marked([answer], [0])}
    if not (right := choices_reading(answer, choices)):
        raise UnusableRowError(f"The right answer {quoted(answer)} is not among its choices.")
    return {"Question": text, **marked(choices, right)}


@dataclass
class _Item:
    """A question with what follows it, or a line that turns out to be a title."""

    line: int
    text: list[str]
    number: str | None = None
    choices: list[tuple[str, str]] = field(default_factory=list)
    key: str = ""
    category: str = ""
    fault: str = ""


class _Unanswered:
    """Numbered questions that wait for a list of answers, which may leave out a round."""

    def __init__(self) -> None:
        self._queues: dict[tuple[str, str], deque[_Item]] = {}
        self._has_rounds = False

    def add(self, in_round: str, item: _Item) -> None:
        self._has_rounds |= bool(in_round)
        for each in {"", in_round}:
            self._queues.setdefault((each, item.number or ""), deque()).append(item)

    def take(self, in_round: str, number: str) -> _Item | None:
        queue = self._queues.get((in_round if self._has_rounds else "", number))
        while queue:
            if not (item := queue.popleft()).key:
                return item
        return None


def read_quiz_text(lines: Sequence[str], aiken: bool, document: Document) -> None:
    """Aiken is the strict form: its questions keep their numbers, and only an ANSWER line gives the key."""
    document.format = "Aiken" if aiken else "Quiz text"
    items: list[_Item] = []
    ignored: list[int] = []
    if not aiken and any(map(_POINTS.search, lines)):
        document.note("The points that each question is worth are ignored.")
        lines = [_POINTS.sub("", line) for line in lines]
    category = current_round = ""
    waiting = _Unanswered()
    in_answers = False
    titles: dict[int, _Item] = {}
    for item in _items(lines, aiken, ignored):
        check_count(len(items))
        text, bare = " ".join(item.text), not (item.choices or item.key)
        if not aiken and not item.key and len(item.choices) == 1:  # "Q. Who?" and "A. Kirk"
            item.key = item.choices.pop()[1]
        is_answer = in_answers and bare and item.number and not text.endswith("?")
        if is_answer and (asked := waiting.take(current_round, item.number or "")):
            asked.key = text.rpartition("? ")[2]
        elif not bare or item.number is not None or "?" in text:
            item.category = category
            items.append(item)
            waiting.add(current_round, item)
        elif not aiken and _ANSWERS_FOLLOW.fullmatch(text):
            in_answers, current_round = True, _round_of(text)
        elif not aiken and (heading := _HEADING.fullmatch(text)):
            category, current_round = heading[1] or heading[2] or heading[3] or "", _round_of(text)
        else:
            ignored.append(item.line)
            titles[len(items)] = item
    if not aiken and not category:
        named_rounds = _name_rounds(items, titles)
        ignored = [number for number in ignored if number not in named_rounds]
    if not aiken:
        _split_same_line(items, document)
    if not any(item.key or item.choices for item in items):
        return
    if ignored:
        named = [f"line {number} ({quoted(lines[number - 1].strip())})" for number in sorted(ignored)]
        document.note(f"These are not questions, and are ignored: {some_of(named)}.")
    document.sheets = [sheet_of((f"line {item.line}", partial(_record, item)) for item in items)]


def _round_of(heading: str) -> str:
    """The 2 of "Round Two: Music"."""
    words = in_digits(plain_words(heading[:100]))
    return next((after for word, after in pairwise(words) if word == "round" and after.isdigit()), "")


def _name_rounds(items: list[_Item], titles: dict[int, _Item]) -> set[int]:
    """A few words above each list that starts from 1 are its category. Above only one, they title the quiz.

    `titles` holds each by the place of the item after it. Returns the lines that were used.
    """
    starts = [at for at, item in enumerate(items) if item.number == "1"]
    names = {at: " ".join(titles[at].text) for at in starts if at in titles}
    names = {at: name.rstrip(":") for at, name in names.items() if len(name.split()) <= 4}
    if len(names) < 2:
        return set()
    for start, end in pairwise([*starts, len(items)]):
        for item in items[start:end]:
            item.category = names.get(start, "")
    return {titles[at].line for at in names}


def _items(lines: Sequence[str], aiken: bool, ignored: list[int]) -> Iterator[_Item]:
    """Choices start only at an A that follows some text, so "U.S.S. ..." and "Q. ..." stay questions."""
    front_matter = lines[1:40].index("---") + 2 if lines[0] == "---" and "---" in lines[1:40] else 0
    filled = [(n, line) for n, line in enumerate(map(str.strip, lines), 1) if line and n > front_matter]
    item, after_title = _Item(0, []), False
    for at, (number, line) in enumerate(filled):
        gap = at > 0 and filled[at - 1][0] < number - 1
        following = filled[at + 1][1] if at + 1 < len(filled) else ""
        plain = line if aiken else re.sub(r"\*\*|^#+ +(?=.*\?|\W*[0-9Q])", "", line)
        if not aiken and (keyed := _NUMBERED_KEY.fullmatch(plain)):
            # "A3." answers the question just above it, or else stands in a list of answers.
            line = plain = f"Answer: {keyed[2]}" if keyed[1] == item.number else f"{keyed[1]}. {keyed[2]}"
        choice, key, bullet = _CHOICE.fullmatch(plain), _KEY.fullmatch(plain), _BULLET.fullmatch(plain)
        letter, open_text = choice[2].upper() if choice else "", item.text and not item.key
        bold = "*" * (plain != line and line.endswith("**"))
        if key and (open_text or aiken or item.choices):
            item.line, item.key = item.line or number, key[1]
            yield item
            item = _Item(0, [])
        elif choice and letter == "A" and after_title and len(item.choices) == 1:
            # The line before was no choice but a question such as "A. Lincoln was what?".
            item.text, item.choices, after_title = [f"A. {item.choices[0][1]}"], [(letter, choice[3])], False
        elif choice and open_text and _carries_on(letter, item.choices):
            after_title = gap and not item.choices
            if (
                letter == "A"
                and re.search(r" \(?[Bb][.)] ", plain)
                and not re.match(r"\(?[Bb][.)]", following)
            ):
                item.choices = list(zip(ascii_uppercase, split_cell(plain, commas=True), strict=False))
            else:
                item.choices.append((letter, choice[3] + ("*" if choice[1] else bold)))
        elif not aiken and open_text and (counted := _counted_choice(plain, following, item)):
            item.choices.append((chr(ord("A") + len(item.choices)), counted + bold))
        elif not aiken and bullet and open_text and "?" not in line:
            star = "*" if bullet[1] in ("x", "X") else bold
            item.choices.append((chr(ord("A") + min(len(item.choices), 99)), bullet[2] + star))
        elif not aiken and _REMARK.match(plain):
            ignored.append(number)
        else:
            if started := _take_text(item, number, plain, following, gap, aiken):
                if item.text:
                    yield item
                item = started
    if item.text:
        yield item


def _take_text(item: _Item, number: int, line: str, following: str, gap: bool, aiken: bool) -> _Item | None:
    """Adds a plain line to `item`, as more of its question or as its answer, or else starts the next item."""
    if not aiken and (numbered := _NUMBERED.fullmatch(line)):
        return _Item(number, [numbered[2] or numbered[3] or ""], numbered[1] or "")
    fresh = _Item(number, [line])
    if not item.text or item.choices or (aiken and gap):
        return fresh
    if not aiken and not _PICTURE.fullmatch(line):
        leads_on = _LETTER_A.match(following) or _KEY.fullmatch(following) or _BULLET.fullmatch(following)
        asked, is_numbered = "?" in item.text[-1], item.number is not None
        if (
            _is_title(line)
            or _is_title(item.text[0])
            or (asked and "?" in line and not (is_numbered and leads_on))
        ):
            return fresh
        if item.key:
            if not gap and not leads_on and "?" not in line:
                item.fault = "Several lines follow the question, and none is marked as its answer."
            return fresh
        if not leads_on and (item.text[-1].endswith("?") or (is_numbered and not asked and "?" not in line)):
            item.key = line
            return None
        if gap or not (is_numbered or leads_on or asked):
            return fresh
    item.text.append(line)
    return None


def _counted_choice(line: str, following: str, item: _Item) -> str:
    """Choices may be numbered as the questions are, but they start again from 1 and ask nothing."""
    found = _NUMBERED.fullmatch(line)
    if not found or "?" in line or "?" not in item.text[-1] or found[1] != str(len(item.choices) + 1):
        return ""
    return found[2] if item.choices or following.startswith("2") else ""


def _is_title(line: str) -> bool:
    return bool(_HEADING.fullmatch(line) or _ANSWERS_FOLLOW.fullmatch(line))


def _carries_on(letter: str, choices: list[tuple[str, str]]) -> bool:
    """A letter near the last one is a choice, perhaps mislettered. One far off starts a question."""
    return abs(ord(letter) - ord(choices[-1][0])) <= 3 if choices else letter == "A"


def _split_same_line(items: list[_Item], document: Document) -> None:
    """Only if most of the file or of a round does so, as one alone may be "Who said it? Name the actor"."""
    unanswered = [item for item in items if not (item.choices or item.key)]
    found = [
        (item, parts) for item in unanswered if (parts := _SAME_LINE.fullmatch(" ".join(item.text)[:3000]))
    ]
    sizes, by_round = Counter(item.category for item in items), Counter(item.category for item, _ in found)
    if len(found) * 2 > len(items) or any(n > 1 and n * 2 > sizes[name] for name, n in by_round.items()):
        document.note("What follows the question on each line is taken as its answer.")
        for item, parts in found:
            item.text = [parts[1] or parts[3]]
            item.key = re.sub(r"^\((.*)\)\.?$|^([^.]*)\.$", r"\1\2", parts[2] or parts[4])


def _record(item: _Item) -> Record:
    text, letters = " ".join(item.text), [letter for letter, _ in item.choices]
    choices = [choice for _, choice in item.choices]
    if item.fault:
        raise UnusableRowError(item.fault)
    if letters != [chr(ord("A") + at) for at in range(len(letters))]:
        raise UnusableRowError("Its choices are not lettered A, B, C in order.")
    if not choices and re.fullmatch("[A-Ea-e]", item.key) and item.number is None and not item.category:
        raise UnusableRowError("It needs at least two choices, lettered A) and B).")
    if not choices:
        choices, right = [item.key], [0]
    elif item.key:
        right = [_place(item.key, choices)]
    else:
        choices, right = unstarred(choices)
    if not right or not choices[right[0]]:
        raise UnusableRowError(
            "No right answer is given: it needs a line such as ANSWER: B, or a * after a choice."
        )
    extras = {"Category": item.category, "Picture": "".join(_PICTURE.findall(text)[:1])}
    return {
        "Question": _PICTURE.sub("", text).removeprefix("• "),
        **marked(choices, right),
        **{k: v for k, v in extras.items() if v},
    }


def _place(key: str, choices: list[str]) -> int:
    if len(choices) < 2:
        raise UnusableRowError("It needs at least two choices, lettered A) and B).")
    letter = re.fullmatch(r"\(?([A-Za-z])(?:[.)]\s*(.*))?", key)
    at = ord(letter[1].upper()) - ord("A") if letter else -1
    if letter and at < len(choices) and letter[2] in (None, "", choices[at]):
        return at
    if not letter and (named := choices_reading(key, choices)):
        if re.fullmatch("[1-9]", key) and named[0] != int(key) - 1 < len(choices):
            raise UnusableRowError(f"The key {key} could be a choice's place or its text. Give its letter.")
        return named[0]
    if re.fullmatch("[1-9]", key) and int(key) <= len(choices):
        return int(key) - 1
    raise UnusableRowError(f"The key {quoted(key)} is not the letter or text of one choice.")
