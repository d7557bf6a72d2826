"""Bots play a few games on a board, to show that it can be finished."""

import time
from collections.abc import Callable

from msgspec import Struct

from companion.content.library import ContentLibrary, GameSupplies
from companion.content.playtest.bots import UnfinishedError, play_game
from companion.engine.game import AnyGame, Content
from companion.engine.selfplay import MAX_ACTIONS
from companion.errors import UserError

GAMES = 3
# Seconds of processor time. A slow Pi plays fewer games, and a busy one is not hurried.
ENOUGH_SECONDS = 8
MAX_SECONDS = 60


class PlaytestGame(Struct, frozen=True):
    players: int
    winner: str
    turns: int


class Playtest(Struct, frozen=True):
    games: list[PlaytestGame]
    problem: str = ""
    """Why a game was not finished."""


def run_playtest(
    library: ContentLibrary, game: AnyGame, files: Content, clock: Callable[[], float] = time.process_time
) -> Playtest:
    """`files` have no faults. The fullest table goes first, as it is the likeliest to run short."""
    options, settings = library.options(game, {}), library.seat_settings(game, {})
    content = {**files, **game.gather(GameSupplies(library), options)}
    started = clock()
    games: list[PlaytestGame] = []

    def give_up(actions: int) -> bool:
        return actions >= MAX_ACTIONS or clock() - started > MAX_SECONDS

    for seed in range(GAMES):
        seats = game.seats[-1 - seed % len(game.seats)]
        try:
            _, play = play_game(game, game.prepare(content, options, seats), seats, settings, seed, give_up)
            game.board(play)
        except UserError as error:
            out_of_time = isinstance(error, UnfinishedError) and clock() - started > MAX_SECONDS
            return Playtest(games, "" if games and out_of_time else f"With {seats} bots: {error}")
        games.append(PlaytestGame(seats, play.name(play.state.winner), play.state.turns))
        if clock() - started > ENOUGH_SECONDS:
            break
    return Playtest(games)
