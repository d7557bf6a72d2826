"""`companion serve`: run the table."""

import argparse
import logging
import os
import shlex
import signal
import sys
import threading
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from random import SystemRandom
from urllib.parse import quote

from companion.cli.arguments import add_data_folder, add_root
from companion.cli.broker_flags import add_broker, broker_from
from companion.cli.warm_up import warming_up
from companion.content.library import ContentLibrary
from companion.devices.hardware import RigHardware
from companion.devices.rig import Rig
from companion.devices.saved_rig import SavedRig
from companion.devices.simulated.rig import SimulatedRig
from companion.errors import UserError
from companion.features.backup.feature import Backups
from companion.features.broker.feature import BrokerFeature
from companion.features.convention.convention import Convention
from companion.features.convention.feature import ConventionMode
from companion.features.convention.limits import REQUEST_LIMITS
from companion.features.convention.power import Power
from companion.features.convention.settings import Network
from companion.features.convention.switch import ConventionSwitch
from companion.features.devices.feature import DeviceSetup
from companion.features.registry import BLUEPRINTS, add_features
from companion.features.simulator.feature import Simulator
from companion.games import Catalogue
from companion.pi import hotspot
from companion.pi.machine import Machine
from companion.pi.supervision import supervision
from companion.server.address import network_address, origin
from companion.server.serve import listen, serve
from companion.store import restore
from companion.store.before_restore import list_replaced
from companion.store.keys import settle_keys
from companion.store.store import Store
from companion.table import DEFAULT_PACE, Runner, Table

DEFAULT_PORT = 8000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rig",
        type=Path,
        metavar="FILE",
        help="the rig file (default: what the Devices page has set up, or else a simulated table)",
    )
    add_data_folder(parser)
    parser.add_argument("--bind", default="0.0.0.0", metavar="ADDR", help="default: every network")
    parser.add_argument("--port", type=int, default=DEFAULT_PORT, metavar="N", help="default: %(default)s")
    parser.add_argument("--key", help="the host's key (default: made once, and kept in the data folder)")
    parser.add_argument(
        "--pace",
        type=float,
        default=DEFAULT_PACE,
        metavar="SECONDS",
        help="between bots' actions (default: %(default)s)",
    )
    parser.add_argument(
        "--scramble", type=int, metavar="SEED", help="miswire the simulated table, to try mapping it"
    )
    parser.add_argument("--convention", action="store_true", help="run a demo table that nobody need mind")
    parser.add_argument(
        "--poweroff",
        type=_command,
        default="systemctl poweroff",
        metavar="COMMAND",
        help="what the convention console's Shut down runs (default: %(default)s)",
    )
    add_broker(parser, "publish events to this MQTT broker (default: what the host's Broker page has set)")
    parser.add_argument(
        "--name", help="the table's name at the broker and in a hall (default: the machine's)"
    )
    add_root(parser)


def _command(text: str) -> list[str]:
    try:
        if words := shlex.split(text):
            return words
    except ValueError:
        pass
    raise argparse.ArgumentTypeError('give a whole command, such as "systemctl poweroff"')


def run(arguments: argparse.Namespace) -> int:
    if not 0 <= arguments.pace <= 60:
        raise UserError(f"--pace is {arguments.pace}. Give from 0 to 60 seconds.")
    broker = broker_from(arguments)
    logging.basicConfig(format="%(levelname)s: %(message)s")
    if restore.move_in(arguments.data):
        replaced = arguments.data / list_replaced(arguments.data)[0].name
        print(f"The backup is restored. What it replaced is in {replaced}.")
    saved = None if arguments.rig else SavedRig(arguments.data)
    hardware, again = _hardware(arguments, _first_rig(arguments.rig, saved)), threading.Event()
    if arguments.scramble is not None and not isinstance(hardware, SimulatedRig):
        logging.warning("--scramble does nothing to a real rig. Try it with an empty --data folder.")
    with closing(Store(arguments.data)) as store, listen(arguments.bind, arguments.port) as listener:
        keys = settle_keys(arguments.data, arguments.key)
        table = Table(
            store,
            ContentLibrary(Catalogue(arguments.data), arguments.data),
            hardware,
            keys,
            time.monotonic,
            arguments.pace,
        )
        for name, why in table.library.left_out().items():
            logging.warning('The game "%s" is left out. %s', name, why)
        port = listener.getsockname()[1]
        for feature in supervision(table, port, os.environ):
            table.features.add(feature)
        add_features(table, hardware, root=arguments.root)
        table.features.add(DeviceSetup(table, saved, partial(_hardware, arguments), Machine(arguments.root)))
        convention = partial(_convention, table, arguments.poweroff)
        switch = table.features.add(ConventionSwitch(table, convention, fixed=arguments.convention))
        table.features.add(Backups(arguments.data, lambda: _restart(again)))
        address = partial(origin, arguments.bind, port)
        table.features.add(BrokerFeature(table, address, Machine(arguments.root), broker, arguments.name))
        _greet(table, address())
        # Trivia is the slowest to load, because of its decks.
        with warming_up(table.library, "trivia", table.session.game if table.session else None):
            serve(Runner(table), listener, BLUEPRINTS, REQUEST_LIMITS, switch.is_on)
    if again.is_set():
        os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:], "--port", str(port)])
    return 0


def _restart(again: threading.Event) -> None:
    again.set()
    os.kill(os.getpid(), signal.SIGTERM)


def _convention(table: Table, poweroff: list[str]) -> Convention:
    network: Network = "radio" if network_address() == hotspot.ADDRESS else "router"
    return Convention(table, time.time, SystemRandom(), Power(poweroff), network)


def _first_rig(path: Path, saved: SavedRig | None) -> Rig | None:
    if saved is None:
        from companion.devices.rig_file import load_rig

        return load_rig(path)
    rig = saved.load()
    if saved.damage:
        logging.warning("%s\nThe table is simulated until that is mended.", saved.damage)
    return rig


def _hardware(arguments: argparse.Namespace, rig: Rig | None) -> RigHardware:
    return RigHardware(rig, arguments.data) if rig else SimulatedRig(arguments.data, arguments.scramble)


def _greet(table: Table, address: str) -> None:
    if table.saved_games.warning:
        print(table.saved_games.warning, file=sys.stderr)
    key = quote(table.keys.host, safe="")
    host_link = f"{address}/host#key={key}"
    if sys.stdout.isatty() and (sys.stdout.encoding or "").lower().startswith("utf"):
        import segno

        segno.make(host_link, micro=False).terminal(compact=True, border=2)
    if table.find_feature(Simulator):
        print(f"Play on the simulated table: {address}/simulator#key={key}")
        print(f"Add real dice, readers and lights: {address}/devices#key={key}")
    if table.find_feature(ConventionMode):
        print(f"Say which board is on the table (host only): {address}/convention#key={key}")
    print(f"Host (keep this link and its QR code to yourself): {host_link}")
    print(f"Table screen: {address}/table#screen={table.keys.screen}", flush=True)
