"""Listing the saved games, mostly off the table's thread."""

from contextlib import suppress

from companion.errors import UserError
from companion.server.jobs import run_heavy_job
from companion.store.records import SeatScore
from companion.table import Runner, SavedGame, Table, read_page, work_out_scores


class SavedGameList:
    """Version 1 saved no scores, so they are worked out once. A game that is played on saves its own."""

    def __init__(self) -> None:
        self._scores: dict[int, list[SeatScore]] = {}

    def page(self, runner: Runner, before: int | None, limit: int) -> list[SavedGame]:
        games = read_page(runner.table.data_folder, before, limit)
        if games is None:
            games = runner.call(lambda table: table.saved_games.page(before, limit))
        current = runner.call(lambda table: table.session and table.session.number)
        for game in games:
            game.current = game.id == current
        self._fill_in_scores(runner.table, [game for game in games if not game.scores])
        return games

    def _fill_in_scores(self, table: Table, games: list[SavedGame]) -> None:
        if unknown := [game.id for game in games if game.id not in self._scores]:
            # If the worker is busy, the list is still worth having without them.
            with suppress(UserError):
                self._scores |= run_heavy_job(
                    work_out_scores, table.data_folder, table.library.games, unknown
                )
        for game in games:
            game.scores = self._scores.get(game.id, [])
