"""Any file as sheets of rows. Its format is told from its content, and not from its name."""

import re

from companion.content.decks import limits
from companion.content.decks.importers import delimited, moodle, plain_text, records
from companion.content.decks.importers.archives import ZIP, is_workbook, open_zip, unpack
from companion.content.decks.importers.decoding import text_of
from companion.content.decks.importers.mapping import QUIZ_TEXT, ImportMapping
from companion.content.decks.importers.rows import Document
from companion.errors import UserError

_XLS = b"\xd0\xcf\x11\xe0"
_OTHER_DOCUMENTS = {
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"\x1f\x8b": "a gzip archive",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_YAML = re.compile(
    r":[ \t]*(?:[&#].{0,200})?\n(?:[ \t]*(?:#.*)?\n){0,5}[ \t]*-\s|[?\"']: +\S|^[^\t\n]*: +[\[&]|^AUTHOR:",
    re.MULTILINE,
)
_YAML_RECORDS = re.compile(r"^ {0,20}- +\w+:.*\n {1,20}\w+:", re.MULTILINE)


def open_document(raw: bytes, mapping: ImportMapping) -> Document:
    """An error's message lacks its subject, which is the file's name."""
    document = Document()
    if len(raw) > limits.MAX_FILE_BYTES:
        raise UserError(f"is larger than the limit of {limits.MAX_FILE_BYTES // 2**20} MB. Split it.")
    if raw.startswith(ZIP) and not is_workbook(archive := open_zip(raw)):
        raw = unpack(archive, document)
    if raw.startswith((*ZIP, _XLS)):
        from companion.content.decks.importers.workbooks import read_workbook

        read_workbook(raw, document)
        return document
    for start, kind in _OTHER_DOCUMENTS.items():
        if raw.startswith(start):
            raise UserError(f"is {kind}. Save the questions as xlsx, CSV or plain text.")
    text = text_of(raw, mapping.encoding, document)
    if not text.strip():
        raise UserError("is empty. Check that it was saved or downloaded in full.")
    if text.count("\n") > limits.MAX_LINES:
        raise UserError(f"has more than the limit of {limits.MAX_LINES:,} lines. Split it.")
    if mapping.separator == QUIZ_TEXT:
        _read_quiz_text(text, document)
    elif mapping.separator:
        delimited.read_delimited(text.split("\n"), delimited.separator_named(mapping.separator), document)
    else:
        _read_text(text, document)
    return document


def _read_text(text: str, document: Document) -> None:
    lines, head = text.split("\n"), text[:100_000]
    if records.JSON.match(records.COMMENT.sub("", text[:5000])):
        records.read_json(records.COMMENT.sub("", text), document)
    elif records.TOML.search(text):
        records.read_toml(text, document)
    elif re.match(r"\s*<(?:!doctype|html|\?xml|quiz)", head, re.IGNORECASE):
        if "<quiz" not in head:
            raise UserError("is a web page, or XML that is not Moodle's. Save the questions as xlsx or CSV.")
        moodle.read_moodle_xml(text, document)
    elif separator := delimited.stated_separator(lines):
        delimited.read_delimited(lines, separator, document)
    elif plain_text.OPEN_TRIVIA_QA.search(text):
        plain_text.read_open_trivia_qa(lines, document)
    elif plain_text.is_aiken(text):
        _read_quiz_text(text, document)
    elif moodle.GIFT.search(head):
        moodle.read_gift(lines, document)
    elif records.WRAPPED_JSON.search(text):
        raise UserError(
            "has other text round its JSON. Delete all before the first bracket and after the last."
        )
    elif _YAML_RECORDS.search(head):
        _read_yaml(lines, True, document)
    elif plain_text.has_marked_lines(head):
        _read_quiz_text(text, document)
    elif _YAML.search(head) and not delimited.likely_separator(lines, "\t"):
        _read_yaml(lines, False, document)
    elif separator := delimited.likely_separator(lines := delimited.one_card_a_line(lines)):
        delimited.read_delimited(lines, separator, document)
    else:
        _read_quiz_text(text, document)


def _read_quiz_text(text: str, document: Document) -> None:
    document.separator = QUIZ_TEXT
    plain_text.read_quiz_text(text.split("\n"), plain_text.is_aiken(text), document)


def _read_yaml(lines: list[str], as_records: bool, document: Document) -> None:
    from companion.content.decks.importers.yaml_lists import read_yaml

    read_yaml([line.replace("\xa0", " ") for line in lines], as_records, document)
