"""`companion hall`: show many tables on one screen, with one leaderboard."""

import argparse
import logging
import time
from pathlib import Path
from urllib.parse import quote

from platformdirs import user_data_path

from companion.cli.broker_flags import add_broker, broker_from
from companion.features.hall.hall import Hall
from companion.features.hall.saved import FILE_NAME
from companion.features.hall.serve import serve_hall
from companion.server.address import origin
from companion.server.serve import listen
from companion.store.keys import settle_keys
from companion.store.lock import FolderLock

DEFAULT_PORT = 8100


def configure(parser: argparse.ArgumentParser) -> None:
    add_broker(parser, "the broker that the tables publish to", required=True)
    parser.add_argument("--bind", default="0.0.0.0", metavar="ADDR", help="default: every network")
    parser.add_argument("--port", type=int, default=DEFAULT_PORT, metavar="N", help="default: %(default)s")
    parser.add_argument(
        "--data",
        type=Path,
        metavar="DIR",
        default=user_data_path("tabletop-companion-hall"),
        help="where the hall keeps its copy of the results (default: %(default)s)",
    )
    parser.add_argument("--key", help="the host's key (default: made once, and kept in the data folder)")


def run(arguments: argparse.Namespace) -> int:
    broker = broker_from(arguments)
    assert broker is not None
    logging.basicConfig(format="%(levelname)s: %(message)s")
    with FolderLock(arguments.data / FILE_NAME), listen(arguments.bind, arguments.port) as listener:
        key = settle_keys(arguments.data, arguments.key).host
        hall = Hall(arguments.data, key, broker.url, time.monotonic)
        address = origin(arguments.bind, listener.getsockname()[1])
        print(f"Following the tables at {broker.url}")
        print(f"Host (keep this link to yourself): {address}/host#key={quote(key, safe='')}")
        print(f"Phones: {address}/")
        print(f"Big screen: {address}/big", flush=True)
        serve_hall(hall, broker, listener)
    return 0
