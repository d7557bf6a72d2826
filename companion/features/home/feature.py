"""The host's settings for play at home, and what they let the table do by itself."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.events import Event
from companion.engine.prompts import Move
from companion.errors import ConflictError, ForbiddenError
from companion.table import Entrant, Feature, Policy, Table

NOTE = "host-settings"
# Long enough to read the roll, and to see where the pawn is going.
FORCED_MOVE_SECONDS = 1.5


class HostSettings(Struct, frozen=True):
    screen_starts: bool = False
    """The table screen may start games."""
    forced_moves: bool = False
    """A move with only one stop confirms itself."""
    version: int = 1


class HomePlay(Feature):
    """The host's settings for play at home, and the games that the table screen starts."""

    name = "home"

    def __init__(self, table: Table) -> None:
        self._table = table
        self.settings = table.notes.get(NOTE, HostSettings, HostSettings())
        self._changed_at = table.clock()
        self._undone = False

    def configure(self, settings: HostSettings) -> None:
        self._table.notes.set(NOTE, settings)
        self.settings = settings

    def policy(self, policy: Policy) -> Policy:
        return replace(policy, screen_starts=self.settings.screen_starts)

    # Forced moves

    def on_change(self, events: list[Event]) -> None:
        self._changed_at = self._table.clock()
        if events:
            # A move that was taken back must not make itself again.
            self._undone = any(event.kind == "action.undone" for event in events)

    def tick(self, now: float) -> float | None:
        if (move := self._forced_move()) is None:
            return None
        if now >= self._changed_at + FORCED_MOVE_SECONDS:
            # Should the save fail, the next try waits as long again.
            self._changed_at = now
            self._table.game.act(move, move.options[0].id)
        return self._changed_at + FORCED_MOVE_SECONDS

    def _forced_move(self) -> Move | None:
        """A person's only choice. A pawn that the table senses is left to confirm its own move."""
        session = self._table.session
        if not self.settings.forced_moves or session is None or self._table.game.paused or self._undone:
            return None
        for move in session.open.values():
            if isinstance(move, Move) and move.required and len(move.options) == 1:
                alone = sum(other.seat == move.seat for other in session.open.values()) == 1
                if (
                    alone
                    and not session.players[move.seat].bot
                    and not self._table.sensors.senses_pawn(move.pawn)
                ):
                    return move
        return None

    # The table screen's games

    def start(self, game: str, entrants: Sequence[Entrant], options: Mapping[str, object]) -> None:
        self._require_permission()
        # The screen is handed no tokens, so a seat is either a guest's or the screen's own.
        self._table.game.start(game, [replace(each, phone=False) for each in entrants], options)

    def play_again(self, number: int) -> None:
        self._require_permission(number)
        self.start_again()

    def start_again(self) -> None:
        """The same players and options. Whoever has no phone at the table any more plays on the screen."""
        session, people = self._table.running(), self._table.seats.people
        entrants = [
            Entrant(
                name=player.name,
                bot=player.bot,
                skill=player.skill,
                phone=False,
                guest=person if player.phone and person in people else None,
                colour=player.colour,
                settings=player.settings,
            )
            for player, person in zip(session.players, session.step.seating, strict=True)
        ]
        self._table.game.start(session.game.id, entrants, session.setup.options)

    def _require_permission(self, number: int | None = None) -> None:
        if not self._table.features.policy.screen_starts:
            raise ForbiddenError("The table screen may not start games. The host can allow it, under Table.")
        if number is not None and self._table.running().number != number:
            raise ConflictError("Another game has begun.")
