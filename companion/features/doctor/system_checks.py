"""Faults of the Pi's own set-up that keep a rig from working, each with its fix."""

import re
from collections.abc import Iterator
from pathlib import Path

from companion.devices.base.needs import LGPIO
from companion.devices.base.spi import DEFAULT_SPI_BUFFER
from companion.devices.rig import Rig
from companion.features.doctor.findings import Account, SetupProblem
from companion.pi.boot import HEADER_CONSOLE
from companion.pi.machine import Machine
from companion.pi.needs import CORE_MHZ, RigNeeds, needs_of
from companion.pi.paths import CMDLINE_TXT, CONFIG_TXT, RUNTIME, SERVICE

OR_INSTALL = "Or run `./install.sh` again, and reboot: it does this for you."
# A line of config.txt, what it turns on, and the pins that then belong to the kernel.
KERNEL_PINS = (
    (r"dtparam=i2c(_arm)?(=on)?", "I2C", (2, 3)),
    (r"dtparam=spi(=on)?", "SPI0", (7, 8, 9, 10, 11)),
    (r"dtparam=i2s(=on)?", "I2S sound", (18, 19, 20, 21)),
    (r"dtoverlay=spi1-.cs.*", "SPI1", (18, 19, 20, 21)),
    (r"dtoverlay=w1-gpio", "1-Wire", (4,)),
    (r"enable_uart=1|dtparam=uart0(=on)?", "the serial port", (14, 15)),
)
# A device that declares one of these buses is meant to share its pins with the kernel.
BUSES = {"SPI0": "spi", "I2C": "i2c", "the serial port": "uart"}
SECTIONS = {3: ("pi3", "pi3+", "pi02"), 4: ("pi4", "pi400"), 5: ("pi5", "pi500")}


def causes(rig: Rig, machine: Machine, account: Account) -> list[SetupProblem]:
    generation = machine.generation
    needs = needs_of(rig, generation or 4)
    if generation is None:
        on_pins = [device.name for device in rig.devices if device.pins() and not device.ports()]
        return [
            SetupProblem(
                f'"{name}" needs a Raspberry Pi\'s pins, and this computer is not one.',
                "Run it on the Pi, or take the device out of the rig file.",
                serious=False,
            )
            for name in on_pins
        ]
    config = _config(machine, generation)
    return [
        *power_problems(machine),
        *missing_backends(needs, account),
        *_permissions(needs, machine, account),
        *_pins(rig, config, generation),
        *_serial_console(rig, needs, machine),
        *_spi(needs, machine, config, generation),
        *_i2c(needs, machine),
        *_audio(needs, machine),
    ]


def running_service(machine: Machine) -> Iterator[SetupProblem]:
    if machine.has(RUNTIME):
        yield SetupProblem(
            "The installed service is running, and holds the rig's devices.",
            f"Use the host's Doctor page, or first run `sudo systemctl stop {SERVICE}`.",
        )


def missing_backends(needs: RigNeeds, account: Account) -> Iterator[SetupProblem]:
    for package, device in needs.packages.items():
        if not account.has_module(package.module):
            yield SetupProblem(
                f'"{device}" needs the {package.module.lstrip("_")} backend, which is not installed.',
                f'In the project\'s folder, run `.venv/bin/pip install "{package.requirement}"`.',
            )


def power_problems(machine: Machine) -> Iterator[SetupProblem]:
    fix = "Use the Pi's official supply and a short cable, and feed the LEDs from a supply of their own."
    alarms = [
        machine.text(f"{sensor}/in0_lcrit_alarm")
        for sensor in machine.find("/sys/class/hwmon/*")
        if machine.text(f"{sensor}/name") == "rpi_volt"
    ]
    flags = machine.text("/sys/devices/platform/soc/soc:firmware/get_throttled")
    throttled = int(flags, 16) if re.fullmatch("(0x)?[0-9a-f]+", flags) else 0
    if "1" in alarms or throttled & 1:
        yield SetupProblem("The Pi has too little power: its supply is under 4.63 V.", fix)
    elif throttled & 1 << 16:
        yield SetupProblem(
            "The Pi has had too little power at some time since it booted.", fix, serious=False
        )


def _permissions(needs: RigNeeds, machine: Machine, account: Account) -> Iterator[SetupProblem]:
    """A port that is refused is named by its own driver."""
    if needs.root and not account.is_root:
        yield SetupProblem(
            f'"{needs.root}" is on a pin that only root can drive on this Pi.',
            'Move the data wire to GPIO10 and use driver = "neopixel_spi", or run as root.',
        )
    gpiochip = next(iter(machine.find("/dev/gpiochip*")), "/dev/gpiochip0")
    for group, node in (("gpio", gpiochip), ("spi", "/dev/spidev0.0"), ("i2c", "/dev/i2c-1")):
        if group in needs.groups and machine.has(node) and not account.may_write(machine.path(node)):
            yield SetupProblem(
                f"This user has no permission for {node}.",
                f"Run `sudo usermod -aG {group} $USER` and log in again. {OR_INSTALL}",
            )
    if needs.pio and not machine.has("/dev/pio0"):
        yield SetupProblem(
            f'"{needs.pio}" needs /dev/pio0, which this Pi 5\'s firmware is too old to offer.',
            "Run `sudo apt full-upgrade` and `sudo rpi-eeprom-update -a`, and reboot.",
        )
    elif needs.pio and not account.may_write(machine.path("/dev/pio0")):
        yield SetupProblem(
            "This user has no permission for /dev/pio0.",
            f'Add the udev rule SUBSYSTEM=="*-pio", GROUP="gpio", MODE="0660", and reboot. {OR_INSTALL}',
        )
    if LGPIO in needs.packages and not account.may_write(Path()):
        yield SetupProblem(
            "lgpio makes a pipe in the current folder, which cannot be written.",
            "Start from a folder of your own.",
        )


