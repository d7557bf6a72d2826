"""Questions from a sheet's rows, once its layout says what each column is."""

import re
from collections.abc import Sequence

from companion.content.decks.import_result import ImportResult, Labels
from companion.content.decks.importers import keys
from companion.content.decks.importers.headers import meaning_of, names_a_table, place_of, plain_heading
from companion.content.decks.importers.layout import Block, ColumnLayout
from companion.content.decks.importers.mapping import IGNORE, Doubt, ImportMapping, Interpretation
from companion.content.decks.importers.markup import LOOKS_LIKE_HTML, from_html, markup_doubt
from companion.content.decks.importers.rows import Row, UnusableRowError
from companion.content.decks.text import clean, letters, quoted
from companion.content.media_store import kind_of

_TYPED = ("fillintheblank", "fillintheblanks", "typing", "typinganswer", "typeanswer", "shortanswer")
_UNMARKED = ("poll", "draw", "openended", "wordcloud", "slide", "reorder", "match")
_ERRORS = frozenset({"#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!"})
_NUMBERED_TEMPLATES = ("Kahoot", "Quizizz", "Blooket")
_ESCAPED_QUOTES = re.compile(r'\\"([^"]*)\\"')
_PLACE_HEADING = re.compile("index|idx|letter")
_MARKED = re.compile(r"(?:^|,)\s*(right|wrong):\s*", re.IGNORECASE)
# Among this many keys that count from 0, one would almost surely be 0.
_ENOUGH_KEYS = 20


