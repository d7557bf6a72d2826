"""What all the devices of a rig need of the system, added up from what their drivers declare."""

from collections.abc import Callable
from dataclasses import dataclass, field

from companion.devices.base.needs import Needs, Package
from companion.devices.base.spi import DEFAULT_SPI_BUFFER, spi_buffer_for
from companion.devices.rig import Rig

# The SPI clock follows the core clock up to the Pi 4, so LEDs on SPI need it held still.
CORE_MHZ = {3: 250, 4: 500}
# Between them these own every device node that the Devices page may offer.
DEVICE_GROUPS = frozenset({"bluetooth", "dialout", "gpio", "i2c", "input", "spi"})


@dataclass(slots=True)
class RigNeeds:
    """Each text is the name of a device that has the need, or empty. So is each value of `packages`."""

    groups: set[str] = field(default_factory=set)
    packages: dict[Package, str] = field(default_factory=dict)
    root: str = ""
    spi: str = ""
    i2c: str = ""
    steady_clock: str = ""
    pwm: str = ""
    pio: str = ""
    header_uart: str = ""
    spi_frame: int = 0

    @property
    def spi_buffer(self) -> int | None:
        """The size to ask the kernel for, if its own is too small."""
        return spi_buffer_for(self.spi_frame) if self.spi_frame > DEFAULT_SPI_BUFFER else None


def needs_of(rig: Rig, generation: int) -> RigNeeds:
    declared = {device.name: device.needs(generation) for device in rig.devices}

    def who(has_need: Callable[[Needs], bool]) -> str:
        return next((name for name, needs in declared.items() if has_need(needs)), "")

    return RigNeeds(
        groups={group for needs in declared.values() for group in needs.groups},
        packages={package: name for name, needs in declared.items() for package in needs.packages},
        root=who(lambda needs: needs.root),
        spi=who(lambda needs: "spi" in needs.buses),
        i2c=who(lambda needs: "i2c" in needs.buses),
        steady_clock=who(lambda needs: needs.steady_clock and generation in CORE_MHZ),
        pwm=who(lambda needs: needs.pwm),
        pio=who(lambda needs: needs.pio),
        header_uart=who(lambda needs: "uart" in needs.buses),
        spi_frame=max((needs.spi_frame for needs in declared.values()), default=0),
    )
