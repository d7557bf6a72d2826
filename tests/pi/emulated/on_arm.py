"""`make test-pi`: one emulated Pi, from a fresh clone to an undone installation. The tests run in order."""

import os
import re
from pathlib import Path
from random import Random
from urllib.parse import unquote

import pytest

from companion.pi.paths import DATA, DATA_RIG, RECORD, SERVICE, UNITS
from tests.pi.emulated import image
from tests.pi.emulated.guest import Guest, Pages
from tests.support.served import any_answer, eventually

FOLDER = Path(os.environ.get("PI_IMAGE") or Path(__file__).parents[3] / ".venv/emulated-pi")
# As the Devices page would write it. QEMU's GPIO chip has no line that can be pressed but this one.
RIG = """version = 1
[[device]]
name = "hub"
driver = "hub"
port = "/dev/ttyUSB0"
spaces = "all"
[[device]]
name = "buttons"
driver = "buttons"
roll = 3
"""


@pytest.fixture(scope="module")
def pi(tmp_path_factory):
    image.build(FOLDER)
    guest = Guest(FOLDER, tmp_path_factory.mktemp("pi"))
    yield guest
    guest.cut_the_power()


@pytest.fixture(scope="module")
def pages(pi):
    return Pages(pi.port)


def install(pi, flags=""):
    return pi.run(f"cd {image.CLONE} && sudo -u pi -H LANG=C.UTF-8 ./install.sh {flags}")


def unit(pi, fact):
    return pi.run(f"systemctl show --value --property {fact} {SERVICE}")


def wait_for_the_devices(pages):
    pages.wait_until_up()
    eventually(lambda: pages.view()["down"] == [], 300)


def play(pages, actions):
    """On the table screen. Returns the game as it stands once the last action is acknowledged."""
    generator = Random(pages.view()["version"])
    for _ in range(actions):
        prompt = next(prompt for prompt in pages.view(pages.screen)["prompts"] if prompt["required"])
        assert pages.act(pages.screen, prompt, any_answer(prompt, generator)).status == 200
    return game(pages)


def game(pages):
    view = pages.view(pages.screen)
    return {key: view[key] for key in ("version", "game", "pawns", "public", "log", "prompts")}


def last_roll(pages):
    return next((line for line in reversed(pages.view()["log"]) if line["kind"] == "dice.rolled"), {})


def test_one_command_installs_the_table_and_ends_with_the_hosts_code(pi, pages):
    printed = install(pi)
    ending = "\n".join(printed.splitlines()[-30:])
    assert "█" in ending
    pages.key, pages.screen = (unquote(re.search(rf"#{name}=(\S+)", ending)[1]) for name in ("key", "screen"))
    assert f"http://{image.HOSTNAME}.local:8000" in printed
    pages.wait_until_up()
    assert pages.view(pages.key)["role"] == "host"
    # Neither the guest's pip nor the sandbox compiles, so this spares each later start the work.
    imports = "import companion.cli.serve, companion.games.trivia"
    pi.run(f"sudo -u pi {image.CLONE}/.venv/bin/python -I -c '{imports}'")


def test_it_comes_up_after_a_reboot_with_its_devices_and_its_name(pi, pages):
    pi.run(f"cat >{DATA_RIG} <<'END'\n{RIG}END\nchown tabletop: {DATA_RIG}")
    pi.reboot()
    wait_for_the_devices(pages)
    assert {device["name"] for device in pages.get("/api/devices", pages.key).json} >= {"hub", "buttons"}
    avahi = "busctl call org.freedesktop.Avahi / org.freedesktop.Avahi.Server"
    assert "10.0.2.15" in pi.run(f"{avahi} ResolveHostName iisiu -- -1 0 {image.HOSTNAME}.local 0 0")


def test_it_runs_in_its_sandbox_with_the_real_lgpio(pi):
    process = f"/proc/{unit(pi, 'MainPID')}"
    status = pi.run(f"cat {process}/status")
    assert re.search(r"NoNewPrivs:\s+1\nSeccomp:\s+2", status)
    assert pi.run(f"stat -c %U {process}") == "tabletop"
    assert "_lgpio" in pi.run(f"cat {process}/maps")
    assert "Read-only" in pi.run(f"nsenter --mount={process}/ns/mnt touch /etc/written", check=False)


def test_a_die_on_the_serial_port_and_a_button_on_a_pin_both_play(pi, pages):
    players = [{"name": name, "phone": False} for name in ("Red", "Green")]
    assert (
        pages.post("/api/games", {"game": "trivia", "players": players, "seed": 1}, pages.key).status == 201
    )
    pi.hub.sendall(b"ROLL die 6\n")
    eventually(lambda: last_roll(pages).get("facts", {}).get("faces") == [6])
    pi.press_the_button()
    eventually(lambda: last_roll(pages)["seat"] == 1)
    play(pages, 10)


def test_the_watchdog_restarts_a_table_that_hangs(pi, pages):
    before, hung = play(pages, 2), unit(pi, "MainPID")
    pi.run(f"kill -STOP {hung}")
    eventually(lambda: unit(pi, "MainPID") not in (hung, "0"), 300)
    assert "Watchdog timeout" in pi.run(f"journalctl --boot --unit {SERVICE}")
    wait_for_the_devices(pages)
    assert game(pages) == before


def test_a_power_cut_in_mid_game_loses_no_move(pi, pages):
    before = play(pages, 5)
    pi.cut_the_power()
    pi.power_on()
    wait_for_the_devices(pages)
    assert (game(pages), pages.view()["notice"]) == (before, "")
    play(pages, 2)


def test_the_same_command_upgrades_and_keeps_the_game_and_the_keys(pi, pages):
    before = game(pages)
    pi.run(f"{image.CLONE}/.venv/bin/companion link")
    pi.run(f"echo '/* newer */' >>{image.CLONE}/web/lib/api.js")
    install(pi)
    wait_for_the_devices(pages)
    assert pages.get("/static/lib/api.js").raw.endswith(b"/* newer */\n")
    assert (game(pages), pages.view(pages.key)["role"]) == (before, "host")
    assert "Traceback" not in pi.run(f"journalctl --unit {SERVICE}")


def test_undoing_leaves_only_the_saved_games(pi):
    install(pi, "--undo")
    assert unit(pi, "LoadState") == "not-found"
    assert (
        pi.run(f"ls {RECORD} {UNITS}/{SERVICE}.service 2>/dev/null; getent passwd tabletop", check=False)
        == ""
    )
    assert "table.sqlite3" in pi.run(f"ls {DATA}")
