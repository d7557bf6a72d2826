"""Checking, saving and removing an owner's boards and corrected cards."""

from collections.abc import Iterator, Mapping
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from msgspec import Struct

from companion.content.library import SHIPPED, ContentLibrary, faults_in
from companion.content.photo_store import PhotoStore
from companion.content.playtest.board_trial import Playtest, run_playtest
from companion.content.toml_writer import as_toml
from companion.engine.game import AnyGame, Content
from companion.engine.plan import Fault
from companion.errors import ConflictError, UserError
from companion.files import MAX_TOML_BYTES, read_toml, slug, write_safely
from companion.schemas import validate

MAX_FAULTS = 200


class SaveResult(Struct, frozen=True):
    saved: bool
    game: str
    board: str
    faults: list[Fault] = []
    trial: Playtest | None = None
    notes: list[str] = []
    revisions: dict[str, str] = {}
    """Of the files that were written, to send with the next save."""
    title: str = ""
    """The name under which a saved board is listed."""


class BoardEditor:
    """`changed` is always some of a game's files by name. The rest are as saved, with the board `board`."""

    def __init__(self, library: ContentLibrary) -> None:
        assert library.folder, "boards are kept in a data folder"
        self.library = library
        self.folder = library.folder
        self.photos = PhotoStore(library.folder)

    def own_path(self, game: AnyGame, file: str, board: str = "") -> Path:
        if file not in game.forms:
            raise UserError(f'{game.title} has no file "{file[:40]}". It has: {", ".join(game.forms)}.')
        if file == "board":
            return self.folder / "boards" / game.id / f"{board}.toml"
        return self.folder / "boxes" / game.id / f"{file}.toml"

    def summary(self, game: AnyGame) -> dict[str, object]:
        """What there is to edit: the game's boards, and its other files."""
        titles = self.library.board_titles(game)
        return {
            "id": game.id,
            "title": game.title,
            "legend": game.legend,
            "boards": [{"name": name, "title": title} for name, title in titles.items()],
            "box": [
                {
                    "file": file,
                    "holds": [name for name in schema.model_fields if name != "version"],
                    "corrected": self.own_path(game, file).exists(),
                }
                for file, schema in game.forms.items()
                if file != "board"
            ],
        }

    def revision(self, game: AnyGame, file: str, board: str = SHIPPED) -> str:
        """Changes whenever the saved file does. Take it before `read`, so that it is never the newer."""
        self.own_path(game, file)
        path = self.library.path(game, file, board)
        try:
            return _revision_of(path.read_bytes())
        except OSError as error:
            raise UserError(f"{path}: cannot be read ({error.strerror}). Check its permissions.") from None

    def read(self, game: AnyGame, file: str, board: str = SHIPPED) -> dict[str, Any]:
        """A file that fits its form, though it may have faults."""
        self.own_path(game, file)
        path = self.library.path(game, file, board)
        values = read_toml(path)
        validate(game.forms[file], values, path.name)
        return values

    def faults(self, game: AnyGame, changed: Content, board: str = SHIPPED) -> list[Fault]:
        files, schema_faults = {}, []
        for file in dict.fromkeys([*changed, *game.forms]):
            self.own_path(game, file)
            try:
                files[file] = changed[file] if file in changed else self.read(game, file, board)
                validate(game.forms[file], files[file], "")
            except UserError as error:
                schema_faults += [
                    Fault(line.removeprefix(": "), file=file) for line in str(error).splitlines()
                ]
        return (schema_faults or [*faults_in(game, files), *self._missing_photos(files["board"])])[
            :MAX_FAULTS
        ]

    def save(
        self,
        game: AnyGame,
        changed: Content,
        board: str = SHIPPED,
        *,
        unproven: bool = False,
        revisions: Mapping[str, str] | None = None,
    ) -> SaveResult:
        """Nothing is written unless bots finish their games, or `unproven` says to do without them.

        A changed board replaces `board`, or is added under a new name if that is the shipped one.
        `revisions` are those that the edit started from. A file saved since then raises ConflictError.
        """
        if faults := self.faults(game, changed, board):
            return SaveResult(False, game.id, board, faults)
        files = {file: changed.get(file) or self.read(game, file, board) for file in game.forms}
        trial = None if unproven else run_playtest(self.library, game, files)
        if trial and trial.problem:
            return SaveResult(False, game.id, board, trial=trial)
        expected = {file: revision for file, revision in (revisions or {}).items() if file in changed}
        title, notes = "", []
        if "board" in changed:
            wanted = changed["board"]["name"].strip() or "My board"
            if board not in self.library.boards(game)[1:]:
                board = self._free_name(game, wanted)
                expected.pop("board", None)
            title = self._free_title(game, wanted, board)
            changed = {**changed, "board": _renamed(changed["board"], title)}
            if title != wanted:
                notes.append(f'Another board is called "{wanted}", so this one is "{title}".')
        texts = {file: as_toml(file, validate(game.forms[file], changed[file], file)) for file in changed}
        if any(len(text) > MAX_TOML_BYTES for text in texts.values()):
            raise UserError(f"That would make a file of over {MAX_TOML_BYTES:,} bytes. Remove some of it.")
        written = {file: _revision_of(text) for file, text in texts.items()}
        for file, revision in expected.items():
            # The same save may be sent again after its reply was lost.
            if self.revision(game, file, board) not in (revision, written[file]):
                raise ConflictError(
                    f'"{file}" was saved from somewhere else while you were editing it, so yours was not '
                    "saved over it. Open it again, and bring your changes across."
                )
        for photo in photos_of(files["board"]):
            self.photos.keep(photo)
        for file, text in texts.items():
            write_safely(self.own_path(game, file, board), text)
        notes += self.unplayable(game) if changed.keys() - {"board"} else []
        return SaveResult(True, game.id, board, trial=trial, notes=notes, revisions=written, title=title)

    def remove(self, game: AnyGame, file: str, board: str = SHIPPED) -> None:
        """Saved games hold their own copy, and photos stay."""
        if file == "board" and self.library.path(game, file, board) == self.library.shipped_path(game, file):
            raise UserError("The shipped board cannot be deleted. Pick one of your own.")
        path = self.own_path(game, file, board)
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise UserError(f"{path}: cannot be deleted ({error.strerror}). Check its permissions.") from None
        if file == "board":
            self.library.retire_name(game.id, board)

    def unplayable(self, game: AnyGame) -> Iterator[str]:
        """Corrected cards serve every board of their game, and may not suit them all."""
        for board, title in self.library.board_titles(game).items():
            if faults := self.faults(game, {}, board):
                yield f'The board "{title}" cannot be played as things stand. {faults[0].text}'

    def _missing_photos(self, plan: dict[str, Any]) -> Iterator[Fault]:
        for sheet in plan["sheets"]:
            if sheet.get("photo") and not self.photos.photo(sheet["photo"]):
                text = (
                    f"The photo {sheet['photo']} is not in the data folder. Add a photo again, or remove it."
                )
                yield Fault(text, sheet["id"])

    def _free_name(self, game: AnyGame, title: str) -> str:
        stem = slug(title.replace("'", ""), 34) or "board"
        taken = self.library.boards(game)
        names = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
        return next(
            name for name in names if name not in taken and not self.library.is_retired(game.id, name)
        )

    def _free_title(self, game: AnyGame, title: str, board: str) -> str:
        taken = {each for name, each in self.library.board_titles(game).items() if name != board}
        titles = (f"{title[:54]} {n}" if n > 1 else title for n in count(1))
        return next(each for each in titles if each not in taken)


def _renamed(plan: dict[str, Any], title: str) -> dict[str, Any]:
    """A board's only sheet follows its name, if it had that name."""
    first, *others = plan["sheets"]
    if not others and first.get("name") == plan["name"]:
        first = first | {"name": title}
    return plan | {"name": title, "sheets": [first, *others]}


def _revision_of(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def photos_of(plan: dict[str, Any]) -> list[str]:
    return sorted({sheet["photo"] for sheet in plan["sheets"] if sheet.get("photo")})
