"""`companion doctor`: test every device of a rig."""

import argparse
import os
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from companion.cli.arguments import add_data_folder, add_root
from companion.devices.events import DeviceEvent, Health
from companion.devices.hardware import RigHardware
from companion.devices.rig_file import load_rig
from companion.devices.saved_rig import SavedRig
from companion.errors import UserError
from companion.features.doctor.device_checks import (
    PATTERNS,
    describe,
    led_patterns,
    settled_health,
    whose_tag,
)
from companion.features.doctor.findings import Account
from companion.features.doctor.ports import ports_found
from companion.features.doctor.system_checks import causes, running_service
from companion.pi.machine import Machine
from companion.pi.paths import DATA_RIG, SETTINGS

SECONDS_PER_PATTERN = 3.0


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--rig",
        type=Path,
        metavar="FILE",
        help="default: the installed one, the Devices page's, or else a simulated table",
    )
    add("--lights", action="store_true", help="then show test patterns on the LEDs")
    add("--watch", action="store_true", help="then print every roll, tag and press, until Ctrl-C")
    add_data_folder(parser)
    add_root(parser)


def run(arguments: argparse.Namespace) -> int:
    machine = Machine(arguments.root)
    hardware = _hardware(arguments, machine)
    if arguments.lights and not hardware.has_lights:
        raise UserError("--lights: this rig has no LEDs. Add them to its file, or leave the flag out.")
    events: SimpleQueue[DeviceEvent] = SimpleQueue()
    hardware.start(events.put)
    try:
        well = _report(settled_health(hardware), hardware, machine)
        if arguments.lights:
            _show_patterns(hardware)
        if arguments.watch:
            _watch(events, hardware)
    finally:
        hardware.stop()
    return 0 if well else 1


def _hardware(arguments: argparse.Namespace, machine: Machine) -> RigHardware:
    path = arguments.rig or next(map(machine.path, machine.find(f"{SETTINGS}/*.toml")), None)
    if path is None:
        path = next(filter(os.path.exists, (SavedRig(arguments.data).path, machine.path(DATA_RIG))), None)
    if path is None:
        from companion.devices.simulated.rig import SimulatedRig

        print("No --rig was given, so these devices are simulated.\n")
        return SimulatedRig(arguments.data)
    rig = load_rig(path)
    print(f"{path}, on {machine.model or 'a computer that is not a Raspberry Pi'}\n")
    return RigHardware(rig, arguments.data)


def _report(devices: list[Health], hardware: RigHardware, machine: Machine) -> bool:
    down = [device.name for device in devices if not device.ok]
    findings = causes(hardware.rig, machine, Account.current())
    if down:
        findings = [*running_service(machine), *findings]
    print("Devices" if devices else "This rig has no devices.")
    for device in devices:
        print(f"  {'ok  ' if device.ok else 'DOWN'}  {device.name}: {device.detail}")
    if findings:
        print("\nCauses")
    for finding in findings:
        print(f"  {'FIX ' if finding.serious else 'note'}  {finding.cause}\n        {finding.fix}")
    ports = ports_found(machine, hardware.rig)
    print("\nSerial devices and USB keyboards found" + ("" if ports else ": none"))
    for port in ports:
        print(f"  {port.path}  ({port.node}, {port.used_by or 'not in the rig'})")
    to_fix = any(finding.serious for finding in findings)
    if down:
        print(f"\nNot answering: {', '.join(down)}.", flush=True)
    else:
        print(f"\nEvery device answers{', but see the causes above' if to_fix else ''}.", flush=True)
    return not down and not to_fix


def _show_patterns(hardware: RigHardware) -> None:
    print()
    for pattern, expected in PATTERNS.items():
        print(expected, flush=True)
        hardware.show_raw(led_patterns(pattern, hardware.strings().values()))
        time.sleep(SECONDS_PER_PATTERN)
    hardware.show_raw(None)


def _watch(events: SimpleQueue[DeviceEvent], hardware: RigHardware) -> None:
    print("\nRoll, tap and press. Ctrl-C stops.", flush=True)
    shown = 0
    with suppress(KeyboardInterrupt):
        while True:
            # With no timeout, a Ctrl-C that lands on a driver's thread would go unnoticed.
            with suppress(Empty):
                event = events.get(timeout=0.2)
                print("  {}: {}".format(*describe(event)), flush=True)
                if whose := whose_tag(event, hardware):
                    print(f"      {whose}", flush=True)
            for line in hardware.ignored_lines():
                if line.number > shown:
                    shown = line.number
                    print(f'  {line.device}: ignored "{line.text}"\n      {line.why}', flush=True)
