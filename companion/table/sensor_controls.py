"""What routes and features may ask of the sensors."""

from companion.table.input.expected import ExpectedBoard
from companion.table.loop import TableLoop
from companion.table.threads import TableThread, thread_checked


@thread_checked
class SensorControls:
    """`Table.sensors`: where the pawns are, and where they belong."""

    def __init__(self, thread: TableThread, loop: TableLoop) -> None:
        self._thread, self._loop = thread, loop

    @property
    def expected(self) -> ExpectedBoard:
        """Where the rules put the pawns, and which rolls and moves they wait for."""
        return self._loop.sensors.expected

    def stray_spaces(self) -> list[str]:
        """Where the sensors have something that does not belong there."""
        return self._loop.sensors.stray_spaces()

    def senses_pawn(self, pawn: str) -> bool:
        """The sensors have seen this pawn, so they will notice it move."""
        return pawn in self._loop.sensors.sightings.seen

    def reset(self, *, ask_again: bool = True) -> None:
        """Forgets where the pawns were seen. What the sensors then restate is taken for no move."""
        self._loop.reset_sensors(ask_again=ask_again)
