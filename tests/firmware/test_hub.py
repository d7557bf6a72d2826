import random

import pytest

from companion.devices.events import Arrived, Forgotten, Left, Pressed, Tapped
from tests.firmware.pico import TICKS_PERIOD, HubPico

RED, BLUE, CLASSIC = "04A1B2C3D4E580", "04A1B2CAE26180", "00C0FFEE"
RIG = 'spaces = ["a", "b"]\nmagnets = 5'


@pytest.fixture
def hub(tmp_path):
    return HubPico(tmp_path, readers=["pad", "a", "b"], magnets=20)


@pytest.mark.parametrize("uid", [RED, CLASSIC, "04112233445566778899"])
def test_a_resting_tag_is_one_arrival_with_its_whole_uid(connect, hub, uid):
    pi = connect(hub, RIG)
    hub.put("a", uid)
    hub.run(3000)
    hub.lift("a", uid)
    assert pi.events() == [Arrived("hub/a", "a", uid), Left("hub/a", "a", uid)]
    assert hub.get("board.most_antennas_on") == 1


def test_two_pawns_share_a_reader(connect, hub):
    pi = connect(hub, RIG)
    hub.put("a", RED)
    hub.put("a", BLUE)
    hub.lift("a", RED)
    assert pi.events() == [Arrived("hub/a", "a", RED), Arrived("hub/a", "a", BLUE), Left("hub/a", "a", RED)]


def test_each_touch_of_the_pad_is_a_tap(connect, hub):
    pi = connect(hub, RIG)
    hub.tap("pad", RED)
    hub.tap("pad", RED)
    assert pi.events() == [Tapped("hub/pad", RED)] * 2


def test_missed_and_garbled_reads_lift_no_pawn(connect, hub):
    pi = connect(hub, RIG)
    hub.put("a", RED)
    for trouble in ("miss_every = 3", "garbling = True", "garbling = False", "reset()"):
        hub.do(f"{hub.reader('a')}.{trouble}")
        hub.run(1000)
    assert pi.events() == [Arrived("hub/a", "a", RED)]
    assert not pi.faults()


@pytest.mark.parametrize(
    ("fault", "cure"),
    [
        ("stuck = 0", "stuck = None"),
        ("stuck = 255", "stuck = None"),
        ("hung = True", "hung = False"),
        ("garbling = True", "garbling = False"),
    ],
)
def test_a_broken_reader_is_named_and_stalls_no_other(connect, hub, fault, cure):
    pi = connect(hub, RIG)
    hub.put("a", RED)
    pi.events()
    hub.do(f"{hub.reader('a')}.{fault}")
    hub.run(2500)
    hub.put("b", BLUE)
    assert pi.events() == [Forgotten("hub/a"), Arrived("hub/b", "b", BLUE)]
    assert list(pi.faults()) == ["hub/a"]

    hub.do(f"{hub.reader('a')}.{cure}")
    hub.run(1500)
    assert pi.events() == [Arrived("hub/a", "a", RED, fresh=False)]
    assert not pi.faults()


def test_what_was_there_at_power_up_is_no_move(connect, hub):
    hub.do(f"board.chain.magnets.add(3); board.grounded.add(20); {hub.reader('a')}.put('{RED}')")
    hub.do(f"{hub.reader('pad')}.put('{BLUE}')")
    pi = connect(hub, RIG)
    resting = {Arrived("hub/m3", "c", None, fresh=False), Arrived("hub/a", "a", RED, fresh=False)}
    assert set(pi.at_start) - {Forgotten("hub/")} == resting
    for outage in (hub.restart, hub.replug):
        outage()
        assert set(pi.events()) == {Forgotten("hub/"), *resting}


def test_magnets_must_stay_to_count(connect, hub):
    pi = connect(hub, RIG)
    hub.magnet(1, True)
    hub.do("board.chain.magnets = {1, 2}")
    hub.run(30)
    hub.do("board.chain.magnets = {19}")
    hub.run(200)
    assert pi.events() == [
        Arrived("hub/m1", "a", None),
        Left("hub/m1", "a", None),
        Arrived("hub/m19", None, None),
    ]


@pytest.mark.parametrize("fault", ["cut_after = 1", "stuck = 0", "stuck = 255"])
def test_a_broken_chain_moves_no_pawn(connect, hub, fault):
    pi = connect(hub, RIG)
    hub.magnet(3, True)
    pi.events()
    hub.do(f"board.chain.{fault}")
    hub.run(300)
    assert pi.events() == [Forgotten("hub/m")]
    assert list(pi.faults()) == ["hub/magnets"]
    assert not pi.hardware.senses("c")
    hub.do("board.chain.cut_after = board.chain.stuck = None")
    hub.run(300)
    assert pi.events() == [Arrived("hub/m3", "c", None, fresh=False)]
    assert pi.hardware.senses("c")


def test_a_bouncing_button_is_one_press(connect, tmp_path):
    pi = connect(hub := HubPico(tmp_path, readers=[]))
    for hold in (1000, 200):
        for _ in range(3):
            for state in ("set()", "{20}") if hold == 1000 else ("{20}", "set()"):
                hub.do(f"board.grounded = {state}")
                hub.run(5)
        hub.run(hold)
    hub.press("confirm")
    assert pi.events() == [Pressed("roll"), Pressed("confirm")]


def test_a_lost_line_is_made_good_by_a_resync(connect, hub):
    pi = connect(hub, RIG)
    hub.put("a", RED)
    pi.events()
    hub.air = lambda line: b"" if b"GONE" in line else line
    hub.lift("a", RED)
    with hub.ticking():
        pi.heard.wait_for(Left("hub/a", "a", RED))


def test_noise_from_the_pi_does_not_upset_it(connect, hub):
    pi = connect(hub, RIG)
    noise = random.Random(1).randbytes(4000) + b"\n*FFFF\n *C592\nACK\n"
    hub.do(f"board.receive('{noise.hex()}')")
    hub.put("a", RED)
    assert pi.events() == [Arrived("hub/a", "a", RED)]


@pytest.mark.parametrize("wrap_at", range(1550, 2600, 250))
def test_nothing_changes_when_the_ticks_wrap(connect, tmp_path, wrap_at):
    hub = HubPico(tmp_path, readers=["a", "b"], magnets=8, first_tick=TICKS_PERIOD - wrap_at)
    hub.do(f"{hub.reader('b')}.stuck = 0")
    pi = connect(hub, RIG)
    hub.magnet(0, True)
    hub.press("roll")
    hub.press("roll")
    hub.magnet(0, False)
    hub.do(f"{hub.reader('b')}.stuck = None")
    hub.run(3000)
    assert pi.events() == [
        Arrived("hub/m0", "start", None),
        *[Pressed("roll")] * 2,
        Left("hub/m0", "start", None),
    ]
    assert not pi.faults()
    assert sum(line.verb == "BEAT" for line in hub.said) == 5
