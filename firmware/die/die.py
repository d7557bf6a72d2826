"""A Pico inside a die, or inside a ship that is shaken to show two of its balls."""

import random
import time

from accelerometer import Accelerometer, UnknownChipError
from faces import Faces
from link import SerialLink, UsbSerial
from machine import I2C, UART, Pin
from motion import Motion

SDA, SCL = 4, 5
RADIO_TX, RADIO_RX = 0, 1
SAMPLE_MS = 10
RETRY_MS = 500
NO_CHIP = "DOWN accelerometer It does not answer. Check its 3.3 V, ground, SDA on GP4 and SCL on GP5."
UNKNOWN_CHIP = "DOWN accelerometer Its identity is 0x%02X, which is unknown. Fit a LIS3DH or an MPU6050."
NO_FACES = "DOWN faces The die does not know its faces yet. Run `companion firmware calibrate`."


def run(settings: dict) -> None:
    radio = settings["radio"]
    port = UART(0, baudrate=radio, tx=Pin(RADIO_TX), rx=Pin(RADIO_RX)) if radio else UsbSerial()
    die = DieController(settings, I2C(0, sda=Pin(SDA), scl=Pin(SCL), freq=400_000), SerialLink(port, "die 1"))
    while True:
        began = time.ticks_ms()
        die.poll()
        time.sleep_ms(max(1, SAMPLE_MS - time.ticks_diff(time.ticks_ms(), began)))


class DieController:
    def __init__(self, settings: dict, bus, link: SerialLink) -> None:
        self._name, self._balls = settings["name"], settings["balls"]
        self._bus, self._link = bus, link
        self._faces, self._motion = Faces(), Motion()
        self._standing = None
        self._connect()

    def poll(self) -> None:
        if self._chip:
            self._sample()
        elif time.ticks_diff(time.ticks_ms(), self._tried_at) >= RETRY_MS:
            self._connect()
            if self._chip:
                self._send_state()
        for words in self._link.poll():
            if words == ["SYNC"]:
                self._send_state()
            elif words[0] == "LEARN" and len(words) == 4 and (words[1] + words[2]).isdigit():
                self._learn(int(words[1]), int(words[2]), words[3])

    def _connect(self) -> None:
        self._tried_at = time.ticks_ms()
        try:
            self._chip = Accelerometer(self._bus)
        except OSError as error:
            self._chip, self._motion = None, Motion()
            self._fault = UNKNOWN_CHIP % error.args[0] if isinstance(error, UnknownChipError) else NO_CHIP
        else:
            # Its first samples are zeros, which would pass for free fall.
            time.sleep_ms(100)

    def _sample(self) -> None:
        try:
            sample = self._chip.read()
        except OSError:
            # A landing can jar a contact. If the chip is straight back, the throw still counts.
            self._connect()
            if not self._chip:
                self._link.send(self._fault)
            return
        if self._motion.update(sample):
            if self._balls:
                self._show_balls()
            elif self._faces.known:
                self._show_face()
        elif self._standing and self._motion.tumbling:
            self._withdraw_face()

    def _show_face(self) -> None:
        face = self._faces.on_top(self._motion.up)
        if self._motion.thrown and face:
            self._standing = face
            self._link.send_until_acked(f"ROLL {self._name} {face}")
        elif self._motion.thrown or self._standing not in (None, face):
            self._withdraw_face()

    def _withdraw_face(self) -> None:
        self._standing = None
        self._link.send_until_acked("COCKED " + self._name)

    def _show_balls(self) -> None:
        if self._motion.shaken:
            balls = list(self._balls)
            first = balls.pop(random.randrange(len(balls)))
            self._link.send_until_acked(f"ROLL {self._name} {first},{random.choice(balls)}")

    def _learn(self, place: int, total: int, face: str) -> None:
        # While it moves, say nothing: the Pi asks again.
        if self._motion.at_rest:
            refusal = self._faces.learn(place, total, face, self._motion.up)
            self._link.send(f"NOTE refused {place} {refusal}" if refusal else f"NOTE learned {place}")
            if place == total:
                self._send_state()

    def _send_state(self) -> None:
        faults = [] if self._chip else [self._fault]
        if not (self._balls or self._faces.known):
            faults.append(NO_FACES)
        self._link.send_state(faults)
