"""Reed or hall sensors on a chain of 74HC165 shift registers. A magnet pulls its input low.

Sensor m0 is input D0 of the chip nearest the Pico. The farthest chip's SER is grounded and every other
serial line is pulled up, so a whole chain is followed by a zero byte and a broken one is not.
"""

import time

STEADY_MS = 60
BROKEN = "The chain is broken. Check 3.3 V, GP10, GP12, GP13, each QH to SER, and the last SER to ground."


class MagnetChain:
    def __init__(self, count: int, bus, load, link) -> None:
        self._count, self._bus, self._load, self._link = count, bus, load, link
        self._reading = bytearray((count + 7) // 8 + 1)
        self._previous = b""
        self._present = None
        self._changing = {}
        self._broken = False
        self._bad_since = None

    def poll(self) -> None:
        self._load.value(0)
        self._load.value(1)
        self._bus.readinto(self._reading)
        now = time.ticks_ms()
        # All zeros is a data line held low, or a chain with no power, rather than a pawn on every space.
        if self._reading[-1] != 0 or not any(self._reading):
            self._on_bad_reading(now)
            return
        self._bad_since = None
        if self._present is None:
            self._restate()
        elif self._changing or self._reading != self._previous:
            self._debounce(self._sensed(), now)
        self._previous = bytes(self._reading)

    def state(self) -> list[str]:
        if self._broken:
            return ["DOWN magnets " + BROKEN]
        return [f"HAS m{number}" for number in sorted(self._present or ())]

    def _on_bad_reading(self, now: int) -> None:
        self._changing, self._previous = {}, b""
        if self._bad_since is None:
            self._bad_since = now
        elif not self._broken and time.ticks_diff(now, self._bad_since) >= STEADY_MS:
            self._broken, self._present = True, None
            self._link.send(self.state()[0])

    def _restate(self) -> None:
        if self._broken:
            self._link.send("UP magnets")
        self._broken, self._present = False, self._sensed()
        for line in self.state():
            self._link.send(line)

    def _sensed(self) -> set[int]:
        return {
            chip * 8 + bit
            for chip, inputs in enumerate(self._reading)
            if inputs != 0xFF
            for bit in range(8)
            if not inputs >> bit & 1 and chip * 8 + bit < self._count
        }

    def _debounce(self, sensed: set[int], now: int) -> None:
        self._changing = {number: self._changing.get(number, now) for number in sensed ^ self._present}
        steady = [n for n, since in self._changing.items() if time.ticks_diff(now, since) >= STEADY_MS]
        # Departures first: the table tells which pawn arrived from which one left.
        for number in sorted(steady, key=lambda number: number in sensed):
            self._present ^= {number}
            del self._changing[number]
            self._link.send(f"MAG m{number} {int(number in sensed)}")