def _pins(rig: Rig, config: list[str], generation: int) -> Iterator[SetupProblem]:
    """Clashes within the rig are refused when it is read. These are clashes with the kernel."""
    for device in rig.devices:
        needs = device.needs(generation)
        yield from (SetupProblem(cause, fix) for cause, fix in needs.problems)
        taken = {claim.pin: claim for claim in device.pins()}
        for pattern, feature, pins in KERNEL_PINS:
            line = next((line for line in config if re.fullmatch(pattern, line)), None)
            shared = [pin for pin in pins if pin in taken]
            if line and shared and BUSES.get(feature) not in needs.buses:
                yield SetupProblem(
                    f"GPIO{shared[0]} is wanted by {taken[shared[0]].by}, but belongs to {feature}.",
                    f"Move {taken[shared[0]].fix}, or take {line} out of {CONFIG_TXT} and reboot.",
                )


def _serial_console(rig: Rig, needs: RigNeeds, machine: Machine) -> Iterator[SetupProblem]:
    if not needs.header_uart:
        return
    name = needs.header_uart
    ports = [port for device in rig.devices for port in device.ports()]
    if machine.generation == 5 and "/dev/serial0" in ports:
        yield SetupProblem(
            "On a Pi 5, /dev/serial0 is the small debug socket, not GPIO14 and GPIO15.",
            f'If "{name}" is on the header, give it port = "/dev/ttyAMA0".',
            serious=False,
        )
    if any(HEADER_CONSOLE.fullmatch(word) for word in machine.text("/proc/cmdline").split()):
        yield SetupProblem(
            f'The serial console is using the port of "{name}".',
            f"Take console=serial0,115200 out of {CMDLINE_TXT} and reboot. {OR_INSTALL}",
        )
    if not machine.has("/dev/ttyAMA0" if machine.generation == 5 else "/dev/serial0"):
        line = "dtparam=uart0=on" if machine.generation == 5 else "enable_uart=1"
        yield SetupProblem(
            f'The header\'s serial port, which "{name}" uses, is off.',
            f"Add {line} to {CONFIG_TXT} and reboot. {OR_INSTALL}",
        )


def _spi(needs: RigNeeds, machine: Machine, config: list[str], generation: int) -> Iterator[SetupProblem]:
    if needs.spi and not machine.has("/dev/spidev0.0"):
        yield SetupProblem(
            f'SPI, which "{needs.spi}" uses, is off.',
            f"Add dtparam=spi=on to {CONFIG_TXT} and reboot. {OR_INSTALL}",
        )
    setting = machine.text("/sys/module/spidev/parameters/bufsiz")
    buffer = int(setting) if setting.isdecimal() else DEFAULT_SPI_BUFFER
    if needs.spi_frame > buffer:
        yield SetupProblem(
            f"The SPI buffer holds {buffer} bytes and a frame of LEDs is {needs.spi_frame}, "
            "so the far LEDs will be wrong.",
            f"Add spidev.bufsiz={needs.spi_buffer or 32768} to {CMDLINE_TXT} and reboot. {OR_INSTALL}",
        )
    if needs.steady_clock:
        clock = CORE_MHZ[generation]
        deciding = f"core_freq_min={clock}" if generation == 4 else f"core_freq={clock}"
        if deciding not in config:
            yield SetupProblem(
                f'The core clock changes with the load, which makes "{needs.steady_clock}" flicker.',
                f"Add core_freq={clock} and core_freq_min={clock} to {CONFIG_TXT} and reboot. {OR_INSTALL}",
                serious=False,
            )


def _i2c(needs: RigNeeds, machine: Machine) -> Iterator[SetupProblem]:
    if needs.i2c and not machine.has("/dev/i2c-1"):
        yield SetupProblem(
            f'I2C, which "{needs.i2c}" uses, is off.',
            f"Run `sudo raspi-config nonint do_i2c 0` and reboot. {OR_INSTALL}",
        )


def _audio(needs: RigNeeds, machine: Machine) -> Iterator[SetupProblem]:
    if needs.pwm and machine.has("/sys/module/snd_bcm2835"):
        yield SetupProblem(
            f'The headphone socket\'s audio uses the same PWM as "{needs.pwm}".',
            f"Put `blacklist snd_bcm2835` in a file under /etc/modprobe.d/ and reboot. {OR_INSTALL}",
        )


def _config(machine: Machine, generation: int) -> list[str]:
    """The lines of config.txt that apply to this Pi."""
    lines, applies = [], True
    for raw in machine.text(CONFIG_TXT).splitlines():
        line = raw.partition("#")[0].strip()
        if line.startswith("["):
            applies = line.strip("[]") in ("all", *SECTIONS[generation])
        elif line and applies:
            lines.append(line)
    return lines
