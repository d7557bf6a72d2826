"""Heavy work in a process of its own: its memory goes back to the system, and it can be stopped."""

import ctypes
import os
import pickle
import resource
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar

from companion.errors import UserError

P = ParamSpec("P")
T = TypeVar("T")

MAX_SECONDS = 240
MAX_MEMORY = 400 * 1024 * 1024
_PR_SET_PDEATHSIG = 1  # from <linux/prctl.h>
_running: set[subprocess.Popen[bytes]] = set()


def run_in_worker(job: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> T:
    """Call `job` there. A UserError comes back as it was raised."""
    request = pickle.dumps((job, arguments, named))
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, str(os.getpid())],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
    ) as worker:
        _running.add(worker)
        try:
            output, _ = worker.communicate(request, MAX_SECONDS)
        except subprocess.TimeoutExpired:
            raise UserError(f"That took over {MAX_SECONDS} seconds, so it was stopped. Try less.") from None
        finally:
            worker.kill()
            _running.discard(worker)
    if worker.returncode < 0:
        raise UserError(
            "That was stopped before it finished. The table may be short of memory, or shutting down. "
            "Try again, or try a smaller file."
        )
    if worker.returncode:
        raise subprocess.CalledProcessError(worker.returncode, worker.args)
    result: T | UserError = pickle.loads(output)
    if isinstance(result, UserError):
        raise result
    return result


def stop_workers() -> None:
    """A server that is told to stop would otherwise wait for their jobs."""
    for worker in _running.copy():
        worker.kill()


def _die_with(parent: int) -> None:
    """The kernel does the killing, so it works even if the parent is killed and this process is stuck."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
    if os.getppid() != parent:
        sys.exit()


def _work() -> None:
    _die_with(int(sys.argv[1]))
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C reaches this process too
    os.nice(3)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    job, arguments, named = pickle.load(sys.stdin.buffer)
    try:
        result = job(*arguments, **named)
    except UserError as error:
        result = error
    except MemoryError:
        result = UserError("That needs more memory than the table can spare. Try a smaller file.")
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    _work()
