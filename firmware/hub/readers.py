"""One MFRC522 on the hub's shared SPI bus."""

import time

from mfrc522 import Mfrc522, NoResponseError
from presence import Presence

RETRY_MS = 1000
SILENT_SCANS = 2
NOISY = "Its reads are garbled. Shorten its wires, steady its 3.3 V, and keep it away from metal."


class Reader:
    def __init__(self, name: str, bus, select, select_number: int, link) -> None:
        self._name, self._bus, self._select, self._link = name, bus, select, link
        self._dead = f"It does not answer. Check its 3.3 V, ground, RST, and SDA on GP{select_number}."
        self._chip = Mfrc522(self._transfer, time.sleep_ms)
        self._presence = Presence()
        self._fault = None
        self._silences = 0
        self._tried_at = 0

    def poll(self) -> None:
        if self._fault == self._dead and time.ticks_diff(time.ticks_ms(), self._tried_at) < RETRY_MS:
            return
        self._tried_at = time.ticks_ms()
        try:
            uids, complete = self._chip.scan()
        except NoResponseError:
            self._silences = min(self._silences + 1, SILENT_SCANS)
            if self._silences == SILENT_SCANS:
                self._presence = Presence()
                self._set_fault(self._dead)
            return
        self._silences = 0
        arrived, left = self._presence.update(uids, complete)
        was_down = self._fault is not None
        self._set_fault(NOISY if self._presence.noisy else None)
        if was_down:
            for line in [] if self._fault else self.state():
                self._link.send(line)
            return
        for uid in left:
            self._link.send(f"GONE {self._name} {uid}")
        verb = "TAG" if self._presence.settled else "HAS"
        for uid in arrived:
            self._link.send(f"{verb} {self._name} {uid}")

    def state(self) -> list[str]:
        if self._fault:
            return [f"DOWN {self._name} {self._fault}"]
        return [f"HAS {self._name} {uid}" for uid in self._presence.tags]

    def _set_fault(self, fault: str | None) -> None:
        if fault != self._fault:
            self._fault = fault
            self._link.send(f"DOWN {self._name} {fault}" if fault else f"UP {self._name}")

    def _transfer(self, frame: bytes) -> bytearray:
        reply = bytearray(len(frame))
        self._select.value(0)
        self._bus.write_readinto(frame, reply)
        self._select.value(1)
        return reply
