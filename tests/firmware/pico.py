"""The real firmware on real MicroPython, with fake chips on one side and a pty on the other.

    with HubPico(tmp_path, readers=["pad", "r1"], magnets=60) as hub, DiePico(tmp_path) as die:
        ...  # start a rig whose ports are hub.port and die.port
        hub.wait_for_driver(), die.wait_for_driver()
        hub.put("r1", "04A1B2C3D4E580"); hub.tap("pad", uid); hub.magnet(7, True); hub.press("roll")
        die.throw("4")

A board's clock moves only in `run`, which every action calls. While a test does something else,
`with board.ticking():` lets it run in the background, so that its heartbeat goes on.
"""

import json
import math
import os
import random
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path

from companion.devices.drivers.hub import ACKNOWLEDGED
from companion.devices.firmware import die_settings, firmware_files, hub_settings
from companion.devices.line_protocol import parse
from companion.devices.simulated.wire import Wire

HERE = Path(__file__).parent
ON_BOARD = HERE / "on_board"
TICKS_PERIOD = 1 << 30
BUTTON_PINS = {"roll": 20, "next": 21, "confirm": 22}
FACE_UP = {"1": (0, 0, 1), "2": (0, 1, 0), "3": (1, 0, 0), "4": (-1, 0, 0), "5": (0, -1, 0), "6": (0, 0, -1)}


