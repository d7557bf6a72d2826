"""From starting the program until it has served its first page, and its first game."""

import http.client
import socket
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.figures import Ratio
from tests.benchmarks.peers import python_programs
from tests.benchmarks.processes import companion, players, rig, running, time_new_game

STARTS = 7
FIRST_GAMES = 3
SECONDS_TO_WARM_UP = 2


def to_the_first_page(run):
    machine, saved = _pinball_machine(run.folder / "machine"), run.folder / "saved"
    with rig(saved) as (_, flags, environment):
        with companion(saved, *flags, env=environment) as served:
            served.new_game("starfarers", players("starfarers"))
        sides = [
            lambda: _pinball_start(machine),
            lambda: first_page(run.folder / "empty"),
            lambda: first_page(saved, *flags, env=environment),
        ]
        # The first round fills MPF's config cache, and makes our database.
        rounds = [[side() for side in sides] for _ in range(1 + run.samples(STARTS))][1:]
    pinball, empty, resumed = map(median, zip(*rounds, strict=True))
    return [
        Ratio("Start to the first page", empty, pinball, "ms", "MPF", most=2),
        Ratio(
            "Start to the first page, with a rig, resuming Starfarers", resumed, pinball, "ms", "MPF", most=2
        ),
    ]


def first_game(run):
    """Each on a new server. One host fills in the page's form, and the other is a script that cannot wait."""
    figures = []
    for measure, has_form in (("from the host's page", True), ("the moment the server is up", False)):
        times = []
        for number in range(run.samples(FIRST_GAMES)):
            with companion(run.folder / f"{has_form}-{number}") as served:
                if has_form:
                    assert served.get("/api/catalogue").status == 200
                    time.sleep(SECONDS_TO_WARM_UP)
                times.append([time_new_game(served, "trivia") for _ in range(2)])
        first, second = map(median, zip(*times, strict=True))
        most = 1.5 if has_form else None
        figures.append(Ratio(f"The first trivia game, {measure}", first, second, "ms", "the second", most))
    return figures


def first_page(folder, *flags, env=None):
    """Milliseconds."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [Path(sys.executable).with_name("companion"), "serve", "--data", folder, *flags]
    began = time.perf_counter()
    with running(
        [*command, "--bind", "127.0.0.1", "--port", port], env=env, stdout=subprocess.DEVNULL
    ) as ours:
        while ours.poll() is None and time.perf_counter() - began < 60:
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
            try:
                connection.request("GET", "/")
                assert b"</html>" in connection.getresponse().read()
                return (time.perf_counter() - began) * 1000
            except ConnectionRefusedError:
                time.sleep(0.005)
            finally:
                connection.close()
    raise AssertionError("The companion served no page.")


def _pinball_machine(folder):
    lines = ["#config_version=6", "mpf:", "  report_crashes: never", "playfields:", "  playfield:"]
    lines += ["    tags: default", "    default_source_device: None", "switches:"]
    lines += [f"  s_{number}:\n    number: {number}" for number in range(16)]
    lines += ["lights:", *(f"  l_{number}:\n    number: {number}\n    subtype: led" for number in range(60))]
    (folder / "config").mkdir(parents=True)
    (folder / "config" / "config.yaml").write_text("\n".join(lines) + "\n")
    return folder


def _pinball_start(machine):
    """The virtual platform, no media controller and no text display. It listens on nothing."""
    command = [python_programs() / "mpf", "game", "-x", "-b", "-t"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    began, said = time.perf_counter(), []
    with running(command, cwd=machine, **pipes) as pinball:
        for line in pinball.stdout:
            if "Starting the main run loop" in line:
                return (time.perf_counter() - began) * 1000
            said.append(line)
    raise AssertionError(f"MPF did not start: {''.join(said)}")
