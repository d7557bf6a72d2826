"""The table, as routes and features see it."""

from collections.abc import Callable
from typing import TypeVar

from companion.content.library import ContentLibrary
from companion.devices.interface import Hardware
from companion.store.keys import Keys
from companion.store.store import Store
from companion.table.bots import DEFAULT_PACE, BotControls, BotScheduler
from companion.table.claims import Claims
from companion.table.feature import Feature
from companion.table.feature_controls import FeatureControls
from companion.table.game_controls import GameControls
from companion.table.hooks import Hooks
from companion.table.joining import Joining
from companion.table.lights.controller import LightController
from companion.table.lights.controls import LightControls
from companion.table.loop import TableLoop
from companion.table.notes import Notes
from companion.table.notices import Notices
from companion.table.question_flags import QuestionFlags
from companion.table.referee import Referee
from companion.table.saved_games import SavedGames
from companion.table.seats import Seats
from companion.table.sensor_controls import SensorControls
from companion.table.session import Session
from companion.table.snapshot import Snapshot
from companion.table.threads import TableThread, on_table_thread
from companion.table.tokens import TableKeys
from companion.table.viewer import Viewer
from companion.table.viewer_actions import ViewerActions
from companion.table.views import ViewBuilder

F = TypeVar("F", bound=Feature)


class Table:
    """The one way to the game in play, for routes and features alike. Each of its parts does one job.

    One thread owns the table and its parts, and they refuse any other. Other threads send work there through
    a `Runner`. Nobody has to ask for a redraw: after each job, device event and timer the table takes a new
    snapshot, and tells its subscribers if it differs.
    """

    def __init__(
        self,
        store: Store,
        library: ContentLibrary,
        hardware: Hardware,
        keys: Keys,
        clock: Callable[[], float],
        pace: float = DEFAULT_PACE,
    ) -> None:
        self.library = library
        self.clock = clock
        self.data_folder = store.folder

        self._thread = thread = TableThread()
        self._notices = notices = Notices(clock)
        self._hooks = hooks = Hooks(notices)
        self._referee = referee = Referee(store, library, lambda events: self.loop.on_change(events), clock)
        self._bots = bots = BotScheduler(referee, pace)
        lights = LightController(hardware)

        self.keys = TableKeys(thread, store.folder, keys)
        self.seats = Seats(thread, referee, clock)
        claims = Claims(referee, self.seats, clock)
        views = ViewBuilder(referee, self.seats, claims, hooks, notices, self.keys)
        self.loop: TableLoop = TableLoop(
            thread, hardware, referee, bots, lights, claims, hooks, notices, views, clock
        )
        """Only a `Runner` drives it."""
        self.game = GameControls(thread, referee)
        self.bots = BotControls(thread, referee, bots)
        self.joining = Joining(thread, referee, self.seats, claims, hooks)
        self.sensors = SensorControls(thread, self.loop)
        self.lights = LightControls(thread, lights, referee, bots, clock)
        self.features = FeatureControls(thread, hooks)
        self.saved_games = SavedGames(thread, referee)
        self.flags = QuestionFlags(thread, referee)
        self.notes = Notes(thread, store)

    # For any thread

    @property
    def snapshot(self) -> Snapshot:
        return self.loop.snapshot

    @property
    def hardware(self) -> Hardware:
        return self.loop.hardware

    def subscribe(self, subscriber: Callable[[], None]) -> None:
        """`subscriber` is called on the table's thread whenever there is a new `snapshot`."""
        self.loop.subscribers.append(subscriber)

    def find_feature(self, kind: type[F]) -> F | None:
        return next((feature for feature in self._hooks.features if isinstance(feature, kind)), None)

    # For the table's thread

    @property
    @on_table_thread
    def session(self) -> Session | None:
        """The game on the table. Read it on this thread alone, and change it through the table's parts."""
        return self._referee.session

    @on_table_thread
    def running(self) -> Session:
        """As `session`, but raises ConflictError if there is none."""
        return self._referee.running()

    @property
    @on_table_thread
    def version(self) -> int:
        return self._referee.version

    @on_table_thread
    def as_viewer(self, viewer: Viewer) -> ViewerActions:
        sensors, now = self.loop.sensors, self.clock()
        return ViewerActions(
            self._thread, viewer, self._referee, self.seats, sensors, self._hooks, self._bots, now
        )

    @on_table_thread
    def show_notice(self, text: str) -> None:
        self._notices.show(text)
