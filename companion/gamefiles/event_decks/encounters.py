"""The owner's titles, words and pictures on the encounters of a game whose rules are code: Starfarers.

Cards are matched by id, and a choice's label names one of the encounter's endings.
"""

import csv
import io
from typing import Any

from companion.content.board_editor import BoardEditor
from companion.content.decks.text import some_of
from companion.engine.game import AnyGame
from companion.errors import UserError
from companion.games.datagame.cards import EventDeck

FILE = "encounters"
UNTITLED = "Encounter"
MAX_ENDINGS = 4


def has_encounters(game: AnyGame) -> bool:
    return FILE in game.forms


def sheet_of(editor: BoardEditor, game: AnyGame) -> bytes:
    """The encounters as they stand, as a CSV file for the owner to rewrite."""
    if not has_encounters(game):
        raise UserError(f"{game.title} has no encounters to rewrite. Pick a game that has.")
    values, written = editor.read(game, FILE), io.StringIO()
    writer = csv.writer(written)
    pairs = [f"{word} {n}" for n in range(1, MAX_ENDINGS + 1) for word in ("Choice", "Outcome")]
    writer.writerow(["Id", "Kind", "Title", "Text", "Picture", *pairs])
    for card in values["cards"]:
        endings = [cell for name, ending in card["endings"].items() for cell in (name, ending["text"])]
        words = card.get("title") or UNTITLED, card.get("text") or _opening(values, card)
        cells = [card["id"], card["kind"], *words, card.get("picture", ""), *endings]
        # A spreadsheet would run such a cell as a formula. The blank is dropped when the sheet is read.
        writer.writerow([f" {cell}" if cell.startswith(tuple("=+-@")) else cell for cell in cells])
    return written.getvalue().encode("utf-8-sig")


def reword(editor: BoardEditor, game: AnyGame, deck: EventDeck) -> list[str]:
    """What the encounters do stays as it is. Returns notes on what was and was not used."""
    revision, values = editor.revision(game, FILE), editor.read(game, FILE)
    encounters = {card["id"]: card for card in values["cards"]}
    matched = [card for card in deck.cards if card.id in encounters]
    if not matched:
        raise UserError(
            f"No card of {deck.title} has the id of an encounter ({some_of([*encounters], 3)}). Start from "
            f"the sheet of {game.title}'s encounters, or name each photo after its encounter."
        )
    unused = [card.id for card in deck.cards if card.id not in encounters]
    for card in matched:
        encounter = encounters[card.id]
        if card.title.casefold() != card.id:
            encounter["title"] = "" if card.title == UNTITLED else card.title
        if card.text:
            encounter["text"] = "" if card.text == _opening(values, encounter) else card.text
        if card.picture:
            encounter["picture"] = card.picture
        for choice in card.choices:
            if (ending := encounter["endings"].get(choice.label.casefold())) is None:
                unused.append(f"{card.id}'s choice “{choice.label}”")
            elif choice.text:
                ending["text"] = choice.text
    result = editor.save(game, {FILE: values}, unproven=True, revisions={FILE: revision})
    if not result.saved:
        raise UserError("\n".join(f"{fault.file}.toml: {fault.text}" for fault in result.faults[:10]))
    notes = [f"{len(matched)} of the {len(encounters)} encounters took their words or pictures from it."]
    return notes + [f"These match no encounter or ending: {some_of(unused)}."] * bool(unused)


def _opening(values: dict[str, Any], card: dict[str, Any]) -> str:
    return str(values["openings"]["merchant" if card["kind"] == "disguise" else card["kind"]])
