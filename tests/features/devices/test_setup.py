"""Changing the rig of a real server."""

import os
import socket
import tomllib

import pytest

from tests.features.devices.bench import PICO, Bench
from tests.support.served import KEY, eventually


@pytest.fixture
def bench(tmp_path):
    with Bench(tmp_path / "root") as bench:
        yield bench


@pytest.fixture
def served(serve, bench):
    return serve("--root", bench.root)


def add(served, driver, address="", **keys):
    return served.post("/api/rig/devices", {"driver": driver, "address": address, **keys}, KEY)


def rig_of(served):
    return served.get("/api/rig", KEY).json


def saved(served):
    return tomllib.loads((served.folder / "rig.toml").read_text())["device"]


def wait_until_up(served):
    eventually(lambda: all(device["ok"] for device in served.get("/api/devices", KEY).json))


def test_a_game_goes_on_as_devices_come_and_go_and_the_rig_outlives_a_restart(served, bench):
    hub, wled = bench.plug(), bench.wled(100)
    served.new_game()
    sitting, lines = served.view()["sitting"], len(served.view()["log"])
    assert add(served, "hub", PICO).status == 201
    assert add(served, "wled", f"http://{wled.host}/").status == 201
    assert [(device["name"], device.get("count")) for device in saved(served)] == [
        ("hub", None),
        ("lights", 100),
    ]
    assert served.get("/api/simulator", KEY).status == 404
    wait_until_up(served)
    hub.say("ROLL d1 4", "ROLL d2 4")
    eventually(lambda: len(served.view()["log"]) > lines)
    eventually(wled.lit)
    assert served.get("/api/wiring", KEY).json["led_count"] == 100

    served.stop()
    assert wled.handed_back
    served.start()
    assert [device["keys"]["name"] for device in rig_of(served)["devices"]] == ["hub", "lights"]
    for name in ("hub", "lights"):
        assert served.request("DELETE", f"/api/rig/devices/{name}", token=KEY).status == 200
    assert not (served.folder / "rig.toml").exists()
    assert served.post("/api/simulator/throw", {}, KEY).status == 200
    assert served.view()["sitting"] == sitting


def test_only_what_is_plugged_in_or_local_is_opened_and_a_refusal_changes_nothing(served, bench):
    bench.plug()
    bench.put("/dev/ttyUSB0", "an ordinary file")
    for driver, address, said in [
        ("hub", str(served.folder / "keys.toml"), "not plugged in"),
        ("hub", "/dev/ttyUSB0", "not plugged in"),
        ("hub", f"{PICO}/../x", "not plugged in"),
        ("wled", "not an address", "own network"),
        ("neopixel", "", "cannot add"),
        ("../rig", "", "cannot add"),
        ("pixels", "", "die"),
    ]:
        reply = add(served, driver, address)
        assert (reply.status, said in reply.json["detail"]) == (422, True), reply.raw
    assert "not WLED" in add(served, "wled", f"127.0.0.1:{served.port}").json["detail"]
    assert served.post("/api/rig/listen", {"port": "/dev/ttyUSB0"}, KEY).status == 422
    assert add(served, "hub", PICO, baud=5).status == 422
    assert rig_of(served)["simulated"]
    assert add(served, "hub", PICO).status == 201
    assert "already in the rig" in add(served, "id12", PICO).json["detail"]


def test_pins_are_chosen_to_clash_with_nothing_and_a_boot_setting_is_named(serve, bench, tmp_path):
    bench.make_a_pi()
    served = serve("--root", bench.root)
    for driver in ("mfrc522", "buttons", "mfrc522", "buttons"):
        assert add(served, driver).status == 201
    rig = add(served, "neopixel_spi", count=60).json
    wires = [wire for device in rig["devices"] for wire in device["wiring"]]
    assert {"terminal": "Roll button", "to": "GPIO22", "position": 15} in wires
    assert [device.get("select") for device in saved(served)] == [0, None, 1, None, None]
    assert "./install.sh` again" in next(c["fix"] for c in rig["causes"] if c["cause"].startswith("SPI,"))
    assert '"lights" has that bus' in add(served, "neopixel_spi", count=5).json["detail"]
    assert add(served, "buttons").status == 409


