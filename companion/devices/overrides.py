"""Tags and mappings learned on the host page. They override the rig file, which is never rewritten."""

import threading
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from companion.devices.rig import Rig
from companion.devices.uids import normalise_uid, spellings, without_padding
from companion.devices.wiring import BoardMapping
from companion.errors import UserError
from companion.files import MAX_TOML_BYTES, parse_toml, read_toml, write_safely


class RigOverrides:
    """Reads and writes what one rig has learned, in a file of the data folder."""

    def __init__(self, rig: Rig, data_folder: Path) -> None:
        self.path = data_folder / "learned" / f"{rig.name}.toml"
        self._rig = rig
        self._saving = threading.Lock()
        self._tags: dict[str, str] = {}
        self._boards: dict[str, BoardMapping] = {}
        self.owners: Mapping[str, str] = {}
        self._by_spelling: Mapping[str, str] = {}
        self.damage: str | None = None
        try:
            self._apply(*(self._check(read_toml(self.path)) if self.path.exists() else ({}, {})))
        except (UserError, OSError) as fault:
            # A damaged file must not keep the table from starting.
            self.damage = f"{fault} Until then only the rig file counts."
            self._apply({}, {})

    def owner_of(self, uid: str) -> str | None:
        return next(filter(None, map(self._by_spelling.get, spellings(uid))), None)

    def enrol(self, pawn: str, uid: str) -> None:
        if not 0 < len(pawn) <= 64 or not pawn.isprintable():
            raise UserError(f"{pawn[:70]!r} cannot name a pawn. Use 1 to 64 ordinary characters.")
        with self._saving:
            self._save({**self._tags, _uid(uid): pawn}, self._boards)

    def unenrol(self, uid: str) -> None:
        uid = _uid(uid)
        with self._saving:
            tags = {known: pawn for known, pawn in self._tags.items() if known != uid}
            if any(uid in uids for uids in self._rig.pawns.values()):
                tags[uid] = ""
            self._save(tags, self._boards)

    def mapping(self, key: str, spaces: Collection[str] | None = None) -> BoardMapping:
        """Each part comes from the first that has it: this board, then its game; learned, then the rig's.

        `spaces` are all the names of the board's spaces. A part of its game's must fit them to count.
        """
        game, line = key.partition("/")[0], self._mappings_of(key)
        if game != key:
            line += [each if spaces is None else each.fitting(spaces) for each in self._mappings_of(game)]
        return BoardMapping(
            next((board.leds for board in line if board.leds is not None), None),
            next((board.sensors for board in line if board.sensors is not None), None),
        )

    def learned_boards(self) -> list[str]:
        return [key for key, mapping in self._boards.items() if mapping != BoardMapping()]

    def _mappings_of(self, key: str) -> list[BoardMapping]:
        return [boards[key] for boards in (self._boards, self._rig.boards) if key in boards]

    def save_mapping(self, key: str, mapping: BoardMapping) -> None:
        with self._saving:
            self._save(self._tags, {**self._boards, key: mapping})

    def _save(self, tags: dict[str, str], boards: dict[str, BoardMapping]) -> None:
        import tomli_w

        raw = {"version": 1, "tags": tags, "boards": {key: _plain(board) for key, board in boards.items()}}
        checked = self._check(raw)
        content = tomli_w.dumps(raw).encode(errors="replace")
        parse_toml(content, str(self.path), MAX_TOML_BYTES)
        if self.damage:
            self._keep_damaged_file()
        write_safely(self.path, content)
        self.damage = None
        self._apply(*checked)

    def _keep_damaged_file(self) -> None:
        try:
            self.path.replace(self.path.with_suffix(".damaged"))
        except FileNotFoundError:
            pass
        except OSError as error:
            raise UserError(
                f"{self.path}: cannot be put aside ({error.strerror}). Check permissions."
            ) from None

    def _check(self, raw: dict[str, Any]) -> tuple[dict[str, str], dict[str, BoardMapping]]:
        from companion.devices.rig_file import OverridesSchema
        from companion.schemas import validate

        form = validate(OverridesSchema, raw, str(self.path))
        tags = {_uid(uid, f"{self.path}: tags: "): pawn for uid, pawn in form.tags.items()}
        return tags, {key: board.mapping() for key, board in form.boards.items()}

    def _apply(self, tags: dict[str, str], boards: dict[str, BoardMapping]) -> None:
        self._tags, self._boards = tags, boards
        listed = {uid: pawn for pawn, uids in self._rig.pawns.items() for uid in uids}
        self.owners = {uid: pawn for uid, pawn in (listed | tags).items() if pawn}
        self._by_spelling = {without_padding(uid): pawn for uid, pawn in self.owners.items()} | self.owners


def _uid(text: str, where: str = "") -> str:
    uid = normalise_uid(text)
    if uid is None:
        raise UserError(f'{where}{text[:70]!r} is not a uid. Give letters and digits, as in "0C000621A5".')
    return uid


def _plain(board: BoardMapping) -> dict[str, Any]:
    parts: dict[str, Any] = {}
    if board.leds is not None:
        parts["leds"] = list(board.leds)
    if board.sensors is not None:
        parts["sensors"] = dict(board.sensors)
    return parts
