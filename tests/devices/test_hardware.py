import os
import subprocess
import sys

import pytest
import serial

from companion.devices.base.driver import ReconnectingDriver
from companion.devices.events import Arrived, Forgotten, Rolled, Tapped
from companion.devices.interface import Layout
from companion.devices.simulated.wire import em4100_frame
from companion.devices.wiring import BoardMapping
from companion.errors import UserError
from tests.devices.support import device, eventually, health_of, wait_until_ok

PAWNS = '[pawns]\nred = ["01"]\n'


@pytest.fixture(autouse=True)
def _retry_at_once(monkeypatch):
    monkeypatch.setattr(ReconnectingDriver, "retry_seconds", 0.01)


def test_unplugging_in_mid_line_invents_nothing_and_leaks_nothing(run_rig, wire, heard):
    hardware = run_rig(device("hub", "hub", port=wire.port, spaces="all"))
    handles = []
    for _ in range(5):
        wait_until_ok(hardware, "hub")
        assert hardware.senses("a")
        wire.write(b"2\nROLL d1 4\nROLL d1 1")
        heard.wait_for(Rolled("d1", ("4",)))
        handles.append(len(os.listdir("/proc/self/fd")))
        wire.unplug()
        eventually(lambda: "is not there" in health_of(hardware, "hub").detail)
        assert not hardware.senses("a")
        assert heard.take() == [Rolled("d1", ("4",)), Forgotten("hub/")]
        wire.plug()
    assert handles[-1] <= handles[0]


def test_a_port_that_another_program_holds_is_explained(run_rig, wire):
    with serial.Serial(wire.port, exclusive=True):
        hardware = run_rig(device("hub", "hub", port=wire.port))
        eventually(lambda: "in use by another program" in health_of(hardware, "hub").detail)
    wait_until_ok(hardware, "hub")


def test_a_hub_that_never_reads_does_not_stall_its_driver(run_rig, wire, heard):
    wait_until_ok(run_rig(device("hub", "hub", port=wire.port)), "hub")
    wire.say(*["HELLO"] * 20_000, "ROLL d1 4")
    heard.wait_for(Rolled("d1", ("4",)))


def test_a_reader_is_a_pad_until_a_mapping_puts_it_under_a_space(run_rig, wire, heard):
    hardware = run_rig(device("pad", "id12", port=wire.port))
    wait_until_ok(hardware, "pad")
    wire.write(em4100_frame("0C000621A5", id12=True))
    heard.wait_for(Tapped("pad/reader", "0C000621A5"))
    hardware.save_mapping("race", BoardMapping(sensors={"pad": "home"}))
    wire.write(em4100_frame("0C000621A6", id12=True))
    heard.wait_for(Arrived("pad/reader", "start", "0C000621A6"))
    assert not hardware.senses("start")


def test_a_new_mapping_restates_what_rests_on_the_sensors(run_rig, wire, heard):
    hardware = run_rig(device("hub", "hub", port=wire.port) + '[boards.race.sensors]\n"hub/r1" = "a"')
    wait_until_ok(hardware, "hub")
    wire.say("TAG r1 01")
    heard.wait_for(Arrived("hub/r1", "a", "01"))
    heard.take()
    hardware.save_mapping("race", BoardMapping(sensors={"hub/r1": "b"}))
    assert heard.take() == [Forgotten("hub/"), Arrived("hub/r1", "b", "01", fresh=False)]
    assert (hardware.senses("a"), hardware.senses("b")) == (False, True)
    hardware.save_mapping("race", BoardMapping())
    assert hardware.senses("a")


def test_what_is_learned_overrides_the_rig_file_and_lasts(run_rig):
    rig = PAWNS + 'blue = ["02"]\n[boards.race]\nleds = ["a"]'
    hardware = run_rig(rig)
    hardware.enrol("green", "01")
    hardware.enrol("green", "0a:0b")
    hardware.unenrol("02")
    hardware.save_mapping("race", BoardMapping(sensors={'hub/"x"': "b"}))
    again = run_rig(rig)
    assert again.tags() == {"green": ["01", "0A0B"]}
    assert again.mapping("race/mine") == BoardMapping(("a",), {'hub/"x"': "b"})
    with pytest.raises(UserError, match="not a uid"):
        again.enrol("red", "?")


@pytest.mark.parametrize("listed", ['red = ["01"]', 'red-1 = ["01"]', 'red = ["01"]\nred-1 = ["01"]'])
def test_a_colours_tag_serves_its_only_pawn_in_one_game_and_its_first_in_another(run_rig, listed):
    hardware = run_rig(f"[pawns]\n{listed}")
    for pawns in (["red", "blue"], ["red-1", "red-2", "blue-1"]):
        hardware.lay_out(Layout("race", ["a"], pawns=pawns))
        assert (hardware.pawn_of("01"), hardware.tags()) == (pawns[0], {pawns[0]: ["01"]})


@pytest.mark.parametrize("damage", [b"", b'version = 1\n[tags]\n"01" = "bl', b"\0" * 64])
def test_a_damaged_learned_file_is_named_kept_and_stops_nothing(run_rig, tmp_path, damage):
    path = tmp_path / "saved/learned/rig.toml"
    path.parent.mkdir(parents=True)
    path.write_bytes(damage)
    hardware = run_rig(PAWNS)
    assert hardware.pawn_of("01") == "red"
    assert str(path) in health_of(hardware, "learned wiring").detail
    hardware.enrol("blue", "02")
    assert hardware.health() == []
    assert path.with_suffix(".damaged").read_bytes() == damage


def test_an_enrolment_that_cannot_be_saved_does_not_count(run_rig, tmp_path):
    hardware = run_rig(PAWNS)
    (tmp_path / "saved").write_text("in the way")
    with pytest.raises(UserError, match="cannot be written"):
        hardware.enrol("blue", "01")
    assert hardware.pawn_of("01") == "red"


WITHOUT_BACKENDS = """
import sys
sys.modules.update(dict.fromkeys(["bleak", "board", "lgpio", "RPi", "pigpio", "gpiozero.pins.native"]))
from companion.devices.hardware import RigHardware
from companion.devices.rig_file import load_rig
from tests.devices.support import eventually

hardware = RigHardware(load_rig(sys.argv[1]), sys.argv[2])
hardware.start(lambda event: None)
eventually(lambda: all(health.detail != "Connecting." for health in hardware.health()))
hardware.stop()
print(hardware.health())
"""


@pytest.mark.parametrize(("lights", "fix"), [("neopixel", "rpi_ws281x"), ("neopixel_spi", "do_spi")])
def test_a_missing_backend_is_a_health_detail(tmp_path, pytestconfig, lights, fix):
    rig = tmp_path / "rig.toml"
    devices = device("l", lights, count=9) + device("k", "buttons", roll=17) + device("d", "pixels", die="x")
    rig.write_text(f"version = 1\n{devices}")
    result = subprocess.run(
        [sys.executable, "-c", WITHOUT_BACKENDS, rig, tmp_path],
        cwd=pytestconfig.rootpath,
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert all(advice in result.stdout for advice in (fix, "install lgpio", "[pixels]"))
    assert "ok=True" not in result.stdout
