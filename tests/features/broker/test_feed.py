"""Public events, by the route and by `companion events`."""

import json
import socket
import subprocess
import sys

import pytest

from companion.cli import main
from companion.engine.events import Event
from companion.features.feed.feature import EVENTS_KEPT
from tests.support.full_table import HOST, FullTable
from tests.support.served import eventually


@pytest.fixture
def table(tmp_path):
    tabletop = FullTable(tmp_path / "table")
    yield tabletop
    tabletop.close()


def feed(table, after="start"):
    return table.ask("GET", f"/api/feed?after={after}").json


def emit(table, *events):
    with table.referee.changing():
        table.session.play.events.extend(events)


def test_the_feed_has_every_line_of_the_public_log(table):
    table.start("trivia")
    for _ in range(30):
        table.play_on()
    log = [(line["kind"], line["facts"], line["text"]) for line in table.ask("GET", "/api/log").json]
    events = feed(table)["events"]
    assert len(log) > 30
    assert [(e["kind"], e["facts"], e["text"]) for e in events if e["text"]] == [row for row in log if row[2]]
    assert {(*event,) for event in events} == {("id", "game", "kind", "facts", "text")}
    assert {event["game"] for event in events} == {"trivia"}


def test_a_private_event_is_left_out_and_leaves_no_gap(table):
    table.start()
    last = feed(table, "")["last"]
    emit(table, Event("One"), Event("Secret", only=(0,)), Event("For nobody", only=()), Event("Two"))
    one, two = feed(table, last)["events"]
    assert (one["text"], two["text"]) == ("One", "Two")
    assert int(two["id"].split("-")[1]) == int(one["id"].split("-")[1]) + 1


def test_an_undo_is_an_event_and_no_id_comes_back_after_it_or_a_restart(table):
    table.start("goose")
    table.play_on()
    table.ask("POST", "/api/undo", HOST)
    table.play_on()
    before = feed(table)
    kinds = [event["kind"] for event in before["events"]]
    assert kinds[kinds.index("action.undone") + 1] == "dice.rolled"
    table.restart()
    table.play_on()
    after = feed(table, before["last"])["events"]
    ids = [event["id"] for event in [*before["events"], *after]]
    assert after
    assert len(set(ids)) == len(ids)


def test_only_the_latest_are_kept_and_none_that_holds_a_removed_name(table):
    table.start(players=("Rude", "Green"))
    emit(table, *(Event(f"Note {number}") for number in range(EVENTS_KEPT + 50)))
    table.play_on()
    assert len(feed(table)["events"]) == EVENTS_KEPT
    emit(table, Event("Rude waves."))
    table.table.seats.remove_name("rude")
    table.table.features.forget_name("rude")
    assert "Rude" not in json.dumps(feed(table))


def test_the_command_prints_what_the_broker_is_sent_and_outlasts_a_restart(serve, mosquitto, tmp_path):
    broker, printed = mosquitto(), tmp_path / "printed"
    served, client = serve("--mqtt", broker.url, "--name", "den"), broker.client()
    with printed.open("w") as output:
        command = [sys.executable, "-m", "companion", "events", f"{served.url}/host#key=secret"]
        script = subprocess.Popen(command, stdout=output, stderr=subprocess.PIPE, text=True)

    def roll_and_compare(tokens):
        before = len(client.payloads("tabletop/den/event"))
        token = next(token for token in tokens if served.view(token)["prompts"])
        served.act(token, served.view(token)["prompts"][0], None)
        eventually(
            lambda: "dice.rolled" in [e["kind"] for e in client.decoded("tabletop/den/event")[before:]]
        )
        eventually(
            lambda: (
                [json.loads(line) for line in printed.read_text().split("\n")[:-1]]
                == client.decoded("tabletop/den/event")
            )
        )

    try:
        assert script.stderr.readline() == f"Following the table at 127.0.0.1:{served.port}.\n"
        tokens = served.new_game()
        roll_and_compare(tokens)
        served.kill()
        served.start()
        roll_and_compare(tokens)
    finally:
        script.kill()
        script.communicate()


def test_the_command_says_when_no_table_answers(capsys):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        assert main(["events", "--port", str(silent.getsockname()[1])]) == 2
    assert "No table answers" in capsys.readouterr().err
    assert main(["events", "mqtt://"]) == 2
    assert "not a table's address" in capsys.readouterr().err
