"""Convention mode's hooks into the table."""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.devices.events import DeviceEvent, Pressed, Rolled, Tapped
from companion.engine.events import Event
from companion.engine.prompts import Prompt, Text
from companion.features.convention import views
from companion.features.convention.convention import Convention
from companion.features.convention.lobby_input import on_lobby_input
from companion.features.convention.match import Match
from companion.features.convention.typed_answers import validate_typing
from companion.features.convention.view_types import ConventionView
from companion.store.records import Person
from companion.table import Feature, LightCue, Policy


class ConventionMode(Feature):
    """Lets a `Convention` run the table."""

    name = "convention"

    def __init__(self, convention: Convention) -> None:
        self.convention = convention
        self._table = convention.table

    def tick(self, now: float) -> float | None:
        return self.convention.tick(now)

    def on_game_switched(self) -> None:
        self.convention.crowd.forget_verdict()

    def on_change(self, events: list[Event]) -> None:
        self.convention.on_change(events)

    def on_name_removed(self, name: str) -> None:
        self.convention.results.remove_name(name)
        self.convention.crowd.remove_name(name)
        self.convention.save_everything()

    def counts_for_records(self, seat: int) -> bool:
        return self.convention.goes_on_record(seat)

    def flush(self) -> None:
        self.convention.save_everything()

    def on_stop(self) -> None:
        self.convention.save_everything()

    def on_device_event(self, event: DeviceEvent) -> DeviceEvent | None:
        if isinstance(self.convention.stage, Match) or not isinstance(event, Rolled | Pressed | Tapped):
            return event
        if not self._table.game.paused:
            on_lobby_input(self.convention, event)
        return None

    def admit(self, name: str, address: str, token: str) -> Person:
        convention = self.convention
        person = convention.admission.admit(name, address, token, convention.settings, convention.playing())
        convention.mark_present(convention.waiting_list.tickets[-1])
        return person

    def assign_seat(self, person: int, seat: int) -> bool:
        self.convention.take_a_seat(self.convention.waiting_list.of(person), seat)
        return True

    def validate_answer(self, prompt: Prompt, answer: object) -> None:
        if isinstance(prompt, Text) and not prompt.deck and isinstance(answer, str):
            validate_typing(self.convention.admission.filter, self._table.running(), prompt, answer)

    def policy(self, policy: Policy) -> Policy:
        return replace(policy, typed_dice=False, quick_label=None, screen_starts=False, rematch=False)

    def cues(self) -> Iterable[LightCue]:
        return views.cues(self.convention)

    def view(self) -> ConventionView:
        return views.convention_view(self.convention, self.convention.now)
