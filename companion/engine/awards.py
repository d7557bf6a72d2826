"""Awards that a game adds to its ending, each earned by counting events."""

from typing import Any

from msgspec import Struct

from companion.engine.events import Event


class Award(Struct, frozen=True):
    """For example: `Award("Climber", "ladder.climbed", "Climbed a ladder.", "Climbed {count} ladders.")`."""

    title: str
    kind: str
    """The kind of event that earns it. Only public events count."""
    one: str
    """What the player did, if they did it once."""
    many: str
    """The same for a higher `{count}`."""
    where: dict[str, Any] = {}
    """Facts that the event must have."""
    to: str = "seat"
    """The fact that names the player who earns it."""

    def earned_by(self, event: Event) -> int | None:
        if event.kind != self.kind or any(event.facts.get(k) != value for k, value in self.where.items()):
            return None
        seat: int | None = event.facts.get(self.to)
        return seat

    def text(self, count: int) -> str:
        return (self.one if count == 1 else self.many).format(count=count)
