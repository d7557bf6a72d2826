"""A card that unfolds on the phone of the player on the left, who reads it out."""

from collections.abc import Iterator

from companion.engine.prompts import Choose, Option, Prompt
from companion.games.datagame.kit import DataPlay
from companion.games.datagame.steps import Reading


def _can_read(play: DataPlay, seat: int) -> bool:
    return play.state.players[seat].phone and not play.state.players[seat].bot


def reader_for(play: DataPlay, seat: int, deck: str) -> int | None:
    """Nobody is made to read to a bot. With no reader, the screens show the whole card."""
    found = play.kit.box.cards_file.decks[deck]
    if not found.read_aloud or found.secret or play.state.players[seat].bot:
        return None
    return next((other for other in play.others(seat) if _can_read(play, other)), None)


def reader_now(play: DataPlay) -> int | None:
    """Worked out afresh each time, as a reader may leave in mid-card."""
    reader = play.state.shown.reader if play.state.shown else None
    return reader if reader is not None and _can_read(play, reader) else None


def done_prompt(seat: int, *, required: bool) -> Choose:
    return Choose(
        key="read",
        seat=seat,
        text="Read it aloud.",
        doing="is reading a card aloud",
        required=required,
        options=(Option("done", "I have read it"),),
    )


def reading_prompts(play: DataPlay, step: Reading) -> Iterator[Prompt]:
    reader = reader_now(play)
    yield done_prompt(play.state.turn if reader is None else reader, required=True)


def finish(play: DataPlay) -> None:
    """Everyone may now see the card."""
    if play.state.shown:
        play.state.shown.reader = None


def finish_step(play: DataPlay, step: Reading, prompt: Prompt | None = None, answer: str = "") -> None:
    finish(play)
    play.state.replace_step()


def skip_unless_read_aloud(play: DataPlay, step: Reading) -> bool:
    if nobody_reads := reader_now(play) is None:
        finish_step(play, step)
    return nobody_reads
