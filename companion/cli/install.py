"""`companion install`: set up a Raspberry Pi to boot into the game."""

import argparse
import os
import pwd
import re
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from companion.cli.arguments import add_root
from companion.cli.link import DEFAULT_PORT, checked_port, show_links
from companion.devices.rig_file import load_rig
from companion.errors import UserError
from companion.features.doctor.findings import Account
from companion.features.doctor.system_checks import missing_backends
from companion.pi.boot import COUNTRY
from companion.pi.contents import InstallOptions
from companion.pi.hotspot import checked_hotspot
from companion.pi.machine import Machine
from companion.pi.needs import needs_of
from companion.pi.paths import CMDLINE_TXT, CONFIG_TXT, DATA, SCREEN, SERVICE, UNITS
from companion.pi.plan import InstallPlan, apply_plan, plan_install, plan_undo
from companion.pi.record import InstallRecord, read_record
from companion.pi.steps import InstallStep, WriteFile
from companion.pi.units import Program

GENERATIONS = {"zero2": 3, "3": 3, "4": 4, "5": 5}
# Phones check for a connection on this port alone.
HOTSPOT_PORT = 80


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--rig", type=Path, metavar="FILE", help="the rig file (default: a simulated table)")
    add("--devices", action="store_true", help="add devices on the Devices page, in place of a rig file")
    add("--kiosk", action="store_true", help="show the table screen on the Pi's own display")
    add("--projector", action="store_true", help="show the projector's page on the Pi's own display")
    add("--hotspot", nargs="?", const="Tabletop", metavar="NAME", help="make a Wi-Fi network of this name")
    add("--password", help="the hotspot's (default: made once, and kept)")
    add("--country", metavar="CODE", help="where the hotspot is, such as GB, unless the Pi knows")
    add("--convention", action="store_true", help="start in convention mode")
    add("--port", type=int, metavar="N", help=f"default: {DEFAULT_PORT}, or {HOTSPOT_PORT} with a hotspot")
    add("--upgrade", action="store_true", help="keep what is installed, add these flags to it, and restart")
    add("--plan", "--dry-run", action="store_true", help="show the steps, and change nothing")
    add("--verbose", action="store_true", help="show the text of each file too")
    add("--yes", action="store_true", help="do not ask before going ahead")
    add("--undo", action="store_true", help="take it all back, but for saved games")
    add("--model", choices=GENERATIONS, help="which Pi it is (default: the one this runs on)")
    add_root(parser)


def run(arguments: argparse.Namespace) -> int:
    machine = Machine(arguments.root.resolve())
    live = machine.root == Path("/")
    if not machine.root.is_dir():
        raise UserError(f"--root: {machine.root} is not a folder. Make it, or correct the name.")
    if live and not arguments.plan:
        check_may_change(machine, os.geteuid())
    plan = plan_undo(machine) if arguments.undo else plan_install(machine, _options(arguments, machine, live))
    _show(plan, arguments.verbose)
    if arguments.plan:
        return 0
    if plan.steps:
        if sys.stdin.isatty() and not arguments.yes and not _agreed():
            print("Nothing was changed.")
            return 1
        apply_plan(
            plan, machine, _shell if live else lambda command: 0, _print_step if live else lambda step: None
        )
        print("Done." if live else f"The files are under {machine.root}. No command was run.")
    if plan.after:
        print(f"To see the links below again, run: sudo {shlex.quote(sys.executable)} -m companion link")
        show_links(machine.path(DATA), plan.after.port, plan.after, machine.local_name)
    if plan.needs_reboot:
        print("Reboot to finish: sudo reboot")
    return 0


def check_may_change(machine: Machine, user_id: int) -> None:
    if machine.generation is None:
        raise UserError(
            "This computer is not a Raspberry Pi. Use `companion serve`, or --plan to see the steps."
        )
    if not (machine.has(CONFIG_TXT) and machine.has(CMDLINE_TXT)):
        raise UserError(f"There is no {CONFIG_TXT}. Put Raspberry Pi OS Bookworm or later on the card.")
    if user_id != 0:
        raise UserError(
            f"Installing needs root. Run it again as: sudo {sys.executable} -m companion install ..."
        )


