"""The real `companion serve`, in a process of its own."""

import http.client
import json
import re
import signal
import subprocess
import sys
import time
from dataclasses import dataclass

KEY = "host-key-for-tests"
COMMAND = (sys.executable, "-m", "companion")


def eventually(check, seconds=60):
    """The first true value of `check`. Threads and processes take their own time."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)
    return value


@dataclass
class Reply:
    status: int
    headers: dict
    raw: bytes

    @property
    def json(self):
        return json.loads(self.raw)


class Listener:
    """An open event stream."""

    def __init__(self, port, token, query="", timeout=60):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=timeout)
        self.connection.request("GET", f"/api/events{query}", headers=_bearing(token))
        self.response = self.connection.getresponse()

    def next(self):
        """The next view, or None when the stream has ended."""
        while line := self.response.readline():
            if line.startswith(b"data: "):
                return json.loads(line[6:])
        return None

    def until(self, wanted):
        while not wanted(view := self.next()):
            pass
        return view

    def close(self):
        self.response.close()
        self.connection.close()


class Served:
    def __init__(self, folder, *flags, pace=0, port=0, env=None, command=COMMAND):
        self.folder = folder
        self.key = KEY
        self.port = port
        self._env = env
        self._errors = folder.with_name(f"{folder.name}.stderr")
        self._command = [*command, "serve", "--data", folder, "--bind", "127.0.0.1", "--key", KEY]
        self._command += ["--pace", pace, *flags]
        self.start()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def errors(self):
        return self._errors.read_text()

    def start(self):
        """After a stop or a kill, it comes back on the same port."""
        with self._errors.open("a") as errors:
            command = [*map(str, self._command), "--port", str(self.port)]
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=errors, text=True, env=self._env
            )
        self.greeting = ""
        while "Table screen" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, f"The server did not start: {self.errors}"
            self.greeting += line
        self.port = int(re.search(r":(\d+)/table", self.greeting)[1])
        self.screen = re.search(r"#screen=(\S+)", self.greeting)[1]
        assert self.get("/api/view").status == 200
        if "--rig" not in self._command:
            eventually(lambda: not self.view()["down"])

    def stop(self, how=signal.SIGTERM):
        if self.process.poll() is None:
            self.process.send_signal(how)
        self.process.stdout.close()
        return self.process.wait(60)

    def kill(self):
        self.stop(signal.SIGKILL)

    def request(self, method, path, body=None, token=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            sent = body if body is None or isinstance(body, bytes) else json.dumps(body)
            connection.request(method, path, sent, _bearing(token) | (headers or {}))
            response = connection.getresponse()
            return Reply(response.status, {k.lower(): v for k, v in response.getheaders()}, response.read())
        finally:
            connection.close()

    def get(self, path, token=None):
        return self.request("GET", path, token=token)

    def post(self, path, body=None, token=None):
        return self.request("POST", path, body, token)

    def view(self, token=None):
        return self.get("/api/view", token).json

    def listen(self, token=None, query="", timeout=60):
        return Listener(self.port, token, query, timeout)

    def new_game(self, game="trivia", players=({"name": "Red"}, {"name": "Green"}), seed=1, **options):
        """Each seat's token."""
        reply = self.post(
            "/api/games", {"game": game, "players": players, "seed": seed, "options": options}, KEY
        )
        assert reply.status == 201, reply.raw
        return [seat["token"] for seat in reply.json["seats"]]

    def act(self, token, prompt, answer):
        return self.post("/api/actions", {"prompt": prompt["id"], "answer": answer}, token)

    def join(self, name):
        reply = self.post("/api/join", {"code": self.view(KEY)["join_code"], "name": name})
        assert reply.status == 201, reply.raw
        return reply.json["token"]


def any_answer(prompt, generator):
    """A legal answer to a prompt as a view shows it."""
    match prompt["kind"]:
        case "move" | "choose":
            return generator.choice(prompt["options"])["id"]
        case "amounts":
            counts = {thing["id"]: thing["min"] for thing in prompt["things"]}
            spare = [thing["id"] for thing in prompt["things"] for _ in range(thing["max"] - thing["min"])]
            for thing in generator.sample(spare, max(0, prompt["min"] - sum(counts.values()))):
                counts[thing] += 1
            return counts
        case "text":
            return "no idea"
    return None


def _bearing(token):
    return {"Authorization": f"Bearer {token}"} if token else {}
