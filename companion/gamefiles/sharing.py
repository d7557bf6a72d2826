"""A data game as one file that another table can import: JSON with its pictures and question decks."""

from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
from msgspec import Raw, json

from companion.content.board_export import MAX_EXPORT_BYTES, ExportHeader
from companion.content.decks.library import SHIPPED as SHIPPED_DECKS
from companion.content.decks.library import DeckLibrary
from companion.content.decks.model import Deck
from companion.content.images import PHOTO_PIXELS, normalise_image
from companion.content.library import ContentLibrary
from companion.content.media_store import kind_of
from companion.errors import UserError
from companion.files import MAX_TOML_BYTES, decode_text
from companion.gamefiles.checking import card_pictures_of, game_of, pictures_of
from companion.gamefiles.store import GameStore, SavedFiles

FORMAT = "tabletop-companion-game"
VERSION = 1
MAX_PICTURES = 200


class GameExport(ExportHeader, kw_only=True, forbid_unknown_fields=True):
    files: Raw
    """Decoded only once its size is known."""
    photos: dict[str, bytes] = {}
    decks: dict[str, Deck] = {}
    media: dict[str, bytes] = {}
    """The pictures and sounds of its event cards and questions."""
    scenes: dict[str, Any] | None = None


def export_game(store: GameStore, game_id: str) -> bytes:
    files = store.read(game_id)
    own_decks = [name for name in game_of(files).box.rules.question_decks if name not in SHIPPED_DECKS]
    photos = {name: store.photos.read(name) for name in pictures_of(files)}
    decks = {name: store.library.decks.load(name) for name in own_decks}
    paths = {
        name: store.library.decks.media.path(name)
        for name in (*card_pictures_of(files), *_asked_media(decks))
    }
    media = {name: path.read_bytes() for name, path in paths.items() if path}
    rules, scenes = Raw(json.encode(files)), store.scenes(game_id)
    exported = json.encode(
        GameExport(FORMAT, VERSION, files=rules, photos=photos, decks=decks, media=media, scenes=scenes)
    )
    if len(exported) > MAX_EXPORT_BYTES or len(photos) > MAX_PICTURES:
        raise UserError(
            f"An exported game holds up to 32 MB and {MAX_PICTURES} pictures. Remove some, or a deck."
        )
    return exported


def import_game(store: GameStore, path: Path, name: str) -> SavedFiles:
    """Add the game under a free id. `name` is the file's, for messages. It is heavy work."""
    export, files = _decoded(path, name)
    try:
        wanted = game_of(files).box.rules.question_decks
        photos = {photo: _picture(export, photo) for photo in pictures_of(files)}
        decks = {deck: _deck(export, deck) for deck in wanted if deck not in SHIPPED_DECKS}
        # A trial in an empty folder finds whatever would stop the real import half way.
        with TemporaryDirectory() as scratch:
            _add(GameStore(ContentLibrary({}, Path(scratch))), files, photos, decks, export)
    except UserError as error:
        raise UserError(f"{name}: cannot be played, so it was left out.\n{error}") from None
    return _add(store, files, photos, decks, export)


def _asked_media(decks: dict[str, Deck]) -> set[str]:
    """These keep their names, on which their cards' ids depend."""
    return {name for deck in decks.values() for question in deck.questions for name in question.media}


def _decoded(path: Path, name: str) -> tuple[GameExport, dict[str, Any]]:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_EXPORT_BYTES + 1)
    except OSError as error:
        raise UserError(f"{name}: cannot be read ({error.strerror}). Check the name.") from None
    if len(raw) > MAX_EXPORT_BYTES:
        raise UserError(f"{name}: larger than the limit of 32 MB. Check that it is the right file.")
    try:
        text = decode_text(raw)[0]
        header = json.decode(text, type=ExportHeader) if text.lstrip().startswith("{") else ExportHeader()
        if header.format != FORMAT:
            raise UserError(f"{name}: is not a game. Pick a file that was made by exporting a game.")
        if header.version != VERSION:
            raise UserError(
                f"{name}: is version {header.version} of the format, and this table reads version {VERSION}. "
                "Upgrade the companion."
            )
        export = json.decode(text, type=GameExport)
        if len(export.files) > 2 * MAX_TOML_BYTES or len(export.photos) > MAX_PICTURES:
            raise UserError(
                f"{name}: holds over 4 MB of rules or {MAX_PICTURES} pictures. Export a smaller game."
            )
        return export, json.decode(export.files, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise UserError(f"{name}: is damaged or cut short ({str(error)[:120]}). Export it again.") from None


def _picture(export: GameExport, photo: str) -> bytes:
    """Redrawn, which checks it and strips whatever else its file held."""
    if photo not in export.photos:
        raise UserError(f"The picture {photo} is missing. Export the game again from its own table.")
    return normalise_image(export.photos[photo], PHOTO_PIXELS, f"The picture {photo}")


def _deck(export: GameExport, deck: str) -> Deck:
    if deck not in export.decks:
        raise UserError(f'The question deck "{deck}" is missing. Export the game again from its own table.')
    return export.decks[deck]


def _add(
    store: GameStore,
    files: dict[str, Any],
    photos: dict[str, bytes],
    decks: dict[str, Deck],
    export: GameExport,
) -> SavedFiles:
    files, media, renamed = json.decode(json.encode(files)), export.media, {}
    for old, jpeg in photos.items():
        renamed[old] = store.photos.add_photo(jpeg)
        store.photos.keep(renamed[old])
    for sheet in files["board"]["sheets"]:
        sheet["photo"] = renamed.get(sheet.get("photo"), "")
    for name in card_pictures_of(files):
        # With no name to keep, it is redrawn like the board's photos.
        renamed[name] = (
            store.library.decks.media.add(media[name], "picture", "A card's picture")
            if name in media
            else name
        )
    for deck in files.get("cards", {}).get("decks", {}).values():
        for card in deck["cards"]:
            if card.get("picture") in renamed:
                card["picture"] = renamed[card["picture"]]
    for name in _asked_media(decks) & media.keys():
        if store.library.decks.media.add(media[name], kind_of(name), name) != name:
            raise UserError(f"The file {name[:40]} is damaged. Export the game again from its own table.")
    if names := {old: _add_deck(store.library.decks, old, deck) for old, deck in decks.items()}:
        files["game"]["question_decks"] = [names.get(old, old) for old in files["game"]["question_decks"]]
    result = store.save(files, scenes=export.scenes)
    if not result.saved:
        raise UserError("\n".join(f"{fault.file}.toml: {fault.text}" for fault in result.faults[:10]))
    return result


def _add_deck(library: DeckLibrary, name: str, deck: Deck) -> str:
    """A deck that the table has already is used as it is. Another of the same name is never replaced."""
    taken = library.names()
    for candidate in (f"{name[:34]}-{number}" if number > 1 else name for number in count(1)):
        if candidate not in taken:
            library.save(candidate, deck)
            break
        if taken[candidate] == deck.title and library.load(candidate) == deck:
            break
    return candidate
