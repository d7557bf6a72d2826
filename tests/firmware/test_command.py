import threading
from contextlib import contextmanager

import pytest

from companion.cli import main
from companion.devices.events import Arrived
from companion.devices.simulated.wire import Wire
from tests.firmware.pico import HubPico, MicroPython

PROMPT = b"raw REPL; CTRL-B to exit\r\n>"


@contextmanager
def raw_repl(python):
    """A Pico's USB prompt, as mpremote knows it, in front of real MicroPython."""
    wire, done, resets = Wire(), threading.Event(), []
    python.ask(
        "exec", "def print(*words, end='\\r\\n'): printed.append(' '.join([str(w) for w in words]) + end)"
    )

    def execute(code):
        if code.endswith("machine.reset()"):
            resets.append(code)
            return b"\x04\x04>"
        python.ask("exec", "printed = []")
        try:
            python.ask("exec", code)
        except RuntimeError as error:
            # The WebAssembly build has its own number for a missing file.
            cause = str(error).replace("OSError: 44", "OSError: [Errno 2] ENOENT")
            return f"\x04Traceback (most recent call last):\r\n{cause}\r\n\x04>".encode()
        return "".join(python.ask("eval", "printed")).encode() + b"\x04\x04>"

    def serve():
        typed = b""
        while not done.is_set():
            for byte in wire.read(0.02):
                if byte == 1:
                    wire.write(b"R\x00" if typed == b"\x05A" else b"\r\n" + PROMPT)
                elif byte == 4 and not typed:
                    wire.write(b"OK\r\nMPY: soft reboot\r\n" + PROMPT)
                elif byte == 4:
                    wire.write(b"OK" + execute(typed.decode()))
                typed = b"" if byte <= 4 else typed + bytes([byte])

    thread = threading.Thread(target=serve)
    thread.start()
    try:
        yield wire.port, resets
    finally:
        done.set()
        thread.join()
        wire.unplug()


def test_one_command_makes_a_working_hub_through_mpremote(connect, tmp_path):
    python = MicroPython(tmp_path)
    with raw_repl(python) as (port, resets):
        assert main(["firmware", "hub", "--port", port, "--readers", "pad,a", "--magnets", "8"]) == 0
    assert resets
    pi = connect(hub := HubPico(tmp_path, readers=["pad", "a"], magnets=8, python=python), 'spaces = "all"')
    hub.put("a", "00C0FFEE")
    hub.magnet(2, True)
    assert pi.events() == [Arrived("hub/a", "a", "00C0FFEE"), Arrived("hub/m2", None, None)]


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("hub --readers a,a", "its own name"),
        ("hub --readers a*b", "--readers"),
        ("hub --magnets -1", "--magnets"),
        ("die --shake red", "at least two"),
        ("die --radio 5", "baud"),
        ("die", "was not installed"),
        ("calibrate --faces 1", "2 to 20"),
        ("calibrate", "is not there"),
    ],
)
def test_mistakes_are_explained(tmp_path, capsys, words, advice):
    assert main(["firmware", *words.split(), "--port", str(tmp_path / "missing")]) == 2
    assert advice in capsys.readouterr().err
