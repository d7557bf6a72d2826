#!/usr/bin/env bash
# Gets WebKit, Firefox and a virtual display for them. It needs Debian or a relative.
set -euo pipefail

missing=()
for pair in WebKitWebDriver:webkit2gtk-driver firefox-esr:firefox-esr Xvfb:xvfb; do
    command -v "${pair%%:*}" >/dev/null || missing+=("${pair##*:}")
done
if [ ${#missing[@]} -gt 0 ]; then
    as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        fonts-dejavu-core "${missing[@]}"
fi
