"""The real `companion serve`, forked from a process that has done its imports, so that it starts quickly."""

import multiprocessing
import os
import re
import signal
import sys
from contextlib import suppress

from companion.games import Catalogue
from tests.support.served import Served, eventually

CONTEXT = multiprocessing.get_context("forkserver")
CONTEXT.set_forkserver_preload(
    [
        *(
            "companion.cli.serve",
            "companion.content.decks.library",
            "companion.features.scenes.schema",
            "uvicorn.protocols.http.httptools_impl",
            "segno",
            "neopixel_spi",
            "gpiozero",
            __name__,
        ),
        *sorted({type(game).__module__ for game in Catalogue().values()}),
    ]
)


def _serve(words, output, errors, prepare):
    from companion.cli import main

    # Pipes, since a limit on the size of files would stop the writing of these too.
    os.dup2(output.fileno(), 1)
    os.dup2(errors.fileno(), 2)
    if prepare:
        prepare()
    sys.exit(main(words))


def _read_available(pipe):
    text = b""
    while pipe.poll() and (chunk := os.read(pipe.fileno(), 65536)):
        text += chunk
    return text.decode(errors="replace")


class ForkedServer(Served):
    """`prepare` runs first in the server's process. With `wait=False` it need not come up at all."""

    def __init__(self, folder, *flags, prepare=None, wait=True, **settings):
        self.prepare, self._wait, self._errors_so_far, self._pipe = prepare, wait, "", None
        # Unless a test gives a command of its own, Shut down must do nothing to this machine.
        super().__init__(folder, "--poweroff", "true", *flags, command=(), **settings)

    @property
    def errors(self):
        self._errors_so_far += _read_available(self._pipe) if self._pipe else ""
        return self._errors_so_far

    def launch(self):
        self._errors_so_far = self.errors
        (self._output, output), (self._pipe, errors) = CONTEXT.Pipe(False), CONTEXT.Pipe(False)
        words = [*map(str, self._command), "--port", str(self.port)]
        self.process = CONTEXT.Process(target=_serve, args=(words, output, errors, self.prepare), daemon=True)
        self.process.start()
        output.close()
        errors.close()

    def start(self):
        self.launch()
        if self._wait:
            assert self.wait_for_start(), f"The server did not start: {self.errors}"

    def wait_for_start(self):
        self.greeting = ""

        def greeted():
            self.greeting += _read_available(self._output)
            return re.search(r"Table screen: \S+:(\d+)/table#screen=(\S+)\n", self.greeting)

        eventually(lambda: greeted() or not self.process.is_alive(), 300)
        if not (found := greeted()):
            return False
        self.port, self.screen = int(found[1]), found[2]
        assert self.get("/api/view").status == 200
        if "--rig" not in self._command:
            eventually(lambda: not self.view()["down"], 300)
        return True

    def stop(self, how=signal.SIGTERM):
        if self.process.is_alive():
            # One that has just been killed may be gone before its end is reported.
            with suppress(ProcessLookupError):
                os.kill(self.process.pid, how)
        self.process.join(300)
        return self.process.exitcode
