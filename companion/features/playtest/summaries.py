"""A saved game's summary, from its history. This is too slow for the table's thread."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from companion.content.library import SHIPPED, ContentLibrary
from companion.content.playtest.summary import Departure, GameSummary, Summariser, card_labels
from companion.engine.events import NOTE as PLAIN_SENTENCE
from companion.engine.events import Event
from companion.table import GameHistory, Moment, read_history

NOTE = "summary"
# A longer wait for one action was a break in play.
MAX_WAIT_SECONDS = 600


def summarise(library: ContentLibrary, folder: Path, number: int) -> GameSummary:
    history = read_history(library, folder, number)
    game, play, setup = history.game, history.play, history.setup
    moments = _until_the_win(history)
    summariser = Summariser()
    for before, moment in pairwise(moments):
        if moment.acted:
            summariser.add(moment.turns, moment.turn, [*moment.events, *_unlogged_moves(before, moment)])
        if moment.seconds is not None and moment.seconds <= MAX_WAIT_SECONDS:
            person = before.people[moment.turn] is not None
            summariser.add_time(moment.turns, moment.turn, moment.seconds, person=person)
    summary = summariser.finish(game, play)
    summary.labels = card_labels(game, play, summary.tries)
    summary.people = len({(seat, name) for m in moments for seat, name in enumerate(m.people) if name})
    summary.bot_won = summary.winner is not None and moments[-1].people[summary.winner] is None
    summary.departures = _departures(history, moments)
    summary.started, summary.options, summary.last_save = setup.started, setup.options, history.last_save
    board = setup.options.get("board", SHIPPED).replace("-", " ").capitalize()
    quick = game.quick and all(setup.options.get(name) == value for name, value in game.quick.items())
    summary.variant = f"{board} board, {'quick' if quick else 'full'} game"
    return summary


def _until_the_win(history: GameHistory) -> list[Moment]:
    """To get up from a game that is over is not to leave it early."""
    moments = history.moments
    if history.play.state.winner is None:
        return moments
    return moments[: max((n for n, moment in enumerate(moments) if moment.acted), default=0) + 1]


def _unlogged_moves(before: Moment, moment: Moment) -> Iterator[Event]:
    """The first release logged only sentences, so its moves are found from where the pawns stand."""
    kinds = {event.kind for event in moment.events}
    if PLAIN_SENTENCE in kinds and "pawn.moved" not in kinds:
        for earlier, later in zip(before.spaces, moment.spaces, strict=True):
            for was, space in zip(earlier, later, strict=False):
                if space != was:
                    yield Event(kind="pawn.moved", facts={"space": space})


def _departures(history: GameHistory, moments: list[Moment]) -> list[Departure]:
    """Whoever gave up a seat and did not come back to it, and everyone in a game that was never finished."""

    def at(moment: Moment, seat: int) -> Departure:
        return Departure(history.round_of(moment.turns), next(filter(None, moment.spaces[seat]), ""))

    left: dict[tuple[int, str], Departure] = {}
    for before, moment in pairwise(moments):
        for seat, (was, name) in enumerate(zip(before.people, moment.people, strict=True)):
            if was and was != name:
                left[seat, was] = at(moment, seat)
            if name:
                left.pop((seat, name), None)
    if history.play.state.winner is None:
        left |= {(seat, name): at(moments[-1], seat) for seat, name in enumerate(moments[-1].people) if name}
    return list(left.values())
