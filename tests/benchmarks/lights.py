"""From a die to the LEDs, and the cost of one frame."""

import os
import select
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from itertools import cycle
from random import uniform

from companion.devices.drivers.neopixel_spi import spi_frame_bytes
from companion.devices.hardware import RigHardware
from companion.devices.interface import Layout
from companion.devices.rig import Rig
from companion.devices.simulated.strip import RecordingSpi, decode_frame
from companion.devices.simulated.wire import Wire
from companion.engine.board import Space
from companion.table.lights.animation import Lighting, cue
from companion.table.lights.controller import FRAME_SECONDS
from companion.table.lights.shows import LightShow, RunningShow, ShowView, Wave
from tests.benchmarks.figures import Ratio, percentile
from tests.benchmarks.peers import HERE
from tests.benchmarks.processes import LEDS, companion, rig, running
from tests.devices.support import lights_on
from tests.support.served import eventually

ROLLS = 300
FRAMES = 500
SPACES = [f"space-{n}" for n in range(LEDS)]
FRAME_BYTES = spi_frame_bytes(LEDS, "GRB")
APART_SECONDS = 0.01
ROLLS_IN_SCENES = 200
GREEN_SCENES = "version = 1\n" + "".join(
    f"""[[scene]]
event = "{kind}"
colour = "#00ff00"
lights = [{{ effect = "spin", fade = 2 }}, {{ effect = "ripple", fade = 2 }}, {{ effect = "sparkle" }}]
"""
    for kind in ("rolloff.won", "action.undone")
)


def roll_to_light(run):
    return _rolls(run, "Serial roll to the first LED frame", ROLLS, _wait_for_rest)


def roll_during_a_scene(run):
    scenes = run.folder / "data" / "scenes"
    scenes.mkdir(parents=True)
    (scenes / "trivia.toml").write_text(GREEN_SCENES)
    return _rolls(run, "Serial roll during a scene to the first LED frame", ROLLS_IN_SCENES, _wait_for_green)


def _rolls(run, measure, count, get_ready):
    """`get_ready` waits for the moment to roll, and returns the test of a frame that shows the roll."""
    with ExitStack() as stack:
        our_bus, bare_bus = (stack.enter_context(_fifo(run.folder / name)) for name in ("spi", "bare-spi"))
        wire, flags, environment = stack.enter_context(rig(run.folder / "data", run.folder / "spi"))
        served = stack.enter_context(companion(run.folder / "data", *flags, env=environment))
        # The last frame, which puts the lights out, must find room.
        stack.callback(_frames_within, our_bus, 0)
        bare_wire = Wire()
        stack.callback(bare_wire.unplug)
        files = (bare_wire.port, run.folder / "bare-spi", run.folder / "bare.sqlite3")
        command = [sys.executable, HERE / "stand_ins" / "bare_loop.py", *files, FRAME_BYTES]
        stack.enter_context(running(command, stdout=subprocess.PIPE)).stdout.readline()
        _reach_the_first_turn(served, wire)
        ours, bare, faces = [], [], cycle(range(1, 7))
        last_sync = time.monotonic()
        for _ in range(run.samples(count)):
            shows_it = get_ready(served, our_bus)
            # A disk and a processor that have rested are slower, so each side comes after the same rest.
            rest = time.monotonic() - last_sync
            ours.append(_time_a_roll(wire, our_bus, next(faces), shows_it))
            _frames_within(our_bus, rest)
            bare.append(_time_a_roll(bare_wire, bare_bus, 1, bool))
            assert served.post("/api/undo", token=served.key).status == 200
            last_sync = time.monotonic()
            time.sleep(APART_SECONDS)
    beside = "a bare loop"
    return [
        Ratio(f"{measure}, p50", percentile(ours, 50), percentile(bare, 50), "ms", beside),
        Ratio(f"{measure}, p99", percentile(ours, 99), percentile(bare, 99), "ms", beside, most=2),
    ]


@contextmanager
def _fifo(path):
    os.mkfifo(path)
    with open(path, "r+b", buffering=0) as fifo:
        yield fifo


def _reach_the_first_turn(served, wire):
    served.new_game("trivia")
    eventually(lambda: served.get("/api/devices", served.key).json[0]["ok"])
    for face in (6, 1):
        version = served.view()["version"]
        wire.say(f"ROLL die {face}")
        eventually(lambda version=version: served.view()["version"] > version)


