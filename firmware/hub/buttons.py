"""A push button between a pin and ground."""

import time

OPEN_MS = 40


class Button:
    """It fires on first contact, and is armed again once it has stayed open."""

    def __init__(self, name: str, pin, link) -> None:
        self._name, self._pin, self._link = name, pin, link
        self._armed = False
        self._closed_at = time.ticks_ms()

    def poll(self) -> None:
        now = time.ticks_ms()
        if self._pin.value() == 0:
            if self._armed:
                self._link.send_until_acked("PRESS " + self._name)
            self._armed, self._closed_at = False, now
        elif time.ticks_diff(now, self._closed_at) >= OPEN_MS:
            self._armed = True
