import pytest

from companion.cli import main
from companion.devices.rig_file import load_rig
from companion.features.doctor.findings import Account
from companion.features.doctor.ports import Port, ports_found
from companion.features.doctor.system_checks import causes
from companion.pi.paths import CMDLINE_TXT, CONFIG_TXT
from tests.pi.scratch import BUTTONS, HEADER_READER, HUB, PIXELS, PWM_LIGHTS, SPI_LIGHTS, ScratchPi

MFRC522 = 'name = "pad"\ndriver = "mfrc522"\nbus = 1'


def healthy(folder, model="4"):
    pi = ScratchPi(folder, model)
    for node in ("spidev0.0", "gpiochip0", "pio0", "serial0", "ttyAMA0"):
        pi.put(f"/dev/{node}")
    pi.put("/sys/module/spidev/parameters/bufsiz", "32768\n")
    pi.put("/sys/class/hwmon/hwmon1/name", "rpi_volt\n")
    pi.put("/sys/class/hwmon/hwmon1/in0_lcrit_alarm", "0\n")
    pi.put(CONFIG_TXT, "dtparam=spi=on\nenable_uart=1\n[pi4]\ncore_freq_min=500\n[pi02]\ncore_freq=250\n")
    return pi


def found(pi, *devices, root=True, refused=(), missing=()):
    account = Account(root, lambda path: path.name not in refused, lambda module: module not in missing)
    return [str(finding) for finding in causes(load_rig(pi.rig(*devices)), pi.machine, account)]


def assert_one(findings, *words):
    assert len(findings) == 1, findings
    assert all(word in findings[0] for word in words), findings


@pytest.mark.parametrize("model", ["zero2", "4", "5"])
@pytest.mark.parametrize("lights", [SPI_LIGHTS, PWM_LIGHTS])
def test_a_healthy_pi_has_no_findings(tmp_path, model, lights):
    assert found(healthy(tmp_path, model), lights, BUTTONS, HUB, PIXELS) == []


@pytest.mark.parametrize(
    ("device", "path", "text", "words"),
    [
        (HUB, "/sys/class/hwmon/hwmon1/in0_lcrit_alarm", "1", ["too little power", "supply"]),
        (HUB, "/sys/devices/platform/soc/soc:firmware/get_throttled", "50000", ["since it booted"]),
        (HEADER_READER, "/proc/cmdline", "console=ttyS0,115200 quiet", ["serial console", CMDLINE_TXT]),
        (HEADER_READER, "/dev/serial0", None, ["is off", "enable_uart=1"]),
        (SPI_LIGHTS, "/dev/spidev0.0", None, ["is off", "dtparam=spi=on"]),
        (SPI_LIGHTS, "/sys/module/spidev/parameters/bufsiz", "4096", ["6480", "spidev.bufsiz=32768"]),
        (SPI_LIGHTS, CONFIG_TXT, "[pi5]\ncore_freq_min=500", ["flicker", "core_freq=500"]),
        (PWM_LIGHTS, "/sys/module/snd_bcm2835/refcnt", "0", ["audio", "blacklist snd_bcm2835"]),
        (BUTTONS.replace("17", "3"), CONFIG_TXT, "dtparam=i2c_arm=on # clock", ["GPIO3", "I2C", "free pin"]),
        (BUTTONS.replace("17", "8"), CONFIG_TXT, "dtparam=spi=on", ["GPIO8", "SPI0"]),
        (MFRC522, CONFIG_TXT, "dtoverlay=spi1-3cs", ["SPI1", "take dtoverlay=spi1-3cs out"]),
        (PWM_LIGHTS.replace("18", "5"), CONFIG_TXT, "", ["GPIO5", "GPIO10"]),
    ],
)
def test_each_cause_is_named_with_its_fix(tmp_path, device, path, text, words):
    pi = healthy(tmp_path)
    pi.machine.path(path).unlink() if text is None else pi.put(path, text)
    assert_one(found(pi, device), *words)


def test_a_setting_that_the_rig_does_not_touch_is_no_finding(tmp_path):
    pi = healthy(tmp_path)
    pi.put("/proc/cmdline", "console=serial0,115200")
    pi.put("/sys/module/snd_bcm2835/refcnt")
    assert found(pi, HUB, SPI_LIGHTS) == found(pi, PWM_LIGHTS.replace("18", "21")) == []


def test_permissions_and_backends_are_named(tmp_path):
    pi, five = healthy(tmp_path), healthy(tmp_path / "five", "5")
    assert_one(found(pi, PWM_LIGHTS, root=False), "root", "neopixel_spi")
    assert_one(found(pi, SPI_LIGHTS, refused=["spidev0.0"]), "usermod -aG spi")
    assert_one(found(pi, BUTTONS, refused=["gpiochip0"]), "usermod -aG gpio")
    assert_one(found(pi, BUTTONS, refused=[""]), "current folder")
    assert_one(found(pi, BUTTONS, missing=["lgpio"]), "lgpio", "[pi]")
    assert_one(found(pi, PWM_LIGHTS, missing=["_rpi_ws281x"]), "[pi4-pwm]")
    assert_one(found(five, PWM_LIGHTS, root=False, refused=["pio0"]), "udev")
    assert_one(found(five, HEADER_READER), "debug socket", "/dev/ttyAMA0")


@pytest.mark.parametrize("model", ["zero2", "4", "5"])
def test_the_installer_cures_what_the_doctor_finds(tmp_path, model):
    pi, devices = ScratchPi(tmp_path, model), (SPI_LIGHTS, HEADER_READER.replace("serial0", "ttyAMA0"))

    def boot():
        config, cmdline = pi.read(CONFIG_TXT).splitlines(), pi.read(CMDLINE_TXT)
        pi.put("/proc/cmdline", cmdline)
        pi.put("/sys/module/spidev/parameters/bufsiz", cmdline.partition("spidev.bufsiz=")[2] or "4096")
        nodes = {"dtparam=spi=on": "spidev0.0", "enable_uart=1": "serial0", "dtparam=uart0=on": "ttyAMA0"}
        for line in nodes.keys() & config:
            pi.put(f"/dev/{nodes[line]}")

    boot()
    assert len(found(pi, *devices)) >= 4
    main(["install", "--root", str(pi.root), "--yes", "--rig", str(pi.rig(*devices))])
    boot()
    assert found(pi, *devices) == []


def test_each_serial_device_is_listed_once_by_its_steadiest_name(tmp_path):
    pi = ScratchPi(tmp_path)
    links = {"by-id/usb-Pico": "ttyACM0", "by-path/port-1": "ttyACM0", "by-path/port-2": "ttyUSB0"}
    for link, node in links.items():
        path = pi.machine.path(f"/dev/serial/{link}")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.symlink_to(pi.put(f"/dev/{node}"))
    assert ports_found(pi.machine, load_rig(pi.rig(HUB))) == [
        Port("/dev/serial/by-id/usb-Pico", "ttyACM0", "hub"),
        Port("/dev/serial/by-path/port-2", "ttyUSB0", None),
    ]
