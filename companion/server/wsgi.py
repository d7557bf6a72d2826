"""Flask as an ASGI app, through a2wsgi."""

from collections.abc import Iterable
from functools import lru_cache
from typing import IO, Any, cast
from wsgiref.types import WSGIApplication

from a2wsgi import WSGIMiddleware
from werkzeug.wsgi import ClosingIterator

from companion.server.asgi import AsgiApp

THREADS = 8
FILE_BLOCK_BYTES = 256 * 1024
SHARED_BLOCKS = 32


def flask_to_asgi(flask_app: WSGIApplication) -> AsgiApp:
    # Phones that fetch the same photo at once hold one copy of it between them.
    shared = lru_cache(SHARED_BLOCKS)(bytes)

    def read_in_blocks(file: IO[bytes], _suggested_size: int = 0) -> Iterable[bytes]:
        """Each block costs a trip between threads, so Flask's own 8 KB would make a photo slow."""
        return ClosingIterator(iter(lambda: shared(file.read(FILE_BLOCK_BYTES)), b""), file.close)

    def wsgi_app(environ: Any, start_response: Any) -> Iterable[bytes]:
        return flask_app(environ | {"wsgi.file_wrapper": read_in_blocks}, start_response)

    return cast(AsgiApp, WSGIMiddleware(wsgi_app, workers=THREADS))
