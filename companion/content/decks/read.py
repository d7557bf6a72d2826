"""Reads a question file: first as rows, then as questions by a mapping that is proposed or given."""

from collections.abc import Callable, Iterable
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from companion.content.decks import limits
from companion.content.decks.import_result import ImportResult
from companion.content.decks.importers.archives import Attachments, Files, media_at
from companion.content.decks.importers.documents import open_document
from companion.content.decks.importers.layout import ColumnLayout
from companion.content.decks.importers.mapping import IGNORE, Doubt, ImportMapping
from companion.content.decks.importers.proposal import UNKNOWN_FORMAT, lay_out
from companion.content.decks.importers.rows import Document, Worksheet
from companion.content.decks.question_reader import QuestionReader
from companion.content.decks.text import clean, quoted, some_of
from companion.errors import UserError

PROPOSED = ImportMapping()


def read_file(path: Path, mapping: ImportMapping = PROPOSED, media: Iterable[Path] = ()) -> ImportResult:
    """Pictures and sounds are sought beside the file, in a zip of the same name, and in `media`."""
    try:
        with path.open("rb") as file:
            raw = file.read(limits.MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UserError(
            f"{path}: cannot be read ({error.strerror}). Check the name and its permissions."
        ) from None
    twin = path.with_suffix(".zip")
    places = [path.parent, *([twin] if twin != path and twin.is_file() else []), *media]
    return read_questions(raw, str(path), mapping, lambda: media_at(places))


def read_questions(
    raw: bytes, filename: str, mapping: ImportMapping = PROPOSED, media: Callable[[], Files] = dict
) -> ImportResult:
    """The name serves only for messages and the title. Every question may have been skipped."""
    result = try_reading(raw, filename, mapping, media)
    if result.problem:
        raise UserError(" ".join([result.problem, *map(str, result.document.doubts)]))
    return result


def try_reading(
    raw: bytes, filename: str, mapping: ImportMapping, media: Callable[[], Files]
) -> ImportResult:
    """Where another mapping might find questions, the result has a `problem` and nothing is raised."""
    try:
        document = open_document(raw, mapping)
        stem = PurePosixPath(filename.replace("\\", "/")).stem
        result = ImportResult(document.title or clean(stem.replace("_", " ")), document)
        problem = _read_sheets(result, mapping)
    except UserError as error:
        raise UserError(f"{clean(filename)} {error}") from None
    result.problem = problem and f"{clean(filename)} {problem}"
    if any(question.media for question in result.questions):
        result.find_media(Attachments(media(), document.attachments))
    return result


def _read_sheets(result: ImportResult, mapping: ImportMapping) -> str:
    """The corrections are for the first sheet that has questions, and for those that are headed like it."""
    document = result.document
    sheets = [sheet for sheet in document.sheets if mapping.sheet in ("", sheet.name) and sheet.rows]
    if mapping.sheet and not sheets:
        names = some_of([quoted(sheet.name) for sheet in document.sheets if sheet.name], 20)
        raise UserError(f"has no filled sheet called {quoted(mapping.sheet)}. It has {names or 'only one'}.")
    if not sheets:
        return f"holds no questions (read as {document.format})." if document.sheets else UNKNOWN_FORMAT
    uncorrected = replace(mapping, header=None, columns=())
    layouts = [lay_out(sheet, uncorrected) for sheet in sheets]
    if any(layout.by_headings for layout in layouts):
        # Beside sheets of questions, one with other headings holds scores or instructions.
        for layout in layouts:
            layout.problem = layout.problem or ("" if layout.by_headings or layout.asks else UNKNOWN_FORMAT)
    first = next((layout for layout in layouts if not layout.problem), layouts[0])
    for layout in layouts:
        corrected = mapping != uncorrected and list(layout.headings) == list(first.headings)
        shown, layout = layout is first, lay_out(layout.sheet, mapping) if corrected else layout
        if shown:
            result.layout = layout
        _read_sheet(layout, mapping if corrected else uncorrected, result, len(sheets) > 1)
    if result.layout and result.layout.template and result.layout.sheet.headings is None:
        document.format = f"{result.layout.template} {document.format}"
    if result.questions or result.skipped:
        return ""
    empty = f"holds no questions (read as {document.format}). Add some, or check the file."
    return (result.layout and result.layout.problem) or empty


def _read_sheet(
    layout: ColumnLayout, mapping: ImportMapping, result: ImportResult, one_of_several: bool
) -> None:
    document, name = result.document, f"Sheet {quoted(layout.sheet.name)}"
    blocks = [] if layout.problem else layout.blocks()
    readers = [QuestionReader(layout, block, mapping, document.html) for block in blocks]
    if layout.problem and one_of_several:
        document.note(
            f"{name} is left out, as it has no plain questions and answers. "
            "Choose it alone (--sheet) to correct that."
        )
        return
    for reader in [] if layout.problem else readers:
        reader.read(result)
    unused = (at for at in layout.having(IGNORE) if any(row.cell(at) for row in layout.rows))
    ignored = [
        *dict.fromkeys(layout.name(at) for at in unused if at < layout.width or not layout.sheet.separator)
    ]
    if ignored and not layout.problem:
        layout.notes.append(f"Ignored: {', '.join(ignored)}.")
    for note in layout.notes:
        document.note(f"{name}: {note}" if one_of_several else note)
    for doubt in layout.doubts:
        if all(doubt.text != asked.text for asked in document.doubts):
            _add_samples(doubt, layout.sheet, mapping, document)
            if layout is not result.layout:
                for reading in doubt.readings:
                    reading.mapping["sheet"] = layout.sheet.name
                doubt.text = f"{name}: {doubt.text}"
            document.doubts.append(doubt)


def _add_samples(doubt: Doubt, sheet: Worksheet, mapping: ImportMapping, document: Document) -> None:
    """Shows one question as each answer to the doubt would read it."""
    for reading in doubt.readings:
        other, trial = replace(mapping, **reading.mapping), ImportResult("", Document())
        layout = lay_out(sheet, other)
        layout.rows = [row for row in layout.rows if doubt.where in ("", row.where)][:20]
        for block in [] if layout.problem else layout.blocks():
            QuestionReader(layout, block, other, document.html).read(trial)
        for question in trial.questions[:1]:
            wrong = f", not {some_of([*map(quoted, question.wrong)], 3)}" if question.wrong else ""
            reading.sample = (
                f"{quoted(question.text)} → {' or '.join(map(quoted, question.answers[:4]))}{wrong}"
            )
