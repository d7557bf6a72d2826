"""The drivers of docs/guides/adding-a-device.md, each added as one file with no other change."""

import re
import sys
from pathlib import Path
from textwrap import indent

import pytest

from companion.cli import main
from companion.devices import drivers
from companion.devices.events import Tapped
from companion.devices.registry import configure, driver_names
from companion.devices.rig_file import load_rig
from companion.devices.simulated.rig import SimulatedRig
from companion.errors import UserError
from companion.features.doctor.findings import Account
from companion.features.doctor.ports import ports_found
from companion.features.doctor.system_checks import causes
from companion.pi.needs import RigNeeds, needs_of
from companion.pi.paths import CONFIG_TXT
from tests.devices.support import BOARD, device, eventually, health_of, wait_until_ok
from tests.pi.scratch import ScratchPi

DOCS = Path(__file__).parents[2] / "docs"
GUIDE = (DOCS / "guides/adding-a-device.md").read_text()
*EXAMPLES, OWN_TEST, I2C_METHODS = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
[RIG] = re.findall(r"```toml\nversion = 1\n(.*?)```", GUIDE, re.DOTALL)
I2C_LIGHT = f"""
from companion.devices.base.needs import Needs, Package
from companion.devices.base.pins import I2C_PINS, PinClaim
from companion.devices.drivers.frame_file import FrameFileConfig

class CONFIG(FrameFileConfig):
{indent(I2C_METHODS, "    ")}
"""
SHIPPED = driver_names()
LIGHT = device("lights", "frame_file", path="frame.bin", count=500)
RED = (255, 0, 0)


@pytest.fixture(autouse=True)
def added_drivers(tmp_path, monkeypatch):
    folder = tmp_path / "drivers"
    folder.mkdir()
    files = {Path(text.splitlines()[0]).stem: text for text in EXAMPLES} | {"i2c_light": I2C_LIGHT}
    for name, text in files.items():
        (folder / f"{name}.py").write_text(text)
    monkeypatch.setattr(drivers, "__path__", [*drivers.__path__, str(folder)])
    monkeypatch.chdir(tmp_path)
    yield
    for name in files:
        sys.modules.pop(f"{drivers.__name__}.{name}", None)


def load(text):
    Path("rig.toml").write_text(f"version = 1\n{text}")
    return load_rig("rig.toml")


def problems(rig, pi):
    account = Account(False, lambda path: True, lambda module: False)
    return [str(problem) for problem in causes(rig, pi.machine, account)]


def test_the_new_reader_and_light_work(run_rig, wire, heard):
    hardware = run_rig(RIG.replace("/dev/ttyUSB0", wire.port))
    wait_until_ok(hardware, "pad", "lights")
    wire.say("Ready", "Card: 04 a1 b2 c3\r")
    heard.wait_for(Tapped("pad/reader", "04A1B2C3"))
    hardware.show({"a": RED})
    eventually(lambda: Path("frame.bin").read_bytes() == bytes(3) + bytes(RED) + bytes(9))


def run_the_guides_test(folder):
    load(RIG)
    names = {}
    exec(OWN_TEST, names)
    names["test_my_devices"](folder)


def test_the_guides_own_test_passes(tmp_path):
    run_the_guides_test(tmp_path)


def test_the_guides_own_test_fails_if_the_new_die_is_broken(tmp_path):
    driver = tmp_path / "drivers/face_lines.py"
    driver.write_text(driver.read_text().replace('rb"Face', 'rb"Side'))
    with pytest.raises(AssertionError):
        run_the_guides_test(tmp_path)


