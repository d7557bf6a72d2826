"""The connection to a broker, on threads of its own. This is the only module that imports paho."""

import logging
import socket
import ssl
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from paho.mqtt.client import Client, MQTTMessage, MQTTv5, MQTTv311
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties
from paho.mqtt.reasoncodes import ReasonCode

from companion.features.broker.address import Broker
from companion.features.broker.outbox import Outbox

KEEP_ALIVE_SECONDS = 15
FIRST_RETRY_SECONDS = 0.25
MAX_RETRY_SECONDS = 4.0
# paho's own queue has no limit, so it is never given more than this.
MAX_UNACKNOWLEDGED = 20
ANSWER_SECONDS = 10.0
GOODBYE_SECONDS = 1.0
CONNECTING = "Connecting…"
SILENT = "The broker does not answer. Check its address, and the network."
LOST = "The connection to the broker was lost. Trying again."
LOGIN_REFUSALS = ("Not authorized", "Bad user name or password")


@dataclass(frozen=True, slots=True)
class Subscription:
    """A link that has one speaks MQTT 5, in which the broker holds back whatever is over `max_bytes`."""

    topics: tuple[str, ...]
    max_bytes: int
    on_connect: Callable[[], None]
    on_message: Callable[[str, bytes, bool], None]
    """Takes the topic, the payload, and whether the broker had retained it from earlier."""


