"""Teaching an electronic die which face is which, over its own link."""

import time
from collections.abc import Callable, Sequence

import serial

from companion.devices.base.driver import DeviceError
from companion.devices.base.streams import serial_port
from companion.devices.line_protocol import HubLine, LineReader, with_checksum
from companion.errors import UserError

ASK_EVERY_SECONDS = 0.5


def calibrate(
    path: str, baud: int, faces: Sequence[str], prompt: Callable[[str], object], timeout: float = 15
) -> None:
    """`prompt` shows an instruction, and returns once it has been followed."""
    try:
        with serial_port(path, baud, timeout=0.05) as port:
            for place, face in enumerate(faces, 1):
                refusal: str | None = ""
                while refusal is not None:
                    prompt(f"{refusal} Lay the die flat with {face} on top.".strip())
                    refusal = _learn(port, place, f"LEARN {place} {len(faces)} {face}", timeout)
    except DeviceError as fault:
        raise UserError(str(fault)) from None


def _learn(port: serial.Serial, place: int, request: str, timeout: float) -> str | None:
    port.reset_input_buffer()
    lines = LineReader()
    began, asked = time.monotonic(), 0.0
    while (now := time.monotonic()) - began < timeout:
        if now - asked > ASK_EVERY_SECONDS:
            asked = now
            port.write(b"\n" + with_checksum(request))
        for line in lines.read(port.read(256), now):
            if isinstance(line, HubLine) and line.verb == "NOTE" and line.words[1:2] == [str(place)]:
                return None if line.words[0] == "learned" else " ".join(line.words[2:])
    raise UserError(
        f"{port.port}: the die did not answer, and keeps its old faces. It must lie still, run the die "
        "firmware with a working accelerometer, and be reached by its radio (--radio) if it has one."
    )
