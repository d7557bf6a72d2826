"""Readers that must be asked what is in their field."""

import threading
from collections.abc import Callable

from companion.devices.capabilities import READER
from companion.devices.feed import Feed
from companion.devices.portable.presence import Presence

SCAN_SECONDS = 0.05
NOISY = "Its reads are garbled. Shorten its wires, steady its 3.3 V, and keep it away from metal."


def watch_field(
    scan: Callable[[], tuple[list[str], bool]],
    feed: Feed,
    stopping: threading.Event,
    pause: float,
    detail: str,
) -> None:
    presence = Presence()
    while not stopping.is_set():
        arrived, left = presence.update(*scan())
        if presence.noisy:
            feed.down(NOISY)
        elif presence.settled and not feed.is_up:
            # Up only now, so that a tag which comes once it is seen to be up is always fresh.
            feed.up(detail)
            for uid in presence.tags:
                feed.arrived(READER, uid, fresh=False)
            feed.only([(READER, uid) for uid in presence.tags])
        elif presence.settled:
            for uid in left:
                feed.left(READER, uid)
            for uid in arrived:
                feed.arrived(READER, uid)
        stopping.wait(pause)
