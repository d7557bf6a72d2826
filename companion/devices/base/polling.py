"""Readers that must be asked what is in their field."""

import threading
from collections.abc import Callable

from companion.devices.capabilities import READER
from companion.devices.portable.presence import Presence
from companion.devices.reporter import Reporter

SCAN_SECONDS = 0.05
NOISY = "Its reads are garbled. Shorten its wires, steady its 3.3 V, and keep it away from metal."


def poll_reader(
    scan: Callable[[], tuple[list[str], bool]],
    reporter: Reporter,
    stopping: threading.Event,
    pause: float,
    detail: str,
) -> None:
    presence = Presence()
    while not stopping.is_set():
        arrived, left = presence.update(*scan())
        if presence.noisy:
            reporter.down(NOISY)
        elif presence.settled and not reporter.is_up:
            # Up only now, so that a tag which comes once it is seen to be up is always fresh.
            reporter.up(detail)
            for uid in presence.tags:
                reporter.arrived(READER, uid, fresh=False)
            reporter.sync([(READER, uid) for uid in presence.tags])
        elif presence.settled:
            for uid in left:
                reporter.left(READER, uid)
            for uid in arrived:
                reporter.arrived(READER, uid)
        stopping.wait(pause)