def test_a_new_driver_s_fault_reaches_the_list_of_devices(run_rig):
    hardware = run_rig(LIGHT.replace("frame.bin", "nowhere/frame.bin"))
    eventually(lambda: "Correct `path`" in health_of(hardware, "lights").detail)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (device("l", "frame_file", count=5), "path: is missing"),
        (device("r", "card_lines", port="/a", prefix=3), "prefix: 3 will not do"),
        (device("r", "card_lines", port="/a") + device("h", "hub", port="/a"), "both use the port /a"),
        (device("r", "card_lines", port="/dev/serial0") + device("b", "buttons", roll=14), "GPIO14"),
        (LIGHT + device("more", "neopixel", count=1) + "[boards.race.leds]\na = 501", "count = 501"),
        (RIG + "[boards.race.leds]\na = 5", "reaches LED 5"),
        (RIG + '[boards.race.sensors]\n"pad/r1" = "a"', "this reader is a single sensor"),
        (LIGHT.replace("frame_file", "i2c_light") + device("b", "buttons", roll=2), "both use GPIO2"),
    ],
)
def test_their_keys_and_conflicts_are_checked(text, message):
    with pytest.raises(UserError, match=re.escape(message)):
        load(text)


def test_a_light_with_no_pins_is_not_taken_for_an_spi_strip(tmp_path):
    assert [needs_of(load(LIGHT), generation) for generation in (3, 4, 5)] == [RigNeeds()] * 3
    assert problems(load(LIGHT), ScratchPi(tmp_path)) == []
    assert len(load(LIGHT + device("pad", "mfrc522")).devices) == 2


def test_the_installer_and_the_doctor_know_the_new_reader_s_port(tmp_path):
    pi = ScratchPi(tmp_path)
    pi.put("/dev/ttyUSB0")
    assert needs_of(load(RIG), 4) == RigNeeds(groups={"dialout"})
    assert [port.used_by for port in ports_found(pi.machine, load(RIG))] == ["pad"]


def test_a_device_on_i2c_is_diagnosed_installed_and_uninstalled(tmp_path):
    pi, rig = ScratchPi(tmp_path), load(LIGHT.replace("frame_file", "i2c_light"))
    config, modules = pi.read(CONFIG_TXT), "/etc/modules-load.d/tabletop-companion.conf"
    package, bus = problems(rig, pi)
    assert 'pip install "smbus2"' in package
    assert 'I2C, which "lights" uses, is off' in bus

    assert main(["install", "--root", str(pi.root), "--rig", "rig.toml", "--yes"]) == 0
    assert "dtparam=i2c_arm=on" in pi.read(CONFIG_TXT)
    assert pi.read(modules) == "i2c-dev\n"
    assert "SupplementaryGroups=i2c\n" in pi.read("/etc/systemd/system/tabletop-companion.service")
    pi.put("/dev/i2c-1")
    assert problems(rig, pi) == [package]

    assert main(["install", "--root", str(pi.root), "--undo", "--yes"]) == 0
    assert (pi.read(CONFIG_TXT), pi.machine.has(modules)) == (config, False)


@pytest.mark.parametrize(
    ("reader", "light", "keys"),
    [
        ("card_lines", "frame_file", {"path": "unused"}),
        ("rdm6300", "neopixel", {}),
        ("id12", "neopixel_spi", {"order": "RGBW"}),
        ("keyboard", "neopixel_spi", {}),
    ],
)
def test_the_simulated_table_runs_each_driver_on_the_stand_in_that_it_declares(
    tmp_path, heard, reader, light, keys
):
    rig = load(device("pad", reader, port="/unused") + device("lights", light, count=5, **keys))
    table = SimulatedRig(tmp_path, devices=rig.devices)
    table.start(heard)
    try:
        table.lay_out(BOARD)
        table.tap("0C000621A5", "pad")
        assert heard.take() == [Tapped("pad/reader", "0C000621A5")]
        table.show({"b": RED})
        assert table.leds() == {"b": RED}
    finally:
        table.stop()


def test_a_driver_with_no_stand_in_is_refused_by_the_simulated_table(tmp_path):
    with pytest.raises(UserError, match="its driver has no stand-in"):
        SimulatedRig(tmp_path, devices=[configure("die", "pixels", die="Aurora")])


def test_every_driver_that_ships_is_in_the_manual():
    manual = (DOCS / "reference/rigs.md").read_text()
    table = manual.partition("## Drivers")[2].partition("\n## ")[0]
    assert sorted(re.findall(r"^\| `(\w+)` \|", table, re.MULTILINE)) == SHIPPED
