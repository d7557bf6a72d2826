"""A table and the real Mosquitto."""

import io
import json
import os
import re
import socket
import subprocess
import sys
import zipfile
from random import Random

import pytest

from companion.cli import main
from companion.features.broker import link, outbox
from companion.features.broker.address import parse_broker
from companion.features.broker.feature import BrokerFeature
from companion.features.broker.messages import TOPIC_NAME, topic_name
from companion.features.broker.outbox import MAX_EVENTS, Outbox
from companion.pi.machine import Machine
from tests.support.full_table import HOST, FullTable
from tests.support.mosquitto import make_certificates
from tests.support.served import eventually

LOGIN = ("tables", "p@ss: wörd/#")


class BrokerTable(FullTable):
    name = None

    def open(self):
        super().open()
        feature = BrokerFeature(self.table, lambda: "http://table.test", Machine(self.folder), name=self.name)
        self.table.features.add(feature)

    def close(self):
        self.table.loop.stop()
        super().close()

    def connect(self, url, name="den", **more):
        reply = self.ask("PUT", "/api/broker", HOST, url=url, name=name, **more)
        assert reply.status_code == 200, reply.json
        self.wait(0.1)

    def status(self):
        return self.ask("GET", "/api/broker", HOST).json

    def outcome(self):
        """Empty once it is connected."""
        eventually(lambda: self.status()["trouble"] != link.CONNECTING)
        return self.status()["trouble"]


@pytest.fixture
def table(tmp_path):
    tabletop = BrokerTable(tmp_path / "table")
    yield tabletop
    tabletop.close()


def test_the_state_follows_the_turn_and_is_retained_while_events_are_not(table, mosquitto):
    broker = mosquitto()
    client = broker.client()
    table.connect(broker.url)
    table.start("goose", ("Ann", "Bo"))
    table.play_until(lambda: table.session.play.state.turn == 1 and table.session.play.state.turns > 1)
    table.wait(0.1)
    eventually(lambda: [state["turn"] for state in client.decoded("tabletop/den/state")][-1:] == [1])
    eventually(lambda: "pawn.moved" in [event["kind"] for event in client.decoded("tabletop/den/event")])
    retained = broker.retained()
    state = json.loads(retained["tabletop/den/state"])
    assert (state["game"], [seat["name"] for seat in state["seats"]]) == ("goose", ["Ann", "Bo"])
    assert retained["tabletop/den/status"] == b"online"
    assert "tabletop/den/event" not in retained


def test_a_table_that_never_stops_changing_is_still_heard_of(table, mosquitto):
    broker = mosquitto()
    client = broker.client()
    table.connect(broker.url)
    table.start("goose", ("Ann", "Bo"))
    for number in range(40):
        table.table.game.pause(number % 2 == 0)
        table.wait(0.01)
    eventually(lambda: "goose" in [state.get("game") for state in client.decoded("tabletop/den/state")])


def test_home_assistant_is_told_only_of_topics_that_it_can_read(table, mosquitto):
    broker = mosquitto()
    table.connect(broker.url, "Café #2/+")
    eventually(lambda: "tabletop/Cafe-2/status" in broker.retained())
    configs = {t: json.loads(c) for t, c in broker.retained().items() if t.startswith("homeassistant/")}
    assert len({config["unique_id"] for config in configs.values()}) == len(configs) == 7
    for topic, config in configs.items():
        assert re.fullmatch(r"homeassistant/\w+/[\w-]+/[\w-]+/config", topic, re.ASCII)
        assert config["state_topic"].rpartition("/")[0] == "tabletop/Cafe-2"
        assert config["device"]["name"] == "Café #2/+"
        assert "command_topic" not in config


def test_any_name_makes_one_safe_level_of_a_topic():
    generator = Random(1)
    for _ in range(2000):
        name = "".join(generator.choices("a1 /#+$.\0\n-é\u0301ﬃ㍿я🎲", k=generator.randint(1, 40)))
        assert TOPIC_NAME.fullmatch(topic_name(name))


def test_plain_names_are_kept_and_names_in_other_scripts_stay_apart():
    assert [topic_name(name) for name in ("den", "Table 1", "Café")] == ["den", "Table-1", "Cafe"]
    assert len({topic_name(name) for name in ("Стол 1", "Зал 1", "#", "+")}) == 4


