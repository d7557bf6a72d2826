"""The builds in hardware/, read as their owner reads them."""

import argparse
import re
import shlex
from pathlib import Path

from companion.cli import firmware

HARDWARE = Path(__file__).parents[2] / "hardware"
WIRED_BUILDS = ("starter", "zones", "full-board")
BUILDS = ("solderless", *WIRED_BUILDS)


def guide(build):
    return (HARDWARE / build / "README.md").read_text()


def flashed(build, kind):
    """The flags of the `companion firmware` command that the build's guide gives, if it gives one."""
    command = re.search(rf"companion firmware ({kind} [^`\n]*)", guide(build))
    parser = argparse.ArgumentParser()
    firmware.configure(parser)
    return command and parser.parse_args(shlex.split(command[1]))
