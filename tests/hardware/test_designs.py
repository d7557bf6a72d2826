"""The guides, diagrams, rig files and firmware of each build agree with each other."""

import ast
import re
import shutil
from functools import cache
from itertools import combinations
from math import dist
from types import SimpleNamespace

import pytest
from gpiozero.pins.mock import MockFactory
from wireviz.wireviz import parse

from companion.content.library import ContentLibrary
from companion.devices.capabilities import Capabilities
from companion.devices.interface import Layout
from companion.devices.rig_file import load_rig
from companion.devices.wiring import Wiring
from companion.engine.board import wiring_order
from companion.engine.selfplay import bot_players
from companion.games import Catalogue
from companion.pi.needs import needs_of
from tests.hardware.builds import BUILDS, HARDWARE, WIRED_BUILDS, flashed, guide

# The Pico's pins in order, from its datasheet.
PICO = (
    "GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15 "
    "GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 GND GP28 VREF 3V3 EN GND VSYS VBUS"
)
DIAGRAMS = sorted(str(path.relative_to(HARDWARE)) for path in HARDWARE.rglob("*.yml"))


class Diagram:
    """A pin is written "Part:label"."""

    def __init__(self, name):
        self.harness = parse(HARDWARE / name, return_types="harness")
        self.parts = self.harness.connectors
        self._nets = {}
        for cable in self.harness.cables.values():
            for wire in cable.connections:
                ends = (self._pin(wire.from_name, wire.from_pin), self._pin(wire.to_name, wire.to_pin))
                net = set().union(*(self._nets.get(end, {end}) for end in ends))
                self._nets |= dict.fromkeys(net, net)

    def _pin(self, part, number):
        return f"{part}:{self.parts[part].pinlabels[self.parts[part].pins.index(number)]}"

    def reaches(self, pin, part):
        """The labels on `part` that the pin is wired to."""
        return sorted(end.partition(":")[2] for end in self._nets[pin] if end.startswith(f"{part}:"))

    def of_type(self, start):
        return [name for name, part in self.parts.items() if part.type.startswith(start)]


def rig_of(build):
    rig = load_rig(HARDWARE / build / "rig.toml")
    return rig, {device.name: device for device in rig.devices}


def firmware_pins(name):
    """Its constants, read as text, as it imports what only a Pico has."""
    tree = ast.parse((HARDWARE.parent / "firmware" / name).read_text())
    tree.body = [line for line in tree.body if isinstance(line, ast.Assign)]
    exec(compile(tree, name, "exec"), constants := {})
    return SimpleNamespace(**constants)


def table(text, first_heading):
    lines = re.search(rf"^\| {first_heading} \|.*\n.*\n((?:\|.*\n)+)", text, re.MULTILINE)[1].splitlines()
    return [[cell.strip(" *") for cell in line.strip("|").split("|")] for line in lines]


def bought(build, part):
    return sum(int(count) for name, count, _ in table(guide(build), "Part") if name.startswith(part))


@cache
def board_of(name):
    library = ContentLibrary(Catalogue())
    game = library.game(name)
    players = bot_players(game, game.seats[-1], library.seat_settings(game, {}))
    return game.board(game.start(library.kit(game, len(players)), players, ""))


@pytest.mark.parametrize("name", DIAGRAMS)
def test_each_picture_is_drawn_from_its_source(name):
    assert shutil.which("dot"), "These tests need Graphviz. Run tests/get_tools.sh."

    def words(svg):
        return sorted(word for text in re.findall(r">([^<]+)</text>", svg) for word in text.split())

    assert words((HARDWARE / name).with_suffix(".svg").read_text()) == words(Diagram(name).harness.svg)


@pytest.mark.parametrize("name", DIAGRAMS)
def test_pin_numbers_match_their_labels_and_no_supply_is_shorted(name):
    diagram = Diagram(name)
    header = MockFactory().board_info.headers["J8"].pins
    pinouts = {
        "Raspberry Pi header": {number: pin.name for number, pin in header.items()},
        "Raspberry Pi Pico": dict(enumerate(PICO.split(), 1)),
    }
    for called, part in diagram.parts.items():
        if part.type in pinouts:
            assert [pinouts[part.type][number] for number in part.pins] == part.pinlabels
        if "GND" in part.pinlabels:
            assert not {"5V", "3V3", "VCC", "VIN", "VSYS"} & set(diagram.reaches(f"{called}:GND", called))


@pytest.mark.parametrize("build", WIRED_BUILDS)
def test_the_lights_are_wired_bought_and_powered_as_the_rig_says(build):
    (rig, devices), diagram = rig_of(build), Diagram("lights.yml")
    lights = devices["lights"]
    assert lights.driver == "neopixel_spi"
    assert diagram.reaches("Shifter:1A", "Pi") == [f"GPIO{lights.pins()[0].pin}"]
    assert diagram.reaches("LEDs:GND", "Pi") == ["GND"]
    assert diagram.reaches("LEDs:5V", "Pi") == []
    assert lights.count == 50 * bought(build, "WS2812B string of 50")
    assert f"LEDs {lights.max_milliamps}," in guide(build)
    assert "../lights.svg" in guide(build)
    assert not any(needs_of(rig, generation).root for generation in (3, 4, 5))


def test_the_solderless_build_uses_no_pin_and_its_leds_are_bought_and_powered_as_its_rig_says():
    text, with_wled = guide("solderless"), load_rig(HARDWARE / "solderless" / "rig-wled.toml")
    pad, lights = with_wled.devices
    assert list(rig_of("solderless")[0].devices) == [pad]
    assert not [*pad.pins(), *lights.pins()]
    strings = next(int(count) for name, count, _ in table(text, "Part for WLED") if "string of 50" in name)
    assert lights.count == 50 * strings
    assert f"LEDs {lights.max_milliamps}," in text
    assert f"set {lights.count} LEDs and a limit of {lights.max_milliamps} mA" in text


