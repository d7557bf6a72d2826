"""What routes and features may do with the lights."""

from collections.abc import Callable

from companion.store.store import Store
from companion.table.bots import BotScheduler
from companion.table.lights.animation import Flash
from companion.table.lights.controller import LightController
from companion.table.lights.shows import LightShow, ShowView
from companion.table.referee import Referee
from companion.table.threads import TableThread, thread_checked

BRIGHTNESS_NOTE = "brightness"


@thread_checked
class LightControls:
    """`Table.lights`: shows and brightness."""

    def __init__(
        self,
        thread: TableThread,
        lights: LightController,
        referee: Referee,
        bots: BotScheduler,
        clock: Callable[[], float],
    ) -> None:
        self._thread, self._lights, self._referee = thread, lights, referee
        self._bots, self._clock = bots, clock

    def play_show(self, show: LightShow, *, bots_wait: float = 0.0) -> str:
        """Plays it on the LEDs and the screens' boards, in place of any other. Returns its id."""
        spaces, now = self._referee.running().board.spaces, self._clock()
        running = self._lights.play_show(show, spaces, self._referee.version, now)
        self._bots.wait(bots_wait and running.view.delay + bots_wait, now)
        return running.view.id

    def stop_show(self) -> None:
        self._lights.stop_show(self._clock())
        self._bots.wait(0, self._clock())

    @property
    def show(self) -> ShowView | None:
        """The light show that is playing."""
        running = self._lights.running
        return running.view if running and self._clock() < running.ends else None

    @property
    def flashes(self) -> list[Flash]:
        """The passing cues that are lit, each with the moment at which it ends."""
        return self._lights.flashes(self._clock())

    @property
    def brightness(self) -> int:
        """In percent."""
        return saved_brightness(self._referee.store)

    def set_brightness(self, percent: int) -> None:
        self._referee.store.set_note(BRIGHTNESS_NOTE, percent)
        self._lights.set_brightness(percent / 100)

    def catch_up(self) -> None:
        """Draws now the frame that would otherwise wait until the screens had been served."""
        self._lights.draw_if_due(self._clock())


def saved_brightness(store: Store) -> int:
    return store.note(BRIGHTNESS_NOTE, int, 100)
