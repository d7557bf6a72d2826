"""A LIS3DH or an MPU6050 on I2C, whichever answers, at a range of 2 g."""

import struct

COUNTS_PER_G = 16384
# Addresses, identity register and value, settings (the first wakes it), first data register, format.
CHIPS = (
    ((0x18, 0x19), 0x0F, 0x33, ((0x20, 0x57), (0x23, 0x88)), 0x80 | 0x28, "<hhh"),
    ((0x68, 0x69), 0x75, 0x68, ((0x6B, 0x00), (0x1A, 0x01), (0x1C, 0x00)), 0x3B, ">hhh"),
)


class Accelerometer:
    """Raises OSError when no chip answers, as `read` does."""

    def __init__(self, bus) -> None:
        self._bus = bus
        present = bus.scan()
        for addresses, who, identity, settings, self._first, self._format in CHIPS:
            for address in addresses:
                if address in present and bus.readfrom_mem(address, who, 1)[0] == identity:
                    self._address, self._awake = address, settings[0]
                    for register, value in settings:
                        bus.writeto_mem(address, register, bytes((value,)))
                    return
        raise OSError("no accelerometer")

    def read(self) -> tuple[float, float, float]:
        # A knock on the battery can reset the chip, which then sleeps and reads as if in free fall.
        register, value = self._awake
        if self._bus.readfrom_mem(self._address, register, 1)[0] != value:
            raise OSError("the accelerometer was reset")
        x, y, z = struct.unpack(self._format, self._bus.readfrom_mem(self._address, self._first, 6))
        return x / COUNTS_PER_G, y / COUNTS_PER_G, z / COUNTS_PER_G
