"""The one thread that owns the table. Everything else reaches it through a queue."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, TypeVar

from companion.devices.events import Cocked, DeviceEvent, Pressed, Rolled
from companion.devices.interface import Hardware
from companion.errors import ConflictError
from companion.table.table import Table

T = TypeVar("T")

# In a flood of tags, screens and timers still get a turn this often.
EVENTS_BETWEEN_TICKS = 200
# Past this backlog sensors' events are dropped, as they can be asked for again. Throws have as much again.
MAX_BACKLOG = 10_000
MAX_SLEEP_SECONDS = 86_400.0
RETRY_SECONDS = 5.0
# Python runs one thread at a time. After a job, the lights wait this long so that the server can send views.
HEAD_START_SECONDS = 0.003


class Job(NamedTuple):
    run: Callable[[Table], Any]
    reply: Future[Any]
    at: float


class Runner:
    """Runs a `Table` on its own thread: jobs and device events in the order they came, and its timers."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._loop = table.loop
        self._queue: SimpleQueue[Job | DeviceEvent | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="table", daemon=True)
        self._accepting = threading.Lock()
        self._stopped = False
        self._dropped_some = False

    def start(self) -> None:
        self._loop.hand_over(self._thread)
        self._thread.start()
        self.table.hardware.start(self._report)

    def stop(self) -> None:
        with self._accepting:
            self._stopped = True
            self._queue.put(None)
        self._thread.join()
        self.table.hardware.stop()

    def replace_hardware(self, hardware: Hardware) -> None:
        """Closing devices is slow, so that is done on the caller's thread while the game goes on."""
        self.table.hardware.stop()

        def replace(_: Table) -> None:
            try:
                self._loop.replace_hardware(hardware)
            finally:
                hardware.start(self._report)

        self.call(replace)

    def call(self, job: Callable[[Table], T]) -> T:
        """Run `job` on the table's thread. By the time it returns, `snapshot` shows what it did."""
        if threading.current_thread() is self._thread:
            raise RuntimeError(
                "Runner.call would wait for its own thread. A job or a hook can use the table directly."
            )
        return self.submit(job).result()

    def submit(self, job: Callable[[Table], T]) -> Future[T]:
        """As `call`, without waiting. It cannot be cancelled."""
        reply: Future[T] = Future()
        reply.set_running_or_notify_cancel()
        with self._accepting:
            if self._stopped:
                raise ConflictError("The table is shutting down.")
            self._queue.put(Job(job, reply, self.table.clock()))
        return reply

    def _report(self, event: DeviceEvent) -> None:
        room = MAX_BACKLOG * (2 if isinstance(event, Rolled | Cocked | Pressed) else 1)
        if self._queue.qsize() < room:
            self._queue.put(event)
        else:
            self._dropped_some = True

    def _run(self) -> None:
        due, after_a_job = self._tick(), False
        while True:
            if self._dropped_some and self._queue.empty():
                self._dropped_some = False
                due = self._do(Job(lambda table: table.sensors.reset(), Future(), self.table.clock()))
            with suppress(Empty):
                head_start, after_a_job = after_a_job, False
                item = self._wait(due, head_start)
                for _ in range(EVENTS_BETWEEN_TICKS):
                    if item is None or isinstance(item, Job):
                        break
                    self._deliver(item)
                    item = self._queue.get_nowait()
                if item is None:
                    self._loop.stop()
                    return
                if not isinstance(item, Job):
                    self._deliver(item)
                elif (due := self._do(item)) is None or due > self.table.clock():
                    after_a_job = True
                    continue
            due = self._tick()

    def _wait(self, due: float | None, head_start: bool) -> Job | DeviceEvent | None:
        """The next item. Keeps the lights moving meanwhile, and raises Empty if `due` comes first."""
        if head_start:
            with suppress(Empty):
                item = self._queue.get(timeout=HEAD_START_SECONDS)
                self._animate()
                return item
        while True:
            wake = min((moment for moment in (due, self._animate()) if moment is not None), default=None)
            if self._queue.empty():
                self._loop.on_idle()
            timeout = None if wake is None else min(MAX_SLEEP_SECONDS, max(0.0, wake - self.table.clock()))
            try:
                return self._queue.get(timeout=timeout)
            except Empty:
                if due is not None and self.table.clock() >= due:
                    raise

    def _animate(self) -> float | None:
        try:
            return self._loop.animate()
        except Exception:
            logging.getLogger(__name__).exception("The lights could not be drawn.")
            return self.table.clock() + RETRY_SECONDS

    def _do(self, job: Job) -> float | None:
        """Returns when to tick next."""
        self._loop.advance_sensors(job.at)
        try:
            result = job.run(self.table)
        except Exception as error:
            job.reply.set_exception(error)
            return self.table.clock()
        # Bots and pawns come later, so that the reply does not wait for their moves to be saved too.
        due = self._tick(whole=False)
        job.reply.set_result(result)
        return due

    def _deliver(self, event: DeviceEvent) -> None:
        try:
            self._loop.on_device_event(event)
        except Exception:
            logging.getLogger(__name__).exception("A device event was dropped: %r", event)

    def _tick(self, *, whole: bool = True) -> float | None:
        try:
            now = self.table.clock()
            # After a slow save, a pawn that seems to have rested may have a departure waiting in the queue.
            if whole and self._queue.empty():
                self._loop.advance_sensors(now)
            return self._loop.tick(bots=whole)
        except Exception:
            logging.getLogger(__name__).exception("The table hit a fault, and carries on.")
            return self.table.clock() + RETRY_SECONDS
