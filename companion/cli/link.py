"""`companion link`: show the host's link and QR code again."""

import argparse
import sys
from pathlib import Path
from urllib.parse import quote

from companion.cli.arguments import add_data_folder, add_root
from companion.errors import UserError
from companion.pi import hotspot
from companion.pi.machine import Machine
from companion.pi.paths import DATA
from companion.pi.record import InstallRecord, read_record
from companion.server.address import origin
from companion.store.keys import read_keys

DEFAULT_PORT = 8000


def configure(parser: argparse.ArgumentParser) -> None:
    add_data_folder(parser)
    parser.set_defaults(default_data=parser.get_default("data"))
    parser.add_argument("--port", type=int, metavar="N", help=f"default: the service's, or {DEFAULT_PORT}")
    add_root(parser)


def run(arguments: argparse.Namespace) -> int:
    machine = Machine(arguments.root)
    record = read_record(machine) if arguments.data is arguments.default_data else None
    folder = machine.path(DATA) if record else arguments.data
    port = checked_port(arguments.port, record.port if record else DEFAULT_PORT)
    show_links(folder, port, record, machine.local_name)
    return 0


def checked_port(given: int | None, default: int) -> int:
    if given is not None and not 1 <= given <= 65535:
        raise UserError(f"--port is {given}. Give a number from 1 to 65535.")
    return given or default


def show_links(folder: Path, port: int, record: InstallRecord | None, local_name: str) -> None:
    from segno.helpers import make_wifi_data

    try:
        keys = read_keys(folder)
    except OSError as error:
        raise UserError(f"{folder}: cannot be read ({error.strerror}). Run this with sudo.") from None
    if keys is None:
        raise UserError(
            f"{folder} has no keys yet. Run `companion serve` once, or name its folder with --data."
        )
    wifi = record.hotspot if record else None
    if wifi:
        _show_code(make_wifi_data(wifi.name, wifi.password, "WPA"))
        print(f'First join the Wi-Fi network "{wifi.name}". Its password is: {wifi.password}\n')
    address = origin(hotspot.ADDRESS if wifi else "", port)
    host_link = f"{address}/host#key={quote(keys.host, safe='')}"
    if local_name:
        print(f"The table also answers to {origin(local_name, port)}, which lasts when its address changes.")
    _show_code(host_link)
    print(f"Host (keep this link and its QR code to yourself): {host_link}")
    print(f"Table screen: {address}/table#screen={quote(keys.screen, safe='')}")


def _show_code(text: str) -> None:
    import segno

    blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make(text, micro=False).terminal(compact=blocks, border=2)
