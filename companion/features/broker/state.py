"""What a table says of itself, built up from what any onlooker may know."""

import math
from hashlib import sha256

from msgspec.structs import replace

from companion.features.broker.messages import MAX_SEATS, Credit, PublishedSeat, TableResults, TableState
from companion.features.convention.convention import Convention
from companion.features.convention.match import UNCLOCKED_SECONDS, Match
from companion.features.convention.results import DailyResults, Result
from companion.features.convention.waiting_list import MAX_TICKETS
from companion.features.feed.feature import is_demonstration
from companion.table import Table

# The last round, the results and the next lobby come after the clock has run out.
CHANGEOVER_SECONDS = 120


def table_state(table: Table, convention: Convention | None, identity: TableState) -> TableState:
    state, session = replace(identity, paused=table.game.paused), table.session
    if session and not (convention and is_demonstration(session) and convention.stage_name == "attract"):
        scored = list(zip(session.players, session.scores, strict=True))[:MAX_SEATS]
        is_won = session.winner is not None
        free = 0 if is_won else sum(player.bot for player in session.players)
        state = replace(
            state,
            stage="results" if is_won else "playing",
            game=session.game.id,
            title=session.game.title,
            seats=[
                PublishedSeat(player.name, player.colour, player.bot, score.points)
                for player, score in scored
            ],
            turn=None if is_won else session.play.state.turn,
            winner=session.winner,
            free=free,
            wait=0 if free else None,
        )
    if convention:
        state = _at_a_convention(state, convention)
    return replace(state, free=0, wait=None) if table.game.paused else state


def _at_a_convention(state: TableState, convention: Convention) -> TableState:
    settings, waiting, match = convention.settings, len(convention.waiting_list.tickets), convention.stage
    game_seconds = (settings.minutes * 60 or UNCLOCKED_SECONDS) + CHANGEOVER_SECONDS
    if isinstance(match, Match) and match.session.winner is None:
        free = len(match.seats_for(None, convention.now))
        left = _seconds_left(match, convention.now)
    else:
        free, left = max(0, settings.seats - waiting), 0.0
    if not state.game:
        game = convention.table.library.games[settings.game]
        state = replace(state, game=game.id, title=game.title)
    wait = 0 if free else math.ceil((left + waiting // settings.seats * game_seconds) / 60)
    is_full = waiting >= MAX_TICKETS
    return replace(
        state,
        convention=True,
        stage=convention.stage_name,
        free=0 if is_full else free,
        waiting=waiting,
        wait=None if is_full else wait,
    )


def _seconds_left(match: Match, now: float) -> float:
    if match.session.play.state.last_round:
        return CHANGEOVER_SECONDS
    allowed = (match.progress.minutes or 0) * 60 or UNCLOCKED_SECONDS
    return max(0.0, match.began + allowed - now) + CHANGEOVER_SECONDS


def table_results(table_id: str, version: int, results: DailyResults) -> TableResults:
    day = results.current
    credits = [
        Credit(_game_id(row), row.name, row.outcome == "won", row.points) for row in day.results if row.counts
    ]
    return TableResults(table_id, results.today, version, credits, day.removed)


def _game_id(row: Result) -> str:
    """The moment at which it ended is kept to the microsecond, so only a copy of the game shares both."""
    return sha256(f"{row.session} {row.ended!r}".encode()).hexdigest()[:12]
