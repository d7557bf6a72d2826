"""Builds a 64-bit ARM Debian disk that the installer takes for a Raspberry Pi, with a fresh clone on it.

The packages are only unpacked, since this machine cannot run their ARM scripts. What those would have made is
written here instead. Python's packages come as wheels on the disk, because the guest has no network.
"""

import compileall
import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.pi.arm_wheels import PLATFORM, PROJECT
from tests.pi.scratch import CMDLINE, CONFIG, MODELS

HOSTNAME = "gametable"
CLONE = "/home/pi/tabletop-companion"
PACKAGES = """linux-image-arm64 systemd systemd-sysv udev dbus kmod busybox-static sudo passwd libpam-modules
    polkitd avahi-daemon python3 python3-venv ca-certificates"""
MODULES = ("virtio_mmio", "virtio_blk", "crc32c_generic", "ext4")
MACHINE = ["-cpu", "cortex-a53", "-m", "512", "-nographic", "-nodefaults"]

INIT = """#!/bin/busybox sh
busybox mount -t devtmpfs dev /dev
for module in /modules/*; do busybox insmod $module; done
while [ ! -e /dev/vda ]; do busybox sleep 0.1; done
busybox mount -t ext4 /dev/vda /root
exec busybox switch_root /root /lib/systemd/systemd
"""
# Runs each line that the test sends, and answers with its status and output.
AGENT = """#!/bin/bash
until [ -e /dev/virtio-ports/agent ]; do sleep 0.2; done
exec 3<>/dev/virtio-ports/agent
echo ready >&3
while read -r line <&3; do
    output=$(bash -c "$(base64 -d <<<"$line")" 2>&1 </dev/null 3>&-)
    echo "$? $(base64 -w0 <<<"$output")" >&3
done
"""
FILES = {
    "etc/hostname": HOSTNAME,
    "etc/hosts": f"127.0.0.1 localhost {HOSTNAME}",
    "etc/machine-id": "7ab1e70b7ab1e70b7ab1e70b7ab1e70b",
    "etc/shadow": "root:*:::::::\npi:*:::::::",
    "etc/nsswitch.conf": "passwd: files\ngroup: files\nshadow: files\nhosts: files",
    # Compiling every module of every package would take the emulator a quarter of an hour.
    "etc/pip.conf": "[global]\nno-index = true\nfind-links = /var/cache/wheels\n[install]\ncompile = false",
    "etc/sudoers.d/pi": "pi ALL=(ALL) NOPASSWD: ALL",
    "etc/sysusers.d/avahi.conf": "u avahi - - /run/avahi-daemon\ng netdev -\ng gpio -",
    "etc/systemd/network/wired.network": "[Match]\nType=ether\n[Network]\nDHCP=ipv4",
    "etc/systemd/system/agent.service": "[Service]\nExecStart=/bin/bash /usr/local/agent\nKillMode=process",
    # Raspberry Pi OS has a rule like this one.
    "etc/udev/rules.d/99-gpio.rules": 'SUBSYSTEM=="gpio", GROUP="gpio", MODE="0660"',
    "usr/local/agent": AGENT,
    "boot/firmware/config.txt": CONFIG,
    "boot/firmware/cmdline.txt": CMDLINE.strip(),
} | {
    f"etc/pam.d/common-{name}": f"{name.partition('-')[0]} required pam_permit.so"
    for name in ("auth", "account", "password", "session", "session-noninteractive")
}
ENABLED = {
    "agent": "/etc/systemd/system",
    "avahi-daemon": "/lib/systemd/system",
    "systemd-networkd": "/lib/systemd/system",
}


def run(*command, **options):
    path = {"PATH": f"{os.environ['PATH']}:/usr/sbin"}
    return subprocess.run([*map(str, command)], check=True, env=os.environ | path, **options)


def build(folder):
    """Leaves `disk`, `kernel`, `initrd` and `tree` in the folder. Downloads are kept for next time."""
    root = folder / "root"
    if not (folder / "unpacked").exists():
        shutil.rmtree(root, ignore_errors=True)
        folder.mkdir(parents=True, exist_ok=True)
        _unpack_debian(root)
        (folder / "unpacked").touch()
    (kernel,) = root.glob("boot/vmlinuz-*")
    shutil.copy(kernel, folder / "kernel")
    _configure(root)
    _download_wheels(root / "var/cache/wheels", folder / "pins.txt")
    _clone(root / CLONE.lstrip("/"))
    _make_initrd(root, kernel.name.removeprefix("vmlinuz-"), folder)
    _make_device_tree(folder / "tree")
    (folder / "disk").unlink(missing_ok=True)
    run("mke2fs", "-q", "-t", "ext4", "-d", root, folder / "disk", "4G")


