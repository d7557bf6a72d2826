"""Playing the same game again, once everyone with a phone has asked to."""

from companion.errors import ConflictError
from companion.features.ending.views import RematchView
from companion.features.home.feature import HomePlay
from companion.table import Table, Viewer


class Rematch:
    """No player can take the ending off a phone whose owner is still reading it. The host can."""

    def __init__(self, table: Table, home: HomePlay) -> None:
        self._table, self._home = table, home
        self._ready: set[int] = set()
        """People's ids."""
        self._game = 0

    def follow(self) -> None:
        session = self._table.session
        if session is None or session.winner is None or session.number != self._game:
            self._ready, self._game = set(), session.number if session else 0

    def ask(self, viewer: Viewer, number: int) -> None:
        session = self._table.running()
        if session.number != number or session.winner is None:
            raise ConflictError("Another game has begun, or this one is not over.")
        self.follow()
        if viewer.person is not None:
            self._ready.add(viewer.person)
        view = self.view()
        if viewer.role == "host" or view.ready == view.needed:
            self._home.start_again()

    def view(self) -> RematchView:
        session = self._table.running()
        needed = [seat for seat, player in enumerate(session.players) if player.phone and not player.bot]
        return RematchView([seat for seat in needed if session.step.seating[seat] in self._ready], needed)
