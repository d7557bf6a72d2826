"""How the simulator, the wiring wizard, convention mode and the like take part in the table's loop."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from companion.devices.events import DeviceEvent
from companion.engine.events import Event
from companion.engine.prompts import Prompt
from companion.store.records import Person
from companion.table.lights.animation import LightCue
from companion.table.view_types import Policy


class Feature:
    """An optional part of the table, which overrides the hooks that it needs.

    Hooks run on the table's thread, in the order in which the features were added. One that raises is logged
    and passed over, so play, the screens and the other features go on without it.
    """

    name: ClassVar[str]
    """The key of its `view` among a view's `extensions`."""

    def on_device_event(self, event: DeviceEvent) -> DeviceEvent | None:
        """Returns what the later features and the game get in its place. None keeps it from them."""
        return event

    def on_game_switched(self) -> None:
        """Another game is on the table, or none is. `on_change` follows."""

    def on_hardware_replaced(self) -> None:
        """The host has changed the rig, and `Table.hardware` is another object."""

    def on_change(self, events: list[Event]) -> None:
        """A change has been saved. To change the game or write to the disk in reply, wait for `tick`.

        An undo takes no event back. It is one of its own, of the kind `action.undone`.
        """

    def on_name_removed(self, name: str) -> None:
        """The host has taken this name off the screens. Forget it wherever it is kept."""

    def flush(self) -> None:
        """A backup is about to be made. Save whatever is so far only in memory."""

    def on_stop(self) -> None:
        """The table is shutting down. This is the last chance to save."""

    def tick(self, now: float) -> float | None:
        """Runs after anything happens. Returns when it next wants to, at the latest."""
        return None

    def admit(self, name: str, address: str, token: str) -> Person | None:
        """Let in somebody who gave the join code, or raise UserError. None leaves it to the table."""
        return None

    def assign_seat(self, person: int, seat: int) -> bool:
        """Give a guest the seat that they ask for, or raise UserError. False leaves it to the table."""
        return False

    def validate_answer(self, prompt: Prompt, answer: object) -> None:
        """Raise UserError to refuse an answer that came from a screen."""

    def counts_for_records(self, seat: int) -> bool:
        """Whether this seat's result, in the game that has just been won, belongs to its player's name."""
        return True

    def policy(self, policy: Policy) -> Policy:
        """Returns the table's house rules, with this feature's changes."""
        return policy

    def cues(self) -> Iterable[LightCue]:
        return ()

    def can_light(self, spaces: Sequence[str]) -> bool:
        """This feature lights the real board in place of LEDs, and it reaches all of these spaces."""
        return False

    def view(self) -> object:
        """What everyone is shown of this feature, or None. `make types` reads the return type."""
        return None
