"""Proposes what each column is: by its heading where that is known, and otherwise by what it holds."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from statistics import fmean
from typing import TypeVar

from companion.content.decks.importers.headers import meaning_of, names_a_table, place_of, plain_heading
from companion.content.decks.importers.keys import choices_reading, places_in, split_cell
from companion.content.decks.importers.layout import ROLES, ColumnLayout
from companion.content.decks.importers.mapping import IGNORE, Doubt, ImportMapping, Interpretation
from companion.content.decks.importers.rows import MAX_ROWS_ABOVE_HEADER, Row, Worksheet
from companion.content.decks.model import DIFFICULTIES
from companion.content.decks.text import letters, quoted
from companion.content.media_store import kind_of
from companion.errors import UserError

T = TypeVar("T")
UNKNOWN_FORMAT = (
    "is not in a known format: it has no columns that are plainly questions and answers. "
    "Say what separates its cells (--separator), and what each column is (--columns)."
)
_HEADER_DOUBT = "Is {} a row of headings, or a question?"
_ROWS_TO_JUDGE_BY = 6
_ONE_COLUMN = ("category", "difficulty", "subject", "card", "symbol", "type", "picture", "sound")


def lay_out(sheet: Worksheet, mapping: ImportMapping) -> ColumnLayout:
    layout = _find_header(sheet, mapping.header)
    count = max(layout.width, max((len(row.cells) for row in layout.rows), default=0))
    layout.roles = [IGNORE] * count
    if not sheet.separator and not layout.header:
        layout.width = count
    if mapping.columns:
        if unknown := [role for role in mapping.columns if role not in ROLES]:
            raise UserError(f"cannot have a column of {quoted(unknown[0])}. Choose from {', '.join(ROLES)}.")
        layout.roles[: len(mapping.columns)] = mapping.columns[:count]
        layout.width = max([layout.width, *(at + 1 for at in layout.having(*ROLES.keys() - {IGNORE}))])
    else:
        _by_headings(layout)
        layout.by_headings = bool(layout.having("question") and layout.having("answer", "choice"))
        if not layout.template:
            _by_contents(layout)
    usable = layout.having("question", "picture", "sound") and layout.having("answer", "choice")
    # Records that are all faulty have no columns, and their faults say more than this would.
    if not usable and sheet.headings != []:
        layout.problem = UNKNOWN_FORMAT
    return layout


def _find_header(sheet: Worksheet, told: int | None) -> ColumnLayout:
    if sheet.headings is not None:
        return ColumnLayout(sheet, sheet.headings, 0, sheet.rows, len(sheet.headings))
    top = sheet.rows[:MAX_ROWS_ABOVE_HEADER]
    full = [row for row in top if sum(map(bool, row.cells)) > 1]
    if told is None:
        header = next((row for row in top if names_a_table(row.cells)), None)
        header = header or (full[0] if full and _is_unlike(full[0], full[1:]) else None)
    elif not (header := next((row for row in sheet.rows if row.number == told and row.cells), None)) and told:
        raise UserError(f"has nothing in row {told}. Give the number of the row that holds the headings.")
    if header:
        start = sheet.rows.index(header)
        layout = ColumnLayout(sheet, header.cells, header.number, sheet.rows[start + 1 :], len(header.cells))
        if told is None and not names_a_table(header.cells):
            ways = [
                Interpretation("Headings", {"header": header.number}),
                Interpretation("A question", {"header": 0}),
            ]
            layout.doubts.append(Doubt(_HEADER_DOUBT.format(header.where), ways))
    else:
        widths = Counter(len(row.cells) for row in full).most_common(1)
        start = next((at for at, row in enumerate(top) if row in full or _asks(row.cell(0))), 0)
        layout = ColumnLayout(sheet, (), 0, sheet.rows[start:], widths[0][0] if widths else 1)
        if told is None and full[1:] and _could_head(full[0]):
            ways = [
                Interpretation("A question", {"header": 0}),
                Interpretation("Headings", {"header": full[0].number}),
            ]
            layout.doubts.append(Doubt(_HEADER_DOUBT.format(full[0].where), ways))
    if start:
        first = next(filter(None, sheet.rows[0].cells), "")
        layout.notes.append(
            f"What stands above {sheet.rows[start].where} is ignored, from {quoted(first)} on."
        )
    return layout


def _could_head(row: Row) -> bool:
    return not any(_asks(cell) or kind_of(cell) or len(cell.split()) > 3 for cell in row.cells)


def _is_unlike(first: Row, others: Sequence[Row]) -> bool:
    """Headings in words that we do not know are short, and differ in kind from the cells below them."""
    if not others or not _could_head(first):
        return False
    known = sum(bool(meaning_of(cell)) for cell in first.cells if len(cell) > 1)
    return known > 1 or any(
        _most([row.cell(at) for row in others], lambda cell: _asks(cell) or kind_of(cell) or _is_long(cell))
        for at, heading in enumerate(first.cells)
        if len(heading.split()) <= 2
    )


def _by_headings(layout: ColumnLayout) -> None:
    def meaning(*wanted: str) -> list[int]:
        return [at for at, heading in enumerate(layout.headings) if meaning_of(heading) in wanted]

    for role in ("choice", "wrong", "accepted"):
        layout.assign(role, *meaning(role))
    for role in _ONE_COLUMN:
        layout.assign(role, *meaning(role)[: max(1, len(meaning("question")))])
    if layout.template != "Companion":
        layout.assign(IGNORE, *meaning("symbol"))
    questions, keys, answers = meaning("question") or meaning("text"), meaning("key"), meaning("answer")
    if len(questions) > max(1, len(keys + answers)) or len({layout.heading(at) for at in questions}) > 1:
        questions = [max(questions, key=lambda at: _length(layout, at))]
    layout.assign("question", *questions)
    if layout.header and len(questions) == 1 and answers and answers[0] < questions[0] < answers[-1]:
        answers = [at for at in answers if at > questions[0]]  # the rest are left from another round
    if not keys and not layout.having("choice") and len(questions) <= 1 < len(answers):
        # One "answer" beside a list of "answers" is the key to that list.
        names = [layout.heading(at) for at in answers]
        keys = [at for at in answers if names.count(layout.heading(at)) == 1][:1] * (len({*names}) == 2)
        keys = keys if layout.sheet.from_lists else []
        answers = [at for at in answers if at not in keys]
    if not keys + answers and len(layout.having("choice")) == len(questions):
        keys = layout.having("choice")  # "Q" and "A"
    layout.assign("answer", *(keys or answers))
    if keys and not _has_wrong(layout) and len(answers) > len(questions):
        layout.assign("choice", *answers)
    if len(questions) == 1 and layout.having("choice"):
        layout.assign(
            IGNORE, *(at for at in layout.having("answer")[1:] if at not in layout.sheet.from_lists)
        )
    last = layout.width - 1
    if layout.header and layout.roles[last] in ("wrong", "choice") and not place_of(layout.heading(last)):
        _run_on(layout)


def _run_on(layout: ColumnLayout) -> None:
    """A last heading such as "Wrong answers" may cover the rest of the row."""
    if not layout.header or _most(layout.sample, lambda row: any(row.cells[layout.width :])):
        layout.assign(layout.roles[layout.width - 1], *range(layout.width, len(layout.roles)))
        layout.width = len(layout.roles)


def _by_contents(layout: ColumnLayout) -> None:
    for at in _spare(layout, "remark", "topic"):
        values = layout.values(at)
        if all(letters(value) in DIFFICULTIES for value in values) and not layout.having("difficulty"):
            layout.assign("difficulty", at)
        elif _most(values, kind_of) and not layout.having(kind := kind_of(next(filter(kind_of, values)))):
            layout.assign(kind, at)
        elif meaning_of(layout.heading(at)) == "topic" and not layout.having("category"):
            layout.assign(IGNORE if _most(values, str.isdigit) else "category", at)
    named = layout.by_headings
    if not layout.having("question"):
        _find_question(layout)
    if len(layout.having("question")) > 1:
        return
    if not named and not layout.having("category"):
        _find_recurring_category(layout)
    _find_key_and_choices(layout)
    if not named and not layout.having("category"):
        labels = [at for at in _spare(layout) if _is_label(layout, at)]
        layout.assign("category", *labels[: len(_spare(layout)) > 1 or bool(layout.having("answer"))])
    if not layout.having("answer", "choice"):
        _find_answer(layout)
    if not named:
        _check_which_is_the_answer(layout)
    _check_which_is_the_question(layout, named)
    _check_list_of_answers(layout)
    if not named and layout.having("answer") and not _is_plainly_a_quiz(layout):
        layout.problem = UNKNOWN_FORMAT
        layout.doubts = [
            Doubt("Is this how to read it?", [Interpretation("Yes", layout.changed({}))], assumed=False)
        ]
    elif not named and layout.having("answer"):
        start = "Not every heading is known" if layout.headings else "No header was found"
        layout.notes.append(
            f"{start}, so the columns were told by what they hold (--columns {','.join(layout.roles)})."
        )


def _find_question(layout: ColumnLayout) -> None:
    texts = [at for at in _spare(layout, "remark") if not _most(layout.values(at), _is_code)]
    asking = [at for at in texts if _most(layout.values(at), _asks)]
    if len(asking) > 1 and all(at + 1 in texts and at + 1 not in asking for at in asking):
        layout.assign("question", *asking)
        layout.assign("answer", *(at + 1 for at in asking))
    elif asking:
        layout.assign("question", asking[0])
    elif texts and (len(texts) > 1 or not layout.having("picture", "sound")):
        longest = max(texts, key=lambda at: _length(layout, at))
        if _length(layout, longest) > 15 or not layout.having("picture", "sound"):
            layout.assign("question", longest if _length(layout, longest) > 15 else texts[0])


def _find_recurring_category(layout: ColumnLayout) -> None:
    """Wherever it stands, a category is the one column of words that recur and are found in no other."""
    words = [at for at in _spare(layout) if _holds_short_words(layout, at)]
    if len(words) < 2 or len(layout.sample) < _ROWS_TO_JUDGE_BY:
        return
    best, *others = sorted(words, key=lambda at: _recurrence(layout, at), reverse=True)
    own = {*layout.values(best)}
    elsewhere = own & {value for at in others for value in layout.values(at)}
    stands_out = _recurrence(layout, best) > max(0.5, 2 * _recurrence(layout, others[0]))
    if stands_out and len(own) > 1 and len(elsewhere) * 4 <= len(own):
        layout.assign("category", best)


def _find_key_and_choices(layout: ColumnLayout) -> None:
    """A key is known by naming one of the choices in nearly every row, by its place or its text."""
    answers, choices = layout.having("answer"), layout.having("choice")
    if _has_wrong(layout):
        return
    if answers and choices:
        _check_choices_hold_the_answer(layout, answers[0], choices)
        return
    lists = [at for at in _spare(layout, "answer") if at not in answers]
    # With no headings, choices are sought before the question only if they cannot be after it.
    if not layout.headings and sum(at > _question(layout) for at in lists) > 1:
        lists = [at for at in lists if at > _question(layout)]
    for key in answers if len(answers) == 1 else _spare(layout, "remark")[::-1]:
        others = [at for at in lists if at != key]
        is_inside = min(others, default=key) < key < max(others, default=key)
        if is_inside and not layout.headings and not _most(layout.values(key), str.isalpha):
            continue  # a number among numbers is one of the choices
        known = choices or (answers if len(answers) > 1 else [])
        for group in [known] if known else _groups(layout, others):
            if not _is_key(layout, key, group) or _could_be_labels(layout, key, group):
                continue
            plain = layout.changed(_first_is_right([*group, key]))
            layout.assign("choice", *group)
            layout.assign("answer", key)
            if not answers and not known and _most(layout.values(key), str.isdigit):
                ways = [
                    Interpretation("The right choice's number", layout.changed({})),
                    Interpretation("A wrong answer", plain),
                ]
                layout.doubts.append(Doubt(f"What does {layout.name(key)} hold?", ways))
            elif not known and layout.headings:
                layout.notes.append(f"The choices are taken from {', '.join(map(layout.name, group))}.")
            return


def _check_choices_hold_the_answer(layout: ColumnLayout, key: int, choices: list[int]) -> None:
    rows = [row for row in layout.sample if row.cell(key)]
    if not rows or any(choices_reading(row.cell(key), [row.cell(at) for at in choices]) for row in rows):
        return
    if any(
        places_in(row.cell(key)) and not _is_code(row.cell(choices[0]))
        for row in rows
        if len(row.cell(key)) == 1
    ):
        return  # a letter or a digit beside words is a key, whatever the other rows hold
    if len(choices) == 1 and not place_of(layout.heading(choices[0])):
        return
    if sum(_is_unrelated(row, key, choices) for row in rows) * 3 >= len(rows):
        layout.assign("wrong", *choices)
        accepted = layout.changed(dict.fromkeys(choices, "accepted"))
        ways = [
            Interpretation("Wrong choices", layout.changed({})),
            Interpretation("Other right answers", accepted),
        ]
        layout.doubts.append(Doubt("The right answer is never among the choices. What are they?", ways))


def _groups(layout: ColumnLayout, columns: list[int]) -> Iterable[list[int]]:
    """Columns that could be choices: neighbours that are headed alike, any neighbours, or one cell."""

    def stem(at: int) -> str:
        return re.sub(r"[0-9]+$|\b[a-z]$", "", plain_heading(layout.heading(at)))

    columns = [at for at in columns if len(layout.sample) < _ROWS_TO_JUDGE_BY or not _repeats(layout, at)]
    for alike in (stem, lambda at: ""):
        runs = groupby(enumerate(columns), lambda pair: (pair[1] - pair[0], alike(pair[1])))  # noqa: B023
        groups = ([at for _, at in run] for _, run in runs)
        yield from sorted((group for group in groups if len(group) > 1), key=len, reverse=True)
    yield from ([at] for at in columns if _most(layout.values(at), lambda v: len(split_cell(v, True)) > 1))


def _is_key(layout: ColumnLayout, key: int, group: list[int]) -> bool:
    def names_a_choice(row: Row) -> bool:
        choices = [row.cell(at) for at in group] if group[1:] else split_cell(row.cell(group[0]), True)
        places = places_in(row.cell(key))
        return bool(choices_reading(row.cell(key), choices) or (places and places[-1] < len(choices)))

    rows = [row for row in layout.sample if row.cell(key)]
    # Points, or a row's own number, may be small numbers too.
    leads = key < _question(layout) and not layout.headings and not _most(layout.values(key), str.isalpha)
    # A column of 0s and 1s beside each choice says only whether that one is right.
    if (
        len(group) > 2
        and len(rows) > 1
        and {*layout.values(key)} <= {"0", "1"}
        and layout.roles[key] == IGNORE
    ):
        return False
    is_remark = leads or meaning_of(layout.heading(key)) == "remark"
    return bool(rows) and not is_remark and sum(map(names_a_choice, rows)) >= 0.8 * len(rows)


def _could_be_labels(layout: ColumnLayout, key: int, group: list[int]) -> bool:
    """A round and a category before the question are no choices, though the answers be small numbers."""
    leads = not layout.headings and group[0] < _question(layout)
    return leads and (len(group) < 3 or _most(layout.values(key), str.isdigit))


def _is_unrelated(row: Row, key: int, choices: list[int]) -> bool:
    answer, texts = letters(row.cell(key)), [letters(row.cell(at)) for at in choices if row.cell(at)]
    if places_in(row.cell(key)) and not (answer.isdigit() and int(answer) > len(choices)):
        return False
    alike = answer.isdigit() == all(map(str.isdigit, texts))
    return bool(answer) and alike and not any(text in answer or answer in text for text in texts)


def _find_answer(layout: ColumnLayout) -> None:
    spare = _spare(layout)
    rest = [at for at in spare if at > _question(layout)] or spare[-1:]
    if not rest:
        return
    while not _repeats(layout, rest[0]) and _repeats(layout, rest[-1]):
        rest.pop()
    layout.assign("answer", rest[0])
    if layout.having("wrong") or len(rest) == 1:
        return
    for at, role in _first_is_right(rest).items():
        layout.assign(role, at)
    if rest[-1] == layout.width - 1 and not layout.header:
        _run_on(layout)
    ways = {
        "The first is right, and the others are wrong": {},
        "The last is right, and the others are wrong": _first_is_right(rest[::-1]),
        "Each is a right answer": dict.fromkeys(rest[1:], "accepted"),
        "Only the first is an answer": dict.fromkeys(rest[1:], IGNORE),
    }
    readings = [Interpretation(label, layout.changed(changes)) for label, changes in ways.items()]
    layout.doubts.append(Doubt("Nothing marks the right answer. Which is it?", readings))


def _check_list_of_answers(layout: ColumnLayout) -> None:
    """Some programs list the choices under "answers", with the right one first."""
    answers = layout.having("answer")
    is_list = len(answers) > 1 and plain_heading(layout.heading(answers[0])) == "answers"
    if is_list and not _has_wrong(layout) and not layout.having("choice"):
        first = Interpretation(
            "Only the first, and the others are wrong", layout.changed(_first_is_right(answers))
        )
        layout.doubts.append(
            Doubt(
                "Which of the listed answers are right?", [Interpretation("All", layout.changed({})), first]
            )
        )


def _check_which_is_the_answer(layout: ColumnLayout) -> None:
    """Answers may recur as categories do, and any column of words that never recur may be the answers."""
    answers = layout.having("answer")
    if len(answers) != 1 or layout.having("choice"):
        return
    answer, question = answers[0], _question(layout)

    def could_answer(at: int) -> bool:
        if layout.heading(at) or not _holds_short_words(layout, at):
            return False
        never_recurs = len(layout.sample) >= _ROWS_TO_JUDGE_BY and not _recurrence(layout, at)
        return never_recurs or question < at < answer

    ways = [Interpretation(layout.name(answer), layout.changed({}))]
    for at in filter(could_answer, [*layout.having("category"), *_spare(layout)]):
        swapped = {at: "answer", answer: "wrong" if layout.having("wrong") else layout.roles[at]}
        ways.append(Interpretation(layout.name(at), layout.changed(swapped)))
    if ways[1:]:
        layout.doubts.append(Doubt("Which column holds the right answers?", ways[:4]))


def _check_which_is_the_question(layout: ColumnLayout, named: bool) -> None:
    """Jeopardy! calls its clues answers, and flash cards may be asked from either side."""
    question, answers = _question(layout), layout.having("answer")
    if question < 0 or len(answers) != 1 or layout.having("choice", "wrong") or not layout.sample:
        return
    answer, texts = answers[0], layout.values(question)
    is_longer = _length(layout, answer) > 1.5 * _length(layout, question)
    backwards = is_longer and _most(layout.values(answer), _is_long)
    jeopardy = named and backwards and answer < question
    if jeopardy:
        layout.roles[question], layout.roles[answer] = "answer", "question"
        question, answer = answer, question
    if jeopardy or (not _most(texts, _asks) and (backwards or not named)):
        swapped = layout.changed({question: "answer", answer: "question"})
        ways = [
            Interpretation(layout.name(question), layout.changed({})),
            Interpretation(layout.name(answer), swapped),
        ]
        layout.doubts.append(Doubt("Which column should players be asked?", ways))


def _has_wrong(layout: ColumnLayout) -> bool:
    return any(map(layout.values, layout.having("wrong")))


def _is_plainly_a_quiz(layout: ColumnLayout) -> bool:
    """Any table has columns, so one of names and towns must not pass for a quiz by itself."""
    question, others = _question(layout), layout.having("answer", "choice", "wrong", IGNORE)
    if question >= 0 and max(others) < question and len(others) > 1 and not layout.headings:
        return bool(layout.having("choice"))
    flash_cards = len(layout.roles) == 2 and layout.sheet.separator not in (",", ";")
    return (
        question < 0
        or layout.asks
        or flash_cards
        or _most(layout.values(question), lambda cell: len(cell.split()) > 3 or len(cell) > 15)
        or bool(layout.having("choice"))
    )


def _first_is_right(columns: list[int]) -> dict[int, str]:
    return dict.fromkeys(columns, "wrong") | {columns[0]: "answer"}


def _spare(layout: ColumnLayout, *meanings: str) -> list[int]:
    """Filled columns with no role yet, whose heading says nothing or has one of these meanings."""
    return [
        at
        for at in layout.having(IGNORE)
        if at < layout.width and meaning_of(layout.heading(at)) in ("", *meanings) and layout.values(at)
    ]


def _question(layout: ColumnLayout) -> int:
    return next(iter(layout.having("question")), -1)


def _length(layout: ColumnLayout, column: int) -> float:
    return fmean(map(len, layout.values(column) or [""]))


def _repeats(layout: ColumnLayout, column: int) -> bool:
    values = layout.values(column)
    return len({*values}) * 2 <= len(values) and len({*values}) <= 30


def _recurrence(layout: ColumnLayout, column: int) -> float:
    """The share of its cells that are the same as another."""
    counts = Counter(layout.values(column))
    return sum(count for count in counts.values() if count > 1) / max(1, counts.total())


def _holds_short_words(layout: ColumnLayout, column: int) -> bool:
    values = layout.values(column)
    is_true_or_false = {*map(letters, values)} <= {"true", "false", "yes", "no"}
    return not is_true_or_false and not _most(values, lambda cell: _is_code(cell) or _is_long(cell))


def _is_label(layout: ColumnLayout, column: int) -> bool:
    stands_out = _repeats(layout, column) and not _repeats(layout, _question(layout) + 1)
    leads = column < _question(layout) or (column == 0 and _repeats(layout, column))
    return _holds_short_words(layout, column) and (leads or stands_out)


def _most(items: Sequence[T], test: Callable[[T], object]) -> bool:
    return sum(bool(test(item)) for item in items) * 2 > len(items)


def _asks(cell: str) -> bool:
    return cell.rstrip("\"”' ").endswith(("?", "？", "؟"))


def _is_long(cell: str) -> bool:
    return len(cell.split()) >= 5


def _is_code(cell: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z]|[Qq]?[0-9.]+", cell))
