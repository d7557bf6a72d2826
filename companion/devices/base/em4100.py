"""The frames in which 125 kHz readers send an EM4100 tag's number."""

import re
from functools import reduce
from operator import xor

from companion.devices.portable.presence import is_null_uid

MAX_FRAME_BYTES = 16
_FRAME = re.compile(rb"\x02([0-9A-Fa-f]{12})(?:\r\n)?\x03")


class Em4100Frames:
    """Finds the whole frames in a stream of bytes, however it is cut."""

    def __init__(self) -> None:
        self._tail = b""

    def read(self, chunk: bytes) -> list[str]:
        """The uid of each good frame that this chunk completes."""
        stream, used, uids = self._tail + chunk, 0, []
        for frame in _FRAME.finditer(stream):
            used, uid = frame.end(), frame[1][:10].decode().upper()
            # The sixth byte is the XOR of the five before it.
            if reduce(xor, bytes.fromhex(frame[1].decode())) == 0 and not is_null_uid(uid):
                uids.append(uid)
        self._tail = stream[used:][1 - MAX_FRAME_BYTES :]
        return uids
