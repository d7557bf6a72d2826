"""Calling the features' hooks, in order, each behind a guard."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import NoneType
from typing import TypeVar

from msgspec import Raw, json

from companion.devices.events import DeviceEvent
from companion.engine.events import Event
from companion.engine.prompts import Prompt
from companion.errors import UserError
from companion.store.records import Person
from companion.table.feature import Feature
from companion.table.lights.animation import STYLES, LightCue
from companion.table.notices import Notices
from companion.table.view_types import Policy

T = TypeVar("T")


class Hooks:
    """The features, as one. A hook that fails is reported, and the rest run as if it had done nothing."""

    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self.use(())

    def use(self, features: Iterable[Feature]) -> None:
        self.features = tuple(features)
        # Most features leave most hooks alone, and hooks run between every action and the screens.
        self._overriding = {
            hook: [feature for feature in self.features if getattr(type(feature), hook) is not default]
            for hook, default in inspect.getmembers(Feature, inspect.isfunction)
        }

    def on_device_event(self, event: DeviceEvent) -> DeviceEvent | None:
        """A feature that refuses an event has used it up. One that fails lets it by."""
        for feature in self._overriding["on_device_event"]:
            try:
                passed = feature.on_device_event(event)
            except Exception as error:
                self._notices.report(f"{feature.name}.on_device_event", error)
                passed = None if isinstance(error, UserError) else event
            if passed is None:
                return None
            event = passed
        return event

    def on_game_switched(self) -> None:
        list(self._each("on_game_switched", lambda feature: feature.on_game_switched()))

    def on_hardware_replaced(self) -> None:
        list(self._each("on_hardware_replaced", lambda feature: feature.on_hardware_replaced()))

    def on_change(self, events: list[Event]) -> None:
        list(self._each("on_change", lambda feature: feature.on_change(events)))

    def on_name_removed(self, name: str) -> None:
        list(self._each("on_name_removed", lambda feature: feature.on_name_removed(name), may_refuse=True))

    def flush(self) -> None:
        list(self._each("flush", lambda feature: feature.flush()))

    def on_stop(self) -> None:
        list(self._each("on_stop", lambda feature: feature.on_stop()))

    def tick(self, now: float) -> list[float | None]:
        return list(self._each("tick", lambda feature: _of_type(feature.tick(now), (int, float, NoneType))))

    def admit(self, name: str, address: str, token: str) -> Person | None:
        admitted = self._each("admit", lambda feature: feature.admit(name, address, token), may_refuse=True)
        return next(filter(None, admitted), None)

    def assign_seat(self, person: int, seat: int) -> bool:
        return any(self._each("assign_seat", lambda f: f.assign_seat(person, seat), may_refuse=True))

    def validate_answer(self, prompt: Prompt, answer: object) -> None:
        list(self._each("validate_answer", lambda f: f.validate_answer(prompt, answer), may_refuse=True))

    def counts_for_records(self, seat: int) -> bool:
        return all(self._each("counts_for_records", lambda feature: feature.counts_for_records(seat)))

    def policy(self) -> Policy:
        policy = Policy()
        for changed in self._each("policy", lambda f: _encodable(_of_type(f.policy(policy), Policy))):  # noqa: B023
            policy = changed
        return policy

    def cues(self) -> list[LightCue]:
        each = self._each("cues", lambda feature: list(map(_checked, feature.cues())))
        return [cue for cues in each for cue in cues]

    def can_light(self, spaces: Sequence[str]) -> bool:
        return any(self._each("can_light", lambda feature: feature.can_light(spaces)))

    def views(self) -> dict[str, Raw]:
        """Encoded inside the guard, since a value that cannot be encoded is a fault of the feature's too."""
        encoded = self._each("view", lambda feature: (feature.name, json.encode(feature.view())))
        return {name: Raw(view) for name, view in encoded if view != b"null"}

    def _each(self, hook: str, call: Callable[[Feature], T], *, may_refuse: bool = False) -> Iterator[T]:
        for feature in self._overriding[hook]:
            try:
                result = call(feature)
            except Exception as error:
                if may_refuse and isinstance(error, UserError):
                    raise
                self._notices.report(f"{feature.name}.{hook}", error)
            else:
                yield result


def _checked(cue: LightCue) -> LightCue:
    """A cue that the lights cannot sort, or the views encode, must fail while its feature is guarded."""
    if cue.meaning not in STYLES:
        raise ValueError(f"no cue has the meaning {cue.meaning!r}")
    return _encodable(cue)


def _encodable(result: T) -> T:
    json.encode(result)
    return result


def _of_type(result: T, kinds: type | tuple[type, ...]) -> T:
    if not isinstance(result, kinds):
        raise TypeError(f"the hook returned {type(result).__name__}")
    return result
