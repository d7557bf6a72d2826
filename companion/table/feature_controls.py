"""Adding and removing features, and asking them all at once."""

from typing import TypeVar

from companion.table.feature import Feature
from companion.table.hooks import Hooks
from companion.table.threads import TableThread, thread_checked
from companion.table.view_types import Policy

F = TypeVar("F", bound=Feature)


@thread_checked
class FeatureControls:
    """`Table.features`. To find one of them, from any thread, use `Table.find_feature`."""

    def __init__(self, thread: TableThread, hooks: Hooks) -> None:
        self._thread, self._hooks = thread, hooks

    def add(self, feature: F) -> F:
        """Its hooks run after those of the features that were added before it."""
        if not hasattr(feature, "name"):
            raise TypeError(
                f"{type(feature).__name__} needs a `name`, by which its view and its faults are known."
            )
        self._hooks.use([*self._hooks.features, feature])
        return feature

    def remove(self, kind: type[Feature]) -> None:
        self._hooks.use(each for each in self._hooks.features if not isinstance(each, kind))

    @property
    def policy(self) -> Policy:
        return self._hooks.policy()

    def counts_for_records(self, seat: int) -> bool:
        return self._hooks.counts_for_records(seat)

    def forget_name(self, name: str) -> None:
        """From whatever they keep. Anyone who is playing under it plays on."""
        self._hooks.on_name_removed(name)

    def flush(self) -> None:
        """Has each save whatever is so far only in memory."""
        self._hooks.flush()
