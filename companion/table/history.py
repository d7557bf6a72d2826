"""What happened in a saved game, read from its steps. Recaps and reports are made from this.

It holds only what everyone at the table could know, and only play that still stands.
"""

from collections.abc import Collection, Iterator
from contextlib import closing
from functools import cached_property
from itertools import groupby
from math import ceil
from pathlib import Path

from msgspec import Struct, structs

from companion.content.library import ContentLibrary
from companion.engine.events import ANSWER_OVERRULED, NOTE, PLAY_ERASED, Event, overrules
from companion.engine.game import AnyGame, AnyPlay
from companion.engine.play import Play
from companion.engine.turns import RoundState
from companion.errors import CorruptDataError, NotFoundError
from companion.store.records import Entry, Setup, Step
from companion.store.store import DamageFoundError, ReadOnlyStore
from companion.table.log import MESSAGES, REMOVED_NAME, GameLog, entry_of
from companion.table.players import bot_name
from companion.table.referee import MAX_BYTES_RESUMED_AT_START
from companion.table.session import saved_state

# How the first release, whose log has only notes, began the note for an undo.
RELEASED_UNDO = "Undone: "


class Moment(Struct, frozen=True):
    """One saved action, and how the game stood after it."""

    version: int
    turns: int
    """How many turns had begun before it."""
    turn: int
    """The seat that was on move."""
    events: tuple[Event, ...]
    points: tuple[int, ...]
    spaces: tuple[tuple[str | None, ...], ...]
    """For each seat, where each of its pawns is."""
    people: tuple[str | None, ...]
    """For each seat, who plays it. None is a bot. The names are for telling people apart, not for showing."""
    acted: bool
    """False for the start, an undo, a change of seats and whatever else is no part of play."""
    seconds: float | None
    """Since the save before. None if that is not known."""


class GameHistory(Struct, frozen=True, dict=True):
    """A game from its start to its last save. Its first moment is the start."""

    number: int
    game: AnyGame
    setup: Setup
    play: AnyPlay
    """As it stands at the end. Unlike the rest, this holds secrets."""
    moments: list[Moment]
    log: GameLog
    last_save: int

    def events(self, kind: str = "") -> Iterator[Event]:
        return (event for moment in self.moments for event in moment.events if kind in ("", event.kind))

    @cached_property
    def by_turn(self) -> list[list[Moment]]:
        """The moments of each turn, from 1. At 0 are the start and the set-up."""
        start, *rest = self.moments
        if not isinstance(self.play.state, RoundState):
            # Such a game may count its turns in its own way, or not at all.
            return [[start], *(list(each) for _, each in groupby(rest, key=lambda m: (m.turns, m.turn)))]
        played = groupby((moment for moment in rest if moment.turns), key=lambda moment: moment.turns)
        return [
            [start, *(moment for moment in rest if not moment.turns)],
            *(list(each) for _, each in played),
        ]

    def round_of(self, turn: int) -> int:
        return max(1, ceil(turn / len(self.play.state.players)))

    def sentence(self, event: Event) -> str:
        """With the names that the players have now."""
        return self.log.text(entry_of(0, event))


class LastSave(Struct, frozen=True):
    version: int
    winner: int | None
    heavy: bool
    """Its history is for a worker process to read."""


def read_last_save(folder: Path, number: int) -> LastSave:
    """For any thread. It is quick, as it loads no board or deck."""
    try:
        with closing(ReadOnlyStore(folder)) as store:
            if [found for found, _ in store.sessions(1, before=number + 1)] != [number]:
                raise NotFoundError(f"There is no saved game {number}. It may have been deleted.")
            step = store.last_step(number)
            return LastSave(step.version, step.winner, store.is_larger(number, MAX_BYTES_RESUMED_AT_START))
    except DamageFoundError:
        raise _damaged() from None


