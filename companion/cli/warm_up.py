"""Getting a game ready before anyone asks for it, off the table's thread."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from companion.content.library import ContentLibrary
from companion.engine.game import AnyGame
from companion.errors import UserError
from companion.features.scenes.files import load_rules

# Python runs one thread at a time, so the first page would be slower if this began at once.
DELAY_SECONDS = 0.5


@contextmanager
def warming_up(library: ContentLibrary, game_id: str, resumed: AnyGame | None = None) -> Iterator[None]:
    """Soon after this is entered, a thread loads the game's modules, and the files that the library keeps."""
    timer = threading.Timer(DELAY_SECONDS, _load, (library, game_id, resumed))
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()


def _load(library: ContentLibrary, game_id: str, resumed: AnyGame | None) -> None:
    if resumed:
        load_rules(library, resumed)
    # Whoever starts the game is told of a file that has a fault.
    with suppress(UserError):
        game = library.game(game_id)
        load_rules(library, game)
        library.kit(game, game.seats[0])
    # As after the command's own imports: a full collection would search all of this, in the middle of a move.
    gc.freeze()
