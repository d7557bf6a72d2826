"""The ending's hooks into the table."""

from msgspec.structs import replace

from companion.engine.events import ANSWER_JUDGED, QUESTION_ASKED, Event
from companion.errors import ConflictError
from companion.features.ending.recaps import Recaps
from companion.features.ending.records import Records
from companion.features.ending.rematch import Rematch
from companion.features.ending.views import EndingView, Recap
from companion.table import Feature, GameResult, LightShow, Session, Table, Viewer

# Games saved before records were kept are counted a few at a time, so that play never waits.
OLD_GAMES_IN_A_TICK = 10
MAX_LINES_SINCE_A_QUESTION = 100


class Endings(Feature):
    """Keeps the records in step with the game, and offers the replay and the rematch."""

    name = "ending"

    def __init__(self, table: Table, rematch: Rematch) -> None:
        self._table, self._rematch = table, rematch
        self._changed = True
        self.records = Records(table.notes)
        self.recaps = Recaps(table)
        self._session: Session | None = table.session
        self._edition = 0
        self._replay = ""
        self._uncounted_below: int | None = None
        self._caught_up = False

    def on_game_switched(self) -> None:
        last, self._session = self._session, self._table.session
        if last and not last.setup.keep:
            self.records.settle(last.number)

    def on_change(self, events: list[Event]) -> None:
        self._rematch.follow()
        self._changed = True

    def on_name_removed(self, name: str) -> None:
        while not self._caught_up:
            self._count_old_games()
        self.records.remove_name(name)
        self._edition += 1

    def tick(self, now: float) -> float | None:
        if self._changed:
            self._changed = False
            self._count_the_running_game()
        if self._caught_up:
            return None
        self._count_old_games()
        return now

    def ask_for_rematch(self, viewer: Viewer, number: int) -> None:
        if not self._table.features.policy.rematch:
            raise ConflictError("Others may be waiting to play. Join the waiting list for the next game.")
        self._rematch.ask(viewer, number)

    def as_of_now(self, recap: Recap) -> Recap:
        """Adds each name's record. Missed questions are held back while one may be on the table."""
        withheld = _is_asking(self._table.session) and any(ranked.missed for ranked in recap.ranking)
        ranking = [
            replace(r, record=None if r.bot else self.records.of(r.name), missed=[] if withheld else r.missed)
            for r in recap.ranking
        ]
        return replace(recap, ranking=ranking, withheld=withheld)

    def _count_the_running_game(self) -> None:
        """At a start too, in case the power failed between a win's save and the record's."""
        session = self._table.session
        # A demonstration has nobody to count, and is not worth a write to the disk.
        if session and (
            session.setup.keep or session.winner is None or not all(p.bot for p in session.players)
        ):
            result = GameResult(session.number, session.game.id, session.players, session.winner)
            self.records.follow([result], self._table.features.counts_for_records)

    def _count_old_games(self) -> None:
        # If a save fails, this start does not try again.
        self._caught_up = True
        if not self.records.complete:
            results = self._table.saved_games.results(self._uncounted_below, OLD_GAMES_IN_A_TICK)
            self.records.follow([result for result in results if result.players])
            if len(results) == OLD_GAMES_IN_A_TICK:
                self._uncounted_below, self._caught_up = results[-1].number, False
            else:
                self.records.mark_complete()

    def play_replay(self, number: int, show: LightShow) -> None:
        session = self._table.session
        if session is None or session.number != number or session.winner is None:
            raise ConflictError("Only a won game that is on the table can be replayed on its lights.")
        if not self._is_replaying():
            self._replay = self._table.lights.play_show(show)

    def _is_replaying(self) -> bool:
        return (show := self._table.lights.show) is not None and show.id == self._replay

    def view(self) -> EndingView | None:
        session = self._table.session
        if session is None or session.winner is None:
            return None
        replay = self._replay if self._is_replaying() else None
        return EndingView(
            self._edition, self._rematch.view() if self._table.features.policy.rematch else None, replay
        )


def _is_asking(session: Session | None) -> bool:
    """Whether a question is open among people. Which one it is may be a secret, so that has no say here."""
    if session is None or session.winner is not None or all(player.bot for player in session.players):
        return False
    kinds = (line.kind for line in reversed(session.log.lines(None, MAX_LINES_SINCE_A_QUESTION)))
    return next((kind for kind in kinds if kind in (QUESTION_ASKED, ANSWER_JUDGED)), "") == QUESTION_ASKED
