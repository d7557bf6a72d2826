"""A WLED controller on loopback. It treats DDP packets and JSON requests as WLED's firmware does.

The rules are from `handleDDPPacket` in wled00/e131.cpp, with "skip out-of-sequence packets" on, and from
wled00/json.cpp.
"""

import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from tests.support.served import eventually

PUSH, QUERY, REPLY, STORAGE, TIMECODE = 0x01, 0x02, 0x04, 0x08, 0x10
NOT_THE_DISPLAY = (246, 250, 251)


class FakeWled:
    """`address` may be any of loopback's. With `port=4048` it can be found as a real one is."""

    def __init__(self, count, name="Table lights", address="127.0.0.1", port=0):
        self.name, self.count = name, count
        self.live, self.override, self.answering = False, 0, True
        self.reply, self.handed_back = None, False
        self.packets = []
        self.shown = [(0, 0, 0)] * count
        self._pixels = list(self.shown)
        self._last_push = 0
        self._udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._udp.bind((address, port))
        self._http = HTTPServer((address, 0), _handler(self))
        self.address, self.port, self.web_port = address, self._udp.getsockname()[1], self._http.server_port
        self.host = f"{address}:{self.web_port}"
        self._threads = [
            threading.Thread(target=self._listen, daemon=True),
            threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    def lit(self):
        return {led: colour for led, colour in enumerate(self.shown) if any(colour)}

    def settled(self):
        """What is shown once every packet that was sent before this call has been handled."""
        self._udp.sendto(marker := b"\x02\x00\x00\x00%d" % len(self.packets), (self.address, self.port))
        eventually(lambda: marker in self.packets)
        return self.shown

    def close(self):
        self._udp.sendto(b"", (self.address, self.port))
        self._http.shutdown()
        for thread in self._threads:
            thread.join()
        self._udp.close()
        self._http.server_close()

    def _listen(self):
        while packet := self._udp.recv(2000):
            self._receive(packet)
            self.packets.append(packet)

    def _receive(self, packet):
        flags, sequence, kind, destination = packet[:4]
        offset, length = int.from_bytes(packet[4:8], "big"), int.from_bytes(packet[8:10], "big")
        colours = packet[14 if flags & TIMECODE else 10 :]
        if destination in NOT_THE_DISPLAY or flags & (QUERY | REPLY) or len(colours) < length:
            return
        if flags & (PUSH | STORAGE) == STORAGE:
            return
        if sequence and self._last_push and 0 < (self._last_push - sequence) % 15 < 5:
            return
        self.live = True
        width = 4 if kind >> 3 & 7 == 3 else 3
        for place in range(0 if self.override else length // width):
            if (led := offset // width + place) < self.count:
                self._pixels[led] = tuple(colours[place * width :][:3])
        if flags & PUSH:
            self.shown, self._last_push = list(self._pixels), sequence


def _handler(wled):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            info = {"ver": "0.15.0", "name": wled.name, "leds": {"count": wled.count}, "live": wled.live}
            self._answer({"/json/info": info, "/json/state": {"on": True, "lor": wled.override}}[self.path])

        def do_POST(self):
            change = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if self.path == "/json/state" and change.get("live") is False:
                wled.live = False
                wled.handed_back = True
            self._answer({"success": True})

        def _answer(self, value):
            if wled.answering:
                self.send_response(200)
                self.end_headers()
                self.wfile.write(wled.reply or json.dumps(value).encode())

        def log_message(self, *arguments):
            pass

    return Handler
