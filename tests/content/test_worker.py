import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from companion.errors import UserError
from companion.worker import MAX_MEMORY, run_in_worker
from tests.support.served import eventually


def test_work_that_needs_too_much_memory_is_stopped():
    with pytest.raises(UserError, match="more memory"):
        run_in_worker(bytearray, MAX_MEMORY)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_a_killed_worker_gets_a_plain_message(how, capfd):
    with pytest.raises(UserError, match="stopped before it finished"):
        run_in_worker(signal.raise_signal, how)
    assert capfd.readouterr().err == ""


def is_running(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


def test_a_stuck_worker_does_not_outlive_a_parent_that_is_killed():
    stuck = "import os, sys; print(os.getpid(), file=sys.stderr, flush=True); sum(range(10**15))"
    code = f"from companion.worker import run_in_worker; run_in_worker(exec, {stuck!r})"
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.PIPE) as parent:
        worker = int(parent.stderr.readline())
        try:
            assert is_running(worker)
            parent.kill()
            eventually(lambda: not is_running(worker))
        finally:
            if is_running(worker):
                os.kill(worker, signal.SIGKILL)


def test_a_server_that_is_told_to_stop_does_not_wait_for_its_worker(serve):
    served = serve()
    threads = Path(f"/proc/{served.process.pid}/task")
    sheet = "Question,Answer\n" + "".join(f"Who is number {n}?,Me\n" for n in range(99_000))
    with ThreadPoolExecutor() as pool:
        reply = pool.submit(served.post, "/api/upload/decks", sheet.encode(), served.key)
        worker = int(eventually(lambda: "".join(path.read_text() for path in threads.glob("*/children"))))
        # It lowers its priority once it has started.
        eventually(lambda: os.getpriority(os.PRIO_PROCESS, worker) > os.getpriority(os.PRIO_PROCESS, 0))
        os.kill(worker, signal.SIGSTOP)
        assert served.stop() == 0
    assert "stopped before it finished" in reply.result().json["detail"]
    assert not is_running(worker)
