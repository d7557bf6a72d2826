"""Moodle's GIFT and XML exports. Questions that have no one right answer, such as essays, are skipped."""

import base64
import re
from collections.abc import Callable, Iterator
from functools import partial
from html import escape
from xml.etree.ElementTree import Element, ParseError

from companion.content.decks.importers.markup import from_html
from companion.content.decks.importers.records import marked
from companion.content.decks.importers.rows import Document, Record, UnusableRowError, sheet_of
from companion.content.decks.text import quoted
from companion.content.media_store import kind_of
from companion.errors import UserError

GIFT = re.compile(r"(?<!\\)\{\s*(?:[=~][^{]{0,5000}|T|F|TRUE|FALSE|#[0-9.:]{1,40})\s*\}")
# GIFT's own signs are hidden in private-use characters while a backslash escapes them.
_ESCAPED = {sign: chr(0xF700 + at) for at, sign in enumerate("~=#{}:\\")}
_UNESCAPE = str.maketrans({hidden: sign for sign, hidden in _ESCAPED.items()})
_GIFT_QUESTION = re.compile(
    r"(?:::.*?::)?\s*(?:\[(html|moodle|plain|markdown)\])?([^{]*)\{([^}]*)\}(.*)", re.DOTALL
)
_GIFT_ANSWER = re.compile(r"([=~])(?:%(-?[0-9.]+)%)?([^=~#]*)(?:#[^=~]*)?")
_TRUTHS = {"T": 0, "TRUE": 0, "F": 1, "FALSE": 1}
_NO_ONE_ANSWER = "It is {}, which has no one right answer."

Sources = Iterator[tuple[str, Callable[[], Record]]]


def read_gift(lines: list[str], document: Document) -> None:
    document.format, document.sheets = "Moodle GIFT", [sheet_of(_gift_questions(lines))]


def _gift_questions(lines: list[str]) -> Sources:
    block: list[str] = []
    start, category = 0, ""
    for number, line in enumerate(map(str.strip, [*lines, ""]), 1):
        if line.startswith("$CATEGORY:"):
            category = _last_category(line.removeprefix("$CATEGORY:"))
        elif line and not line.startswith("//"):
            start = start if block else number
            block.append(line)
        # Moodle wants a blank line between questions, but people leave it out.
        if block and (
            not line or (line.endswith("}") and "".join(lines[number : number + 1]).startswith("::"))
        ):
            yield f"line {start}", partial(_gift_record, " ".join(block), category)
            block = []


def _gift_record(source: str, category: str) -> Record:
    source = re.sub(r"\\([~=#{}:\\n])", lambda found: _ESCAPED.get(found[1], " "), source[:20_000])
    if not (parts := _GIFT_QUESTION.fullmatch(source)):
        raise UnusableRowError("It has no answers in braces.")
    markup, before, body, after = parts[1], parts[2], parts[3].partition("####")[0].strip(), parts[4].strip()
    if "{" in after:
        raise UnusableRowError("It has a second pair of braces. Put a blank line between questions.")
    if not body or "->" in body:
        raise UnusableRowError(_NO_ONE_ANSWER.format("a matching question" if body else "an essay"))
    if (truth := body.partition("#")[0].strip().upper()) in _TRUTHS:
        choices, right = ["True", "False"], [_TRUTHS[truth]]
    elif body.startswith("#"):
        number = re.fullmatch(r"#\s*=?(?:%100%)?(-?[0-9.]+?)(?::0(?:\.0*)?)?\s*(?:#.*)?", body)
        if not number:
            raise UnusableRowError(_NO_ONE_ANSWER.format("a range of numbers"))
        choices, right = [number[1]], [0]
    elif body[0] not in "=~" and re.search("[=~]", body):
        raise UnusableRowError("Its first answer has no = or ~ in front.")
    else:
        found = _GIFT_ANSWER.findall(body if body[0] in "=~" else f"={body}")
        choices = [text for _, _, text in found]
        right = _best([_number(weight) if weight else 100 * (sign == "=") for sign, weight, _ in found])
    texts = [text.translate(_UNESCAPE) for text in (f"{before}_____ {after}" if after else before, *choices)]
    return _record(texts, right, category, html=markup == "html")


def read_moodle_xml(text: str, document: Document) -> None:
    from defusedxml import DefusedXmlException, ElementTree

    try:
        quiz = ElementTree.fromstring(text.strip())
    except (ParseError, DefusedXmlException) as error:
        raise UserError(f"is not plain, valid XML ({error}). Export it from Moodle again.") from None
    document.format, document.sheets = "Moodle XML", [sheet_of(_xml_questions(quiz, document))]


def _xml_questions(quiz: Element, document: Document) -> Sources:
    category, number = "", 0
    for question in quiz.iter("question"):
        if question.get("type") == "category":
            category = _last_category(question.findtext("category/text", ""))
            continue
        number += 1
        # Each question has its own files, so two may both have an "image.png".
        for file in question.iterfind("questiontext/file"):
            document.attachments[f"{number}/{file.get('name')}"] = partial(_from_base64, file.text or "")
        yield f"question {number}", partial(_xml_record, question, category, f"{number}/")


def _xml_record(question: Element, category: str, folder: str) -> Record:
    kind, answers = question.get("type", ""), question.findall("answer")
    if kind not in ("multichoice", "truefalse", "shortanswer", "numerical"):
        raise UnusableRowError(_NO_ONE_ANSWER.format(f"of the type {quoted(kind)}"))
    if any(_number(answer.findtext("tolerance", "")) for answer in answers):
        raise UnusableRowError(_NO_ONE_ANSWER.format("a range of numbers"))
    right = _best([_number(answer.get("fraction", "")) for answer in answers])
    choices = [answer.findtext("text", "") for answer in answers]
    if kind == "truefalse":
        choices = [choice.strip().title() for choice in choices]
    elif kind != "multichoice":
        choices, right = [escape(choices[at]) for at in right], list(range(len(right)))
    return _record([question.findtext("questiontext/text", ""), *choices], right, category, True, folder)


def _record(texts: list[str], right: list[int], category: str, html: bool, folder: str = "") -> Record:
    files = from_html(texts[0])[1] if html else []
    question, *choices = [from_html(text)[0] for text in texts] if html else texts
    media = {(kind_of(name) or "picture").title(): folder + name for name in reversed(files)}
    return {"Question": question, **marked(choices, right), "Category": category, **media}


def _best(marks: list[float]) -> list[int]:
    """Answers that earn only part of the best mark count as wrong."""
    best = max(marks, default=0)
    return [at for at, mark in enumerate(marks) if mark == best > 0]


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return 0


def _last_category(path: str) -> str:
    name = path.strip().rpartition("/")[2]
    return "" if name == "top" or name.startswith(("$", "Default for")) else name


def _from_base64(text: str) -> bytes:
    try:
        return base64.b64decode(text)
    except ValueError:
        return b""
