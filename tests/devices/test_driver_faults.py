"""What the host is told when a driver raises something that it did not mean to."""

import re
from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from companion.devices.base.driver import ReconnectingDriver
from companion.devices.capabilities import Capabilities


@pytest.mark.parametrize(
    ("error", "told"),
    [
        (OSError("unplugged"), r"OSError: unplugged\)\. Check its wiring"),
        (KeyError("uid"), r"KeyError: 'uid', at line \d+ of test_driver_faults\.py\).* the driver's"),
    ],
)
def test_only_a_failure_of_input_or_output_is_put_down_to_the_wiring(error, told):
    class Faulty(ReconnectingDriver):
        def _serve(self, reporter):
            raise error

    driver, reasons = Faulty(Capabilities("pad", "faulty", frozenset())), SimpleQueue()
    driver.start(SimpleNamespace(down=reasons.put))
    try:
        assert re.search(told, reasons.get(timeout=30))
    finally:
        driver.stop()
