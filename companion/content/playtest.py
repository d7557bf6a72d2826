"""Bots play a few games on a board, to show that it can be finished."""

import time
from collections.abc import Callable
from random import Random

from msgspec import Struct

from companion.content.library import ContentLibrary, GameSupplies
from companion.engine.game import AnyGame, Content
from companion.engine.selfplay import MAX_ACTIONS, bot_players, decisions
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
    for seed in range(GAMES):
        seats = game.seats[-1 - seed % len(game.seats)]
        players = bot_players(game, seats, settings)
        try:
            kit = game.prepare(content, options, seats)
            play = game.start(kit, players, str(seed))
            for actions, _ in enumerate(decisions(game, play, [game.bot(kit)] * seats, Random(seed))):
                if games and clock() - started > MAX_SECONDS:
                    return Playtest(games)
                if actions >= MAX_ACTIONS or clock() - started > MAX_SECONDS:
                    raise UserError(
                        f"Nobody had won after {play.state.turns:,} turns. Check that goals can be reached."
                    )
            game.board(play)
        except UserError as error:
            return Playtest(games, f"With {seats} bots: {error}")
        games.append(PlaytestGame(seats, players[play.state.winner].name, play.state.turns))
        if clock() - started > ENOUGH_SECONDS:
            break
    return Playtest(games)
