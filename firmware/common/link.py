"""The board's end of the line protocol: numbered, checked lines, and resends until the Pi answers."""

import random
import select
import sys
import time

BEAT_MS = 1000
RESEND_MS = 250
# A roll that turned up later than this would surprise the players more than one that was lost.
GIVE_UP_MS = 5000
MAX_LINE_LENGTH = 96
MAX_WAITING = 16


def checksum(text: str) -> str:
    """CRC-16/CCITT-FALSE."""
    crc = 0xFFFF
    for byte in text.encode():
        mixed = (crc >> 8) ^ byte
        mixed ^= mixed >> 4
        crc = ((crc << 8) ^ (mixed << 12) ^ (mixed << 5) ^ mixed) & 0xFFFF
    return f"{crc:04X}"


class UsbSerial:
    """MicroPython's console, with the methods of a UART."""

    def __init__(self) -> None:
        self._poll = select.poll()
        self._poll.register(sys.stdin, select.POLLIN)

    def any(self) -> int:
        return len(self._poll.poll(0))

    def read(self, count: int) -> bytes:
        return sys.stdin.buffer.read(count)

    def write(self, text: str) -> None:
        sys.stdout.write(text)


class SerialLink:
    def __init__(self, port, greeting: str) -> None:
        self._port = port
        self._boot = f"{random.getrandbits(24):06x}"
        self._number = 0
        self._received = ""
        self._waiting = []
        self._in_flight = None
        self._sent_at = self._beat_at = time.ticks_ms()
        self.send("HELLO " + greeting)

    def send(self, text: str) -> None:
        """For what can be asked for again."""
        self._port.write(self._numbered(text)[1])

    def send_until_acked(self, text: str) -> None:
        """For what happens once. These go one at a time, so that they arrive in order."""
        if len(self._waiting) < MAX_WAITING:
            self._waiting.append((text, time.ticks_ms()))
        self._push()

    def send_state(self, lines: list[str]) -> None:
        for line in ["STATE"] + lines + [f"END {len(lines)}"]:  # noqa: RUF005  (MicroPython lacks [*lines])
            self.send(line)

    def poll(self) -> list[list[str]]:
        """Keep the link alive. Returns the words of each request from the Pi."""
        requests = []
        for words in self._read_lines():
            if words[0] != "ACK":
                requests.append(words)
            elif self._in_flight and words[1:] == [self._in_flight[0]]:
                self._next()
        self._push()
        if time.ticks_diff(time.ticks_ms(), self._beat_at) >= BEAT_MS:
            self._beat_at = time.ticks_ms()
            self.send("BEAT")
        return requests

    def _push(self) -> None:
        now = time.ticks_ms()
        while self._waiting and time.ticks_diff(now, self._waiting[0][1]) > GIVE_UP_MS:
            self._next()
        if not self._waiting:
            return
        if self._in_flight is None:
            self._in_flight = self._numbered(self._waiting[0][0])
        elif time.ticks_diff(now, self._sent_at) < RESEND_MS:
            return
        self._sent_at = now
        self._port.write(self._in_flight[1])

    def _next(self) -> None:
        self._waiting.pop(0)
        self._in_flight = None

    def _numbered(self, text: str) -> tuple[str, str]:
        self._number += 1
        mark = f"{self._boot}.{self._number}"
        line = f"@{mark} {text}"
        return mark, f"{line}*{checksum(line)}\n"

    def _read_lines(self) -> list[list[str]]:
        lines = []
        # A limit, so that a flood cannot starve the sensors.
        for _ in range(256):
            byte = self._port.read(1) if self._port.any() else None
            if not byte:
                break
            if byte not in b"\r\n":
                printable = 32 <= byte[0] < 127
                self._received = (self._received + chr(byte[0]))[-MAX_LINE_LENGTH:] if printable else ""
                continue
            line, self._received = self._received, ""
            text, _, check = line.rpartition("*")
            if line == "SYNC":
                lines.append([line])
            elif text.strip() and check == checksum(text):
                lines.append(text.split())
        return lines