class MicroPython:
    def __init__(self, folder):
        program = Path(os.environ.get("MICROPYTHON", HERE.parents[1] / ".venv/micropython/run"))
        assert program.exists(), f"MicroPython is not at {program}. Run tests/firmware/get_micropython.sh."
        self._process = subprocess.Popen(
            [program, ON_BOARD / "console.py"],
            cwd=tempfile.mkdtemp(prefix="flash-", dir=folder),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.lock = threading.RLock()

    def ask(self, verb, subject):
        with self.lock:
            print(json.dumps([verb, subject]), file=self._process.stdin, flush=True)
            line = self._process.stdout.readline()
        assert line.startswith("{"), f"MicroPython stopped: {line}{self._process.stdout.read()}"
        reply = json.loads(line)
        if "error" in reply:
            raise RuntimeError(reply["error"])
        return reply["value"]

    def close(self):
        self._process.kill()
        self._process.communicate()


class Pico:
    """`air` may lose or change each line on its way, in either direction. `said` is all that it sent."""

    def __init__(
        self, folder, settings, files=None, python=None, accelerometer="lis3dh", first_tick=0, seed=1
    ):
        self.python = python or MicroPython(folder)
        self.wire = Wire(Path(tempfile.mkdtemp(prefix="port-", dir=folder)) / "tty")
        self.port = self.wire.port
        self.air = lambda line: line
        self.said = []
        self.listened_to = False
        fakes = {path.name: path.read_text() for path in ON_BOARD.glob("fake_*.py")}
        self.python.ask("write", fakes | ({} if python else firmware_files(settings)) | (files or {}))
        parts = (len(settings.get("readers", [])), settings.get("magnets", 0), accelerometer)
        self.do("from fake_board import FakeBoard")
        self.do(f"board = FakeBoard{(*parts, settings.get('radio'), first_tick, seed)}")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.python.close()
        self.wire.unplug()

    def do(self, statement):
        """Run a statement under MicroPython, where `board` is the fake board."""
        self.python.ask("exec", statement)

    def get(self, expression):
        return self.python.ask("eval", expression)

    def run(self, ms):
        with self.python.lock:
            for _ in range(math.ceil(ms / 100)):
                self._carry_to_board(0)
                sent, crashes = self.python.ask("run", min(ms, 100))
                assert not crashes, crashes
                for line in sent.splitlines(keepends=True):
                    self._carry_to_pi(line)

    def wait_for_driver(self, timeout=30):
        """Boot, and answer the SYNC that a driver sends once it has opened the port."""
        with self.python.lock:
            assert self._carry_to_board(timeout), "no driver opened the port"
            self.listened_to = True
            self.run(1500)

    def restart(self):
        self.do("board.power_cut = True")
        self.run(1500)

    def replug(self):
        with self.python.lock:
            self.listened_to = False
            self.wire.replug()
            self.wait_for_driver()

    @contextmanager
    def ticking(self):
        done = threading.Event()

        def tick():
            while not done.wait(0.05):
                self.run(50)

        thread = threading.Thread(target=tick)
        thread.start()
        try:
            yield self
        finally:
            done.set()
            thread.join()

    def _carry_to_board(self, timeout):
        sent = self.wire.read(timeout)
        for line in sent.splitlines(keepends=True):
            self.do(f"board.receive({self.air(line).hex()!r})")
        return sent

    def _carry_to_pi(self, text):
        self.said.append(parse(text.strip()))
        carried = self.air(text.encode())
        self.wire.write(carried)
        # The board's clock must not race ahead of an answer that a real Pi would give at once.
        if self.listened_to and carried == text.encode() and self.said[-1].verb in ACKNOWLEDGED:
            self._carry_to_board(2)


class HubPico(Pico):
    def __init__(self, folder, readers=("pad",), magnets=0, **options):
        super().__init__(folder, hub_settings(readers, magnets), **options)
        self._readers = list(readers)

    def reader(self, name):
        """The fake chip, as an expression for `do` and `get`."""
        return f"board.readers[{self._readers.index(name)}]"

    def put(self, reader, uid):
        self.do(f"{self.reader(reader)}.put({uid!r})")
        self._scan(2)

    def lift(self, reader, uid):
        self.do(f"{self.reader(reader)}.lift({uid!r})")
        self._scan(6)

    def tap(self, reader, uid):
        self.put(reader, uid)
        self.lift(reader, uid)

    def magnet(self, number, present):
        self.do(f"board.chain.magnets.{'add' if present else 'discard'}({number})")
        self.run(200)

    def press(self, button):
        for change in ("add", "discard"):
            self.do(f"board.grounded.{change}({BUTTON_PINS[button]})")
            self.run(100)

    def _scan(self, rounds):
        self.run(100 + rounds * 20 * len(self._readers))


class DiePico(Pico):
    def __init__(self, folder, name="d1", radio=0, balls=(), calibrated=True, **options):
        faces = {"faces.json": json.dumps({"version": 1, "faces": list(FACE_UP.items())})}
        super().__init__(folder, die_settings(name, radio, balls), faces if calibrated else {}, **options)
        self.up = FACE_UP["1"]
        self._chance = random.Random(options.get("seed", 1))

    def move(self, samples, up=None):
        """Go through these accelerations, 100 a second, and lie still with `up` upwards."""
        self.up = up or self.up
        resting = [[g + self._chance.uniform(-0.015, 0.015) for g in self.up] for _ in range(60)]
        self.do(f"board.accelerometer.play({[*samples, *resting]})")
        self.run(10 * len(samples) + 700)

    def throw(self, face=None, up=None):
        falling = [(0.05, -0.1, 0.1)] * self._chance.randint(0, 20)
        bouncing = [
            [self._chance.uniform(-2.5, 2.5) for _ in range(3)] for _ in range(self._chance.randint(25, 70))
        ]
        self.move(falling + bouncing, up or FACE_UP[str(face)])

    def turn_gently(self, face):
        """By way of a slant, as two opposite faces have no direction half way between them."""
        path = []
        slant = (0.58, 0.58, 0.58)
        for start, end in ((self.up, slant), (slant, FACE_UP[face])):
            for step in range(30):
                between = [a + (b - a) * step / 30 for a, b in zip(start, end, strict=True)]
                path.append([g / math.hypot(*between) for g in between])
        self.move(path, FACE_UP[face])

    def shake(self, swings=6):
        x, y, z = self.up
        self.move([(x + 1.5 * math.sin(step * math.pi / 12), y, z) for step in range(12 * swings)])
