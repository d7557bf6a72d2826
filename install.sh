#!/bin/sh
# Sets up a Raspberry Pi to boot into the game, or upgrades one. Any flags go to `companion install`.
set -eu
cd "$(dirname "$0")"
# The service's user must be able to read the code.
umask 022

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

if ! grep -qs "Raspberry Pi" /proc/device-tree/model; then
    echo "This computer is not a Raspberry Pi. To try the table here, use: make run" >&2
    exit 2
fi
if ! python3 -c 'import platform, sys; sys.exit(sys.version_info < (3, 11) or platform.architecture()[0] != "64bit")'; then
    echo "The table needs 64-bit Raspberry Pi OS, Bookworm or later. Write that to the card, and try again." >&2
    exit 2
fi
if ! python3 -c 'import ensurepip' 2>/dev/null; then
    as_root apt-get update
    as_root apt-get install --yes python3-venv
fi

case " $* " in *" --undo "*) as_root .venv/bin/python -I -B -m companion install "$@"; exit ;; esac

echo "Installing the table's Python packages. This takes a few minutes."
# Running the command with sudo leaves caches that belong to root, which pip could not replace.
if [ -d .venv ] && [ -n "$(find .venv ! -user "$(id -u)" -print -quit)" ]; then
    as_root chown -R "$(id -u):$(id -g)" .venv
fi
[ -x .venv/bin/pip ] || python3 -m venv .venv
.venv/bin/pip install --quiet --disable-pip-version-check '.[pi,firmware,pixels]'
as_root .venv/bin/python -I -B -m companion install --upgrade "$@"
