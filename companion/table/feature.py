"""How the simulator, the wiring wizard, convention mode and the like take part in the table's loop."""

from collections.abc import Iterable

from companion.devices.events import DeviceEvent
from companion.engine.play import Event
from companion.engine.prompts import Prompt
from companion.store.records import Person
from companion.table.lights.animation import Cue


class Feature:
    """Every method runs on the table's thread."""

    def feel(self, event: DeviceEvent) -> bool:
        """Sees a device event before the game does. True keeps it from the game."""
        return False

    def changed(self, events: list[Event]) -> None:
        """A change has been saved. Note it here, and make any further change in `tick`."""

    def tick(self, now: float) -> float | None:
        """Runs after anything happens. Returns when it next wants to, at the latest."""
        return None

    def admit(self, name: str, address: str) -> Person | None:
        """Let in somebody who gave the join code, or raise UserError. None leaves it to the table."""
        return None

    def seat(self, person: int, seat: int) -> bool:
        """Give a guest the seat that they ask for, or raise UserError. False leaves it to the table."""
        return False

    def vet(self, prompt: Prompt, answer: object) -> None:
        """Raise UserError to refuse an answer that came from a screen."""

    def cues(self) -> Iterable[Cue]:
        return ()

    def public(self) -> object:
        """Shown to everyone, in the view's `extensions`. None shows nothing."""
        return None