def test_a_damaged_file_stops_nothing_and_is_kept(serve, bench, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/rig.toml").write_bytes(b"[[device\0\0")
    served = serve("--root", bench.root, folder=tmp_path / "data")
    assert "not valid TOML" in rig_of(served)["damage"]
    assert "not valid TOML" in served.errors
    bench.plug()
    assert add(served, "hub", PICO).json["damage"] is None
    assert (served.folder / "damaged-rig-1.toml").read_bytes() == b"[[device\0\0"

    with (served.folder / "rig.toml").open("a") as file:
        file.write('magnets = 12\n[pawns]\nred = "AB12"\n')
    assert served.request("PUT", "/api/rig", {"single_die": True}, KEY).json["single_die"]
    assert saved(served)[0]["magnets"] == 12
    assert served.get("/api/doctor", KEY).json["tags"] == {"red": ["AB12"]}


def test_a_rig_from_the_command_line_is_shown_and_never_changed(serve, bench, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(
        text := f'version = 1\n[[device]]\nname = "h"\ndriver = "hub"\nport = "{bench.plug().port}"'
    )
    served = serve("--rig", path, "--root", bench.root)
    assert (rig_of(served)["editable"], rig_of(served)["devices"][0]["keys"]["name"]) == (False, "h")
    assert served.request("DELETE", "/api/rig/devices/h", token=KEY).status == 409
    assert served.post("/api/rig/search", {}, KEY).status == 409
    assert (path.read_text(), (served.folder / "rig.toml").exists()) == (text, False)


def test_the_rig_is_in_a_backup_and_comes_back_with_it(served, bench):
    bench.plug()
    add(served, "hub", PICO)
    backup = served.get("/api/backup", KEY).raw
    served.request("DELETE", "/api/rig/devices/hub", token=KEY)
    assert served.post("/api/upload/backup", backup, KEY).status < 300
    assert any("Table screen" in line for line in served.process.stdout)
    assert [device["keys"]["name"] for device in rig_of(served)["devices"]] == ["hub"]


def test_nothing_is_sought_until_the_host_asks(serve, bench):
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as mdns:
        mdns.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        mdns.bind(("224.0.0.251", 5353))
        group = socket.inet_aton("224.0.0.251") + socket.inet_aton("127.0.0.1")
        mdns.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, group)
        mdns.settimeout(30)
        served = serve("--root", bench.root, env=os.environ | {"PYTHONVERBOSE": "1"})
        rig_of(served)
        assert "zeroconf" not in served.errors
        assert served.post("/api/rig/search", {}, KEY).json["notes"] == []
        assert "zeroconf" in served.errors
        assert b"_wled" in mdns.recv(2000)


@pytest.mark.parametrize("rounds", [2, pytest.param(100, marks=pytest.mark.soak)])
def test_changes_in_the_middle_of_play_leave_no_thread_or_file_behind(serve, bench, rounds):
    served, wled = serve("--root", bench.root, pace=0.05), bench.wled(60)
    bench.plug()
    served.new_game(players=[{"name": name, "bot": True} for name in ("Red", "Green")])

    def held():
        """Flask's eight threads start as they are needed, so only the files are exact."""
        return [len(os.listdir(f"/proc/{served.process.pid}/{kind}")) for kind in ("fd", "task")]

    files, threads = held()
    for _ in range(rounds):
        assert [add(served, "hub", PICO).status, add(served, "wled", wled.host).status] == [201, 201]
        for name in ("hub", "lights"):
            assert served.request("DELETE", f"/api/rig/devices/{name}", token=KEY).status == 200
    eventually(lambda: held()[0] <= files and held()[1] <= threads + 8)
    assert served.errors == ""