def read_history(
    library: ContentLibrary, folder: Path, number: int, unnamed: Collection[int] = ()
) -> GameHistory:
    """For any thread but the table's, as it is slow. The seats in `unnamed` lose their players' names."""
    try:
        with closing(ReadOnlyStore(folder)) as store:
            setup, content = store.session(number)
            game, last = library.saved_game(setup.game, content), store.last_step(number)
            play = Play(game.prepare(content, setup.options, len(setup.players)), saved_state(game, last))
            moments = _after_overrules(_not_undone(game, play.kit, store.steps(number, last.version)))
    except DamageFoundError:
        raise _damaged() from None
    for seat, player in enumerate(play.state.players):
        if seat in unnamed and player.name != bot_name(player.colour):
            last = structs.replace(last, removed_names=(*last.removed_names, player.name))
            player.name = REMOVED_NAME
    return GameHistory(number, game, setup, play, moments, GameLog(game, play, last), last.version)


def _damaged() -> CorruptDataError:
    return CorruptDataError("That saved game is damaged. The host can resume it, or restore a backup.")


def _not_undone(game: AnyGame, kit: object, steps: Iterator[tuple[Step, list[Entry]]]) -> list[Moment]:
    """An undo follows on from the step that it went back to, and every other step from the one before."""
    moments: dict[int, Moment] = {}
    follows: dict[int, int] = {}
    previous: tuple[Step, AnyPlay] | None = None
    for step, log in steps:
        play = Play(kit, saved_state(game, step))
        before, earlier = previous or (None, play)
        events = [_event(entry) for entry in log if entry.only is None and entry.kind not in MESSAGES]
        acted, seconds = False, step.seconds
        if before and before.undo and log and _is_undo(log[0]):
            # Damage may have taken the very step.
            follows[step.version] = max((v for v in moments if v <= before.undo.to), default=0)
            events, earlier, seconds = [], play, None
        elif before:
            follows[step.version] = before.version
            by_the_table = play.state.players != earlier.state.players or any(e.kind in MESSAGES for e in log)
            acted = not by_the_table and (bool(log) or step.state != before.state)
            if all(entry.kind == NOTE for entry in log):
                events += game.events_between(earlier, play)
        pawns = game.pawns(play)
        moments[step.version] = Moment(
            step.version,
            earlier.state.turns,
            earlier.state.turn,
            tuple(events),
            tuple(score.points for score in game.scores(play)),
            tuple(tuple(p.space for p in pawns if p.seat == seat) for seat in range(len(play.state.players))),
            tuple(None if player.bot else player.name for player in play.state.players),
            acted,
            seconds,
        )
        previous = step, play
    standing, version = [], max(moments, default=0)
    while version:
        standing.append(moments[version])
        version = follows.get(version, 0)
    return standing[::-1]


def _is_undo(entry: Entry) -> bool:
    if entry.kind == NOTE:
        return entry.seat is None and entry.text.startswith(RELEASED_UNDO)
    return entry.kind == "action.undone"


def _event(entry: Entry) -> Event:
    return Event(entry.text, entry.seat, spaces=entry.spaces, kind=entry.kind, facts=entry.facts)


def _after_overrules(moments: list[Moment]) -> list[Moment]:
    """An overrule erases all play since its answer, which then reads as if it had been judged that way."""
    standing: list[Moment] = []
    for moment in moments:
        overruled = next((event for event in moment.events if event.kind == ANSWER_OVERRULED), None)
        if overruled and (found := _verdict_of(overruled, standing)):
            index, verdict = found
            verdict = structs.replace(verdict, facts=verdict.facts | {"right": overruled.facts["right"]})
            rest = (e for e in moment.events if e is not overruled and e.kind != PLAY_ERASED)
            answered = structs.replace(
                standing[index], events=(verdict, *rest), points=moment.points, spaces=moment.spaces
            )
            standing[index:] = [answered]
        else:
            standing.append(moment)
    return standing


def _verdict_of(overruled: Event, moments: list[Moment]) -> tuple[int, Event] | None:
    for index in reversed(range(len(moments))):
        for event in moments[index].events:
            if overrules(overruled.facts, event.kind, event.facts):
                return index, event
    return None
