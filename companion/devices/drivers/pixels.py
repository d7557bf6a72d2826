"""A Pixels die over Bluetooth LE, found by the name given it in the maker's app, or by its address.

[[device]]
name = "die"
driver = "pixels"
die = "Aurora"
"""

import asyncio
import threading
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from annotated_types import MinLen

from companion.devices.base.config import (
    DeviceConfig,
    DriverContext,
)
from companion.devices.base.driver import DeviceError, ReconnectingDriver
from companion.devices.base.needs import Needs, Package
from companion.devices.capabilities import Capabilities
from companion.devices.events import Cocked, Rolled
from companion.devices.reporter import Reporter

# Each service with its characteristic for notifications: current firmware, then the first.
SERVICES = {
    "a6b90001-7a5a-43f2-a962-350c8edc9b5b": "a6b90002-7a5a-43f2-a962-350c8edc9b5b",
    "6e400001-b5a3-f393-e0a9-e50e24dcca9e": "6e400001-b5a3-f393-e0a9-e50e24dcca9e",
}
ROLL_STATE = 3
ROLLED, HANDLED, ROLLING, CROOKED = 1, 2, 3, 4
MAX_FACES = 20


@dataclass(frozen=True, kw_only=True)
class PixelsConfig(DeviceConfig):
    die: Annotated[str, MinLen(1)]

    title = "Pixels die"
    default_name = "die"
    how_to_test = "Roll it, and watch the events."

    def capabilities(self) -> Capabilities:
        return Capabilities(self.name, self.driver, frozenset(("rolls", "cocked")))

    def needs(self, generation: int) -> Needs:
        return Needs(groups=("bluetooth",), packages=(Package("bleak", ".[pixels]"),))

    def build(self, context: DriverContext) -> "PixelsDie":
        return PixelsDie(self, context.locks["bluetooth"])


CONFIG = PixelsConfig


class RollDecoder:
    def __init__(self, die: str) -> None:
        self._die = die
        self._rolling = False

    def decode(self, message: bytes) -> Rolled | Cocked | None:
        if len(message) < 3 or message[0] != ROLL_STATE:
            return None
        state, face_index = message[1:3]
        # Older firmware says "rolled" after a mere slide too, so it counts only after "rolling".
        was_rolling = self._rolling
        self._rolling = state == ROLLING or (state == HANDLED and was_rolling)
        if was_rolling and state == ROLLED and face_index < MAX_FACES:
            return Rolled(self._die, (str(face_index + 1),))
        rolling_again = self._rolling and not was_rolling
        return Cocked(self._die) if rolling_again or state == CROOKED else None


class PixelsDie(ReconnectingDriver):
    """Dice that share `radio` take turns to connect, as BlueZ refuses a second search during the first."""

    retry_seconds = 2.0

    def __init__(self, config: PixelsConfig, radio: threading.Lock) -> None:
        super().__init__(config.capabilities())
        self._die, self._radio = config.die, radio

    def _serve(self, reporter: Reporter) -> None:
        try:
            from bleak.exc import BleakError
        except ImportError:
            raise DeviceError(
                'Pixels dice need bleak. Run `pip install "tabletop-companion[pixels]"`.'
            ) from None
        try:
            asyncio.run(self._listen(reporter))
        except (BleakError, OSError) as error:
            raise DeviceError(
                f"Bluetooth failed ({str(error) or 'it timed out'}). Run `sudo rfkill unblock bluetooth` and "
                "`bluetoothctl power on`, and keep the die close."
            ) from None

    async def _listen(self, reporter: Reporter) -> None:
        import bleak

        wanted = self._die.casefold()
        decoder = RollDecoder(self.capabilities.name)

        def notified(_: object, message: bytearray) -> None:
            if event := decoder.decode(bytes(message)):
                reporter.emit(event)

        with self._radio:
            if self._stopping.is_set():
                return
            found = await bleak.BleakScanner.find_device_by_filter(
                lambda device, _: wanted in (device.address.casefold(), (device.name or "").casefold()),
                timeout=4,
            )
            if found is None:
                raise DeviceError(f'No die called "{self._die}" is near. Wake it, and close the Pixels app.')
            client = bleak.BleakClient(found)
            await client.connect()
        try:
            sources = [source for service, source in SERVICES.items() if client.services.get_service(service)]
            if not sources:
                raise DeviceError(f'"{self._die}" is not a Pixels die. Correct its name in the rig file.')
            await client.start_notify(sources[0], notified)
            reporter.up(f'Connected to "{self._die}".')
            while client.is_connected:
                if await asyncio.to_thread(self._stopping.wait, 1):
                    return
            raise DeviceError(f'"{self._die}" has gone to sleep or out of range. Shake it, or charge it.')
        finally:
            with suppress(Exception):
                await client.disconnect()
