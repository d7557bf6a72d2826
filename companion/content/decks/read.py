"""Reads a question file of any known format, which is told from its content and not its name."""

import re
from pathlib import Path, PurePosixPath

from companion.content.decks import limits
from companion.content.decks.import_result import ImportResult, clean
from companion.content.decks.importers import delimited, plain_text, records
from companion.content.decks.importers.decoding import text_of
from companion.errors import UserError

_OTHER_DOCUMENTS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"\x1f\x8b": "a gzip archive",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_YAML = re.compile(
    r":[ \t]*(?:[&#].{0,200})?\n(?:[ \t]*(?:#.*)?\n){0,5}[ \t]*-\s|[?\"']: +\S|: +[\[&]|^AUTHOR:"
)
_LETTER_A = re.compile(r"^[ \t]{0,20}\(?A[.)]", re.MULTILINE | re.IGNORECASE)


def read_file(path: Path) -> ImportResult:
    try:
        with path.open("rb") as file:
            raw = file.read(limits.MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UserError(
            f"{path}: cannot be read ({error.strerror}). Check the name and its permissions."
        ) from None
    return read_questions(raw, str(path))


def read_questions(raw: bytes, filename: str) -> ImportResult:
    """The name serves only for messages and the title. Every question may have been skipped."""
    stem = PurePosixPath(filename.replace("\\", "/")).stem
    result = ImportResult(title=clean(stem.replace("_", " ")))
    try:
        if not _read(raw, result):
            raise UserError(
                "is not in a known format. A spreadsheet needs a header row with the columns "
                '"Question" and "Answer"; docs/guides/decks.md lists the other formats.'
            )
        if not result.questions and not result.skipped:
            raise UserError(f"holds no questions (read as {result.format}). Add some, or check the file.")
    except UserError as error:
        raise UserError(f"{clean(filename)} {error}") from None
    return result


def _read(raw: bytes, result: ImportResult) -> bool:
    if len(raw) > limits.MAX_FILE_BYTES:
        raise UserError(f"is larger than the limit of {limits.MAX_FILE_BYTES // 2**20} MB. Split it.")
    if raw.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from companion.content.decks.importers.workbooks import read_workbook

        return read_workbook(raw, result)
    for start, kind in _OTHER_DOCUMENTS.items():
        if raw.startswith(start):
            raise UserError(f"is {kind}. Save the questions as xlsx, CSV or plain text.")
    text = text_of(raw, result)
    if not text.strip():
        raise UserError("is empty. Check that it was saved or downloaded in full.")
    if text.count("\n") > limits.MAX_LINES:
        raise UserError(f"has more than the limit of {limits.MAX_LINES:,} lines. Split it.")
    return _read_text(text, result)


def _read_text(text: str, result: ImportResult) -> bool:
    if records.JSON.match(records.COMMENT.sub("", text[:5000])):
        records.read_json(records.COMMENT.sub("", text), result)
        return True
    if records.TOML.search(text):
        records.read_toml(text, result)
        return True
    if re.match(r"\s*<(?:!doctype|html|\?xml)", text, re.IGNORECASE):
        raise UserError("is a web page or XML. Download the raw file, or save the questions as xlsx or CSV.")
    lines = text.split("\n")
    if delimited.read_with_header(lines, result):
        return True
    if plain_text.OPEN_TRIVIA_QA.search(text):
        plain_text.read_open_trivia_qa(lines, result)
    elif plain_text.AIKEN.search(text) and _LETTER_A.search(text):
        plain_text.read_aiken(lines, result)
    elif records.WRAPPED_JSON.search(text):
        raise UserError(
            "has other text round its JSON. Delete all before the first bracket and after the last."
        )
    elif _YAML.search(text, endpos=100_000):
        from companion.content.decks.importers.yaml_lists import read_yaml

        read_yaml([line.replace("\xa0", " ") for line in lines], result)
    else:
        return delimited.read_without_header(lines, result)
    return True