def test_the_starters_buttons_and_reader_are_wired_as_its_rig_says():
    devices, diagram = rig_of("starter")[1], Diagram("starter/wiring.yml")
    wired = {button: diagram.reaches(f"{button}:A", "Pi") for button in diagram.of_type("Push button")}
    assert wired == {button: [f"GPIO{pin}"] for button, pin in devices["buttons"].buttons.items()}
    assert all(diagram.reaches(f"{button}:B", "Pi") == ["GND"] for button in wired)
    assert diagram.parts["pad"].type.lower() == devices["pad"].driver
    assert diagram.reaches("pad:TX", "Adapter") == ["RX"]


@pytest.mark.parametrize("build", ["zones", "full-board"])
def test_a_hubs_readers_and_buttons_are_wired_as_its_firmware_expects(build):
    (rig, devices), diagram = rig_of(build), Diagram(f"{build}/wiring.yml")
    pins, readers = firmware_pins("hub/hub.py"), flashed(build, "hub").readers
    assert diagram.of_type("MFRC522") == readers
    assert bought(build, "MFRC522") == len(readers)
    for reader, select in zip(readers, pins.READER_SELECTS, strict=False):
        expected = {"SDA": select, "SCK": pins.READER_SCK, "MOSI": pins.READER_MOSI, "MISO": pins.READER_MISO}
        wanted = {label: f"GP{pin}" for label, pin in expected.items()}
        for label, pin in (wanted | {"RST": "3V3", "3V3": "3V3", "GND": "GND"}).items():
            assert diagram.reaches(f"{reader}:{label}", "Pico") == [pin]
    for button, pin in pins.BUTTONS:
        assert [diagram.reaches(f"{button}:{side}", "Pico") for side in "AB"] == [[f"GP{pin}"], ["GND"]]
    for board in rig.boards.values():
        assert [*devices["hub"].pads, *(sensor.removeprefix("hub/") for sensor in board.sensors)] == readers
    assert devices["hub"].magnets == flashed(build, "hub").magnets


def test_the_chain_is_wired_as_the_firmware_expects():
    diagram, pins = Diagram("full-board/wiring.yml"), firmware_pins("hub/hub.py")
    magnets = flashed("full-board", "hub").magnets
    first, last = diagram.of_type("74HC165")
    assert (bought("full-board", "DRV5032"), bought("full-board", "74HC165")) == (magnets, magnets // 8)
    assert last == f"Chip{magnets // 8}"
    for chip in (first, last):
        wanted = {"CLK": f"GP{pins.CHAIN_CLOCK}", "SH/LD": f"GP{pins.CHAIN_LOAD}", "CLK INH": "GND"}
        assert all(diagram.reaches(f"{chip}:{label}", "Pico") == [pin] for label, pin in wanted.items())
    assert diagram.reaches(f"{first}:QH", "Pico") == [f"GP{pins.CHAIN_DATA}"]
    assert diagram.reaches(f"{last}:QH", first) == ["SER"]
    assert diagram.reaches(f"{last}:SER", "Pico") == ["GND"]
    assert diagram.reaches("m0:OUT", first) == ["A"]


def test_the_die_is_wired_as_its_firmware_expects():
    diagram, pins = Diagram("zones/die.yml"), firmware_pins("die/die.py")
    wanted = {"Accelerometer:SDA": pins.SDA, "Accelerometer:SCL": pins.SCL}
    wanted |= {"DieRadio:RXD": pins.RADIO_TX, "DieRadio:TXD": pins.RADIO_RX}
    assert all(diagram.reaches(end, "DiePico") == [f"GP{pin}"] for end, pin in wanted.items())
    assert diagram.reaches("PiRadio:TXD", "Adapter") == ["RX"]
    die = rig_of("zones")[1]["die"]
    assert (die.baud, die.strict) == (flashed("zones", "die").radio, True)


@pytest.mark.parametrize("build", BUILDS)
def test_the_prices_and_currents_add_up_with_power_to_spare(build):
    *parts, total = table(guide(build), "Part")
    assert sum(int(price) for _, _, price in parts) == int(total[2])
    assert re.search(rf"\({build}/README.md\).* {total[2]} \|", (HARDWARE / "README.md").read_text())
    for _, gives, loads, in_all in table(guide(build), "Supply"):
        assert sum(int(load.split()[-1]) for load in loads.split(",")) == int(in_all) < 0.85 * int(gives)


def measures(game):
    board = board_of(game)
    stands = [(space.x, space.y) for space in board.spaces if space.stand]
    closest = min(dist(*pair) for pair in combinations(stands, 2))
    counts = (len(board.spaces), sum(not space.minor for space in board.spaces), len(stands), int(closest))
    return [game, f"{board.width:.0f} × {board.height:.0f}", *map(str, counts)]


def test_the_led_and_sensor_counts_are_those_of_the_boards():
    assert sorted(table((HARDWARE / "boards.md").read_text(), "Game")) == sorted(map(measures, Catalogue()))


@pytest.mark.parametrize("game", Catalogue())
def test_the_zones_readers_lie_under_spaces_where_pawns_stand(game):
    spaces = [space.id for space in wiring_order(board_of(game)) if space.stand]
    hub = Capabilities("hub", "hub", frozenset())
    wiring = Wiring(Layout(game, spaces), rig_of("zones")[0].boards[game], [hub])
    assert (wiring.faults, len(wiring.sensors_under)) == ([], 4)
