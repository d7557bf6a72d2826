"""What goes onto a Pico, and putting it there through mpremote."""

import json
import re
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from companion.errors import UserError

MAX_READERS, MAX_MAGNETS = 8, 2048
PICO_USB = (0x2E8A, 0x0005)
_NAME = re.compile(r"[!-)+\--~]{1,32}")


def hub_settings(readers: Sequence[str] = (), magnets: int = 0) -> dict[str, Any]:
    check_names(readers, "--readers")
    if len(readers) > MAX_READERS or len(set(readers)) < len(readers):
        raise UserError(
            f"--readers: a hub takes up to {MAX_READERS}, each with its own name. Shorten the list."
        )
    if not 0 <= magnets <= MAX_MAGNETS:
        raise UserError(f"--magnets is {magnets}. Give a number from 0 to {MAX_MAGNETS}.")
    return {"version": 1, "kind": "hub", "readers": list(readers), "magnets": magnets}


def die_settings(name: str = "d1", radio: int = 0, balls: Sequence[str] = ()) -> dict[str, Any]:
    check_names([name], "--name")
    check_names(balls, "--shake")
    if len(balls) == 1:
        raise UserError("--shake: two balls show after a shake. List at least two.")
    if radio and not 1200 <= radio <= 921_600:
        raise UserError(f"--radio is {radio}. Give the radio's baud rate, such as 9600.")
    return {"version": 1, "kind": "die", "name": name, "radio": radio, "balls": list(balls)}


def check_names(names: Sequence[str], flag: str) -> None:
    for name in names:
        if not _NAME.fullmatch(name):
            raise UserError(
                f"{flag}: {name[:40]!r} will not do. Use 1 to 32 ASCII characters, with no blank or *."
            )


def firmware_files(settings: dict[str, Any]) -> dict[str, str]:
    """By name on the Pico. main.py is last, so that a first install which is cut short does not run."""
    package = Path(__file__).parents[1]
    folder = package / "firmware" if (package / "firmware").is_dir() else package.parent / "firmware"
    paths = [*sorted((folder / settings["kind"]).glob("*.py")), folder / "common" / "link.py"]
    if settings["kind"] == "hub":
        paths += [package / "devices" / "portable" / name for name in ("mfrc522.py", "presence.py")]
    files = {path.name: path.read_text() for path in paths}
    return files | {"settings.json": json.dumps(settings), "main.py": (folder / "common/main.py").read_text()}


def find_pico() -> str:
    from serial.tools.list_ports import comports

    picos = sorted(port.device for port in comports() if (port.vid, port.pid) == PICO_USB)
    if not picos:
        raise UserError(
            "No Pico with MicroPython is plugged in. Hold BOOTSEL while you plug it in, copy MicroPython's "
            "UF2 file onto the drive that appears, and try again; or name its --port."
        )
    if len(picos) > 1:
        raise UserError(f"Several Picos are plugged in: {', '.join(picos)}. Name one with --port.")
    return picos[0]


def flash(files: dict[str, str], port: str) -> None:
    if find_spec("mpremote") is None:
        raise UserError(
            'Installing firmware needs mpremote. Run `pip install "tabletop-companion[firmware]"`.'
        )
    command = [sys.executable, "-P", "-m", "mpremote", "connect", f"port:{Path(port).absolute()}"]
    command += [word for name in files for word in ("cp", name, f":{name}", "+")] + ["reset"]
    advice = "Stop the companion if it has the port, check that the board runs MicroPython, and try again."
    with TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text)
        try:
            result = subprocess.run(command, cwd=folder, capture_output=True, errors="replace", timeout=120)
        except subprocess.TimeoutExpired:
            raise UserError(f"{port}: the board did not answer mpremote. {advice}") from None
    if result.returncode:
        cause = (result.stderr.strip() or result.stdout.strip()).rpartition("\n")[2][:200]
        raise UserError(f"{port}: the firmware was not installed ({cause}). {advice}")
