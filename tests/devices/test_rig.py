import re
from pathlib import Path

import pytest

from companion.devices.registry import build_drivers
from companion.devices.rig_file import load_rig
from companion.errors import UserError
from tests.devices.support import device

CONTRACT = """version = 1

[[device]]
name = "hub"
driver = "hub"  # a comment
port = "/dev/serial/by-id/…"
spaces = "all"

[[device]]
name = "pad"
driver = "rdm6300"
port = "/dev/ttyUSB0"

[pawns]
red = ["0C000621A5"]
"""
HUB = device("hub", "hub", port="/dev/a")
LIGHTS = device("lights", "neopixel_spi", count=3)


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "rig.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_rig(path)

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_rig_loads_as_any_editor_saves_it(load, encoding, newline):
    rig = load(CONTRACT.replace("\n", newline).encode(encoding))
    assert [each.name for each in rig.devices] == ["hub", "pad"]
    assert rig.pawns == {"red": ("0C000621A5",)}
    assert not rig.single_die


def test_uids_ignore_case_and_separators_and_keep_leading_zeros(load):
    rig = load('version = 1\n[pawns]\nred = ["04:a1:b2:c3", "0077705923"]\nblue = "00ff"')
    assert rig.pawns == {"red": ("04A1B2C3", "0077705923"), "blue": ("00FF",)}


def test_leds_may_be_given_by_space(load):
    assert load("version = 1\n[boards.race.leds]\nb = [0, 1]\na = 3").boards["race"].leds == (
        "b",
        "b",
        "",
        "a",
    )


def test_readers_share_a_bus(load):
    assert len(load("version = 1\n" + device("a", "mfrc522") + device("b", "mfrc522", select=1)).devices) == 2


def test_the_manual_s_rigs_load(load):
    manual = (Path(__file__).parents[2] / "docs/reference/rigs.md").read_text()
    examples = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    assert examples
    for example in examples:
        rig = load(example if example.startswith("version") else f"version = 1\n{HUB}{example}")
        assert len(build_drivers(rig.devices)) == len(rig.devices)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            device("pad", "rfid"),
            "device \"pad\": driver: 'rfid' is not known. Use one of: buttons, hub, id12",
        ),
        (device("pad", "rdm6300"), 'device "pad": port: is missing. Add it.'),
        (device("pad", "id12", port="/a", prot=1), "prot: is not a known key"),
        (device("a/b", "mfrc522"), 'name: must be 1 to 40 characters with no "/"'),
        (device("hub", "hub", port="/a", spaces="every"), 'spaces: must be "all" or a list'),
        (device("keys", "buttons"), 'device "keys": has no buttons'),
        (device("keys", "buttons", roll=40), "roll: 40 will not do"),
        (device("keys", "buttons", roll=4, next=4), "both use GPIO4. Move the roll button"),
        (device("pad", "mfrc522") + LIGHTS, 'both use GPIO10. Move "pad" to SPI1 (bus = 1), or the lights'),
        (device("pad", "mfrc522", bus=1) + device("l", "neopixel", count=1), "both use GPIO18"),
        (device("a", "mfrc522") + device("b", "mfrc522"), "both use GPIO8"),
        (device("a", "mfrc522", select=2), "SPI0 has no select 2"),
        (device("a", "pn532", port="/dev/serial0") + device("b", "buttons", roll=15), "GPIO15"),
        (HUB + device("pad", "id12", port="/dev/a"), "both use the port /dev/a"),
        (HUB + device("hub", "mfrc522"), 'two devices have the name "hub"'),
        (LIGHTS + device("more", "neopixel_spi", count=1), "both use GPIO10"),
        (device("a", "wled", host="one.local") + device("b", "wled", host="ONE.local"), "both send to"),
        (device("a", "wled", host="my lights"), "host: is not an address"),
        (LIGHTS + device("a", "wled", host="one.local", count=4000), "4,003 LEDs in all"),
        ("max_milliamps = 60\n" + device("a", "wled", host="one.local", count=50), "leaves nothing"),
        (device("l", "neopixel", count=1200), "leaves nothing of max_milliamps"),
        ('[pawns]\nred = ["AB12"]\nblue = ["ab12"]', "pawns.blue: the tag AB12 is on red too"),
        ('[pawns]\nred-1 = ["AB12"]\nred-2 = ["AB12"]', "pawns.red-2: the tag AB12 is on red-1 too"),
        ("[pawns]\nred = [401829]", "pawns.red[1]: 401829 will not do"),
        ('[pawns]\nred = [""]', "is not a uid"),
        (LIGHTS + "[boards.race.leds]\na = 3", "boards.race.leds: reaches LED 3"),
        ("[boards.race.leds]\na = 1\nb = 1", 'LED 1 lights both "a" and "b"'),
        ("[boards.race.leds]\na = 99999999999", "needs LED numbers"),
        (HUB + '[boards.race.sensors]\n"hob/r1" = "a"', 'no hub or reader is named "hob"'),
        (HUB + '[boards.race.sensors]\nhub = "a"', "a hub has many sensors"),
        ("[device]\nname = 'hub'", "device: "),
        (device("l", "neopixel", count=1, order="RGG"), "order: must name R, G and B once each"),
        (device("keys", "buttons", roll="pin 11"), "roll: 'pin 11' will not do"),
        ("[[device", "not valid TOML"),
    ],
)
def test_a_bad_rig_is_refused_with_file_key_and_fix(load, text, message):
    with pytest.raises(UserError, match=r"rig\.toml: ") as refusal:
        load(f"version = 1\n{text}")
    assert message in str(refusal.value)


