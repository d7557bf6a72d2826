"""A Pico wired as docs/guides/firmware.md says: the firmware's `machine`, `time`, `select` and `sys`."""

import random
import sys

from fake_chips import Lis3dh, Mpu6050, ShiftChain
from fake_mfrc522 import FakeMfrc522

TICKS_PERIOD = 1 << 30


class Module:
    def __init__(self, **members):
        for name, member in members.items():
            setattr(self, name, member)


class Serial:
    def __init__(self):
        self.incoming, self.outgoing = b"", ""

    def any(self):
        return len(self.incoming)

    def read(self, count):
        taken, self.incoming = self.incoming[:count], self.incoming[count:]
        return taken

    def write(self, text):
        self.outgoing += text


class Pin:
    IN, OUT, PULL_UP = 0, 1, 1

    board = None

    def __init__(self, number, mode=None, pull=None, value=None):
        self.number, self._pull = number, pull
        if value is not None:
            self.value(value)

    def value(self, level=None):
        if level is None:
            return int(self._pull == Pin.PULL_UP and self.number not in Pin.board.grounded)
        Pin.board.levels[self.number] = level
        if self.number == 13 and not level:
            Pin.board.chain.load()


class FakeBoard:
    def __init__(self, readers, magnets, accelerometer, radio, first_tick, seed):
        self.ms, self._first_tick = 0, first_tick
        self.readers = [FakeMfrc522(self.now) for _ in range(readers)]
        self.chain = ShiftChain(magnets)
        self.accelerometer = {"lis3dh": Lis3dh, "mpu6050": Mpu6050}[accelerometer](self.now)
        self.usb, self.uart = Serial(), Serial()
        self.link = self.uart if radio else self.usb
        self.grounded, self.levels = set(), {}
        self.most_antennas_on = 0
        self.power_cut = False
        self.crashes = []
        random.seed(seed)

    def now(self):
        return self.ms

    def receive(self, hexed):
        self.link.incoming += bytes.fromhex(hexed)

    def take_over(self, serve, restart, granted):
        self._serve, self._restart, self._until = serve, restart, granted
        Pin.board = self
        poll = Module(register=lambda *_: None, poll=lambda _: [1] if self.usb.any() else [])
        sys.modules.update(
            machine=Module(Pin=Pin, SPI=self._spi, I2C=self._i2c, UART=self._uart, reset=self._reset),
            time=Module(ticks_ms=self._ticks, ticks_diff=_ticks_diff, sleep_ms=self._sleep),
            select=Module(poll=lambda: poll, POLLIN=1),
            sys=Module(stdin=Module(buffer=self.usb), stdout=self.usb, print_exception=self._crash),
        )

    def _crash(self, error):
        self.crashes.append(repr(error))

    def _reset(self):
        self.link.incoming = b""
        raise self._restart

    def _ticks(self):
        return (self._first_tick + self.ms) % TICKS_PERIOD

    def _sleep(self, ms):
        self.most_antennas_on = max(self.most_antennas_on, sum([chip.antenna_on for chip in self.readers]))
        self.ms += ms
        while self.ms >= self._until:
            sent, self.link.outgoing = self.link.outgoing, ""
            self._until += self._serve([sent, self.crashes])
        if self.power_cut:
            self.power_cut = False
            for chip in self.readers:
                chip.reset()
            self.accelerometer.reset()
            self._reset()

    def _spi(self, unit, baudrate, sck, mosi, miso, polarity=0, phase=0):
        wiring = (unit, sck.number, mosi.number, miso.number, polarity, phase)
        assert wiring in ((0, 18, 19, 16, 0, 0), (1, 10, 11, 12, 1, 0))
        return Module(write_readinto=self._talk_to_reader) if unit == 0 else Module(readinto=self._shift)

    def _talk_to_reader(self, frame, reply):
        selected = [chip for n, chip in enumerate(self.readers) if not self.levels.get(2 + n)]
        assert len(selected) <= 1
        reply[:] = selected[0].transfer(frame) if selected else bytes(len(frame))

    def _shift(self, reply):
        assert self.levels[13]
        reply[:] = self.chain.shift(len(reply))

    def _uart(self, unit, baudrate, tx, rx):
        assert (unit, tx.number, rx.number) == (0, 0, 1)
        return self.uart

    def _i2c(self, unit, sda, scl, freq):
        assert (unit, sda.number, scl.number) == (0, 4, 5)
        chip = self.accelerometer

        def reach(address):
            if not chip.connected or address != chip.address:
                raise OSError(5)
            return chip

        def write(address, register, values):
            reach(address).registers[register] = values[0]

        return Module(
            scan=lambda: [chip.address] if chip.connected else [],
            readfrom_mem=lambda address, register, count: reach(address).read(register, count),
            writeto_mem=write,
        )


def _ticks_diff(later, earlier):
    return (later - earlier + TICKS_PERIOD // 2) % TICKS_PERIOD - TICKS_PERIOD // 2
