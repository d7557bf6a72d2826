"""Shift registers and accelerometers, at their pins and registers."""

import struct


class ShiftChain:
    """74HC165s with pulled-up inputs. `cut_after` breaks the chain after that many chips."""

    def __init__(self, inputs):
        self.chips = (inputs + 7) // 8
        self.magnets = set()
        self.cut_after = self.stuck = None
        self._latched = b""

    def load(self):
        latched = bytearray(b"\xff" * self.chips)
        for number in self.magnets:
            latched[number // 8] &= ~(1 << number % 8)
        self._latched = bytes(latched)

    def shift(self, count):
        if self.stuck is not None:
            return bytes((self.stuck,)) * count
        behind = b"\x00" if self.cut_after is None else b"\xff"
        stream = self._latched[: self.cut_after] + behind * count
        self._latched = stream[count:]
        return stream[:count]


class FakeAccelerometer:
    """Plays `samples` at 100 a second and then holds the last. It reads zeros until it is woken."""

    def __init__(self, now_ms):
        self._now_ms = now_ms
        self.connected = True
        self.play([(0, 0, 1)])
        self.reset()

    def play(self, samples):
        self._samples, self._began = samples, self._now_ms()

    def counts(self, layout, awake, range_bits):
        sample = self._samples[min((self._now_ms() - self._began) // 10, len(self._samples) - 1)]
        scale = (16384 >> range_bits) if awake else 0
        return struct.pack(layout, *[max(-32768, min(32767, int(g * scale))) for g in sample])


class Lis3dh(FakeAccelerometer):
    address = 0x18

    def reset(self):
        self.registers = bytearray(128)
        self.registers[0x0F], self.registers[0x20] = 0x33, 0x07

    def read(self, register, count):
        self.registers[0x28:0x2E] = self.counts(
            "<hhh", self.registers[0x20] >> 4, self.registers[0x23] >> 4 & 3
        )
        first, step = register & 0x7F, register >> 7
        return bytes([self.registers[first + step * offset] for offset in range(count)])


class Mpu6050(FakeAccelerometer):
    address = identity = 0x68

    def reset(self):
        self.registers = bytearray(128)
        self.registers[0x75], self.registers[0x6B] = self.identity, 0x40

    def read(self, register, count):
        awake = not self.registers[0x6B] & 0x40
        self.registers[0x3B:0x41] = self.counts(">hhh", awake, self.registers[0x1C] >> 3 & 3)
        return bytes(self.registers[register : register + count])
