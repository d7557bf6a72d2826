"""gzip, for clients that ask. A Pi's radio is slower than its processor, and a hall's Wi-Fi slower still."""

import re
import struct
import zlib
from collections.abc import Callable

from flask import Response, request
from werkzeug.http import parse_accept_header

# Less than a packet gains nothing, and more than this would be held in memory twice.
COMPRESSED_SIZES = range(1400, 2_000_000)
COMPRESSED_TYPES = ("application/json", "image/svg+xml", "text/")
GZIP_FORMAT = 16 + zlib.MAX_WBITS
RAW_FORMAT = -zlib.MAX_WBITS
WINDOW_BYTES = 2**zlib.MAX_WBITS
# A header with no name or date (RFC 1952), and an empty last block (RFC 1951).
GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
FINAL_BLOCK = b"\x03\0"
LOCAL_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?")


def wants_gzip(accepted: str | None, host: str | None) -> bool:
    """The table's own screen is reached without a radio."""
    return parse_accept_header(accepted)["gzip"] > 0 and not LOCAL_HOST.fullmatch(host or "")


def compress_response(response: Response) -> Response:
    if (
        response.status_code == 200
        and (response.content_length or 0) in COMPRESSED_SIZES
        and (response.mimetype or "").startswith(COMPRESSED_TYPES)
    ):
        response.vary.add("Accept-Encoding")
        if wants_gzip(request.headers.get("Accept-Encoding"), request.headers.get("Host")):
            response.direct_passthrough = False
            response.set_data(zlib.compress(response.get_data(), level=3, wbits=GZIP_FORMAT))
            response.content_encoding = "gzip"
            if tag := response.get_etag()[0]:
                response.set_etag(tag, weak=True)
    return response


def deflate_after(previous: bytes, event: bytes) -> bytes:
    """Whole deflate blocks for `event`, which fit any stream that has just carried `previous`."""
    compressor = zlib.compressobj(level=2, wbits=RAW_FORMAT, memLevel=6, zdict=previous)
    return compressor.compress(event) + compressor.flush(zlib.Z_SYNC_FLUSH)


class GzipStream:
    """Compresses one player's event stream. An event refers back to earlier ones, so it costs what is new."""

    def __init__(self) -> None:
        self._compressor = zlib.compressobj(wbits=GZIP_FORMAT, memLevel=5)

    def compress(self, event: bytes) -> bytes:
        """The client can read the whole event as soon as it has these bytes."""
        return self._compressor.compress(event) + self._compressor.flush(zlib.Z_SYNC_FLUSH)

    def finish(self) -> bytes:
        return self._compressor.flush()


class SharedGzipStream:
    """As `GzipStream`, for a crowd. Each event refers only to the last, so all share one cached `deflate`.

    zlib writes a gzip header and trailer only for a compressor that is kept for the whole stream.
    docs/reference/performance.md gives the memory and time that one for each spectator would take.
    """

    def __init__(self, deflate: Callable[[bytes, bytes], bytes]) -> None:
        self._deflate = deflate
        self._unsent_header, self._previous = GZIP_HEADER, b""
        self._checksum = self._length = 0

    def compress(self, event: bytes) -> bytes:
        is_comment = event.startswith(b":")
        # A comment refers back to nothing, so that its bytes are the same for every listener.
        compressed = self._unsent_header + self._deflate(b"" if is_comment else self._previous, event)
        self._unsent_header = b""
        # After a comment, the next view must still be able to refer to the last one.
        self._previous = (self._previous + event)[-WINDOW_BYTES:] if is_comment else event
        self._checksum, self._length = zlib.crc32(event, self._checksum), self._length + len(event)
        return compressed

    def finish(self) -> bytes:
        return self._unsent_header + FINAL_BLOCK + struct.pack("<II", self._checksum, self._length % 2**32)
