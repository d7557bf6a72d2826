"""What is wrong with a game's files, and how its board looks. `files` are always plain values by name."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from companion.content.board_editor import photos_of
from companion.content.library import ContentLibrary, GameSupplies
from companion.content.photo_store import PhotoStore
from companion.engine.board import Board
from companion.engine.plan import Fault, Plan
from companion.games.datagame.analysis import Finding, analyse
from companion.games.datagame.art.icons import is_photo
from companion.games.datagame.art.picture import draw_board
from companion.games.datagame.board import Track
from companion.games.datagame.box import Box
from companion.games.datagame.game import DataGame
from companion.games.datagame.kit import Kit
from companion.games.datagame.loading import checked_game, faults_of

Files = Mapping[str, Any]


class CheckResult(Struct, frozen=True):
    faults: list[Fault]
    """While there is one, the game cannot be played or saved."""
    findings: list[Finding] = []
    """Flaws in a game that can be played. They are looked for once there are no faults."""


class Preview(CheckResult, frozen=True):
    picture: Board | None = None
    """The board as the table would draw it, once there are no faults."""


def review(library: ContentLibrary, files: Files) -> CheckResult:
    if faults := faults_of(files) or list(_lacking(library, files)):
        return CheckResult(faults)
    box = Box.of(files)
    return CheckResult([], analyse(box, _track(box, files)))


def preview(library: ContentLibrary, files: Files) -> Preview:
    found = review(library, files)
    if found.faults:
        return Preview(found.faults)
    box = Box.of(files)
    return Preview([], found.findings, draw_board(box, _track(box, files), {}))


def game_of(files: Files) -> DataGame:
    """Raises UserError if the files have faults."""
    board = files.get("board")
    return checked_game(str(board.get("game")) if isinstance(board, dict) else "", files)


def kit_of(
    library: ContentLibrary, game: DataGame, files: Files, seats: int, given: Mapping[str, object]
) -> Kit:
    """For files that need not be saved."""
    options = library.options(game, given)
    return game.prepare(
        {"board": files["board"], **game.gather(GameSupplies(library), options)}, options, seats
    )


def pictures_of(files: Files) -> list[str]:
    """The photos of the board, in files that have no faults."""
    return sorted(set(photos_of(files["board"])))


def card_pictures_of(files: Files) -> list[str]:
    """These are among the table's media, so none can be fetched before its card is dealt."""
    return sorted({card.picture for card in Box.of(files).cards.values() if is_photo(card.picture)})


def _track(box: Box, files: Files) -> Track:
    return Track(Plan.model_validate(files["board"]).sheets[0], box.rules)


def _lacking(library: ContentLibrary, files: Files) -> Iterator[Fault]:
    for photo in pictures_of(files):
        if not (library.folder and PhotoStore(library.folder).photo(photo)):
            yield Fault(f"The photo {photo} is not in the data folder. Add it again, or remove it.")
    for name in card_pictures_of(files):
        if not library.decks.media.path(name):
            yield Fault(
                f"The picture {name} is not in the data folder. Add it again, or remove it.", file="cards"
            )
    for deck in files["game"].get("question_decks", ()):
        if deck not in library.decks.names():
            yield Fault(
                f'question_decks: there is no deck "{deck}". Import it, or pick another.', file="game"
            )