@pytest.mark.parametrize("content", [b"", b"\0" * 100, b"version = 2", b"#" * 3_000_000], ids=range(4))
def test_what_is_no_rig_is_refused(load, content):
    with pytest.raises(UserError, match=r"rig\.toml: "):
        load(content)


@pytest.mark.parametrize(
    ("written", "uid"),
    [
        ("0xDEADBE01", "DEADBE01"),
        ("0x7A, 0x0C, 0x11, 0xF2", "7A0C11F2"),
        ("7a:c:11:f2", "7A0C11F2"),
        ("7A\xa00C 11 F2 ", "7A0C11F2"),
        ("A-1", "A1"),
        ("ox-cart", "OXCART"),
    ],
)
def test_a_uid_is_read_as_people_write_it(load, written, uid):
    assert load(f'version = 1\n[pawns]\nred = "{written}"').pawns == {"red": (uid,)}


@pytest.mark.parametrize(
    ("listed", "seen", "pawn"),
    [
        ("0010597060", "1B00A1B2C4", "red"),
        ("0010597060", "1B00A1B2C5", None),
        ("7AC11F2", "7A0C11F2", "red"),
        ("7A:0C:11:F2", "7AC11F2", "red"),
        ("00FF", "0FF", None),
    ],
)
def test_a_tag_is_known_by_its_printed_number_and_without_its_padding(run_rig, listed, seen, pawn):
    assert run_rig(f'[pawns]\nred = "{listed}"').pawn_of(seen) == pawn


@pytest.mark.parametrize(
    ("driver", "written", "meant"),
    [
        ("neopixel_spi", {"count": 5, "order": "grb"}, {"order": "GRB"}),
        ("neopixel_spi", {"count": 5, "order": "WRGB"}, {"order": "WRGB"}),
        ("NeoPixel-SPI", {"count": "5", "order": "NEO_GWRB"}, {"count": 5, "order": "GWRB"}),
        ("neopixel", {"count": 5, "pin": "D12", "gamma": "1.8"}, {"pin": 12, "gamma": 1.8}),
        ("buttons", {"roll": "GPIO 17", "next": "27"}, {"roll": 17, "next": 27}),
        ("mfrc522", {"bus": "1", "space": "12"}, {"bus": 1, "space": "12"}),
        ("HUB", {"port": "/a", "spaces": "ALL", "strict": "True"}, {"spaces": "all", "strict": True}),
    ],
)
def test_a_value_is_read_as_people_write_it(load, driver, written, meant):
    [read] = load('version =\xa0"1"\n' + device("one", driver, **written)).devices
    assert {key: getattr(read, key) for key in meant} == meant