class QuestionReader:
    """Reads one block of a sheet: all of it, unless rounds stand side by side."""

    def __init__(self, layout: ColumnLayout, block: Block, mapping: ImportMapping, html: bool) -> None:
        self._layout, self._block = layout, block
        self._html = mapping.markup == "html" or (html and not mapping.markup)
        self._ours, self._numbered = layout.template == "Companion", layout.template in _NUMBERED_TEMPLATES
        self._question_heading = "".join(map(layout.heading, block["question"])).casefold()
        self._rows = [row for row in layout.rows if row.fault or self._is_question(row)]
        self._commas = self._lists_with_commas()
        told = mapping.keys or ("from-1" if self._numbered else "")
        are_places = any(_PLACE_HEADING.search(plain_heading(layout.heading(at))) for at in block["answer"])
        pairs = ((self._key(row), self._cells("choice", row)) for row in self._rows)
        self._style = keys.key_style_of(pairs if block["choice"] else (), told, are_places)
        self._keys_lack_choices = False
        if not told and not self._ours:
            self._doubt_keys()
        if not (self._html or self._ours or mapping.markup):
            self._doubt_markup()

    def read(self, result: ImportResult) -> None:
        for row in self._rows:
            with result.at(row.where):
                self._read_row(row, result)

    def _read_row(self, row: Row, result: ImportResult) -> None:
        if row.fault:
            raise UnusableRowError(row.fault)
        if self._layout.sheet.separator and not self._numbered and any(row.cells[self._layout.width :]):
            raise UnusableRowError(
                f"It has more cells than {'the header' if self._layout.headings else 'the other rows'}. "
                "Put quotes round text that holds a separator."
            )
        text, key, kind = self._one("question", row), self._key(row), letters(self._one("type", row))
        choices, wrong, accepted = (self._cells(role, row) for role in ("choice", "wrong", "accepted"))
        labels = self._labels(row)
        if not self._ours and (errors := _ERRORS.intersection((text, key, *choices, *wrong))):
            raise UnusableRowError(f"A cell holds the spreadsheet error {min(errors)}. Retype it as text.")
        offered = [] if self._ours else list(filter(None, choices + wrong))
        if kind == "imagechoice" or (offered and all(map(kind_of, offered))):
            raise UnusableRowError("Its choices are pictures, which the table cannot show.")
        if kind in _UNMARKED and (any(choices) or not key):
            raise UnusableRowError(
                f"A question of type {quoted(self._one('type', row))} has no one right answer."
            )
        unstarred, starred = keys.unstarred(choices)
        if self._is_typed(row, kind) and any(choices) and (not key or self._numbered):
            result.add(text, choices + accepted, labels=labels)
        elif starred and not key:
            result.add_choices(text, [*keys.unlabelled(unstarred), *wrong], starred, labels, accepted)
        elif any(choices) or self._numbered:
            right = self._right_choices(row, key, choices)
            result.add_choices(text, [*keys.unlabelled(choices), *wrong], right, labels, accepted)
        elif self._keys_lack_choices or (choices and self._style.by_place and len(key) == 1):
            raise UnusableRowError(f"The key is {quoted(key)}, but its choices are blank or were not found.")
        elif not self._ours and len(marked := _MARKED.split(key)) > 3 and not marked[0]:
            marks = [
                (mark.lower(), choice.strip('"'))
                for mark, choice in zip(marked[1::2], marked[2::2], strict=True)
            ]
            right = [at for at, (mark, _) in enumerate(marks) if mark == "right"]
            result.add_choices(text, [choice for _, choice in marks], right, labels)
        else:
            result.add(text, self._cells("answer", row) + accepted if key else [], wrong, labels)

    def _right_choices(self, row: Row, key: str, choices: list[str]) -> list[int]:
        if self._numbered and (places := keys.places_in(key, self._style.first or 0)):
            return places
        headed = [
            at for at, column in enumerate(self._block["choice"]) if self._layout.heading(column) == key
        ]
        if len(key) > 2 and len(headed) == 1 and not keys.choices_reading(key, choices):
            return headed
        each = [cell for cell in self._cells("answer", row) if cell] or [""]
        return [at for one in each for at in keys.right_choices(one, choices, self._style)]

    def _labels(self, row: Row) -> Labels:
        roles = ("category", "difficulty", "subject", "card", "symbol", "picture", "sound")
        found = {role: self._one(role, row) for role in roles}
        for column in self._block["question"] if self._html else ():
            for name in from_html(row.cell(column))[1]:
                role = kind_of(name) or "picture"
                found[role] = found[role] or name
        return Labels(**found)

    def _key(self, row: Row) -> str:
        return next(filter(None, self._cells("answer", row)), "")

    def _one(self, role: str, row: Row) -> str:
        return self._text(row.cell(self._block[role][0])) if self._block[role] else ""

    def _cells(self, role: str, row: Row) -> list[str]:
        """A lone column of choices, wrong answers or accepted ones may hold several."""
        cells = [self._text(row.cell(at)) for at in self._block[role]]
        return keys.split_cell(cells[0], role in self._commas) if self._may_list(role) else cells

    def _may_list(self, role: str) -> bool:
        columns = self._block[role]
        lone = len(columns) == 1 and columns[0] not in self._layout.sheet.from_lists
        return lone and role != "answer" and not self._ours

    def _lists_with_commas(self) -> set[str]:
        """One wrong answer may hold a comma, so there they count only under a heading in the plural."""
        plural = (
            self._may_list("wrong")
            and plain_heading(self._layout.heading(self._block["wrong"][0]))[-1:] == "s"
        )
        cells = self._layout.values(self._block["wrong"][0]) if plural else []
        return (
            {"choice", "wrong"} if sum("," in c or "\n" in c for c in cells) * 2 > len(cells) else {"choice"}
        )

    def _text(self, cell: str) -> str:
        if self._layout.sheet.separator:
            # export.py guards cells with an apostrophe.
            cell = (
                cell.removeprefix("'")
                if self._ours
                else _ESCAPED_QUOTES.sub(r'"\1"', cell)
                if "\\" in cell
                else cell
            )
        return from_html(cell)[0] if self._html and re.search(r"[<&\[]", cell) else cell

    def _is_question(self, row: Row) -> bool:
        """Templates come with numbered empty rows and a row of help, and pasted sheets repeat the header."""
        text = "".join(
            map(row.cell, self._block["question"] or self._block["picture"] + self._block["sound"])
        )
        if not any(row.cell(at) for role in ("answer", "choice", "wrong") for at in self._block[role]):
            is_record = not row.number
            return is_record or (bool(text) and not text.startswith("#"))
        if clean(text[:40]).casefold().startswith("text of the question"):
            return False
        if not self._layout.header or text.casefold() != self._question_heading:
            return True
        return not self._layout.repeats_header(row) and (self._ours or not names_a_table(row.cells))

    def _is_typed(self, row: Row, kind: str) -> bool:
        if self._layout.template != "Blooket":
            return kind in _TYPED
        return any(cell.casefold() == "typing" for cell in row.cells[max(self._block["answer"] or [0]) + 1 :])

    def _doubt_keys(self) -> None:
        layout, style, block = self._layout, self._style, self._block
        from_0, from_1 = (
            Interpretation("From 0", {"keys": "from-0"}),
            Interpretation("From 1", {"keys": "from-1"}),
        )
        text = Interpretation("The answer itself", {"keys": "text"})
        if not block["choice"]:
            self._doubt_typed_keys(text)
            return
        pairs = [(row, self._key(row), self._cells("choice", row)) for row in self._rows[:5000]]
        if not block["answer"] and not block["type"] and not any(keys.unstarred(c)[1] for _, _, c in pairs):
            layout.problem = (
                'has choices but no column saying which is right. Add one headed "Correct answer", '
                "or say what each column is (--columns)."
            )
        question = "Do the keys count the choices from 0 or from 1?"
        where = next(
            (row.where for row, key, c in pairs if key.isdecimal() and 0 < int(key[:3]) < len(c)), ""
        )
        if style.zeros * 10 >= max(style.numbered, 1) and not style.lasts:
            style.first = 0
            layout.notes.append("A key is 0 and none is past the last choice, so they count from 0 (--keys).")
        elif style.numbered and place_of(layout.heading(block["choice"][0])) == 0:
            layout.problem = (
                "numbers its choices from 0, which leaves its keys in doubt. Say how they count (--keys)."
            )
            layout.doubts.append(Doubt(question, [from_0, from_1], False, where))
        elif style.zeros or (style.numbered and not style.lasts and not self._has_enough_keys(pairs)):
            # People count from 1 in a sheet, but a program's file is as likely to count from 0.
            assumed = style.zeros <= style.lasts and (layout.sheet.headings is None or style.lasts > 0)
            style.first = 1 if assumed else None
            layout.doubts.append(Doubt(question, [from_1, from_0], assumed, where))
        if unclear := next((row for row, key, c in pairs if keys.is_ambiguous(key, c, style)), None):
            ways = [
                text,
                Interpretation("Its place, from 1", from_1.mapping),
                Interpretation("Its place, from 0", from_0.mapping),
            ]
            layout.doubts.append(
                Doubt("Is a key the right choice's text or its place?", ways, False, unclear.where)
            )

    def _has_enough_keys(self, pairs: Sequence[tuple[Row, str, list[str]]]) -> bool:
        return self._style.numbered >= _ENOUGH_KEYS and len({key for _, key, _ in pairs}) > 1

    def _doubt_typed_keys(self, text: Interpretation) -> None:
        """If every answer is a letter or a small number, the choices may be in a column that was missed."""
        layout, answers = self._layout, [self._key(row) for row in self._rows[:300] if self._key(row)]
        if (
            self._block["wrong"]
            or not answers
            or not all(re.fullmatch("[A-Ea-e0-5]", key) for key in answers)
        ):
            return
        missed = [
            at
            for at in layout.having(IGNORE)
            if meaning_of(layout.heading(at)) != "remark" and layout.values(at)
        ]
        lists = any(re.search("[/,;|]", cell) for at in missed for cell in layout.values(at))
        if len(missed) > 1 or (missed and (lists or answers[0].isalpha())):
            self._keys_lack_choices = True
            question = (
                "Every answer looks like a choice's letter or number. Mark the choices (--columns), or is it"
            )
            layout.doubts.append(Doubt(f"{question} the answer itself?", [text], False))
        elif len(answers) > 1:
            layout.notes.append("Every answer is one letter or digit, and players must give it as it stands.")

    def _doubt_markup(self) -> None:
        for row in self._layout.sample:
            if any(LOOKS_LIKE_HTML.search(self._one(role, row)) for role in ("question", "answer")):
                self._layout.doubts.append(markup_doubt(row.where))
                return
