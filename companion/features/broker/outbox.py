"""What waits to be published. However long the broker is away, it stays small."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

MAX_EVENTS = 1000
# Nobody wants the room dimmed for an attack that is over.
STALE_SECONDS = 30.0


class Message(NamedTuple):
    topic: str
    payload: bytes
    retain: bool


class Outbox:
    """The latest message of each retained topic, and the newest events. Any thread may use it."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.changed = threading.Event()
        self._clock = clock
        self._lock = threading.Lock()
        self._retained: dict[str, bytes] = {}
        self._unsent: dict[str, bytes] = {}
        self._events: deque[tuple[float, Message]] = deque(maxlen=MAX_EVENTS)

    def retain(self, topic: str, payload: bytes) -> None:
        """It is sent now if it is new, and again on each connection."""
        with self._lock:
            if self._retained.get(topic) != payload:
                self._retained[topic] = self._unsent[topic] = payload
                self.changed.set()

    def clear(self, topics: Iterable[str]) -> None:
        """Takes these retained messages off the broker."""
        with self._lock:
            for topic in topics:
                self._retained.pop(topic, None)
                self._unsent[topic] = b""
        self.changed.set()

    def repeat(self, prefix: str = "") -> None:
        with self._lock:
            self._unsent |= {
                topic: kept for topic, kept in self._retained.items() if topic.startswith(prefix)
            }
        self.changed.set()

    def add_event(self, topic: str, payload: bytes) -> None:
        with self._lock:
            self._events.append((self._clock(), Message(topic, payload, retain=False)))
        self.changed.set()

    def drop_events(self) -> None:
        with self._lock:
            self._events.clear()

    def take(self) -> Message | None:
        with self._lock:
            for topic in self._unsent:
                return Message(topic, self._unsent.pop(topic), retain=True)
            while self._events:
                added, message = self._events.popleft()
                if self._clock() < added + STALE_SECONDS:
                    return message
        return None
