"""JSON and TOML: this program's own decks, Open Trivia DB, The Trivia API and hobby quiz programs."""

import base64
import html
import json
import re
import tomllib
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any
from urllib.parse import unquote, unquote_plus

from companion.content.decks import limits
from companion.content.decks.choices import spelled_out
from companion.content.decks.grouping import card_label
from companion.content.decks.importers.headers import meaning_of, plain_heading
from companion.content.decks.importers.keys import unlabelled
from companion.content.decks.importers.rows import (
    Document,
    Record,
    Row,
    UnusableRowError,
    Worksheet,
    sheet_of,
)
from companion.content.decks.library import VERSION
from companion.content.decks.text import check_count, clean, letters, quoted
from companion.errors import UserError

COMMENT = re.compile(r"^[ \t]{0,40}(?://|#).*", re.MULTILINE)
# Question records inside something else, such as a script, would be misread as YAML.
WRAPPED_JSON = re.compile(r'"(?:(?:in)?correct_?answers?|question)" *: ', re.IGNORECASE)
JSON = re.compile(r'\s*(?:\{|\[\s*(?:[{\]"]|\[\s*[{"\[]))')
TOML = re.compile(
    r"""^[ \t]{0,20}(?:\[\[ *["']?card\b|["']?card["']? *= *\[)""", re.MULTILINE | re.IGNORECASE
)
_REPLY_CODES = {
    "1": "it has too few questions for that request",
    "2": "a parameter of the request was wrong",
    "3": "the session token is unknown",
    "4": "the session token has used up every question",
    "5": "too many requests came too quickly",
}
_BASE64_WORDS = ("bXVsdGlwbGU=", "Ym9vbGVhbg==", "ZWFzeQ==", "bWVkaXVt", "aGFyZA==")
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
_BLANKS = re.compile(r"\s*")
# tomllib takes time and memory that grow with the square of a dotted key's length.
_ENDLESS_KEY = re.compile(r"""^[ \t\[]{0,40}(?:[\w"' \t-]{1,80}\.){40}""", re.MULTILINE)
_WRAPPERS = ("results", "questions", "data", "items", "quiz", "quizzes", "cards", "trivia", "list")
_FLAG = re.compile("(?:is)?(?:correct|right|true)(?:answer)?|isanswer")
_CHOICE_TEXTS = ("text", "answer", "answertext", "option", "choice", "label", "content", "title", "value")
_ANSWERING = ("key", "answer", "choice", "wrong")
_MAX_DEPTH = 6

Fields = dict[str, Any]


def read_json(text: str, document: Document) -> None:
    if text.count("{") + text.count("[") > 10 * limits.MAX_QUESTIONS or text.count(",") > 4_000_000:
        raise UserError(f"holds more than the limit of {limits.MAX_QUESTIONS:,} questions could. Split it.")
    values = _json_values(text)
    cards = _list(_fields(values[0]).get("cards"))
    if len(values) == 1 and any("questions" in _fields(card) for card in cards):
        document.format = "Companion JSON"
        _read_cards(_fields(values[0]), document)
    else:
        read_values(values, "JSON", document)