def _options(arguments: argparse.Namespace, machine: Machine, live: bool) -> InstallOptions:
    before = read_record(machine) or InstallRecord()
    if arguments.rig and arguments.devices:
        raise UserError("--rig and --devices both say where the rig comes from. Give only one.")
    if arguments.kiosk and arguments.projector:
        raise UserError(
            "The Pi's display shows one page. Give --kiosk or --projector, and use a tablet for the other."
        )
    if arguments.upgrade:
        _keep_installed_flags(arguments, before, machine)
    generation = GENERATIONS.get(arguments.model) or machine.generation
    if generation is None:
        generation = 4
        print("This is not a Raspberry Pi, so the plan is for a Pi 4. Name another with --model.")
    hotspot = country = None
    if arguments.hotspot is not None:
        kept = before.hotspot.password if before.hotspot else None
        hotspot = checked_hotspot(
            arguments.hotspot, kept if arguments.password is None else arguments.password
        )
        country = _country(arguments.country or before.country, machine)
    elif arguments.password or arguments.country:
        raise UserError(
            "--password and --country belong to a hotspot. Add --hotspot NAME, or leave them out."
        )
    port = checked_port(arguments.port, HOTSPOT_PORT if hotspot else DEFAULT_PORT)
    if hotspot and port != HOTSPOT_PORT:
        print(f"Phones check for a connection on port {HOTSPOT_PORT}, so with port {port} some will leave.")
    if arguments.rig:
        needs = needs_of(load_rig(arguments.rig), generation)
        for finding in missing_backends(needs, Account.current()) if machine.generation else ():
            print(f"Warning: {finding}")
    elif before.rig:
        then = "use the Devices page" if arguments.devices else "be simulated"
        print(f"With no --rig, the table will {then}, and {before.rig} will go.")
    return InstallOptions(
        Program.running(),
        generation,
        port,
        arguments.rig,
        arguments.kiosk or arguments.projector,
        hotspot,
        country,
        arguments.convention,
        _owners_data_folder() if live else None,
        arguments.devices,
        arguments.projector,
        arguments.upgrade,
    )


def _keep_installed_flags(arguments: argparse.Namespace, before: InstallRecord, machine: Machine) -> None:
    """Fills in each flag that was not given. A table that has no rig file gets the Devices page."""
    if not (arguments.rig or arguments.devices):
        arguments.rig, arguments.devices = before.rig and machine.path(before.rig), not before.rig
    if not (arguments.kiosk or arguments.projector) and f"{UNITS}/{SCREEN}.service" in before.files:
        arguments.kiosk, arguments.projector = not before.projector, before.projector
    if arguments.hotspot is None and before.hotspot:
        arguments.hotspot = before.hotspot.name
    # A first hotspot brings its own port.
    if arguments.port is None and before.port and (before.hotspot or arguments.hotspot is None):
        arguments.port = before.port
    arguments.convention |= "--convention" in machine.text(f"{UNITS}/{SERVICE}.service").split()


def _country(code: str | None, machine: Machine) -> str | None:
    if code is None and f"{COUNTRY}=" not in machine.text(CMDLINE_TXT):
        raise UserError(
            "The Pi's radio stays off until it knows its country. Add --country, as in --country GB."
        )
    if code is not None and not re.fullmatch("[A-Za-z]{2}", code):
        raise UserError(f"--country is {code[:20]!r}. Give its two letters, such as GB or US.")
    return code and code.upper()


def _owners_data_folder() -> Path | None:
    """Where `companion serve` has kept things for whoever typed sudo."""
    try:
        folder = Path(pwd.getpwnam(os.environ["SUDO_USER"]).pw_dir, ".local/share", SERVICE)
    except KeyError:
        return None
    return folder if folder.is_dir() else None


def _show(plan: InstallPlan, verbose: bool) -> None:
    if not plan.steps:
        print("It is installed just so already." if plan.after else "Nothing is installed.")
        return
    print("The plan:")
    for step in plan.steps:
        print(f"  {step}")
        if verbose and isinstance(step, WriteFile) and not step.private:
            for line in step.content.decode(errors="replace").splitlines():
                print(f"         | {line}")


def _agreed() -> bool:
    try:
        return input("Go ahead? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


def _print_step(step: InstallStep) -> None:
    print(f"- {step}", flush=True)


def _shell(command: Sequence[str]) -> int:
    try:
        return subprocess.run(command, stdin=subprocess.DEVNULL).returncode
    except OSError as error:
        print(f"{command[0]}: {error.strerror}", file=sys.stderr)
        return 127
