from contextlib import ExitStack

import pytest

from companion.devices.events import Pressed
from companion.devices.hardware import RigHardware
from companion.devices.line_protocol import with_checksum
from companion.devices.rig_file import load_rig
from tests.devices.support import BOARD, EventRecorder


class ConnectedPico:
    """A board's firmware feeding the Pi's real driver."""

    def __init__(self, board, hardware, heard):
        self.board, self.hardware, self.heard = board, hardware, heard

    def events(self):
        """All that has been reported since last asked. A marker sent down the same wire shows the end."""
        self.board.wire.write(b"\n" + with_checksum("PRESS next"))
        self.heard.wait_for(Pressed("next"))
        return [event for event in self.heard.take() if event != Pressed("next")]

    def faults(self):
        return {health.name: health.detail for health in self.hardware.health() if not health.ok}


@pytest.fixture
def connect(tmp_path):
    with ExitStack() as stack:

        def connect(board, keys=""):
            stack.enter_context(board)
            rig = tmp_path / "rig.toml"
            rig.write_text(
                f'version = 1\n[[device]]\nname = "hub"\ndriver = "hub"\nport = "{board.port}"\n{keys}'
            )
            hardware, heard = RigHardware(load_rig(rig), tmp_path), EventRecorder()
            hardware.lay_out(BOARD)
            hardware.start(heard)
            stack.callback(hardware.stop)
            board.wait_for_driver()
            linked = ConnectedPico(board, hardware, heard)
            linked.at_start = linked.events()
            return linked

        yield connect
