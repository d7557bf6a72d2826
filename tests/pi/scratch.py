"""A folder laid out like Raspberry Pi OS. No test reaches the real system."""

import os

from companion.pi.machine import Machine

MODELS = {
    "zero2": "Raspberry Pi Zero 2 W Rev 1.0",
    "3": "Raspberry Pi 3 Model B Plus Rev 1.3",
    "4": "Raspberry Pi 4 Model B Rev 1.5",
    "5": "Raspberry Pi 5 Model B Rev 1.0",
}
CMDLINE = "console=serial0,115200 console=tty1 root=PARTUUID=0a1b2c3d-02 rootfstype=ext4 rootwait\n"
CONFIG = "#dtparam=spi=on\ndtparam=audio=on\n\n[cm4]\notg_mode=1\n"

HUB = 'name = "hub"\ndriver = "hub"\nport = "/dev/serial/by-id/usb-Pico"'
BUTTONS = 'name = "buttons"\ndriver = "buttons"\nroll = 17'
SPI_LIGHTS = 'name = "lights"\ndriver = "neopixel_spi"\ncount = 250'
PWM_LIGHTS = 'name = "lights"\ndriver = "neopixel"\ncount = 60\npin = 18'
HEADER_READER = 'name = "pad"\ndriver = "rdm6300"\nport = "/dev/serial0"'
KEYBOARD = 'name = "wedge"\ndriver = "keyboard"\nport = "/dev/input/by-id/usb-Reader-event-kbd"'
PIXELS = 'name = "die"\ndriver = "pixels"\ndie = "Aurora"'


class ScratchPi:
    def __init__(self, folder, model="4"):
        self.root = folder / "root"
        self.machine = Machine(self.root)
        self.put("/proc/device-tree/model", MODELS[model] + "\0")
        self.put("/boot/firmware/cmdline.txt", CMDLINE)
        self.put("/boot/firmware/config.txt", CONFIG)
        self.put("/etc/passwd", "root:x:0:0::/root:/bin/sh\n")
        self.put("/etc/group", "root:x:0:\ndialout:x:20:\n")
        self.put("/usr/lib/polkit-1/polkitd")
        self.put("/usr/sbin/avahi-daemon")
        self.put("/etc/hostname", "gametable\n")
        for name in ("/var/lib", "/etc/systemd/system"):
            self.machine.path(name).mkdir(parents=True)

    def put(self, name, text=""):
        path = self.machine.path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def read(self, name):
        return self.machine.path(name).read_text()

    def rig(self, *devices):
        path = self.root.with_name("my table.toml")
        path.write_text("version = 1\n" + "".join(f"[[device]]\n{device}\n" for device in devices))
        return path

    def everything(self):
        """Each path with its link's target, its bytes, or None for a folder."""
        return {
            f"/{path.relative_to(self.root)}": os.readlink(path)
            if path.is_symlink()
            else (None if path.is_dir() else path.read_bytes())
            for path in self.root.rglob("*")
        }
