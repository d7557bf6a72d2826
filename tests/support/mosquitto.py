"""The real Mosquitto, on loopback."""

import getpass
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import threading
from contextlib import suppress
from random import SystemRandom

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from tests.support.served import eventually

# Below those that the kernel hands out, so that nothing takes a killed broker's port.
PORTS = range(20_000, 32_000)


def _free_port():
    while True:
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port := SystemRandom().choice(PORTS)))
            except OSError:
                continue
            return port


def make_certificates(folder):
    """A private CA in ca.pem, and its certificate for 127.0.0.1."""
    new = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    for rest in (
        "-subj /CN=ca -keyout ca.key -out ca.pem -addext keyUsage=keyCertSign",
        "-subj /CN=broker -keyout broker.key -out broker.pem -CA ca.pem -CAkey ca.key"
        " -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
    ):
        subprocess.run(f"{new} {rest}".split(), cwd=folder, check=True, capture_output=True)


class Mosquitto:
    """With `persistent`, it saves its retained messages every second, and so comes back with old ones."""

    def __init__(self, folder, login=None, tls=False, persistent=False):
        folder.mkdir()
        self.folder, self.login, self.port, self._clients = folder, login, _free_port(), []
        self.ca = folder / "ca.pem" if tls else None
        self.url = f"mqtt{'s' * tls}://127.0.0.1:{self.port}"
        lines = [f"user {getpass.getuser()}", f"listener {self.port} 127.0.0.1"]
        lines += [f"log_type {kind}" for kind in ("error", "information", "subscribe")]
        if tls:
            make_certificates(folder)
            lines += ["certfile broker.pem", "keyfile broker.key"]
        if login:
            subprocess.run(["mosquitto_passwd", "-c", "-b", folder / "passwords", *login], check=True)
        lines.append("password_file passwords" if login else "allow_anonymous true")
        lines += ["persistence true", "autosave_interval 1"] if persistent else []
        (folder / "mosquitto.conf").write_text("\n".join(lines) + "\n")
        self.start()

    def start(self):
        program = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")
        assert program, "Mosquitto is missing. Run tests/get_tools.sh."
        log = self.folder / "log"
        with log.open("w") as errors:
            self.process = subprocess.Popen([program, "-c", "mosquitto.conf"], cwd=self.folder, stderr=errors)
        eventually(lambda: " running" in log.read_text() or self.process.poll() is not None)
        assert self.process.poll() is None, log.read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def subscriptions(self):
        """Every topic that anyone has asked for since it started."""
        return set(re.findall(r"^\d+: \S+ [012] (\S+)$", (self.folder / "log").read_text(), re.MULTILINE))

    def client(self, topic="#"):
        self._clients.append(BrokerClient(self, topic))
        return self._clients[-1]

    def retained(self):
        """What a newcomer is sent, by topic."""
        client = BrokerClient(self, "#")
        client.close()
        return {message.topic: message.payload for message in client.messages if message.retain}

    def close(self):
        self.thaw()
        for client in self._clients:
            client.close()
        self.kill()


class BrokerClient:
    def __init__(self, broker, topic):
        self.messages, self._marks = [], threading.Semaphore(0)
        self._mark = f"mark/{id(self)}"
        self._client = client = Client(CallbackAPIVersion.VERSION2, reconnect_on_failure=False)
        client.on_message = self._on_message
        if broker.login:
            client.username_pw_set(*broker.login)
        if broker.ca:
            client.tls_set(str(broker.ca))
        client.connect("127.0.0.1", broker.port)
        client.subscribe([(topic, 0), (self._mark, 0)])
        client.loop_start()
        self.catch_up()

    def _on_message(self, _client, _data, message):
        if message.topic == self._mark:
            self._marks.release()
        elif not message.topic.startswith("mark/"):
            self.messages.append(message)

    def catch_up(self):
        self._client.publish(self._mark, b"mark")
        assert self._marks.acquire(timeout=60)

    def publish(self, topic, payload, retain=True):
        sent = payload if isinstance(payload, bytes) else json.dumps(payload)
        self._client.publish(topic, sent, qos=1, retain=retain).wait_for_publish(60)

    def payloads(self, topic):
        return [message.payload for message in list(self.messages) if message.topic == topic]

    def decoded(self, topic):
        return [json.loads(payload) for payload in self.payloads(topic) if payload]

    def close(self):
        self._client.disconnect()
        with suppress(AttributeError):
            self._client.loop_stop()
        self._client.on_message = None
