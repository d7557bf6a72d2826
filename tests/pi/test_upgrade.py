"""`./install.sh` ends in `companion install --upgrade`, which keeps whatever is installed."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from companion.cli import main
from companion.pi.paths import CONFIG_TXT, DATA, DATA_RIG, RECORD, SETTINGS, UNITS
from tests.pi.scratch import PWM_LIGHTS, SPI_LIGHTS, ScratchPi

UNIT, SCREEN_UNIT = f"{UNITS}/tabletop-companion.service", f"{UNITS}/tabletop-screen.service"
RELEASED = Path(__file__).with_name("installed_by_release_1")
HOTSPOT = "/etc/NetworkManager/system-connections/tabletop-companion.nmconnection"


@pytest.fixture
def pi(tmp_path):
    return ScratchPi(tmp_path)


def upgrade(pi, *flags):
    return main(["install", "--root", str(pi.root), "--upgrade", "--yes", *map(str, flags)])


def setting(pi, name, unit=UNIT):
    return next(line for line in pi.read(unit).replace("\\\n", "").splitlines() if line.startswith(name))


def test_a_first_installation_is_ready_for_the_devices_page_and_ends_with_the_links(pi, capsys):
    assert upgrade(pi) == 0
    assert setting(pi, "SupplementaryGroups=").endswith("bluetooth dialout gpio i2c input spi")
    assert (setting(pi, "PrivateDevices="), setting(pi, "User=")) == ("PrivateDevices=no", "User=tabletop")
    assert "--rig" not in setting(pi, "ExecStart=")
    printed = capsys.readouterr().out
    assert "http://gametable.local:8000" in printed
    assert "/host#key=" in "".join(printed.splitlines()[-3:])


def test_running_it_again_changes_no_file_and_restarts_the_table(pi, capsys):
    upgrade(pi, "--kiosk", "--convention", "--port", 8080, "--rig", pi.rig(SPI_LIGHTS))
    before = pi.everything()
    capsys.readouterr()
    upgrade(pi)
    assert pi.everything() == before
    assert "systemctl restart tabletop-companion" in capsys.readouterr().out


def test_it_makes_the_boot_settings_that_the_devices_page_has_come_to_need(pi, capsys):
    upgrade(pi)
    assert "\ndtparam=spi=on" not in pi.read(CONFIG_TXT)
    pi.put(DATA_RIG, pi.rig(SPI_LIGHTS).read_text())
    capsys.readouterr()
    upgrade(pi)
    assert "\ndtparam=spi=on" in pi.read(CONFIG_TXT)
    assert "Reboot" in capsys.readouterr().out


def test_a_rig_that_the_service_can_write_never_makes_it_root(pi, capsys):
    upgrade(pi)
    pi.put(DATA_RIG, pi.rig(PWM_LIGHTS).read_text())
    assert upgrade(pi) != 0
    assert "would make the table run as root" in capsys.readouterr().err
    assert setting(pi, "User=") == "User=tabletop"


def test_an_installation_of_the_first_release_keeps_its_settings_keys_and_games(pi):
    shutil.copytree(RELEASED, pi.root, dirs_exist_ok=True)
    pi.put(f"{DATA}/table.sqlite3", "saved games")
    kept = [f"{DATA}/table.sqlite3", f"{DATA}/keys.toml", f"{SETTINGS}/my table.toml", HOTSPOT, CONFIG_TXT]
    before = [pi.read(name) for name in kept]
    assert upgrade(pi) == 0
    assert [pi.read(name) for name in kept] == before
    assert setting(pi, "ExecStart=").endswith(f'--port 80 --convention --rig "{SETTINGS}/my table.toml"')
    assert setting(pi, "ExecStart=", SCREEN_UNIT).endswith("screen.html")
    assert main(["install", "--root", str(pi.root), "--undo", "--yes"]) == 0
    assert not any(pi.machine.has(name) for name in (RECORD, UNIT, SCREEN_UNIT, HOTSPOT))


def test_the_display_shows_the_projector_or_the_table_screen_whichever_was_named_last(pi):
    for flag, page in [
        ("--projector", ":8000/projector"),
        (None, ":8000/projector"),
        ("--kiosk", "screen.html"),
    ]:
        upgrade(pi, *filter(None, [flag]))
        assert setting(pi, "ExecStart=", SCREEN_UNIT).endswith(page)


def test_the_pis_own_screen_gets_xwayland_and_a_voice(pi, capsys):
    upgrade(pi, "--kiosk")
    (packages,) = (line for line in capsys.readouterr().out.splitlines() if "apt-get install" in line)
    assert {"cage", "xwayland", "speech-dispatcher", "speech-dispatcher-espeak-ng"} <= set(packages.split())
    assert "pulseaudio" in packages.split()
    assert "--enable-speech-dispatcher" in setting(pi, "ExecStart=", SCREEN_UNIT)


def test_a_first_hotspot_moves_the_table_to_port_80_and_answers_every_kind_of_query(pi):
    upgrade(pi)
    upgrade(pi, "--hotspot", "--country", "gb")
    assert json.loads(pi.read(RECORD))["port"] == 80
    assert "\nlocal=/#/\n" in pi.read("/etc/NetworkManager/dnsmasq-shared.d/tabletop-companion.conf")


def test_the_script_changes_nothing_on_a_computer_that_is_no_pi(tmp_path):
    script = shutil.copy(Path(__file__).parents[2] / "install.sh", tmp_path)
    ended = subprocess.run([script], capture_output=True, text=True)
    assert (ended.returncode, [path.name for path in tmp_path.iterdir()]) == (2, ["install.sh"])
    assert "make run" in ended.stderr