def _unpack_debian(root):
    options = ["--variant=extract", "--arch=arm64", "--skip=check/qemu", "--quiet"]
    options += ["--hook-dir=/usr/share/mmdebstrap/hooks/merged-usr", "--include=?essential"]
    run("mmdebstrap", *options, f"--include={','.join(PACKAGES.split())}", "bookworm", root)
    (modules,) = root.glob("lib/modules/*")
    run("depmod", "-b", root, modules.name)
    if sys.version_info[:2] == (3, 11):
        compileall.compile_dir(root / "usr/lib/python3.11", quiet=2, stripdir=root, prependdir="/")


def _configure(root):
    masters = root / "usr/share/base-passwd"
    accounts = {
        "etc/passwd": (masters / "passwd.master").read_text() + "pi:x:1000:1000::/home/pi:/bin/bash",
        "etc/group": (masters / "group.master").read_text() + "pi:x:1000:",
    }
    for name, text in (FILES | accounts).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text + "\n")
    wants = root / "etc/systemd/system/multi-user.target.wants"
    wants.mkdir(exist_ok=True)
    for unit, place in ENABLED.items():
        (wants / f"{unit}.service").unlink(missing_ok=True)
        (wants / f"{unit}.service").symlink_to(f"{place}/{unit}.service")


def _download_wheels(wheels, pins):
    """uv picks the versions, since pip would judge each package's conditions by this machine."""
    extras = [f"--extra={extra}" for extra in ("pi", "firmware", "pixels")]
    target = ["--python-version", "3.11", "--only-binary=:all:", "--quiet"]
    uv = [sys.executable, "-m", "uv", "pip", "compile", PROJECT, "-", "--python-platform", PLATFORM]
    run(*uv, *extras, *target, "--no-annotate", "--output-file", pins, input=b"hatchling")
    tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, 37))]
    platforms = [f"--platform={tag}_aarch64" for tag in tags]
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--disable-pip-version-check"]
    run(*pip, *platforms, *target, "--requirement", pins, "--dest", wheels)


def _clone(clone):
    """Whatever git tracks here, with any changes that are not committed yet."""
    shutil.rmtree(clone.parent, ignore_errors=True)
    listed = run("git", "ls-files", "-z", cwd=PROJECT.parent, capture_output=True, text=True).stdout
    for name in filter(None, listed.split("\0")):
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(PROJECT.parent / name, clone / name)
    run("chown", "-R", "1000:1000", clone.parent)
    clone.parent.chmod(0o700)


def _make_initrd(root, version, folder):
    tree = folder / "initrd-files"
    shutil.rmtree(tree, ignore_errors=True)
    for name in ("bin", "dev", "root", "modules"):
        (tree / name).mkdir(parents=True)
    shutil.copy(root / "bin/busybox", tree / "bin")
    (tree / "init").write_text(INIT)
    (tree / "init").chmod(0o755)
    shown = run("modprobe", "-d", root, "-S", version, "--show-depends", "-a", *MODULES, capture_output=True)
    files = dict.fromkeys(line.split()[1] for line in shown.stdout.decode().splitlines() if "insmod" in line)
    for number, file in enumerate(files):
        shutil.copy(file, tree / f"modules/{number:02}-{Path(file).name}")
    names = "\n".join(str(path.relative_to(tree)) for path in sorted(tree.rglob("*")))
    with (folder / "initrd").open("wb") as initrd:
        run("cpio", "--quiet", "-o", "-H", "newc", cwd=tree, input=names.encode(), stdout=initrd)


def _make_device_tree(tree):
    run("qemu-system-aarch64", "-M", f"virt,dumpdtb={tree}", *MACHINE, capture_output=True)
    run("fdtput", "-t", "s", tree, "/", "model", MODELS["zero2"])
    run("fdtput", "-t", "s", tree, "/", "compatible", "raspberrypi,model-zero-2-w", "brcm,bcm2837")
    run("fdtput", "-p", "-t", "x", tree, "/system", "linux,revision", "902120")
    # QEMU's power button is wired to GPIO3. Without this node the kernel leaves that line to the table.
    run("fdtput", "-r", tree, "/gpio-keys")
