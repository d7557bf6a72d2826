"""What the Decks page and `companion cards` do. Each is slow, and meant for a process of its own."""

from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from companion.content.board_editor import BoardEditor
from companion.content.decks.importers.archives import Files, has_sheet, media_at, media_in, open_zip
from companion.content.decks.importers.decoding import ENCODING_NAMES
from companion.content.decks.importers.delimited import SEPARATORS
from companion.content.decks.importers.mapping import ImportMapping
from companion.content.decks.limits import MAX_FILE_BYTES
from companion.content.decks.text import clean, quoted, some_of
from companion.content.images import normalise_image
from companion.content.library import ContentLibrary
from companion.content.media_store import kind_of
from companion.errors import UserError
from companion.gamefiles.event_decks import data_games, encounters
from companion.gamefiles.event_decks.columns import ROLES, ROWS_SEARCHED, Columns
from companion.gamefiles.event_decks.reader import Card, EventImport, read_photos, read_sheet
from companion.gamefiles.event_decks.store import EventDeckStore
from companion.gamefiles.store import GameStore

CARDS_SHOWN = 12
ROWS_SHOWN = 6
SKIPS_SHOWN = 200
_THUMBNAIL_PIXELS = 360

Upload = Sequence[tuple[str, Path]]
"""Files with their names: at most one sheet, and any pictures or zips of them."""


class Placed(Struct, frozen=True):
    game: str
    title: str
    notes: list[str]


def store_of(library: ContentLibrary) -> EventDeckStore:
    if library.folder is None:
        raise UserError("There is no data folder to keep event cards in. Give one with --data.")
    return EventDeckStore(library.folder)


def read(
    library: ContentLibrary, upload: Upload, mapping: ImportMapping, beside: Sequence[Path] = ()
) -> EventImport:
    """`beside` are folders or zips in which a sheet's pictures may also be."""
    media: Files = {}
    sheets, title = [], "My cards"
    for name, path in upload:
        try:
            if path.is_dir():
                media, title = media | media_at([path]), path.resolve().name
            elif kind_of(name) and path.stat():
                media[name] = path.read_bytes
            elif name.lower().endswith(".zip") and not has_sheet(archive := open_zip(path)):
                media, title = media | media_in(archive), name
            else:
                with path.open("rb") as file:
                    sheets.append((name, file.read(MAX_FILE_BYTES + 1)))
        except OSError as error:
            raise UserError(f"{clean(name)}: cannot be read ({error.strerror}). Check its name.") from None
        except UserError as error:
            raise UserError(f"{clean(name)} {error}") from None
    if len(sheets) > 1:
        raise UserError(
            f"Choose one sheet with its pictures. Found: {some_of([quoted(n) for n, _ in sheets])}."
        )
    if not sheets:
        return read_photos(media, title)
    name, raw = sheets[0]
    return read_sheet(raw, name, mapping, media_at([*library.decks.media.folders(), *beside]) | media)


def overview(library: ContentLibrary) -> dict[str, Any]:
    """The imported decks, and the games that can take one."""
    decks, store = store_of(library).listing(), GameStore(library)
    games = [
        {
            "id": each.id,
            "title": each.title,
            "shipped": each.shipped,
            "places": data_games.places_in(store.read(each.id)),
        }
        for each in store.listing()
        if not each.problem
    ]
    worded = [
        {"id": game.id, "title": game.title}
        for game in library.games.values()
        if encounters.has_encounters(game)
    ]
    return {"decks": decks, "games": games, "encounters": worded}


def preview(library: ContentLibrary, upload: Upload, mapping: ImportMapping) -> dict[str, Any]:
    result = read(library, upload, mapping)
    document, samples = result.document, [_sample(card, result) for card in result.cards[:CARDS_SHOWN]]
    return {
        "format": document.format,
        "title": result.title,
        "cards": len(result.cards),
        "samples": samples,
        "notes": document.notes,
        "doubts": document.doubts,
        "skipped": result.skipped[:SKIPS_SHOWN],
        "table": result.columns and _table(result.columns),
        "sheets": [sheet.name for sheet in document.sheets if sheet.name and sheet.rows],
        "separator": document.separator,
        "encoding": document.encoding,
        "choices": {"roles": ROLES, "separators": SEPARATORS, "encodings": ENCODING_NAMES},
    }


def save(
    library: ContentLibrary, upload: Upload, mapping: ImportMapping, title: str, replace: bool
) -> dict[str, Any]:
    deck = read(library, upload, mapping).deck(library.decks.media, title)
    return {
        "name": store_of(library).save(deck, replace=replace),
        "title": deck.title,
        "cards": len(deck.cards),
    }


def use(library: ContentLibrary, name: str, game_id: str, place: str) -> Placed:
    deck, game = store_of(library).load(name), library.game(game_id)
    if encounters.has_encounters(game):
        return Placed(game.id, game.title, encounters.reword(BoardEditor(library), game, deck))
    saved_as, title, where = data_games.add_deck(GameStore(library), game_id, name, deck, place)
    copied = [f"It is a copy, and {game.title} stays as it was."] * (saved_as != game_id)
    return Placed(saved_as, title, [f"They are drawn {where[0].lower()}{where[1:]}.", *copied])


def encounter_sheet(library: ContentLibrary, game_id: str) -> bytes:
    return encounters.sheet_of(BoardEditor(library), library.game(game_id))


def _table(columns: Columns) -> dict[str, Any]:
    places = range(len(columns.roles))
    return {
        "sheet": columns.sheet.name,
        "header": columns.header if columns.sheet.headings is None else None,
        "first_rows": [row.number for row in columns.sheet.rows[:ROWS_SEARCHED]],
        "headings": [heading[:80] for heading in columns.headings],
        "roles": columns.roles,
        "rows": [
            [clean(row.cell(at))[:120] for at in places] for row in columns.rows[:ROWS_SHOWN] if row.cells
        ],
    }


def _sample(card: Card, result: EventImport) -> Card:
    picture = ""
    if name := card.get("picture"):
        try:
            jpeg = normalise_image(result.attachments.files[name](), _THUMBNAIL_PIXELS, name)
            picture = f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"
        except UserError as error:
            result.document.note(str(error))
    return card | {"picture": picture}
