import random
from collections import Counter

import pytest

from companion.devices.calibration import calibrate
from companion.devices.events import Cocked, Rolled
from companion.errors import UserError
from tests.firmware.pico import TICKS_PERIOD, DiePico


def faces(events):
    return [",".join(event.faces) for event in events if isinstance(event, Rolled)]


@pytest.mark.parametrize("chip", ["lis3dh", "mpu6050"])
def test_each_throw_is_one_roll_even_of_the_same_face(connect, tmp_path, chip):
    pi = connect(die := DiePico(tmp_path, accelerometer=chip))
    assert faces(pi.at_start) == []
    for face in "11234566":
        die.throw(face)
    assert faces(pi.events()) == list("11234566")


@pytest.mark.parametrize(
    "nudge",
    [
        pytest.param([(0.3, 0.1, 1)] * 10 + [(-0.3, -0.1, 1)] * 10, id="a slide"),
        pytest.param([(0, 0, 2.5), (0, 0, 0.1), (0, 0, 0.2), (0, 0, 1.8)] * 3, id="a fist on the table"),
        pytest.param([(3, 3, 1)] * 5 + [(-1, -1, 1)] * 10, id="a hard shove"),
        pytest.param([(0.5, 0, 0.87)] * 15, id="a tilt that falls back"),
    ],
)
def test_a_nudge_is_no_roll_and_the_face_stands(connect, tmp_path, nudge):
    pi = connect(die := DiePico(tmp_path))
    die.throw("1")
    die.move(nudge)
    assert pi.events() == [Rolled("d1", ("1",))]


def test_turning_it_by_hand_withdraws_the_face_and_rolls_nothing(connect, tmp_path):
    pi = connect(die := DiePico(tmp_path))
    die.throw("2")
    die.turn_gently("6")
    assert pi.events() == [Rolled("d1", ("2",)), Cocked("d1")]


def test_a_cocked_die_must_be_thrown_again(connect, tmp_path):
    pi = connect(die := DiePico(tmp_path))
    die.throw(up=(0, 0.5, 0.87))
    die.turn_gently("1")
    die.throw("3")
    die.throw("4")
    assert pi.events() == [Cocked("d1"), Rolled("d1", ("3",)), Cocked("d1"), Rolled("d1", ("4",))]


@pytest.mark.parametrize("throws", [25, pytest.param(1000, marks=pytest.mark.soak)])
def test_each_roll_crosses_a_lossy_radio_exactly_once(connect, tmp_path, throws):
    die = DiePico(tmp_path, radio=9600, first_tick=TICKS_PERIOD - 20_000)
    pi = connect(die, "baud = 9600\nstrict = true")
    chance = random.Random(5)

    def air(line):
        at = chance.randrange(len(line))
        damaged = [
            b"",
            line[:at],
            line[at:],
            line[:at] + bytes([line[at] ^ 1 << chance.randrange(8)]) + line[at + 1 :],
        ]
        return chance.choice([*damaged, line * 2]) if chance.random() < 0.3 else line

    die.air = air
    thrown = chance.choices("123456", k=throws)
    for face in thrown:
        die.throw(face)
        die.run(1000)
    die.run(5000)
    assert faces(pi.events()) == thrown
    assert sum(line.verb == "ROLL" for line in die.said) > throws


def test_a_roll_that_could_not_be_sent_does_not_turn_up_later(connect, tmp_path):
    pi = connect(die := DiePico(tmp_path, radio=9600, first_tick=TICKS_PERIOD - 4000))
    die.air = lambda line: b""
    die.throw("6")
    die.run(6000)
    die.air = lambda line: line
    die.throw("2")
    assert faces(pi.events()) == ["2"]


def test_rolls_after_a_restart_are_not_taken_for_resends(connect, tmp_path):
    pi = connect(die := DiePico(tmp_path))
    for _ in range(3):
        die.restart()
        die.throw("5")
    assert faces(pi.events()) == ["5"] * 3


def test_a_loose_accelerometer_is_named_and_rolls_nothing(connect, tmp_path):
    pi = connect(die := DiePico(tmp_path))
    die.do("board.accelerometer.reset()")
    die.run(1000)
    die.do("board.accelerometer.connected = False")
    die.run(1000)
    assert faces(pi.events()) == []
    assert "SDA on GP4" in pi.faults()["hub/accelerometer"]
    die.do("board.accelerometer.connected = True")
    die.run(1500)
    die.throw("4")
    assert faces(pi.events()) == ["4"]
    assert not pi.faults()


def test_a_shaken_ship_shows_two_different_balls(connect, tmp_path):
    pi = connect(
        ship := DiePico(tmp_path, name="ship", balls=["black", "blue", "yellow", "red"], calibrated=False)
    )
    ship.shake(swings=2)
    ship.turn_gently("3")
    assert pi.events() == []
    for _ in range(40):
        ship.shake()
    shakes = Counter(event.faces for event in pi.events())
    assert shakes.total() == 40
    assert len(shakes) >= 9
    assert all(first != second for first, second in shakes)


@pytest.mark.parametrize("saved", [None, "", '{"version": 1, "faces": [["1", 3]]}'])
def test_a_die_that_does_not_know_its_faces_says_so(connect, tmp_path, saved):
    die = DiePico(tmp_path, calibrated=False)
    if saved is not None:
        die.python.ask("write", {"faces.json": saved})
    pi = connect(die)
    die.throw("3")
    assert pi.events() == []
    assert "calibrate" in pi.faults()["hub/faces"]


def test_calibration_suits_a_chip_glued_in_askew_and_outlasts_the_power(connect, tmp_path):
    askew = {"a": (0.6, 0.8, 0), "b": (-0.8, 0.6, 0), "c": (0, 0, -1)}
    hands, tasks = iter("aabc"), []
    die = DiePico(tmp_path, calibrated=False)

    def lay_down(task):
        tasks.append(task)
        die.move([], askew[next(hands)])

    with die.ticking():
        calibrate(die.port, 115200, "abc", lay_down)
    assert tasks[2] == "That side was already learned as a. Turn the die. Lay the die flat with b on top."
    die.wire.read()
    pi = connect(die)
    die.restart()
    for face in "cab":
        die.throw(up=askew[face])
    assert faces(pi.events()) == list("cab")


def test_calibration_says_when_no_die_answers(tmp_path):
    with DiePico(tmp_path) as die, pytest.raises(UserError, match="did not answer"):
        calibrate(die.port, 115200, "12", lambda task: None, timeout=0.1)


@pytest.mark.parametrize("identity", [0x70, 0x72, 0x98])
def test_a_chip_that_was_sold_as_an_mpu6050_works(connect, tmp_path, identity):
    pi = connect(die := DiePico(tmp_path, accelerometer="mpu6050"))
    die.do(f"board.accelerometer.identity = {identity}; board.accelerometer.reset()")
    die.throw("2")
    pi.events()
    die.throw("5")
    assert faces(pi.events()) == ["5"]
    assert pi.faults() == {}


def test_an_unknown_chip_is_named_by_its_identity(connect, tmp_path):
    pi = connect(die := DiePico(tmp_path, accelerometer="mpu6050"))
    die.do("board.accelerometer.identity = 0x12; board.accelerometer.reset()")
    die.throw("2")
    assert faces(pi.events()) == []
    assert "identity is 0x12" in pi.faults()["hub/accelerometer"]
