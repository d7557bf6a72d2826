"""`companion firmware`: set up a Pico as a hub or a die."""

import argparse

from companion.devices import firmware
from companion.devices.calibration import calibrate
from companion.errors import UserError


def configure(parser: argparse.ArgumentParser) -> None:
    kinds = parser.add_subparsers(dest="kind", metavar="WHAT", required=True)
    hub = kinds.add_parser("hub", help="readers, magnet sensors and buttons")
    hub.add_argument(
        "--readers",
        type=_words,
        default=["pad"],
        metavar="NAME,...",
        help='the MFRC522s on GP2, GP3 and so on; "" for none (default: pad)',
    )
    hub.add_argument("--magnets", type=int, default=0, metavar="N", help="sensors on the chain (default: 0)")

    die = kinds.add_parser("die", help="an electronic die, or a ship to shake")
    die.add_argument("--name", default="d1", help="give each die its own (default: d1)")
    die.add_argument(
        "--shake", type=_words, default=[], metavar="BALL,...", help="show two of these after a shake"
    )

    faces = kinds.add_parser("calibrate", help="teach a die its faces")
    faces.add_argument(
        "--faces", type=_words, default=list("123456"), metavar="FACE,...", help="default: 1 to 6"
    )

    for command in (die, faces):
        command.add_argument(
            "--radio", type=int, default=0, metavar="BAUD", help="use a serial radio, not USB"
        )
    for command in (hub, die, faces):
        command.add_argument("--port", metavar="PATH", help="default: the one Pico that is plugged in")


def run(arguments: argparse.Namespace) -> int:
    if arguments.kind == "calibrate":
        return _calibrate(arguments)
    if arguments.kind == "hub":
        settings = firmware.hub_settings(arguments.readers, arguments.magnets)
    else:
        settings = firmware.die_settings(arguments.name, arguments.radio, arguments.shake)
    port = arguments.port or firmware.find_pico()
    print(f"Copying the {arguments.kind} firmware to {port}...", flush=True)
    firmware.flash(firmware.firmware_files(settings), port)
    print('Done. Add it to your rig file as a [[device]] with driver = "hub".')
    if arguments.kind == "die" and not arguments.shake:
        print("If it is a new die, teach it its faces with `companion firmware calibrate`.")
    return 0


def _calibrate(arguments: argparse.Namespace) -> int:
    firmware.check_names(arguments.faces, "--faces")
    if not 2 <= len(arguments.faces) <= 20:
        raise UserError("--faces: a die has 2 to 20 faces. List them all, as in 1,2,3,4,5,6.")
    if arguments.radio and not arguments.port:
        raise UserError(
            "--radio needs --port. Name the port of the radio that is plugged into this computer."
        )
    port = arguments.port or firmware.find_pico()
    try:
        calibrate(
            port, arguments.radio or 115200, arguments.faces, lambda task: input(f"{task} Then press Enter.")
        )
    except EOFError:
        raise UserError(
            "Calibration was cut short; the die keeps its old faces. Run it in a terminal."
        ) from None
    print("The die knows its faces.")
    return 0


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]
