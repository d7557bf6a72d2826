"""gzip, for clients that ask. A Pi's radio is slower than its processor, and a hall's Wi-Fi slower still."""

import re
import zlib

from flask import Response, request
from werkzeug.http import parse_accept_header

# Less than a packet gains nothing, and more than this would be held in memory twice.
COMPRESSED_SIZES = range(1400, 2_000_000)
COMPRESSED_TYPES = ("application/json", "image/svg+xml", "text/")
GZIP_FORMAT = 16 + zlib.MAX_WBITS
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


class GzipStream:
    """Compresses one event stream. Each event refers back to the last, so it costs about what has changed."""

    def __init__(self) -> None:
        # The small `memLevel` halves the memory that each listener takes, and costs few bytes.
        self._compressor = zlib.compressobj(level=2, wbits=GZIP_FORMAT, memLevel=4)

    def compress(self, event: bytes) -> bytes:
        """The client can read the whole event as soon as it has these bytes."""
        return self._compressor.compress(event) + self._compressor.flush(zlib.Z_SYNC_FLUSH)

    def finish(self) -> bytes:
        return self._compressor.flush()
