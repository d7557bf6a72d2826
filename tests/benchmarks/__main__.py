"""`make bench`: the companion beside its peers; docs/reference/performance.md gives the method."""

import argparse
import compileall
import os
import platform
import sys
import tempfile
import time
import traceback
from pathlib import Path

from tests.benchmarks import footprint, lights, scaling, screens, selfplay, start, taps
from tests.benchmarks.figures import Run, tables
from tests.benchmarks.peers import PEERS, ROOT

ROWS = {
    "screens": screens.to_the_last_screen,
    "crowd": screens.with_a_crowd,
    "tap": taps.tap_to_paint,
    "roll": lights.roll_to_light,
    "frame": lights.frame,
    "scene-roll": lights.roll_during_a_scene,
    "scene-frame": lights.scene_frame,
    "idle": footprint.idle,
    "selfplay": selfplay.actions_a_second,
    "start": start.to_the_first_page,
    "first": start.first_game,
    "memory": footprint.memory,
    "scale": scaling.ten_times,
    "decks": scaling.huge_decks,
    "bytes": footprint.bytes_an_action,
}


def main():
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)} (default: all)")
    parser.add_argument("--quick", action="store_true", help="a fifth of the samples")
    parser.add_argument("--disk", type=Path, default=PEERS, help="a folder on the disk to save to")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - ROWS.keys():
        parser.error(f"no such row: {', '.join(sorted(unknown))}. Pick from: {', '.join(ROWS)}.")
    # pip compiles what it installs, peers included, but not a checkout.
    compileall.compile_dir(ROOT / "companion", quiet=1)
    arguments.disk.mkdir(parents=True, exist_ok=True)
    load, figures, failed = os.getloadavg()[0], [], []
    for name in arguments.rows or ROWS:
        print(f"Measuring {name}...", end="", file=sys.stderr, flush=True)
        began = time.monotonic()
        with tempfile.TemporaryDirectory(prefix="run-", dir=arguments.disk) as folder:
            try:
                figures += ROWS[name](Run(Path(folder).resolve(), 0.2 if arguments.quick else 1))
            except Exception:
                traceback.print_exc()
                failed.append(name)
        print(f" {time.monotonic() - began:.0f} s", file=sys.stderr)
    print(tables(figures))
    print(
        f"{os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()}. "
        f"Load {load:.2f} before, {os.getloadavg()[0]:.2f} after."
    )
    if failed:
        sys.exit(f"These failed, and are missing from the table: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
