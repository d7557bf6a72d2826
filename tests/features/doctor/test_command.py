import os
import signal
import subprocess
import sys

import pytest

from companion.cli import main
from companion.devices.simulated.wire import Wire
from tests.firmware.pico import HubPico
from tests.pi.scratch import BUTTONS, ScratchPi


@pytest.fixture
def pi(tmp_path):
    return ScratchPi(tmp_path)


@pytest.fixture
def wire():
    wire = Wire()
    yield wire
    wire.unplug()


def hub_on(port):
    return f'name = "hub"\ndriver = "hub"\nport = "{port}"'


def command(pi, *devices):
    rig = ["--rig", str(pi.rig(*devices))] if devices else []
    return ["doctor", "--root", str(pi.root), "--data", str(pi.root / "data"), *rig]


def test_a_bare_hub_passes_while_its_port_is_open(pi, wire, capsys):
    assert main(command(pi, hub_on(wire.port))) == 0
    assert "Every device answers." in capsys.readouterr().out


def test_a_missing_port_fails_with_cause_and_fix(pi, capsys):
    pi.put("/dev/ttyACM1")
    pi.put("/run/tabletop-companion/screen.html")
    assert main(command(pi, hub_on(pi.root / "gone"))) == 1
    said = capsys.readouterr().out
    for words in ("gone is not there. Plug it in", "/dev/ttyACM1", "systemctl stop", "Not answering: hub."):
        assert words in said


def test_too_little_power_fails_though_every_device_answers(pi, wire, capsys):
    pi.put("/sys/devices/platform/soc/soc:firmware/get_throttled", "50005")
    assert main(command(pi, hub_on(wire.port))) == 1
    assert "too little power" in capsys.readouterr().out


def test_a_pin_clash_in_the_rig_file_is_a_mistake(pi, capsys):
    assert main(command(pi, BUTTONS + "\nnext = 17")) == 2
    assert "both use GPIO17" in capsys.readouterr().err


def test_with_no_rig_it_says_that_the_table_is_simulated(pi, capsys):
    assert main(command(pi)) == 0
    assert "simulated" in capsys.readouterr().out


def test_the_real_firmwares_dead_reader_is_named_with_its_pin(pi, tmp_path, capsys):
    with HubPico(tmp_path, readers=["pad", "r1"]) as hub:
        hub.do(f"{hub.reader('r1')}.stuck = 255")
        hub.run(1000)
        with hub.ticking():
            assert main(command(pi, hub_on(hub.port))) == 1
    said = capsys.readouterr().out
    assert "GP3" in said
    assert "Not answering: hub/r1." in said


def test_watching_prints_each_event_until_interrupted(pi, wire):
    words = [sys.executable, "-m", "companion", *command(pi, hub_on(wire.port)), "--watch"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as doctor:
        try:
            assert any("Ctrl-C" in line for line in doctor.stdout)
            wire.say("TAG pad 0C000621A5")
            assert any("hub/pad: tag 0C000621A5 tapped" in line for line in doctor.stdout)
            assert "No pawn has that tag" in doctor.stdout.readline()
            wire.say("roll d1 6")
            assert any('hub: ignored "roll d1 6"' in line for line in doctor.stdout)
            assert "capitals" in doctor.stdout.readline()
        finally:
            doctor.send_signal(signal.SIGTERM)


def test_an_accent_does_not_stop_the_report_in_an_ascii_terminal(pi, wire):
    words = [sys.executable, "-m", "companion", *command(pi, hub_on(wire.port).replace("hub", "dé", 1))]
    ended = subprocess.run(words, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (ended.returncode, ended.stderr) == (0, b"")
    assert rb"d\xe9: Listening" in ended.stdout


def test_with_no_rig_it_tests_what_the_devices_page_saved(pi, wire, capsys):
    pi.put("/data/rig.toml", f"version = 1\n[[device]]\n{hub_on(wire.port)}")
    assert main(command(pi)) == 0
    assert f"Listening on {wire.port}" in capsys.readouterr().out
