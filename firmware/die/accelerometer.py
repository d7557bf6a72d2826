"""A LIS3DH or an MPU6050 on I2C, whichever answers, at a range of 2 g."""

import struct

COUNTS_PER_G = 16384
# Boards that are sold as an MPU6050 often hold a relative with the same registers, such as the MPU6500.
MPU_FAMILY = (0x68, 0x70, 0x71, 0x72, 0x73, 0x98)
# Addresses, identity register and values, settings (the first wakes it), first data register, format.
CHIPS = (
    ((0x18, 0x19), 0x0F, (0x33,), ((0x20, 0x57), (0x23, 0x88)), 0x80 | 0x28, "<hhh"),
    ((0x68, 0x69), 0x75, MPU_FAMILY, ((0x6B, 0x00), (0x1A, 0x01), (0x1C, 0x00)), 0x3B, ">hhh"),
)


class UnknownChipError(OSError):
    """Something answers at an accelerometer's address. The argument is the identity that it gives."""


class Accelerometer:
    """Raises OSError when no chip answers, as `read` does."""

    def __init__(self, bus) -> None:
        self._bus = bus
        present, stranger = bus.scan(), None
        for addresses, who, identities, settings, self._first, self._format in CHIPS:
            for address in addresses:
                if address not in present:
                    continue
                identity = bus.readfrom_mem(address, who, 1)[0]
                if identity in identities:
                    self._address, self._awake = address, settings[0]
                    for register, value in settings:
                        bus.writeto_mem(address, register, bytes((value,)))
                    return
                stranger = identity
        raise OSError("no accelerometer") if stranger is None else UnknownChipError(stranger)

    def read(self) -> tuple[float, float, float]:
        # A knock on the battery can reset the chip, which then sleeps and reads as if in free fall.
        register, value = self._awake
        if self._bus.readfrom_mem(self._address, register, 1)[0] != value:
            raise OSError("the accelerometer was reset")
        x, y, z = struct.unpack(self._format, self._bus.readfrom_mem(self._address, self._first, 6))
        return x / COUNTS_PER_G, y / COUNTS_PER_G, z / COUNTS_PER_G
