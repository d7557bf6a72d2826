"""What the host page does with a question file. Each is slow, and meant for a process of its own."""

from collections.abc import Collection
from itertools import count
from pathlib import Path
from typing import Any, Literal

from companion.content.decks import export
from companion.content.decks.library import MAX_NAME_LENGTH, MAX_TITLE_LENGTH, DeckLibrary, name_for
from companion.content.decks.model import CATEGORIES
from companion.content.decks.read import read_questions
from companion.errors import UserError

SAMPLES = 5
SKIPS_SHOWN = 200


def preview(upload: Path, filename: str) -> dict[str, Any]:
    reading = read_questions(upload.read_bytes(), filename)
    deck, questions = reading.deck(), reading.questions
    # From all through the file, as a column that slips does so after the first rows.
    spread = sorted({n * (len(questions) - 1) // (SAMPLES - 1) for n in range(SAMPLES)}) if questions else []
    return {
        "format": reading.format,
        "title": deck.title,
        "questions": len(questions),
        "typed": sum(not question.wrong for question in questions),
        "cards": len(deck.cards),
        "samples": [
            {"text": q.text, "answers": q.answers, "wrong": q.wrong, "category": CATEGORIES.get(q.category)}
            for q in (questions[at] for at in spread)
        ],
        "notes": reading.notes,
        "skipped": reading.skipped[:SKIPS_SHOWN],
        "skipped_count": len(reading.skipped),
    }


def keep(library: DeckLibrary, upload: Path, filename: str, title: str, replacing: str) -> dict[str, Any]:
    """Under the name `replacing`, or else under a name and a title that no other deck has."""
    reading = read_questions(upload.read_bytes(), filename)
    if not reading.questions:
        first = reading.skipped[0]
        raise UserError(f"{filename} has no usable question, so nothing was kept. {first.where}: {first.why}")
    others = {name: known.casefold() for name, known in library.names().items() if name != replacing}
    title = _free(title or reading.deck().title, " {}", MAX_TITLE_LENGTH, others.values())
    name = replacing or _free(name_for(title), "-{}", MAX_NAME_LENGTH, others)
    deck = reading.deck(title)
    library.save(name, deck, replace=bool(replacing))
    return {"name": name, "title": deck.title, "questions": len(reading.questions)}


def exported(library: DeckLibrary, name: str, ending: Literal["xlsx", "csv"]) -> bytes:
    return (export.as_xlsx if ending == "xlsx" else export.as_csv)(library.load(name))


def _free(wanted: str, suffix: str, longest: int, taken: Collection[str]) -> str:
    endings = (suffix.format(number) if number > 1 else "" for number in count(1))
    tries = (wanted[: longest - len(ending)] + ending for ending in endings)
    return next(text for text in tries if text.casefold() not in taken)
