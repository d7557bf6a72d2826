"""What a rig needs of the system. The installer grants it, and the doctor checks it."""

from dataclasses import dataclass, field

from companion.devices import device_forms as forms
from companion.devices.conflicts import HEADER_UARTS
from companion.devices.drivers.strips import DEFAULT_SPI_BUFFER, spi_frame_bytes
from companion.devices.rig import Rig

PWM_PINS = (12, 13, 18, 19)
PCM_PIN, SPI_PIN = 21, 10
# The SPI clock follows the core clock up to the Pi 4, so LEDs on SPI need it held still.
CORE_MHZ = {3: 250, 4: 500}


@dataclass(slots=True)
class RigNeeds:
    """Each text is the name of a device that has the need, or empty. `modules` is import name to device."""

    groups: set[str] = field(default_factory=set)
    modules: dict[str, str] = field(default_factory=dict)
    root: str = ""
    spi: str = ""
    steady_clock: str = ""
    pwm: str = ""
    pio: str = ""
    header_uart: str = ""
    spi_frame: int = 0

    @property
    def spi_buffer(self) -> int | None:
        """The size to ask the kernel for, if its own is too small."""
        if self.spi_frame <= DEFAULT_SPI_BUFFER:
            return None
        return max(32768, 1 << (self.spi_frame - 1).bit_length())


def needs_of(rig: Rig, generation: int) -> RigNeeds:
    needs = RigNeeds()
    for device in rig.devices:
        match device:
            case forms.KeyboardForm():
                needs.groups.add("input")
            case forms.PortForm():
                needs.groups.add("dialout")
                if device.port in HEADER_UARTS:
                    needs.header_uart = device.name
                if isinstance(device, forms.Pn532Form):
                    needs.modules["gpiod"] = device.name
            case forms.PixelsForm():
                needs.groups.add("bluetooth")
                needs.modules["bleak"] = device.name
            case forms.ButtonsForm() | forms.Mfrc522Form():
                needs.groups.add("gpio")
                needs.modules["lgpio"] = device.name
                if isinstance(device, forms.Mfrc522Form) and device.bus == 0:
                    needs.groups.add("spi")
                    needs.spi = device.name
            case forms.LightsForm():
                _light(needs, device, generation)
    return needs


def _light(needs: RigNeeds, lights: forms.LightsForm, generation: int) -> None:
    name = needs.modules["gpiod"] = lights.name
    if not isinstance(lights, forms.NeoPixelForm):
        _light_over_spi(needs, name, spi_frame_bytes(lights.count, lights.order), generation)
        return
    needs.groups.add("gpio")
    if generation == 5:
        needs.pio = needs.modules["adafruit_raspberry_pi5_neopixel_write"] = name
        return
    needs.modules["_rpi_ws281x"] = name
    if lights.pin == SPI_PIN:
        # rpi_ws281x spends three SPI bits on each of the LED's, and a few bytes on the latch.
        _light_over_spi(needs, name, 3 * len(lights.order) * lights.count + 32, generation)
    else:
        needs.root = name
        needs.pwm = name if lights.pin in PWM_PINS else ""


def _light_over_spi(needs: RigNeeds, name: str, frame: int, generation: int) -> None:
    needs.groups.add("spi")
    needs.spi, needs.spi_frame = name, frame
    needs.steady_clock = name if generation in CORE_MHZ else ""
