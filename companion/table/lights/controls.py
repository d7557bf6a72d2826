"""What routes and features may do with the lights."""

from companion.devices.interface import Hardware
from companion.table.bots import BotScheduler
from companion.table.lights.animation import Flash
from companion.table.lights.controller import LightController
from companion.table.lights.shows import LightShow, ShowView
from companion.table.referee import Referee

BRIGHTNESS_NOTE = "brightness"


class LightControls:
    """Shows and brightness. Get one from `Table.lights`, and do not keep it."""

    def __init__(
        self, lights: LightController, hardware: Hardware, referee: Referee, bots: BotScheduler, now: float
    ) -> None:
        self._lights, self._hardware, self._referee = lights, hardware, referee
        self._bots, self._now = bots, now

    def play_show(self, show: LightShow, *, bots_wait: float = 0.0) -> str:
        """Plays it on the LEDs and the screens' boards, in place of any other. Returns its id."""
        spaces = self._referee.running().board.spaces
        running = self._lights.play_show(show, spaces, self._referee.version, self._now)
        self._bots.wait(bots_wait and running.view.delay + bots_wait, self._now)
        return running.view.id

    def stop_show(self) -> None:
        self._lights.stop_show(self._now)
        self._bots.wait(0, self._now)

    @property
    def show(self) -> ShowView | None:
        """The light show that is playing."""
        running = self._lights.running
        return running.view if running and self._now < running.ends else None

    @property
    def flashes(self) -> list[Flash]:
        """The passing cues that are lit, each with the moment at which it ends."""
        return self._lights.flashes(self._now)

    @property
    def brightness(self) -> int:
        """In percent."""
        return self._referee.store.note(BRIGHTNESS_NOTE, int, 100)

    def set_brightness(self, percent: int) -> None:
        self._referee.store.set_note(BRIGHTNESS_NOTE, percent)
        self._hardware.set_brightness(percent / 100)
