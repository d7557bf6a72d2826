#!/usr/bin/env bash
# Gets the programs that the tests drive, where they are missing.
set -euo pipefail
cd "$(dirname "$0")/.."

have() { command -v "$1" >/dev/null; }

debian() {
    have apt-get || return 1
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

need() {
    have "$1" || debian "${@:2}" || {
        echo "The tests need $1. Install it (on Debian: apt-get install ${*:2}) and try again." >&2
        exit 1
    }
}

if [ -z "${CHROMIUM:-}" ] && ! have chromium-headless-shell; then
    # Playwright's own build needs no root, so people who are not root try that first.
    if [ "$(id -u)" = 0 ]; then
        debian chromium-headless-shell fonts-dejavu-core || have chromium ||
            .venv/bin/playwright install --with-deps chromium
    elif ! have chromium && ! have chromium-browser; then
        .venv/bin/playwright install chromium || debian chromium-headless-shell fonts-dejavu-core
    fi
fi
need npm npm
[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
need systemd-analyze systemd
need dot graphviz
# Debian puts it in /usr/sbin, which only root has on the path.
PATH="$PATH:/usr/sbin" need mosquitto mosquitto
need openssl openssl
need cc gcc libc6-dev
bash tests/firmware/get_micropython.sh
