import json
import os
import socket
import subprocess
from itertools import takewhile

import pytest

from companion.cli import main
from companion.games import Catalogue
from tests.support.served import COMMAND


@pytest.mark.parametrize("game", list(Catalogue()))
def test_selfplay_depends_on_its_arguments_alone(game, capsys):
    assert main(["selfplay", game, "--players", "3", "--games", "2", "--seed", "4", "--json"]) == 0
    both = capsys.readouterr().out.splitlines()
    main(["selfplay", game, "--players", "3", "--seed", "5", "--json"])
    assert capsys.readouterr().out.splitlines() == both[1:]
    assert list(json.loads(both[0])) == ["seed", "winner", "turns", "actions"]


@pytest.mark.parametrize(("skills", "stronger"), [("hard,easy", 0), ("easy,hard", 1)])
def test_selfplay_gives_each_seat_its_skill(skills, stronger, capsys):
    assert main(["selfplay", "trivia", "--skills", skills, "--games", "8", "--json"]) == 0
    winners = [json.loads(line)["winner"] for line in capsys.readouterr().out.splitlines()]
    assert set(winners) <= {0, 1}
    assert winners.count(stronger) >= 6


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("selfplay chess", "The games are"),
        ("selfplay trivia --players 9", "2 to 4"),
        ("selfplay trivia --skills hard,expert", "easy, normal, hard"),
        ("selfplay trivia --skills hard,easy --players 3", "one for each seat"),
        ("selfplay trivia --skills hard", "2 to 4"),
        ("selfplay trivia --games 0", "1 or more"),
        ("serve --data {tmp} --rig {tmp}/none.toml", "none.toml"),
        ("serve --data {tmp} --bind 127.0.0.1 --port {busy}", "--port"),
        ("serve --data {tmp} --bind 127.0.0.1 --port 99999", "--port"),
        ("serve --data {tmp} --bind 127.0.0.1 --port 0 --key é", "--key"),
    ],
)
def test_a_mistake_gives_a_message_and_status_2(words, cause, tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert main(words.format(tmp=tmp_path, busy=busy.getsockname()[1]).split()) == 2
    assert cause in capsys.readouterr().err


def test_serve_draws_the_hosts_qr_code_on_a_terminal_and_not_into_a_log(serve, tmp_path):
    assert "█" not in serve().greeting
    near, far = os.openpty()
    command = [*COMMAND, "serve", "--data", tmp_path / "data", "--bind", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, stdout=far, env=os.environ | {"PYTHONUTF8": "1"}) as server:
        os.close(far)
        with open(near, encoding="utf-8") as terminal:
            greeting = "".join(takewhile(lambda line: "Table screen" not in line, terminal))
        server.kill()
    assert "█" in greeting
