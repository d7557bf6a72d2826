"""What the host page does with a question file. Each is slow, and meant for a process of its own."""

from collections.abc import Collection
from itertools import count
from pathlib import Path
from typing import Any, Literal

from companion.content.decks import export
from companion.content.decks.import_result import clean
from companion.content.decks.library import MAX_NAME_LENGTH, MAX_TITLE_LENGTH, DeckLibrary, name_for
from companion.content.decks.model import CATEGORIES
from companion.content.decks.read import read_questions
from companion.errors import UserError

SAMPLES = 5
SKIPS_SHOWN = 200


def preview(upload: Path, filename: str) -> dict[str, Any]:
    result = read_questions(upload.read_bytes(), filename)
    deck, questions = result.deck(), result.questions
    # From all through the file, as a column that slips does so after the first rows.
    spread = sorted({n * (len(questions) - 1) // (SAMPLES - 1) for n in range(SAMPLES)}) if questions else []
    return {
        "format": result.format,
        "title": deck.title,
        "questions": len(questions),
        "typed": sum(not question.wrong for question in questions),
        "cards": len(deck.cards),
        "samples": [
            {"text": q.text, "answers": q.answers, "wrong": q.wrong, "category": CATEGORIES.get(q.category)}
            for q in (questions[at] for at in spread)
        ],
        "notes": result.notes,
        "skipped": result.skipped[:SKIPS_SHOWN],
        "skipped_count": len(result.skipped),
    }


def save(library: DeckLibrary, upload: Path, filename: str, title: str, replacing: str) -> dict[str, Any]:
    """Under the name `replacing`, or else under a name and a title that no other deck has."""
    if replacing and replacing not in library.names():
        raise UserError("The deck to replace is no longer there. Save this one as a new deck.")
    result = read_questions(upload.read_bytes(), filename)
    if not result.questions:
        first = result.skipped[0]
        raise UserError(f"{filename} has no usable question, so nothing was kept. {first.where}: {first.why}")
    others = {name: known.casefold() for name, known in library.names().items() if name != replacing}
    title = _unused(clean(title) or result.deck().title, " {}", MAX_TITLE_LENGTH, others.values())
    name = replacing or _unused(name_for(title), "-{}", MAX_NAME_LENGTH, others)
    deck = result.deck(title)
    library.save(name, deck, replace=bool(replacing))
    return {"name": name, "title": deck.title, "questions": len(result.questions)}


def export_deck(library: DeckLibrary, name: str, ending: Literal["xlsx", "csv"]) -> bytes:
    return (export.as_xlsx if ending == "xlsx" else export.as_csv)(library.load(name))


def _unused(wanted: str, suffix: str, longest: int, taken: Collection[str]) -> str:
    endings = (suffix.format(number) if number > 1 else "" for number in count(1))
    tries = (wanted[: longest - len(ending)] + ending for ending in endings)
    return next(text for text in tries if text.casefold() not in taken)
