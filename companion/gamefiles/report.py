"""Bots play a game many times, and report on it."""

import time
from collections import Counter
from collections.abc import Callable
from math import sqrt
from random import Random
from statistics import fmean

from msgspec import Struct

from companion.content.library import ContentLibrary, check_seats
from companion.engine.messages import counted, joined
from companion.engine.selfplay import bot_players, decisions
from companion.errors import UserError
from companion.gamefiles.checking import Files, game_of, kit_of
from companion.games.datagame.rulebook import MAX_ROUNDS

DEFAULT_PLAYERS = 4
DEFAULT_GAMES = 1000
DEFAULT_SECONDS = 10
"""Of processor time, so a slow Pi plays fewer games, and a busy one is not hurried."""
BUSIEST_NAMED = 5


class Report(Struct, frozen=True):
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
) -> Report:
    """Plays `games` seeded games, or as many as fit in `seconds`. Faulty files raise UserError."""
    game = game_of(files)
    seats = min(game.seats, key=lambda seats: abs(seats - DEFAULT_PLAYERS)) if players is None else players
    check_seats(game, seats)
    kit = kit_of(library, game, files, seats, options or {})
    bots, settings, deadline = [game.bot(kit)] * seats, library.seat_settings(game, {}), clock() + seconds
    turns, wins, stalled = [], Counter[int](), 0
    landings, looping = Counter[str](), set[str]()
    for seed in range(1, games + 1):
        play = game.start(kit, bot_players(game, seats, settings), str(seed))
        for _ in decisions(game, play, bots, Random(seed)):
            landings.update(event.facts["space"] for event in play.events if event.kind == "pawn.moved")
            looping.update(event.facts["space"] for event in play.events if event.kind == "turn.limited")
            if clock() > deadline + 3 * seconds + 1:
                raise UserError(
                    f"Nobody had won after {play.state.turns:,} turns. Check that the goal can be met."
                )
        assert play.state.winner is not None
        turns.append(play.state.turns)
        wins[play.state.place_in_round(play.state.winner)] += 1
        stalled += kit.rounds is None and play.state.turns == MAX_ROUNDS * seats
        if clock() > deadline:
            break
    turns.sort()
    played, fair = len(turns), 1 / seats
    report = Report(
        games=played,
        players=seats,
        mean_turns=round(fmean(turns), 1),
        shortest=turns[0],
        longest=turns[-1],
        usual_turns=(turns[played // 10], turns[played * 9 // 10]),
        win_shares=[round(wins[place] / played, 3) for place in range(seats)],
        first_player_edge=round(wins[0] / played - fair, 3),
        margin=round(1.96 * sqrt(fair * (1 - fair) / played), 3),
        landings={space: round(count / played, 2) for space, count in landings.most_common()},
        stalled=stalled,
        looping=sorted(looping - {""}),
    )
    report.sentences.extend(_sentences(report, kit.track.label))
    return report


def _sentences(report: Report, label: Callable[[str], str]) -> list[str]:
    low, high = report.usual_turns
    lines = [
        f"{counted(report.players, 'bot')} played {counted(report.games, 'game')}. A game took "
        f"{report.mean_turns} turns on average, and most took from {low} to {high}."
    ]
    if report.players > 1:
        verdict = "an edge" if report.first_player_edge > 0 else "a handicap"
        lines.append(
            f"The first player won {report.win_shares[0]:.1%}, and a fair share is {1 / report.players:.1%}. "
            + (
                f"Going first seems to be {verdict}."
                if abs(report.first_player_edge) > report.margin
                else "That could be luck."
            )
        )
    if report.landings:
        lines.append(
            f"Pawns landed most often on {joined(map(label, list(report.landings)[:BUSIEST_NAMED]))}."
        )
    if report.stalled:
        lines.append(f"In {counted(report.stalled, 'game')}, nobody had won after {MAX_ROUNDS} rounds.")
    if report.looping:
        lines.append(f"Turns went on without end at {joined(map(label, report.looping[:BUSIEST_NAMED]))}.")
    return lines
