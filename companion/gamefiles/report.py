"""The gist of the bots' playtest report, for a data game whose files need not be saved."""

import time
from collections.abc import Callable

from msgspec import Struct

from companion.content.library import ContentLibrary
from companion.content.playtest.bots import DEFAULT_GAMES, DEFAULT_SECONDS, play_games, seats_for
from companion.content.playtest.report import build_report
from companion.engine.messages import counted
from companion.errors import UserError
from companion.gamefiles.checking import Files, game_of, kit_of
from companion.games.datagame.rulebook import MAX_ROUNDS


class TrialReport(Struct, frozen=True):
    games: int
    players: int
    mean_turns: float
    """Every player's turns are counted."""
    shortest: int
    longest: int
    usual_turns: tuple[int, int]
    """Eight games in ten lasted from the first number of turns to the second."""
    win_shares: list[float]
    """From 0 to 1, in the order of play."""
    first_player_edge: float
    """The first player's share of the wins, less a fair share."""
    margin: float
    """Luck alone would keep the edge within this, 19 times in 20."""
    landings: dict[str, float]
    """How often in a game a pawn lands on each space, the busiest first."""
    stalled: int
    """The games that nobody had won when the table's own limit on rounds ended them."""
    looping: list[str]
    """The spaces on which a turn was cut short for having too many effects."""
    sentences: list[str] = []
    """The same, in plain words."""


def play_many(
    library: ContentLibrary,
    files: Files,
    players: int | None = None,
    games: int = DEFAULT_GAMES,
    seconds: float = DEFAULT_SECONDS,
    options: dict[str, str] | None = None,
    clock: Callable[[], float] = time.process_time,
) -> TrialReport:
    """Plays `games` seeded games, or as many as fit in `seconds`. Faulty files raise UserError."""
    game = game_of(files)
    if game.box.rules.goal is None:
        raise UserError(
            "In free play with no goal, bots cannot tell who has won. Set a goal to get a report."
        )
    seats = seats_for(game, players)
    kit, settings = kit_of(library, game, files, seats, options or {}), library.seat_settings(game, {})
    summaries, board = play_games(game, kit, seats, settings, games, seconds, clock)
    whole = build_report(game.id, game.title, summaries, board, bots=True)
    played, turns, (wins,) = whole.games, whole.game_turns, whole.wins
    assert turns
    stalled = sum(kit.rounds is None and summary.turns == MAX_ROUNDS * seats for summary in summaries)
    if stalled:
        whole.sentences.append(f"In {counted(stalled, 'game')}, nobody had won after {MAX_ROUNDS} rounds.")
    return TrialReport(
        games=played,
        players=seats,
        mean_turns=turns.mean,
        shortest=turns.least,
        longest=turns.most,
        usual_turns=turns.usual,
        win_shares=[round(won / played, 3) for won in wins.by_order],
        first_player_edge=round(wins.by_order[0] / played - 1 / seats, 3),
        margin=wins.margin,
        landings={space.id: round(space.landings / played, 2) for space in whole.spaces},
        stalled=stalled,
        looping=whole.looping,
        sentences=whole.sentences,
    )
