"""The report on the games that people have played. It is for a worker process or a command."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from companion.content.library import ContentLibrary
from companion.content.playtest.report import Report, Review, build_report
from companion.content.playtest.summary import VERSION, GameSummary
from companion.engine.board import Board
from companion.engine.selfplay import bot_players
from companion.errors import UserError
from companion.features.playtest import ratings, summaries
from companion.table import read_game_notes, read_history, read_played


class Selection(Struct, frozen=True):
    game: str
    variant: str = ""
    """One of a report's `variants`. Empty is all of them."""
    hours: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    """Games that began longer ago are left out, by the table's own clock. 0 is no limit."""


class SavedReport(Struct, frozen=True):
    report: Report
    board: Board | None
    variants: list[str]
    unread: int
    """The games that there was no time for."""
    unreadable: int
    fresh: dict[int, GameSummary]
    """The summaries that had to be made. If they are saved, the next report is quick."""


class _SummaryHead(Struct):
    game: str
    title: str


def games_played(library: ContentLibrary, folder: Path) -> dict[str, str]:
    """Their titles by id, the latest first."""
    heads = {game.number: _SummaryHead(game.setup.game, game.setup.game) for game in read_played(folder)}
    heads |= read_game_notes(folder, summaries.NOTE, _SummaryHead)
    titles: dict[str, str] = {}
    for _, head in sorted(heads.items(), reverse=True):
        if head.game not in titles:
            game = library.games.get(head.game)
            titles[head.game] = game.title if game else head.title
    return titles


def report_on_people(
    library: ContentLibrary,
    folder: Path,
    wanted: Selection,
    seconds: float = inf,
    clock: Callable[[], float] = time.monotonic,
) -> SavedReport:
    """After `seconds` it reads no more games, but it always gets through at least one."""
    deadline, since = clock() + seconds, time.time() - wanted.hours * 3600 if wanted.hours else -inf
    # In this order, a game that is cleared meanwhile is found in one or the other.
    saved = [game for game in read_played(folder) if game.setup.game == wanted.game]
    stored = read_game_notes(folder, summaries.NOTE, GameSummary)
    known = {n: each for n, each in stored.items() if each.game == wanted.game and each.version == VERSION}
    fresh, unread, unreadable = dict[int, GameSummary](), 0, 0
    for game in saved:
        summary = known.pop(game.number, None)
        if game.in_play or game.setup.started < since:
            continue
        if summary and summary.last_save == game.last_save:
            known[game.number] = summary
        elif fresh and clock() > deadline:
            unread += 1
        else:
            try:
                known[game.number] = fresh[game.number] = summaries.summarise(library, folder, game.number)
            except Exception:
                # Damage, or a plug-in that is gone or has changed. The rest are still worth a report.
                unreadable += 1
    played = {n: s for n, s in sorted(known.items()) if s.people and s.started >= since}
    chosen = {number: each for number, each in played.items() if wanted.variant in ("", each.variant)}
    if known:
        title = known[max(known)].title
    else:
        title = wanted.game if saved and wanted.game not in library.games else library.game(wanted.game).title
    board = _board(library, folder, max(chosen), chosen[max(chosen)]) if chosen else None
    report = build_report(wanted.game, title, list(chosen.values()), board, list(_reviews(folder, chosen)))
    variants = sorted({summary.variant for summary in played.values()})
    return SavedReport(report, board, variants, unread, unreadable, fresh)


def _reviews(folder: Path, games: Mapping[int, GameSummary]) -> Iterator[Review]:
    """The latest first."""
    for number, rated in sorted(read_game_notes(folder, ratings.NOTE, ratings.GameRatings).items())[::-1]:
        if game := games.get(number):
            for seat, rating in sorted(rated.seats.items()):
                won = seat == game.winner
                yield Review(number, seat, game.started, rating.name, rating.stars, rating.comment, won)


def _board(library: ContentLibrary, folder: Path, number: int, summary: GameSummary) -> Board | None:
    """As that game had it, or if the game has been cleared away, as its files have it now."""
    with suppress(UserError):
        history = read_history(library, folder, number)
        return history.game.board(history.play)
    with suppress(UserError):
        game = library.game(summary.game)
        kit = library.kit(game, summary.players, summary.options)
        players = bot_players(game, summary.players, library.seat_settings(game, {}))
        return game.board(game.start(kit, players, "1"))
    return None