def test_a_stop_says_offline_and_a_kill_leaves_the_will(serve, mosquitto):
    broker = mosquitto(login=LOGIN, tls=True)
    client, url = broker.client(), broker.url.replace("//", "//tables@")
    env = os.environ | {"COMPANION_MQTT_PASSWORD": LOGIN[1]}
    served = serve("--mqtt", url, "--mqtt-ca", broker.ca, "--name", "den", env=env)
    eventually(lambda: client.payloads("tabletop/den/status")[-1:] == [b"online"])
    served.kill()
    eventually(lambda: broker.retained()["tabletop/den/status"] == b"offline")
    served.start()
    eventually(lambda: client.payloads("tabletop/den/status")[-1] == b"online")
    shown = served.get("/api/broker", served.key)
    backup = zipfile.ZipFile(io.BytesIO(served.get("/api/backup", served.key).raw))
    assert served.stop() == 0
    assert broker.retained()["tabletop/den/status"] == b"offline"
    assert (shown.json["connected"], shown.json["has_password"]) == (True, True)
    assert "broker.toml" not in backup.namelist()
    said = [
        shown.raw,
        served.errors.encode(),
        served.greeting.encode(),
        *(m.payload for m in client.messages),
    ]
    assert not any(b"p@ss" in each for each in said)


def test_the_page_says_why_it_is_not_connected(table, mosquitto, tmp_path, caplog):
    broker = mosquitto(login=LOGIN, tls=True)
    good = {"url": broker.url, "username": LOGIN[0], "password": LOGIN[1], "ca": broker.ca.read_text()}
    make_certificates(tmp_path)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for change, why in [
            ({"password": "wrong"}, "refused the user name or password"),
            ({"ca": ""}, "certificate is not trusted"),
            ({"ca": (tmp_path / "ca.pem").read_text()}, "certificate is not trusted"),
            ({"url": broker.url.replace("127.0.0.1", "localhost")}, "Hostname mismatch"),
            ({"url": broker.url.replace("mqtts", "mqtt"), "ca": ""}, "use mqtts://"),
            ({"url": mosquitto().url.replace("mqtt", "mqtts")}, "use mqtt://"),
            ({"url": f"mqtts://127.0.0.1:{unused.getsockname()[1]}"}, "No broker is listening"),
        ]:
            table.connect(**good | change)
            assert why in table.outcome(), change
            assert not table.status()["connected"]
        table.connect(**good)
    assert table.outcome() == ""
    assert "p@ss" not in caplog.text


def test_the_password_is_kept_privately_and_never_goes_to_another_broker(table, mosquitto):
    broker, other = mosquitto(login=LOGIN), mosquitto(login=LOGIN)
    table.connect(broker.url, username=LOGIN[0], password=LOGIN[1])
    table.connect(broker.url, "attic", username=LOGIN[0])
    table.restart()
    assert table.outcome() == ""
    assert (table.folder / "broker.toml").stat().st_mode & 0o077 == 0
    assert "p@ss" not in json.dumps(table.status())
    table.connect(other.url, username=LOGIN[0])
    assert "refused" in table.outcome()


def test_a_new_name_or_a_disconnection_leaves_nothing_at_the_broker(table, mosquitto):
    broker = mosquitto()

    def names():
        return {re.search(r"tabletop[/_](\w+)", topic)[1] for topic in broker.retained()}

    table.connect(broker.url, "den")
    eventually(lambda: names() == {"den"})
    table.connect(broker.url, "attic")
    eventually(lambda: names() == {"attic"})
    table.name = "cellar"
    table.restart()
    eventually(lambda: names() == {"cellar"})
    assert table.ask("DELETE", "/api/broker", HOST).json["url"] == ""
    eventually(lambda: names() == set())


def test_the_table_subscribes_to_nothing(table, mosquitto):
    broker = mosquitto()
    client = broker.client("tabletop/+/status")
    table.connect(broker.url)
    eventually(lambda: client.messages)
    assert {t for t in broker.subscriptions() if not t.startswith("mark/")} == {"tabletop/+/status"}


