import subprocess
import sys

import pytest

from companion.devices.events import Arrived, Forgotten, Left, Pressed, Rolled, Tapped
from companion.devices.interface import Layout
from companion.devices.simulated.rig import SimulatedRig, simulated_uid
from companion.devices.wiring import BoardMapping
from companion.errors import UserError
from tests.devices.support import BOARD

RED = simulated_uid("red")


@pytest.fixture
def make_table(tmp_path, heard):
    tables = []

    def make(layout=BOARD, **options):
        tables.append(SimulatedRig(tmp_path, **options))
        tables[-1].start(heard)
        tables[-1].lay_out(layout)
        return tables[-1]

    yield make
    for table in tables:
        table.stop()


def test_throws_arrive_with_their_faces(make_table, heard):
    table = make_table()
    table.throw("d1", ["4"])
    table.throw("ship", ["red", "blue"])
    assert heard.take() == [Rolled("d1", ("4",)), Rolled("ship", ("red", "blue"))]


def test_a_moved_pawn_leaves_one_space_and_arrives_on_the_next(make_table, heard):
    table = make_table()
    table.put("red", "start", fresh=False)
    table.put("red", "b")
    assert heard.take() == [
        Arrived("hub/start", "start", RED, fresh=False),
        Left("hub/start", "start", RED),
        Arrived("hub/b", "b", RED),
    ]
    assert table.pawn_of(RED) == "red"
    assert table.senses("b")
    assert table.placed() == {"red": "b", "blue": None}
    table.lift("red")
    assert heard.take() == [Left("hub/b", "b", RED)]


def test_cleared_pawns_are_forgotten_and_can_be_put_back_afresh(make_table, heard):
    table = make_table()
    table.put("red", "a")
    heard.take()
    table.clear()
    table.put("red", "a")
    assert heard.take() == [Forgotten("hub/"), Arrived("hub/a", "a", RED)]


def test_laying_out_the_same_board_restates_the_pawns(make_table, heard):
    table = make_table()
    table.put("red", "a")
    heard.take()
    table.lay_out(BOARD)
    assert heard.take() == [Arrived("hub/a", "a", RED, fresh=False)]


def test_each_tap_and_press_counts_once_on_its_own_table(make_table, heard):
    table, other = make_table(), make_table()
    for _ in range(2):
        table.tap("red")
        table.press("roll")
    other.press("roll")
    assert heard.take() == [Tapped("hub/tap~pad", RED), Pressed("roll")] * 2 + [Pressed("roll")]


def test_a_large_board_with_any_names_is_lit_sensed_and_left_dark(make_table, heard):
    table = make_table(Layout("big", [f"étoile*{n}" for n in range(1500)], pawns=["red"]))
    colours = {"étoile*0": (255, 16, 1), "étoile*1499": (0, 0, 90)}
    table.show(colours)
    table.put("red", "étoile*700")
    assert table.leds() == colours
    assert [event.space for event in heard.take()] == ["étoile*700"]
    table.stop()
    assert table.raw_leds() == [(0, 0, 0)] * 1500


def test_a_scrambled_table_is_wrong_until_it_is_mapped(make_table, heard):
    board = Layout("race", [f"space-{n}" for n in range(30)], pawns=["red"])
    table = make_table(board, scramble=7)
    leds, sensors = [], {}
    for led in range(table.led_count):
        table.show_raw({led: (9, 9, 9)})
        [space] = table.leds()
        leds.append(space)
        table.put("red", space)
        assert heard[-1].space is None
        sensors[heard[-1].sensor] = space
    assert leds != board.spaces
    table.show_raw(None)
    table.save_mapping("race", BoardMapping(tuple(leds), sensors))

    again = make_table(board, scramble=7)
    again.show({"space-3": (1, 2, 3)})
    again.put("red", "space-4")
    assert again.leds() == {"space-3": (1, 2, 3)}
    assert heard.take()[-1].space == "space-4"


@pytest.mark.parametrize(
    ("action", "arguments"),
    [
        ("put", ("green", "a")),
        ("put", ("red", "nowhere")),
        ("throw", ("d1", ["4\nPRESS roll"])),
        ("throw", ("d1", [])),
        ("tap", ("?",)),
        ("press", ("fire",)),
    ],
)
def test_what_is_not_on_the_table_is_refused(make_table, heard, action, arguments):
    with pytest.raises(UserError):
        getattr(make_table(), action)(*arguments)
    assert heard.take() == []


def test_starting_imports_nothing_heavy(tmp_path):
    script = (
        "import sys; from companion.devices.simulated.rig import SimulatedRig\n"
        "table = SimulatedRig(sys.argv[1]); table.start(lambda event: None); table.throw('d', '1')\n"
        "assert all(health.ok for health in table.health()); table.stop()\n"
        "assert not {'pydantic', 'gpiozero', 'neopixel_spi', 'adafruit_bus_device'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True)
