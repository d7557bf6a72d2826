"""A running emulated Pi: its shell, its pages, a USB serial port, a button on GPIO3, and its power."""

import base64
import socket
import subprocess
from contextlib import ExitStack

from tests.pi.emulated.image import MACHINE
from tests.support.served import Served, eventually

PATIENCE_SECONDS = 3600


class Guest:
    def __init__(self, image, scratch):
        self._image, self._scratch = image, scratch
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.power_on()

    def power_on(self):
        image, self._open = self._image, ExitStack()
        command = ["qemu-system-aarch64", "-M", "virt", *MACHINE, "-dtb", image / "tree"]
        command += [
            "-kernel",
            image / "kernel",
            "-initrd",
            image / "initrd",
            "-append",
            "console=ttyAMA0 quiet",
        ]
        command += ["-serial", f"file:{image}/console.log", "-device", "virtio-rng-device"]
        command += ["-drive", f"if=none,id=card,format=raw,file={image}/disk"]
        command += ["-device", "virtio-blk-device,drive=card"]
        # The guest can reach nothing, and only its pages can be reached, from this machine alone.
        command += ["-netdev", f"user,id=net,restrict=on,hostfwd=tcp:127.0.0.1:{self.port}-:8000"]
        command += ["-device", "virtio-net-device,netdev=net", "-device", "virtio-serial-device"]
        command += ["-device", "virtserialport,chardev=agent,name=agent", "-device", "qemu-xhci"]
        command += ["-device", "usb-serial,chardev=hub", "-mon", "monitor"]
        listeners = {}
        for name in ("agent", "hub", "monitor"):
            (path := self._scratch / name).unlink(missing_ok=True)
            listeners[name] = self._open.enter_context(socket.create_server(str(path), family=socket.AF_UNIX))
            listeners[name].settimeout(60)
            command += ["-chardev", f"socket,id={name},path={path}"]
        self._qemu = subprocess.Popen([*map(str, command)], stdin=subprocess.DEVNULL)
        agent, self.hub, self._monitor = (self._open.enter_context(s.accept()[0]) for s in listeners.values())
        agent.settimeout(PATIENCE_SECONDS)
        self._agent = self._open.enter_context(agent.makefile("rwb"))
        self._wait_for_boot()

    def cut_the_power(self):
        self._qemu.kill()
        self._qemu.wait()
        self._open.close()

    def reboot(self):
        self.run("systemd-run --on-active=1 systemctl reboot")
        self._wait_for_boot()

    def _wait_for_boot(self):
        assert self._agent.readline() == b"ready\n", f"It did not boot. See {self._image}/console.log."
        self.run("systemctl is-system-running --wait", check=False)

    def run(self, command, check=True):
        """As root. Returns what it printed."""
        self._agent.write(base64.b64encode(command.encode()) + b"\n")
        self._agent.flush()
        status, output = self._agent.readline().split()
        text = base64.b64decode(output).decode(errors="replace").strip()
        assert status == b"0" or not check, f"`{command}` ended with {status.decode()}:\n{text}"
        return text

    def press_the_button(self):
        self._monitor.sendall(b"system_powerdown\n")


class Pages(Served):
    """The installed table's routes."""

    def __init__(self, port):
        self.port = port

    def wait_until_up(self, seconds=600):
        def is_up():
            try:
                return self.get("/api/view").status == 200
            except OSError:
                return False

        eventually(is_up, seconds)
