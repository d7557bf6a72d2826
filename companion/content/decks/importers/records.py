"""Formats made of records: Open Trivia DB, The Trivia API, and this program's own JSON and TOML."""

import base64
import html
import json
import re
import tomllib
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote, unquote_plus

from companion.content.decks import limits
from companion.content.decks.grouping import card_label
from companion.content.decks.import_result import (
    ImportResult,
    Labels,
    UnusableQuestionError,
    check_count,
    clean,
    quoted,
)
from companion.content.decks.library import VERSION
from companion.errors import UserError

COMMENT = re.compile(r"^[ \t]{0,40}(?://|#).*", re.MULTILINE)
# Question records inside something else, such as a script, would be misread as YAML.
WRAPPED_JSON = re.compile(r'"(?:in)?correct_?answers?" *: ', re.IGNORECASE)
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

Record = dict[str, Any]


def read_json(text: str, result: ImportResult) -> None:
    if text.count("{") + text.count("[") > 10 * limits.MAX_QUESTIONS or text.count(",") > 4_000_000:
        raise UserError(f"holds more than the limit of {limits.MAX_QUESTIONS:,} questions could. Split it.")
    documents = _documents(text)
    if isinstance(documents[0], dict) and "cards" in _fields(documents[0]) and len(documents) == 1:
        result.format = "Companion JSON"
        _read_cards(_fields(documents[0]), result)
        return
    records = _records(documents, depth=0)
    check_count(len(records))
    result.format, decode = _source([record for record in records if record])
    for number, record in enumerate(records, 1):
        with result.at(f"question {number}"):
            _read_record(record, decode, result)


def read_toml(text: str, result: ImportResult) -> None:
    result.format, result.whole_cards = "Companion TOML", True
    check_count(text.count("[[") // 2)
    if _ENDLESS_KEY.search(text):
        raise UserError("is nested far deeper than a deck. Check that it is the right file.")
    try:
        table = tomllib.loads(text.replace("\xa0", " "), parse_float=str)
    except (ValueError, RecursionError) as error:
        raise UserError(f"is not valid TOML: {error}. Correct that line and try again.") from None
    _read_cards(_fields(table), result)


def _documents(text: str) -> list[Any]:
    """Numbers stay as written, and several saved replies may follow one another."""
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
    documents, at = [], 0
    try:
        while (blanks := _BLANKS.match(text, at)) and blanks.end() < len(text):
            document, at = decoder.raw_decode(text, blanks.end())
            documents.append(document)
            check_count(len(documents))
    except json.JSONDecodeError as error:
        raise UserError(
            f"is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}. "
            "Correct it there, or download it again."
        ) from None
    except RecursionError:
        raise UserError("is nested far deeper than a deck. Check that it is the right file.") from None
    return documents


def _fields(value: object) -> Record:
    """correct_answer, correctAnswer and "Correct Answer" are one name."""
    if not isinstance(value, dict):
        return {}
    return {
        name.casefold().replace("_", "").replace("-", "").replace(" ", ""): v for name, v in value.items()
    }


def _records(values: list[Any], depth: int) -> list[Record]:
    records = []
    for value in values:
        fields = _fields(value)
        if (code := str(fields.get("responsecode") or "0")) not in ("0", "0.0"):
            cause = _REPLY_CODES.get(code, "the request failed")
            raise UserError(
                f"is an error reply from Open Trivia DB (code {clean(code[:9])}): {cause}. Download it again."
            )
        inner = _first(fields, "results", "questions", "data", "items") if fields else value
        if depth < 4 and (isinstance(inner, list) or _fields(inner)):
            records += _records(inner if isinstance(inner, list) else [inner], depth + 1)
        else:
            records.append(fields)
    return records


def _source(records: list[Record]) -> tuple[str, Callable[[str], str]]:
    """Decided once for the file: "Spot" and "Data" are valid base64, and "100%" is not an escape."""
    if any(record.keys() & {"tags", "isniche", "regions"} or _is_old_api(record) for record in records):
        return "The Trivia API", str
    if not any("incorrectanswers" in record for record in records):
        return "JSON", str
    if any(record.get(name) in _BASE64_WORDS for record in records for name in ("type", "difficulty")):
        return "Open Trivia DB (base64)", _from_base64
    questions = "".join(text.strip() for record in records if isinstance(text := record.get("question"), str))
    if " " not in questions and "%20" in questions:
        return "Open Trivia DB (url3986)", unquote
    if " " not in questions and "+" in questions and re.fullmatch(r"[\w%+.*~-]+", questions):
        return "Open Trivia DB (urlLegacy)", unquote_plus
    return "Open Trivia DB", lambda text: _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _is_old_api(record: Record) -> bool:
    return "id" in record and str(record.get("type")).casefold() in ("multiple choice", "text_choice")


def _from_base64(text: str) -> str:
    try:
        return base64.b64decode(text.strip(), validate=True).decode()
    except ValueError:
        raise UnusableQuestionError(f"The file is in base64, but {quoted(text)} is not.") from None


def _read_cards(deck: Record, result: ImportResult) -> None:
    if str(deck.get("version", VERSION)) not in ("1", str(VERSION)):
        raise UserError(f"is not version 1 or {VERSION}, which this program reads. Update the program.")
    if isinstance(deck.get("title"), str):
        result.title = deck["title"]
    for number, card in enumerate(map(_fields, _list(_first(deck, "card", "cards"))), 1):
        questions = _list(_first(card, "question", "questions"))
        for place, question in enumerate(questions or [None], 1):
            with result.at(f"card {number}, question {place}"):
                label = card_label(number, _text(card.get("fixedid")))
                _read_record(_fields(question), str, result, _text(card.get("subject")), label)


def _read_record(
    record: Record, decode: Callable[[str], str], result: ImportResult, subject: str = "", card: str = ""
) -> None:
    def texts(*names: str) -> list[str]:
        return [decode(_text(value)) for value in _list(_first(record, *names))]

    if "image" in str(record.get("type")).casefold():
        raise UnusableQuestionError("Its choices are pictures, which the table cannot show.")
    text = " ".join(texts("question", "text", "questiontext", "prompt"))
    if not text:
        raise UnusableQuestionError('It has no "question" or "text".')
    labels = Labels("".join(texts("category")[:1]), "".join(texts("difficulty")[:1]), subject, card)
    if topic := "".join(texts("topic")):
        labels = Labels(topic, labels.difficulty, subject, card, labels.category)
    answers = texts("correctanswer", "answer", "correct", "answers")
    choices = texts("choices", "options") or (texts("answers") if "correctanswer" in record else [])
    if len(answers) + len(choices) > 2 * limits.MAX_ANSWERS:
        raise UnusableQuestionError(f"It has more than {limits.MAX_ANSWERS} answers.")
    if not choices:
        result.add(text, answers, texts("incorrectanswers", "wrong", "wronganswers"), labels)
    elif answers and all(answer in choices for answer in answers):
        right = [choices.index(answer) for answer in answers]
        result.add_choices(text, choices, right, labels)
    else:
        raise UnusableQuestionError("Its right answer must be the text of one of its choices.")


def _first(record: Record, *names: str) -> Any:
    return next((record[name] for name in names if record.get(name) is not None), None)


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _text(value: object) -> str:
    if isinstance(value, dict) and "text" in (fields := _fields(value)):
        value = fields["text"]
    if isinstance(value, dict | list) or (isinstance(value, int) and value.bit_length() > 200):
        raise UnusableQuestionError("It has a list or a table where text should be.")
    return "" if value is None else str(value)