def _next_frame(bus):
    frame = b""
    while len(frame) < FRAME_BYTES:
        assert select.select([bus], [], [], 30)[0], "No frame came."
        frame += bus.read(FRAME_BYTES - len(frame))
    return frame


def _frames_within(bus, seconds):
    frames, ends = [], time.monotonic() + seconds
    while select.select([bus], [], [], max(0, ends - time.monotonic()))[0]:
        frames.append(_next_frame(bus))
    return frames


def _lit(frame):
    return {led for led, colour in enumerate(decode_frame(frame)) if any(colour)}


def _wait_for_rest(served, bus):
    served.post("/api/scenes/skip", token=served.key)
    lit = _lit_at_rest(served, bus)
    return lambda frame: _lit(frame) - lit


def _wait_for_green(served, bus):
    def has_more_than_green(frame):
        return any(red or blue for red, _, blue in decode_frame(frame))

    while not _lit(frame := _next_frame(bus)) or has_more_than_green(frame):
        pass
    # So that rolls fall anywhere between two frames, and some while one is being drawn.
    _frames_within(bus, uniform(0, FRAME_SECONDS))
    return has_more_than_green


def _lit_at_rest(served, bus):
    """The LEDs of the newest frame, once it shows what the table says is lit."""
    frames = _frames_within(bus, APART_SECONDS) or [_next_frame(bus)]
    for _ in range(1000):
        if len(lit := _lit(frames[-1])) == len(served.get("/api/lights").json):
            time.sleep(APART_SECONDS)
            return lit
        frames = [_next_frame(bus)]
    raise AssertionError("The lights never caught up.")


def _time_a_roll(wire, bus, face, shows_it):
    """Frames of a running animation do not count: ours must light a space that was dark."""
    began = time.perf_counter()
    wire.write(b"ROLL die %d\n" % face)
    for _ in range(100):
        frame, ended = _next_frame(bus), time.perf_counter()
        if shows_it(frame):
            return (ended - began) * 1000
    raise AssertionError("The roll lit nothing.")


def frame(run):
    lighting = Lighting((cue("victory", SPACES[::2], "#ff8020"), cue("stop", SPACES[1::2])))
    return _frames(run, f"An animated {LEDS}-LED frame, CPU", lambda number: lighting.frame(number / 25))


def scene_frame(run):
    """Harder than any shipped scene: three waves over the whole board, and every LED lit in every frame."""
    grid = [Space(space, n % 20, n // 20, 1, "") for n, space in enumerate(SPACES)]
    colours = {"ripple": "#ffffff", "spin": "#ff5a52", "sparkle": "#ffc83c"}
    waves = tuple(Wave(effect, colour, at=n, fade=2) for n, (effect, colour) in enumerate(colours.items()))
    show = RunningShow(ShowView("bench", 0, LightShow(4, waves)), grid, 0)
    lighting = Lighting((cue("victory", SPACES, "#ff8020"),), show=show)
    return _frames(run, f"A scene's {LEDS}-LED frame, CPU", lambda n: lighting.frame(1.2 + n % 60 / 25))


def _frames(run, measure, colours_of):
    import neopixel_spi

    our_bus, stock_bus = RecordingSpi(), RecordingSpi()
    # Too small a supply for this frame, so that dimming it is part of the cost.
    string = lights_on(our_bus, LEDS, max_milliamps=2000)
    hardware = RigHardware(Rig("bench"), run.folder, [string])
    hardware.lay_out(Layout("bench", SPACES))
    stock = neopixel_spi.NeoPixel_SPI(stock_bus, LEDS, auto_write=False)
    ours, theirs = [], []
    hardware.start(lambda event: None)
    try:
        for number in range(run.samples(FRAMES)):
            began = time.process_time()
            colours = colours_of(number)
            hardware.show(colours)
            assert string.wait_until_shown(30)
            ours.append(time.process_time() - began)
            pixels = list(colours.values())
            began = time.process_time()
            for led, colour in enumerate(pixels):
                stock[led] = colour
            stock.show()
            theirs.append(time.process_time() - began)
    finally:
        hardware.stop()
    assert our_bus.frames_written >= stock_bus.frames_written
    medians = (percentile(times, 50) * 1000 for times in (ours, theirs))
    return [Ratio(measure, *medians, "ms", "the stock library", most=1)]
