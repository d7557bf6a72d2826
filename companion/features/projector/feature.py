"""Keeping track of the projector's page, and of where each board lies in its picture."""

from collections.abc import Sequence

from companion.engine.board import Board
from companion.errors import ConflictError
from companion.features.projector.alignment import Alignment, PictureSize
from companion.features.projector.views import Guides, ProjectorView
from companion.table import Feature, Table, board_key

# The projector's page and the host's both call every 4 s, so two calls in a row may be lost.
SILENCE_SECONDS = 13.0
MAX_PICTURES = 8


class Projector(Feature):
    """The page holds no token, and draws from the spectator's view.

    Anyone may open it, so only a page with the shape that the host aligned counts as the lights.
    """

    name = "projector"

    def __init__(self, table: Table) -> None:
        self._table = table
        self._pictures: dict[PictureSize, float] = {}
        """When each open page will be taken for gone."""
        self._guides: Guides | None = None
        self._guides_end = 0.0
        self._picked: tuple[str, Board] | None = None
        """A board that is being aligned while no game is on it, with its key."""
        self._alignment: Alignment | None = None
        self._outside: frozenset[str] = frozenset()
        self.on_game_switched()

    def note_page(self, picture: PictureSize, replaces: PictureSize | None) -> None:
        if replaces:
            self._pictures.pop(replaces, None)
        self._pictures[picture] = self._table.clock() + SILENCE_SECONDS
        if len(self._pictures) > MAX_PICTURES:
            del self._pictures[min(self._pictures, key=self._rank)]

    def pick(self, key: str, board: Board) -> None:
        """It takes the place of the game's board until the guides go."""
        self._picked = None if key == self._key_in_play() else (key, board)
        self._guides, self._guides_end = Guides(), self._table.clock() + SILENCE_SECONDS
        self._use(self._saved())

    def board(self) -> Board:
        return self._picked[1] if self._picked else self._table.running().board

    def show_guides(self, board: str, guides: Guides, draft: Alignment) -> None:
        """The draft is used until it is saved, or the guides go."""
        self._require(board)
        self._guides, self._guides_end = guides, self._table.clock() + SILENCE_SECONDS
        self._use(draft)

    def hide_guides(self) -> None:
        self._guides = self._picked = None
        self._use(self._saved())

    def save(self, board: str, alignment: Alignment) -> None:
        self._require(board)
        self._table.notes.set(f"projector/{board}", alignment)
        self._use(alignment)

    def on_game_switched(self) -> None:
        self.hide_guides()

    def tick(self, now: float) -> float | None:
        self._pictures = {picture: ends for picture, ends in self._pictures.items() if ends > now}
        if self._guides and now >= self._guides_end:
            self.hide_guides()
        due = [*self._pictures.values(), *([self._guides_end] if self._guides else [])]
        if self._pictures:
            due += [flash.ends for flash in self._table.lights.flashes]
        return min(due, default=None)

    def can_light(self, spaces: Sequence[str]) -> bool:
        return not self._picked and any(map(self._fits, self._pictures)) and self._outside.isdisjoint(spaces)

    def view(self) -> ProjectorView | None:
        if not self._pictures:
            return None
        picture = max(self._pictures, key=self._rank)
        return ProjectorView(
            picture,
            self._key,
            self._picked is not None,
            self._alignment,
            self._fits(picture),
            len(self._outside),
            self._guides,
            tuple(flash.cue for flash in self._table.lights.flashes),
        )

    @property
    def _key(self) -> str | None:
        return self._picked[0] if self._picked else self._key_in_play()

    def _key_in_play(self) -> str | None:
        session = self._table.session
        return board_key(session.game.id, session.setup.options["board"]) if session else None

    def _fits(self, picture: PictureSize) -> bool:
        return self._alignment is not None and picture.has_the_shape_of(self._alignment.picture)

    def _rank(self, picture: PictureSize) -> tuple[bool, int]:
        """Of several open pages, the projector's is the one that was aligned, or else the largest."""
        return self._fits(picture), picture.width * picture.height

    def _saved(self) -> Alignment | None:
        if self._key is None:
            return None
        return self._table.notes.get(f"projector/{self._key}", Alignment | None, None)  # type: ignore[arg-type]

    def _use(self, alignment: Alignment | None) -> None:
        self._alignment = alignment
        self._outside = alignment.spaces_outside(self.board()) if alignment else frozenset()

    def _require(self, board: str) -> None:
        if board != self._key:
            raise ConflictError("That board is not the one being aligned. Pick it again.")
