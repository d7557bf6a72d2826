"""`companion events`: print a running table's public events as JSON lines."""

import argparse
import json
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection, HTTPException, InvalidURL
from typing import Any
from urllib.parse import quote, urlsplit

from companion.cli.link import DEFAULT_PORT, checked_port
from companion.errors import UserError

# The stream sends a comment every 15 seconds.
SILENCE_SECONDS = 40
RETRY_SECONDS = 1.0
# A convention table allows an onlooker 100 requests a second.
PAUSE_SECONDS = 0.02
UNREACHED = (OSError, HTTPException, ValueError)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "url", nargs="?", metavar="URL", help="the table's address (default: the table on this machine)"
    )
    parser.add_argument("--port", type=int, metavar="N", help=f"of this machine's (default: {DEFAULT_PORT})")


def run(arguments: argparse.Namespace) -> int:
    host = _host_of(arguments.url or f"127.0.0.1:{checked_port(arguments.port, DEFAULT_PORT)}")
    try:
        last = _fetch(host, "")["last"]
    except UNREACHED as error:
        reason = getattr(error, "strerror", None) or "it is not a table, or needs upgrading"
        raise UserError(f"No table answers at {host}: {reason}. Start one, or give its address.") from None
    print(f"Following the table at {host}.", file=sys.stderr, flush=True)
    while True:
        is_connected = False
        try:
            for _ in _changes(host):
                is_connected, page = True, _fetch(host, last)
                last = page["last"]
                for event in page["events"]:
                    print(json.dumps(event, separators=(",", ":")), flush=True)
                time.sleep(PAUSE_SECONDS)
        except BrokenPipeError:
            raise
        except UNREACHED:
            pass
        if is_connected:
            print("The table has gone. Waiting for it to come back.", file=sys.stderr)
        time.sleep(RETRY_SECONDS)


def _host_of(url: str) -> str:
    """Any of the table's links will do. The key in it is neither sent nor shown."""
    try:
        parts = urlsplit(url if "//" in url else f"http://{url}")
        if parts.scheme == "http" and parts.hostname and parts.port != 0 and "@" not in parts.netloc:
            HTTPConnection(parts.netloc)
            return parts.netloc
    except (ValueError, InvalidURL):
        pass
    raise UserError("That is not a table's address. Give one such as http://192.168.1.20:8000.")


def _fetch(host: str, after: str) -> dict[str, Any]:
    with closing(HTTPConnection(host, timeout=SILENCE_SECONDS)) as connection:
        connection.request("GET", f"/api/feed?after={quote(after)}")
        match json.load(connection.getresponse()):
            case {"last": str(last), "events": list(events)}:
                return {"last": last, "events": events}
    raise ValueError("not a feed")


def _changes(host: str) -> Iterator[None]:
    """Yields when the view changes. A view holds only the latest lines of the log, so it is not read."""
    with closing(HTTPConnection(host, timeout=SILENCE_SECONDS)) as connection:
        connection.request("GET", "/api/events")
        stream = connection.getresponse()
        while stream.status == 200 and stream.read1(1 << 20):
            yield
