#!/usr/bin/env bash
# Gets QEMU, and the programs that build its disk. It needs Debian or a relative.
set -euo pipefail

missing=()
for pair in qemu-system-aarch64:qemu-system-arm mmdebstrap:mmdebstrap depmod:kmod cpio:cpio \
    fdtput:device-tree-compiler mke2fs:e2fsprogs git:git; do
    PATH=$PATH:/usr/sbin command -v "${pair%%:*}" >/dev/null || missing+=("${pair##*:}")
done
if [ "$(id -u)" != 0 ]; then
    echo "The disk's files must belong to root, so run this with sudo." >&2
    exit 1
fi
if [ ${#missing[@]} -gt 0 ]; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends debian-archive-keyring "${missing[@]}"
fi