def test_a_broker_that_has_forgotten_everything_is_told_again(table, mosquitto):
    broker = mosquitto()
    table.connect(broker.url)
    eventually(lambda: len(broker.retained()) == 10)
    broker.kill()
    table.start()
    table.wait(0.1)
    broker.start()
    eventually(lambda: len(broker.retained()) == 10)
    assert json.loads(broker.retained()["tabletop/den/state"])["game"] == "race"


def test_a_game_is_played_out_while_the_broker_is_frozen(table, mosquitto):
    broker = mosquitto()
    client = broker.client()
    table.connect(broker.url)
    assert table.outcome() == ""
    broker.freeze()
    table.start("goose")
    while table.session.winner is None:
        table.play_on()
        table.wait(0.1)
    broker.thaw()
    eventually(lambda: "game.won" in [event["kind"] for event in client.decoded("tabletop/den/event")])
    numbers = [int(event["id"].split("-")[1]) for event in client.decoded("tabletop/den/event")]
    assert numbers == list(range(1, len(numbers) + 1))


def test_a_frozen_broker_is_given_a_few_messages_and_only_the_newest_wait(mosquitto):
    broker, box = mosquitto(), Outbox()
    client, sender = broker.client(), link.BrokerLink(parse_broker(broker.url), "flood", box)
    eventually(lambda: not sender.trouble)
    broker.freeze()
    for number in range(20 * MAX_EVENTS):
        box.add_event("event", b"%d" % number)
        box.retain("state", b"%d" % number)
    broker.thaw()
    eventually(lambda: client.payloads("event")[-1:] == client.payloads("state")[-1:] == [b"%d" % number])
    assert len(client.messages) <= MAX_EVENTS + link.MAX_UNACKNOWLEDGED + 1
    sender.close()


def test_a_port_that_accepts_and_never_answers_is_given_up_on(table, monkeypatch):
    monkeypatch.setattr(link, "ANSWER_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as mute:
        table.connect(f"mqtt://127.0.0.1:{mute.getsockname()[1]}")
        assert table.outcome() == link.SILENT
        table.ask("DELETE", "/api/broker", HOST)


def test_an_event_that_has_waited_too_long_is_dropped():
    now = [0.0]
    box = Outbox(lambda: now[0])
    box.add_event("event", b"old")
    now[0] += outbox.STALE_SECONDS
    box.add_event("event", b"new")
    assert [message.payload for message in iter(box.take, None)] == [b"new"]


@pytest.mark.parametrize(
    "text", ["password = 'secret", "version = 2", "url = 'secret'", "url = 5", "published_as = 'a/#'"]
)
def test_a_damaged_file_leaves_the_table_playing_and_says_so(table, text, caplog):
    (table.folder / "broker.toml").write_text(text)
    table.restart()
    assert "broker.toml" in table.status()["trouble"]
    assert "secret" not in caplog.text + table.status()["trouble"]
    assert (table.folder / "broker.toml").read_text() == text


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--mqtt http://me:secret@127.0.0.1", "mqtt://HOST:PORT"),
        ("--mqtt mqtt://me:secret@127.0.0.1:99999", "mqtt://HOST:PORT"),
        ("--mqtt mqtt://me:secret@", "mqtt://HOST:PORT"),
        ("--mqtt mqtt://:secret@127.0.0.1:1", "user name"),
        ("--mqtt mqtts://127.0.0.1:1 --mqtt-ca {tmp}/none.pem", "none.pem"),
        ("--mqtt mqtts://127.0.0.1:1 --mqtt-ca {this}", "not a certificate"),
        ("--mqtt mqtt://127.0.0.1:1 --mqtt-ca {this}", "mqtts://"),
    ],
)
@pytest.mark.parametrize("command", ["serve", "hall"])
def test_a_bad_flag_is_explained_without_the_password(command, flags, cause, tmp_path, capsys):
    assert main([command, "--data", str(tmp_path), *flags.format(tmp=tmp_path, this=__file__).split()]) == 2
    said = capsys.readouterr().err
    assert cause in said
    assert "secret" not in said


def test_a_table_with_no_broker_never_imports_paho():
    check = "import sys, companion.cli.serve; sys.exit('paho' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
