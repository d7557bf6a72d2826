"""Bots play seeded games, and each becomes a summary."""

import time
from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from companion.content.library import ContentLibrary, check_seats
from companion.content.playtest.report import Report, build_report
from companion.content.playtest.summary import GameSummary, Summariser, card_labels
from companion.engine.board import Board
from companion.engine.game import AnyGame, AnyPlay
from companion.engine.selfplay import bot_players, decisions
from companion.errors import UserError

DEFAULT_PLAYERS = 4
DEFAULT_GAMES = 1000
DEFAULT_SECONDS = 10
"""Of processor time, so a slow Pi plays fewer games, and a busy one is not hurried."""


class UnfinishedError(UserError):
    """The bots were stopped before anybody had won."""


def seats_for(game: AnyGame, players: int | None) -> int:
    seats = min(game.seats, key=lambda seats: abs(seats - DEFAULT_PLAYERS)) if players is None else players
    check_seats(game, seats)
    return seats


def play_game(
    game: AnyGame, kit: Any, seats: int, settings: dict[str, str], seed: int, give_up: Callable[[int], bool]
) -> tuple[GameSummary, AnyPlay]:
    """`give_up` is asked after each action, with the number of actions so far."""
    play, summariser = game.start(kit, bot_players(game, seats, settings), str(seed)), Summariser()
    turns, seat = play.state.turns, play.state.turn
    for actions, _ in enumerate(decisions(game, play, [game.bot(kit)] * seats, Random(seed)), 1):
        summariser.add(turns, seat, play.events)
        turns, seat = play.state.turns, play.state.turn
        if play.state.winner is None and give_up(actions):
            raise UnfinishedError(f"Nobody had won after {turns:,} turns. Check that goals can be reached.")
    return summariser.finish(game, play), play


def play_games(
    game: AnyGame,
    kit: Any,
    seats: int,
    settings: dict[str, str],
    games: int,
    seconds: float,
    clock: Callable[[], float] = time.process_time,
) -> tuple[list[GameSummary], Board]:
    """Plays `games` games, or as many as fit in `seconds`, and at least one."""
    deadline, summaries, labelled = clock() + seconds, [], set[str]()
    for seed in range(1, max(1, games) + 1):
        summary, play = play_game(
            game, kit, seats, settings, seed, lambda _: clock() > deadline + 3 * seconds + 1
        )
        summary.labels = card_labels(game, play, summary.tries.keys() - labelled)
        labelled.update(summary.tries)
        summaries.append(summary)
        if clock() > deadline:
            break
    return summaries, game.board(play)


def report_on_bots(
    library: ContentLibrary,
    game_id: str,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    games: int = DEFAULT_GAMES,
    seconds: float = DEFAULT_SECONDS,
) -> tuple[Report, Board]:
    game = library.game(game_id)
    seats = seats_for(game, players)
    kit, settings = library.kit(game, seats, options), library.seat_settings(game, {})
    summaries, board = play_games(game, kit, seats, settings, games, seconds)
    return build_report(game.id, game.title, summaries, board, bots=True), board
