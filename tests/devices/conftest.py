from contextlib import ExitStack

import pytest

from companion.devices.hardware import RigHardware
from companion.devices.rig_file import load_rig
from companion.devices.simulated.wire import Wire
from tests.devices.support import BOARD, EventRecorder


@pytest.fixture
def heard():
    return EventRecorder()


@pytest.fixture
def wire(tmp_path):
    wire = Wire(tmp_path / "tty")
    yield wire
    wire.unplug()


@pytest.fixture
def run_rig(tmp_path, heard):
    """Start a rig from the text of its file, less the version."""
    with ExitStack() as running:

        def run(text, drivers=None):
            path = tmp_path / "rig.toml"
            path.write_text(f"version = 1\n{text}")
            hardware = RigHardware(load_rig(path), tmp_path / "saved", drivers)
            hardware.lay_out(BOARD)
            hardware.start(heard)
            running.callback(hardware.stop)
            return hardware

        yield run