class BrokerLink:
    """Keeps connecting, and publishes what is in the outbox. Only `wait` can hold up its caller."""

    def __init__(
        self,
        broker: Broker,
        client_id: str,
        outbox: Outbox,
        will: tuple[str, bytes] | None = None,
        subscription: Subscription | None = None,
        replaces: "BrokerLink | None" = None,
    ) -> None:
        self.trouble = CONNECTING
        """Why it is not connected. Empty while it is."""
        self._broker, self._client_id, self._outbox = broker, client_id, outbox
        self._will, self._subscription, self._replaces = will, subscription, replaces
        self._closing = threading.Event()
        self._logged = ""
        self._thread = threading.Thread(target=self._run, name="broker", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """What is in the outbox is still sent, if the broker takes it at once."""
        self._closing.set()
        self._outbox.changed.set()

    def wait(self) -> None:
        self._thread.join(2 * GOODBYE_SECONDS)

    def _run(self) -> None:
        if self._replaces:
            # Or its "offline" could come after this one's "online".
            self._replaces.wait()
            self._replaces = None
        delay = FIRST_RETRY_SECONDS
        while not self._closing.is_set():
            try:
                trouble = self._converse()
            except (OSError, ValueError) as error:
                trouble = _explain(error, self._broker)
            delay = min(2 * delay, MAX_RETRY_SECONDS) if self.trouble else FIRST_RETRY_SECONDS
            self.trouble = trouble
            if trouble != self._logged and not self._closing.is_set():
                self._logged = trouble
                logging.getLogger(__name__).warning("%s: %s", self._broker.url, trouble)
            self._closing.wait(delay)

    def _converse(self) -> str:
        """One connection, with a client of its own so that nothing old is sent again. Says why it ended."""
        outbox, changed, is_flushed = self._outbox, self._outbox.changed, False
        connection = _MqttConnection(self._broker, self._client_id, self._will, self._subscription, changed)
        try:
            while True:
                changed.clear()
                is_closing = self._closing.is_set()
                if connection.ended:
                    return connection.ended
                if connection.accepted and self.trouble:
                    self.trouble = ""
                    outbox.repeat()
                is_flushed = connection.accepted and connection.send_from(outbox) and is_closing
                if is_flushed or (is_closing and not changed.wait(GOODBYE_SECONDS)):
                    return CONNECTING
                if not changed.wait(ANSWER_SECONDS) and not connection.is_alive():
                    return SILENT
        finally:
            connection.close(cleanly=is_flushed)


class _MqttConnection:
    """paho's thread reads and writes the socket, and sets `changed` when there is news."""

    def __init__(
        self,
        broker: Broker,
        client_id: str,
        will: tuple[str, bytes] | None,
        subscription: Subscription | None,
        changed: threading.Event,
    ) -> None:
        self.accepted = False
        self.ended = ""
        self._broker, self._subscription, self._changed = broker, subscription, changed
        self._sent = self._acknowledged = 0
        self._reader: threading.Thread | None = None
        self._client = client = Client(
            CallbackAPIVersion.VERSION2,
            client_id,
            protocol=MQTTv5 if subscription else MQTTv311,
            reconnect_on_failure=False,
        )
        client.on_connect, client.on_disconnect = self._on_connect, self._on_disconnect
        client.on_publish = self._on_publish
        if broker.username:
            client.username_pw_set(broker.username, broker.password or None)
        if broker.tls:
            client.tls_set_context(ssl.create_default_context(cadata=broker.ca or None))
        if will:
            client.will_set(*will, qos=1, retain=True)
        limits = None
        if subscription:
            client.on_message = partial(_deliver, subscription)
            limits = Properties(PacketTypes.CONNECT)  # type: ignore[no-untyped-call]
            limits.MaximumPacketSize = subscription.max_bytes
        client.connect(broker.host, broker.port, KEEP_ALIVE_SECONDS, properties=limits)
        client.loop_start()

    def is_alive(self) -> bool:
        return self._reader is not None and self._reader.is_alive()

    def send_from(self, outbox: Outbox) -> bool:
        """Returns whether the broker has everything."""
        while self._sent - self._acknowledged < MAX_UNACKNOWLEDGED:
            if (message := outbox.take()) is None:
                return self._sent == self._acknowledged
            self._sent += 1
            self._client.publish(message.topic, message.payload, qos=1, retain=message.retain)
        return False

    def close(self, *, cleanly: bool) -> None:
        """Unless `cleanly`, the broker publishes the will."""
        client = self._client
        if cleanly:
            client.disconnect()
        elif isinstance(open_socket := client.socket(), socket.socket):
            with suppress(OSError):
                open_socket.shutdown(socket.SHUT_RDWR)
        # paho's thread clears the attribute by which `loop_stop` joins it, and may do so in between.
        with suppress(AttributeError):
            client.loop_stop()
        # They lead back here, and paho closes its sockets only when the client is freed.
        client.on_connect = client.on_disconnect = client.on_publish = None

    def _on_connect(self, client: Client, _data: Any, _flags: Any, reason: ReasonCode, *_: Any) -> None:
        if str(reason) in LOGIN_REFUSALS:
            self.ended = "The broker refused the user name or password. Check both."
        elif reason.is_failure:
            self.ended = f"The broker refused the connection ({reason}). Look at its log."
        else:
            if self._subscription:
                self._subscription.on_connect()
                client.subscribe([(topic, 0) for topic in self._subscription.topics])
            self._reader, self.accepted = threading.current_thread(), True
        self._changed.set()

    def _on_disconnect(self, *_: Any) -> None:
        self.ended = self.ended or (LOST if self.accepted else _hung_up(self._broker))
        self._changed.set()

    def _on_publish(self, *_: Any) -> None:
        self._acknowledged += 1
        self._changed.set()


def _deliver(subscription: Subscription, _client: Client, _data: Any, message: MQTTMessage) -> None:
    with suppress(UnicodeDecodeError):
        subscription.on_message(message.topic, bytes(message.payload), message.retain)


def _hung_up(broker: Broker) -> str:
    other = "If that port has no TLS, use mqtt://." if broker.tls else "If that port has TLS, use mqtts://."
    return f"Something is there, but it did not answer as a broker does. Check the port. {other}"


def _explain(error: Exception, broker: Broker) -> str:
    match error:
        case ssl.SSLCertVerificationError():
            return (
                f"The broker's certificate is not trusted ({error.verify_message.rstrip('.')}). Give its "
                "CA's certificate, use the name that it was made for, and check this machine's date."
            )
        case ssl.SSLError() | ConnectionResetError():
            return _hung_up(broker)
        case socket.gaierror():
            return "No machine has that name. Check it, or give the broker's IP address."
        case ConnectionRefusedError():
            return "No broker is listening there. Start it, and check the address and the port."
        case TimeoutError():
            return SILENT
    return f"The broker cannot be reached ({getattr(error, 'strerror', None) or error}). Check the network."