def read_toml(text: str, document: Document) -> None:
    document.format = "Companion TOML"
    check_count(text.count("[[") // 2)
    if _ENDLESS_KEY.search(text):
        raise UserError("is nested far deeper than a deck. Check that it is the right file.")
    try:
        table = tomllib.loads(text.replace("\xa0", " "), parse_float=str)
    except (ValueError, RecursionError) as error:
        raise UserError(f"is not valid TOML: {error}. Correct that line and try again.") from None
    _read_cards(_fields(table), document)


def read_values(values: list[Any], syntax: str, document: Document) -> None:
    """Finds the records however they are wrapped, grouped or keyed."""
    records = [record for value in values for record in _records(value, {}, 0)]
    check_count(len(records))
    name, decode = _source([_fields(record) for record in records[:1000] if isinstance(record, dict)])
    document.format = name or syntax
    sheet = sheet_of((f"question {n}", partial(_flat, record, decode)) for n, record in enumerate(records, 1))
    if all(isinstance(record, list) for record in records):
        sheet = Worksheet([Row(row.where, row.cells, row.fault, n) for n, row in enumerate(sheet.rows, 1)])
    document.sheets = [sheet]


def marked(choices: list[str], right: list[int]) -> Record:
    """The columns for choices of which the file itself marks some as right."""
    choices = spelled_out(unlabelled([clean(choice) for choice in choices[: limits.MAX_COLUMNS]]))
    return {
        "Right answer": [choice for at, choice in enumerate(choices) if at in right],
        "Wrong": [choice for at, choice in enumerate(choices) if at not in right],
    }


def _json_values(text: str) -> list[Any]:
    """Numbers stay as written, and several saved replies may follow one another."""
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
    values, at = [], 0
    try:
        while (blanks := _BLANKS.match(text, at)) and blanks.end() < len(text):
            value, at = decoder.raw_decode(text, blanks.end())
            values.append(value)
            check_count(len(values))
    except json.JSONDecodeError as error:
        raise UserError(
            f"is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}. "
            "Correct it there, or download it again."
        ) from None
    except RecursionError:
        raise UserError("is nested far deeper than a deck. Check that it is the right file.") from None
    return values


def _records(value: Any, inherited: Fields, depth: int) -> Iterator[Any]:
    """A record gains a field for the name of its group, or for the key that it stands under."""
    if isinstance(value, list) and depth < _MAX_DEPTH and (not value or any(map(_is_nested, value))):
        for item in value:
            yield from _records(item, inherited, depth + 1)
        return
    if not isinstance(value, dict):
        yield value
        return
    meanings = {name: meaning_of(name[:200]) for name in value}
    if any(
        (meaning == "question" and not _is_nested(_inner_text(value[name])))
        or (meaning in _ANSWERING and len(name) > 1 and not name.endswith("?"))
        for name, meaning in meanings.items()
    ):
        yield inherited | value
        return
    fields = _fields(value)
    if (code := str(fields.get("responsecode") or "0")) not in ("0", "0.0"):
        cause = _REPLY_CODES.get(code, "the request failed")
        raise UserError(
            f"is an error reply from Open Trivia DB (code {clean(code[:9])}): {cause}. Download it again."
        )
    groups = {name: inner for name, inner in value.items() if _holds_records(name, inner)}
    if groups and depth < _MAX_DEPTH:
        title = next((fields[n] for n in ("category", "name", "title") if isinstance(fields.get(n), str)), "")
        for name, inner in groups.items():
            if letters(name) in _WRAPPERS or (title and len(groups) == 1):
                label = {"group": title} if title and (depth or "category" in fields) else {}
            else:
                is_record = isinstance(inner, dict) and any(meaning_of(key[:200]) for key in inner)
                label = {"name" if is_record else "group": name}
            yield from _records(inner, inherited | label, depth + 1)
    elif not any(meanings.values()) and sum(" " in name for name in value) * 2 > len(value):
        yield from (inherited | {"question": name, "answer": inner} for name, inner in value.items())
    else:
        yield inherited | value


def _is_nested(value: object) -> bool:
    return isinstance(value, dict | list)


def _holds_records(name: str, value: object) -> bool:
    if isinstance(value, list):
        return (any(map(_is_nested, value)) and not _flags(value)) or (not value and name in _WRAPPERS)
    return isinstance(value, dict) and not _flags(value)


def _flags(value: Any) -> list[tuple[Any, bool]]:
    """Choices that each say whether they are right, or nothing if `value` is something else."""
    if isinstance(value, dict):
        is_flags = len(value) > 1 and all(flag in (True, False, "true", "false") for flag in value.values())
        return [(choice, flag in (True, "true")) for choice, flag in value.items()] if is_flags else []
    items = [_fields(item) for item in _list(value)[: limits.MAX_COLUMNS]]
    flags = [[str(v).lower() for name, v in item.items() if _FLAG.fullmatch(name)] for item in items]
    stated = {flag for each in flags for flag in each}
    if not stated or not stated <= {"true", "false", "1", "0", "none"} or any("question" in i for i in items):
        return []
    return [(item, each[:1] in (["true"], ["1"])) for item, each in zip(items, flags, strict=True)]


def _with_flags(record: Fields) -> Fields:
    """Puts a flag on each choice where a record keeps the flags apart, or names the right one by its id."""
    keys = [name for name in record if meaning_of(name[:200]) in ("key", "answer")]
    for name, choices in record.items():
        for key in keys if _is_nested(choices) else ():
            if isinstance(choices, dict) and isinstance(flags := record[key], dict) and _flags(flags):
                named = {
                    text: flags.get(f"{place}_correct")
                    for place, text in choices.items()
                    if isinstance(text, str)
                }
            elif isinstance(choices, list) and isinstance(record[key], str):
                ids = [str(_fields(choice).get("id")) for choice in choices]
                in_order = ids == sorted(ids) and all(len(each) == 1 for each in ids)
                is_by_id = record[key] in ids and not in_order and not _flags(choices)
                named = {
                    _text(c): each == record[key] for c, each in zip(choices, ids, strict=True) if is_by_id
                }
            else:
                continue
            if _flags(named):
                return {other: value for other, value in record.items() if other not in keys} | {name: named}
    return record


def _flat(record: Any, decode: Callable[[str], str]) -> Record:
    if isinstance(record, list):
        return {"": [_text(item) for item in record]}
    if not isinstance(record, dict):
        raise UnusableRowError("It is not a record with a question and an answer.")
    flat: dict[str, Any] = {}
    record = _with_flags(record)
    for name, value in record.items():
        needed = meaning_of(name[:200]) in ("question", *_ANSWERING)
        if _is_nested(value) and (flags := _flags(value)) and (needed or isinstance(value, list)):
            right = [at for at, (_, is_right) in enumerate(flags) if is_right]
            flat |= marked([decode(_text(choice)) for choice, _ in flags], right)
        elif isinstance(value, list):
            flat[name] = [decode(_text(item, needed)) for item in value[: limits.MAX_COLUMNS]]
        elif isinstance(_inner_text(value), dict):
            flat |= {f"{name} {key}": decode(_text(inner, needed)) for key, inner in value.items()}
        else:
            flat[name] = decode(_text(value))
    return {_heading(name): value for name, value in flat.items()}


@lru_cache(maxsize=1024)
def _heading(name: str) -> str:
    """correct_answer, correctAnswer and "Correct Answer" are one column."""
    return plain_heading(name) or name


def _fields(value: object) -> Fields:
    return {letters(name): inner for name, inner in value.items()} if isinstance(value, dict) else {}


def _source(records: list[Fields]) -> tuple[str, Callable[[str], str]]:
    """Decided once for the file: "Spot" and "Data" are valid base64, and "100%" is not an escape."""
    if not any("incorrectanswers" in record for record in records):
        return "", str
    if any(record.keys() & {"tags", "isniche", "regions"} or _is_old_api(record) for record in records):
        return "The Trivia API", str
    if any(record.get(name) in _BASE64_WORDS for record in records for name in ("type", "difficulty")):
        return "Open Trivia DB (base64)", _from_base64
    questions = "".join(text.strip() for record in records if isinstance(text := record.get("question"), str))
    if " " not in questions and "%20" in questions:
        return "Open Trivia DB (url3986)", unquote
    if " " not in questions and "+" in questions and re.fullmatch(r"[\w%+.*~-]+", questions):
        return "Open Trivia DB (urlLegacy)", unquote_plus
    return "Open Trivia DB", lambda text: _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _is_old_api(record: Fields) -> bool:
    return "id" in record and str(record.get("type")).casefold() in ("multiple choice", "text_choice")


def _from_base64(text: str) -> str:
    try:
        return base64.b64decode(text.strip(), validate=True).decode()
    except ValueError:
        if text.isdecimal():  # an id that somebody added
            return text
        raise UnusableRowError(f"The file is in base64, but {quoted(text)} is not.") from None


def _read_cards(deck: Fields, document: Document) -> None:
    if str(deck.get("version", VERSION)) not in ("1", str(VERSION)):
        raise UserError(f"is not version 1 or {VERSION}, which this program reads. Update the program.")
    if isinstance(deck.get("title"), str):
        document.title = deck["title"]
    sources = (
        (f"card {number}, question {place}", partial(_own_record, number, card, _fields(question)))
        for number, card in enumerate(map(_fields, _list(deck.get("card") or deck.get("cards"))), 1)
        for place, question in enumerate(_list(card.get("question") or card.get("questions")) or [None], 1)
    )
    document.sheets = [sheet_of(sources)]


def _own_record(number: int, card: Fields, question: Fields) -> Record:
    return {
        "Card": card_label(number, _text(card.get("fixedid"))),
        "Subject": _text(card.get("subject")),
        "Category": _text(question.get("topic") or question.get("category")),
        "Symbol": _text(question.get("category")),
        "Question": _text(question.get("text") or question.get("question")),
        "Answer": [_text(answer) for answer in _list(question.get("answers") or question.get("answer"))],
        "Wrong": [_text(choice) for choice in _list(question.get("wrong"))],
        **{name.title(): _text(question.get(name)) for name in ("difficulty", "picture", "sound")},
    }


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _inner_text(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    fields = _fields(value)
    return next((fields[name] for name in _CHOICE_TEXTS if isinstance(fields.get(name), str)), value)


def _text(value: object, needed: bool = True) -> str:
    value = _inner_text(value)
    if _is_nested(value) or (isinstance(value, int) and value.bit_length() > 200):
        if needed:
            raise UnusableRowError("It has a list or a table where text should be.")
        return "…"
    return "" if value is None else str(value)
