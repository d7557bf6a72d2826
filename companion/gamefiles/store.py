"""Reading, saving and deleting the data games in DATA/games/."""

import shutil
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from msgspec import Struct

from companion.content.library import ContentLibrary
from companion.content.photo_store import PhotoStore
from companion.content.toml_writer import as_toml
from companion.engine.plan import Fault
from companion.errors import ConflictError, NotFoundError, UserError
from companion.files import MAX_TOML_BYTES, slug, write_safely
from companion.gamefiles.checking import Files, pictures_of, review
from companion.gamefiles.scenes import read_scenes, scenes_file
from companion.games import GAME_ID, Catalogue, read_data_files
from companion.games.datagame.analysis import Finding
from companion.games.datagame.game import DataGame
from companion.games.datagame.loading import FILES
from companion.schemas import validate


class Listing(Struct, frozen=True):
    id: str
    title: str
    shipped: bool
    """A shipped game cannot be changed. It serves as a template."""
    problem: str = ""
    """Why it cannot be played."""


class SavedFiles(Struct, frozen=True):
    saved: bool
    id: str
    revision: str = ""
    faults: list[Fault] = []
    findings: list[Finding] = []


class GameStore:
    """Saved games hold their own copy of the files, so nothing here can harm one."""

    def __init__(self, library: ContentLibrary) -> None:
        assert library.folder, "games are kept in a data folder"
        self.library = library
        self.photos = PhotoStore(library.folder)
        self._root = library.folder / "games"
        self._catalogue = library.games if isinstance(library.games, Catalogue) else Catalogue(library.folder)

    def listing(self) -> list[Listing]:
        """Every data game, broken ones too."""
        games = [game for game in self._catalogue.values() if isinstance(game, DataGame)]
        broken = {name: why for name, why in self._catalogue.left_out().items() if self._own(name)}
        return [
            *(Listing(game.id, game.title, not self._own(game.id)) for game in games),
            *(Listing(name, name, False, why) for name, why in broken.items()),
        ]

    def read(self, game_id: str) -> dict[str, Any]:
        """Its files by name, whether or not they have faults."""
        return read_data_files(self._folder(game_id))

    def revision(self, game_id: str) -> str:
        """Changes whenever a file does. Take it before `read`, so that it is never the newer."""
        folder = self._folder(game_id)
        try:
            return _revision_of(
                {name: path.read_bytes() for name in FILES if (path := folder / f"{name}.toml").exists()}
            )
        except OSError as error:
            raise UserError(f"{folder}: cannot be read ({error.strerror}). Check its permissions.") from None

    def scenes(self, game_id: str) -> dict[str, Any] | None:
        """Those that are this game's alone, the owner's first."""
        owners = self._root.parent / "scenes" / f"{game_id}.toml"
        return read_scenes(owners, self._folder(game_id) / "scenes.toml")

    def copy(self, files: Files, original: str) -> SavedFiles:
        """Add a game that began as `original`, and so has its scenes, unless that has been deleted since."""
        exists = self._own(original) or isinstance(self._catalogue.get(original), DataGame)
        return self.save(files, scenes=self.scenes(original) if exists else None)

    def save(
        self, files: Files, game_id: str = "", revision: str = "", *, scenes: dict[str, Any] | None = None
    ) -> SavedFiles:
        """Replace the owner's game `game_id`. With none, or a shipped one's, add a game named for its title.

        Nothing is written if there are faults. `revision` is the one that the edit started from: if the game
        has been saved since, this raises ConflictError.
        """
        found = review(self.library, _named(files, "new"))
        if found.faults:
            return SavedFiles(False, game_id, faults=found.faults)
        if not self._own(game_id):
            game_id, revision = self._free_id(files["game"]["title"]), ""
        files = _named(files, game_id)
        texts = {
            name: as_toml(name, validate(FILES[name], files[name], name)) for name in FILES if name in files
        }
        if any(len(text) > MAX_TOML_BYTES for text in texts.values()):
            raise UserError(f"That would make a file of over {MAX_TOML_BYTES:,} bytes. Remove some of it.")
        scenes_text = scenes and scenes_file(scenes)
        # The same save may be sent again after its reply was lost.
        if revision and self.revision(game_id) not in (revision, _revision_of(texts)):
            raise ConflictError(
                "The game was saved from somewhere else while you were editing it, so yours was not saved "
                "over it. Open it again, and bring your changes across."
            )
        for photo in pictures_of(files):
            self.photos.keep(photo)
        for name, text in texts.items():
            write_safely(self._root / game_id / f"{name}.toml", text)
        if scenes_text:
            write_safely(self._root / game_id / "scenes.toml", scenes_text)
        for name in FILES.keys() - texts.keys():
            (self._root / game_id / f"{name}.toml").unlink(missing_ok=True)
        return SavedFiles(True, game_id, _revision_of(texts), findings=found.findings)

    def remove(self, game_id: str) -> None:
        """Its photos stay, as a saved game may show them."""
        folder = self._folder(game_id)
        if not self._own(game_id):
            raise UserError("A shipped game cannot be deleted. Pick one of your own.")
        try:
            shutil.rmtree(folder)
        except OSError as error:
            raise UserError(
                f"{folder}: cannot be deleted ({error.strerror}). Check its permissions."
            ) from None
        # LED mappings and saved games still know the game by this name, so no new game may take it.
        write_safely(self._root / f"{game_id}.deleted", b"")

    def _own(self, game_id: str) -> bool:
        usable = GAME_ID.fullmatch(game_id) and not self._catalogue.is_reserved(game_id)
        return bool(usable) and (self._root / game_id).is_dir()

    def _folder(self, game_id: str) -> Path:
        if self._own(game_id):
            return self._root / game_id
        if isinstance(game := self._catalogue.get(game_id), DataGame):
            return game.folder
        if game:
            raise NotFoundError(
                f'"{game_id}" is written in Python, and this is for games that are made of data. '
                f"Try `companion selfplay {game_id} --check`, or `companion playtest {game_id} --bots`."
            )
        known = ", ".join(each.id for each in self.listing())
        raise NotFoundError(f'There is no game "{game_id[:40]}" that is made of data. Pick from: {known}.')

    def _free_id(self, title: str) -> str:
        stem = slug(title.replace("'", ""), 34) or "game"
        names = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
        return next(
            name
            for name in names
            if not (self._catalogue.is_reserved(name) or (self._root / name).exists())
            and not (self._root / f"{name}.deleted").exists()
        )


def _named(files: Files, game_id: str) -> Files:
    board = files.get("board")
    return {**files, "board": board | {"game": game_id}} if isinstance(board, dict) else files


def _revision_of(texts: dict[str, bytes]) -> str:
    return sha256(b"\0".join(texts.get(name, b"") for name in FILES)).hexdigest()[:16]
