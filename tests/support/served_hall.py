"""The real `companion hall`, in a process of its own."""

import re
import subprocess
import sys

from tests.support.served import KEY, Served


class ServedHall(Served):
    def __init__(self, folder, *flags, env=None):
        self.folder, self.key, self.port, self._env = folder, KEY, 0, env
        self._errors = folder.with_name(f"{folder.name}.stderr")
        self._command = [sys.executable, "-m", "companion", "hall", "--data", folder, "--key", KEY, *flags]
        self.start()

    def start(self):
        command = [*map(str, self._command), "--bind", "127.0.0.1", "--port", str(self.port)]
        with self._errors.open("a") as errors:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=errors, text=True, env=self._env
            )
        self.greeting = ""
        while "Big screen" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, f"The hall did not start: {self.errors}"
            self.greeting += line
        self.port = int(re.search(r":(\d+)/big", self.greeting)[1])

    def leaders(self):
        return {row["name"]: (row["wins"], row["points"]) for row in self.get("/api/leaderboard", KEY).json}

    def cards(self):
        return {card["name"]: card for card in self.view()["tables"]}
