"""The files and packages that make up an installation."""

from dataclasses import dataclass
from pathlib import Path

from companion.pi import hotspot, units
from companion.pi.hotspot import Hotspot
from companion.pi.machine import Machine
from companion.pi.needs import RigNeeds
from companion.pi.paths import ACCOUNTS, AVAHI, SCREEN, SERVICE, SETTINGS, UNITS, USER
from companion.pi.steps import CreateSymlink, WriteFile
from companion.pi.units import Program

BROWSERS = ("/usr/bin/chromium", "/usr/bin/chromium-browser")


@dataclass(frozen=True, slots=True)
class InstallOptions:
    """What the owner asked for."""

    program: Program
    generation: int
    port: int
    rig: Path | None = None
    kiosk: bool = False
    hotspot: Hotspot | None = None
    country: str | None = None
    convention: bool = False
    earlier_data: Path | None = None
    devices: bool = False
    """The Devices page keeps the rig, so the service may open any kind of device."""
    projector: bool = False
    """The Pi's own display shows the projector's page in place of the table screen."""
    restart: bool = False
    """The code may have changed, even if no file of the installation has."""

    @property
    def installed_rig(self) -> str | None:
        """It keeps its name, under which its enrolled tags are filed."""
        return f"{SETTINGS}/{self.rig.stem}.toml" if self.rig else None


def files_for(options: InstallOptions, needs: RigNeeds, machine: Machine) -> list[WriteFile | CreateSymlink]:
    files: list[WriteFile | CreateSymlink] = []

    def write(path: str, text: str, why: str, private: bool = False) -> None:
        files.append(WriteFile(path, text.encode(), why, private))

    def unit(name: str, text: str, why: str) -> None:
        path = f"{UNITS}/{name}.service"
        write(path, text, why)
        files.append(
            CreateSymlink(f"{UNITS}/multi-user.target.wants/{name}.service", path, "start it at boot")
        )

    flags = ["--convention"] if options.convention else []
    if options.rig and options.installed_rig:
        files.append(WriteFile(options.installed_rig, options.rig.read_bytes(), f"a copy of {options.rig}"))
        flags += ["--rig", options.installed_rig]
    write(ACCOUNTS, units.accounts(needs, options.kiosk), "accounts that cannot log in")
    service = units.service_unit(options.program, flags, needs, options.port, options.hotspot is not None)
    unit(SERVICE, service, _describe(needs, options.port))
    if not needs.root:
        write(f"/etc/polkit-1/rules.d/60-{SERVICE}.rules", units.POWER_RULE, "let it power the Pi off")
    rules = (units.NO_MODEM_RULE if "dialout" in needs.groups else "") + (units.PIO_RULE if needs.pio else "")
    if rules:
        write(f"/etc/udev/rules.d/70-{SERVICE}.rules", rules, "keep the rig's devices free for it")
    if needs.i2c:
        write(f"/etc/modules-load.d/{SERVICE}.conf", "i2c-dev\n", "let programs open the I2C bus")
    if needs.pwm:
        write(
            f"/etc/modprobe.d/{SERVICE}.conf", units.NO_AUDIO, "turn the headphone socket off, for the LEDs"
        )
    if options.kiosk:
        browser = next(filter(machine.has, BROWSERS), BROWSERS[0])
        page = f"http://127.0.0.1:{options.port}/projector" if options.projector else None
        what = "the projector's page" if options.projector else "the table screen"
        unit(SCREEN, units.screen_unit(browser, page), f"{what}, in place of any desktop")
    if options.hotspot:
        why = f'the Wi-Fi network "{options.hotspot.name}", from the next boot'
        write(hotspot.PROFILE_PATH, hotspot.profile(options.hotspot), why, private=True)
        write(hotspot.CATCH_ALL_PATH, hotspot.CATCH_ALL, "on it, every name leads to the table")
    return files


def missing_packages(options: InstallOptions, needs: RigNeeds, machine: Machine) -> list[str]:
    """Each Debian package is known by a program of its own."""
    wanted: dict[str, tuple[str, ...]] = {} if needs.root else {"polkitd": ("/usr/lib/polkit-1/polkitd",)}
    if options.kiosk:
        # Bookworm's Cage exits if there is no Xwayland, though its package does not ask for it.
        wanted |= {"cage": ("/usr/bin/cage",), "xwayland": ("/usr/bin/Xwayland",), "chromium": BROWSERS}
    if options.kiosk and not options.projector:
        wanted["speech-dispatcher"] = ("/usr/bin/speech-dispatcher",)
        wanted["speech-dispatcher-espeak-ng"] = ("/usr/lib/speech-dispatcher-modules/sd_espeak-ng",)
        # As Debian sets it up, speech-dispatcher is silent without a sound server, and Lite images have none.
        wanted["pulseaudio"] = ("/usr/bin/pulseaudio", "/usr/bin/pipewire-pulse")
    # It answers to the Pi's name with ".local" after it.
    wanted["avahi-daemon"] = (AVAHI,)
    if options.hotspot:
        wanted["dnsmasq-base"] = ("/usr/sbin/dnsmasq",)
    return [package for package, programs in wanted.items() if not any(map(machine.has, programs))]


def _describe(needs: RigNeeds, port: int) -> str:
    if needs.root:
        return f'the table on port {port}, as ROOT, which "{needs.root}" needs (neopixel_spi would not)'
    groups = f" with {', '.join(sorted(needs.groups))}" if needs.groups else ""
    return f"the table on port {port}, as the user {USER}{groups}"
