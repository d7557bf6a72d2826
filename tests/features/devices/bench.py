"""A computer with things plugged into it, for `companion serve --root`."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from random import SystemRandom

from zeroconf import IPVersion, ServiceInfo, Zeroconf

from companion.devices.simulated.wire import Wire
from tests.support.fake_wled import FakeWled

PICO = "/dev/serial/by-id/usb-MicroPython_Board_in_FS_mode_e6614c311b7e6f35-if00"
KEYBOARD = "/dev/input/by-id/usb-Sycreader_RFID_Technology-event-kbd"


class Bench(ExitStack):
    def __init__(self, root):
        super().__init__()
        self.root = root
        root.mkdir()

    def put(self, name, text=""):
        path = self.root / name.lstrip("/")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def make_a_pi(self):
        self.put("/proc/device-tree/model", "Raspberry Pi 4 Model B Rev 1.4")

    def plug(self, name=PICO):
        wire = Wire(self.put(name))
        self.callback(wire.unplug)
        return wire

    def wled(self, count):
        """It has DDP's own port, as a real one has, on an address of loopback that no other test has."""
        address = "127." + ".".join(str(SystemRandom().randrange(2, 255)) for _ in range(3))
        return self.enter_context(closing(FakeWled(count, address=address, port=4048)))

    def announce(self, wled, name):
        """By mDNS, on loopback alone."""
        # On this thread, Zeroconf would take Playwright's event loop for its own.
        thread = self.enter_context(ThreadPoolExecutor(1))
        mdns = thread.submit(Zeroconf, ["127.0.0.1"], ip_version=IPVersion.V4Only).result()
        self.callback(lambda: thread.submit(mdns.close).result())
        kind, addresses = "_wled._tcp.local.", [socket.inet_aton(wled.address)]
        service = ServiceInfo(
            kind, f"{name}.{kind}", wled.web_port, addresses=addresses, server=f"{name}.local."
        )
        mdns.register_service(service, cooperating_responders=True)
