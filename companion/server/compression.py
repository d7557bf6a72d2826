"""gzip, for clients that ask. A Pi's radio is slower than its processor, and a hall's Wi-Fi slower still."""

import re
import struct
import zlib
from collections.abc import Callable

from flask import Response, request
from werkzeug.http import parse_accept_header

# Less than a packet gains nothing, and more than this would be held in memory twice.
WORTH_SQUEEZING = range(1400, 2_000_000)
TEXTS = ("application/json", "image/svg+xml", "text/")
GZIP_HEAD = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
LAST_BLOCK = b"\x03\0"
WINDOW = 32 * 1024
_THIS_MACHINE = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?")


def wants_gzip(accepted: str | None, host: str | None) -> bool:
    """The table's own screen is reached without a radio."""
    return parse_accept_header(accepted)["gzip"] > 0 and not _THIS_MACHINE.fullmatch(host or "")


def squeeze_reply(response: Response) -> Response:
    if (
        response.status_code == 200
        and (response.content_length or 0) in WORTH_SQUEEZING
        and (response.mimetype or "").startswith(TEXTS)
    ):
        response.vary.add("Accept-Encoding")
        if wants_gzip(request.headers.get("Accept-Encoding"), request.headers.get("Host")):
            response.direct_passthrough = False
            response.set_data(zlib.compress(response.get_data(), 3, wbits=31))
            response.content_encoding = "gzip"
            if tag := response.get_etag()[0]:
                response.set_etag(tag, weak=True)
    return response


def deflate_after(earlier: bytes, text: bytes) -> bytes:
    """Whole blocks for `text`, which any stream that has just carried `earlier` may carry next."""
    deflater = zlib.compressobj(2, wbits=-15, memLevel=6, zdict=earlier)
    return deflater.compress(text) + deflater.flush(zlib.Z_SYNC_FLUSH)


class GzipStream:
    """Each event refers back to the one before, so it costs little more than what has changed.

    No compressor is kept, as one takes 256 KB. Listeners who are sent the same can share a cached `deflate`.
    """

    def __init__(self, deflate: Callable[[bytes, bytes], bytes]) -> None:
        self._deflate = deflate
        self._head, self._earlier = GZIP_HEAD, b""
        self._checksum = self._length = 0

    def pack(self, text: bytes) -> bytes:
        packed = self._head + self._deflate(self._earlier, text)
        is_comment = text.startswith(b":")
        self._head, self._earlier = b"", (self._earlier + text)[-WINDOW:] if is_comment else text
        self._checksum, self._length = zlib.crc32(text, self._checksum), self._length + len(text)
        return packed

    def end(self) -> bytes:
        return self._head + LAST_BLOCK + struct.pack("<II", self._checksum, self._length % 2**32)
