"""Asking a WLED controller about itself, through its JSON API."""

import http.client
import re
import socket
from typing import TypeVar

import msgspec
from msgspec import Struct

from companion.devices.base.driver import DeviceError

T = TypeVar("T")

TIMEOUT_SECONDS = 2.0
MAX_REPLY_BYTES = 64 * 1024
HTTP_PORT = 80


class WledLeds(Struct):
    count: int


class WledInfo(Struct):
    leds: WledLeds
    name: str = "WLED"
    live: bool | None = None
    """Whether frames are arriving."""


class WledState(Struct):
    lor: int = 0
    """The "live override", which makes it ignore frames unless it is 0."""


def tidy_host(text: str) -> str:
    """People copy the address from a browser."""
    return re.sub(r"^https?://|/.*", "", text.strip().lower())


def split_host(host: str) -> tuple[str, int] | None:
    """The name or IPv4 address, and the port of its web page. None if `host` is neither."""
    found = re.fullmatch(r"((?:[a-z0-9_-]{1,63}\.){0,8}[a-z0-9_-]{1,63})\.?(?::([0-9]{1,5}))?", host)
    port = int(found[2] or HTTP_PORT) if found else 0
    return (found[1], port) if found and 0 < port < 65536 else None


def resolve(name: str) -> str:
    try:
        return socket.gethostbyname(name)
    except OSError:
        raise DeviceError(
            f"Nothing on this network is called {name}. Switch the controller on, or give its IP address."
        ) from None


class WledApi:
    """Each call raises DeviceError if the controller does not answer as WLED does."""

    def __init__(self, address: str, port: int) -> None:
        self._address, self._port = address, port

    def info(self) -> WledInfo:
        return self._read("/json/info", WledInfo)

    def state(self) -> WledState:
        return self._read("/json/state", WledState)

    def end_live_mode(self) -> None:
        self._request("POST", "/json/state", b'{"live":false}')

    def _read(self, path: str, shape: type[T]) -> T:
        try:
            return msgspec.json.decode(self._request("GET", path).decode(errors="replace"), type=shape)
        except (msgspec.DecodeError, RecursionError):
            raise DeviceError(f"What answers at {self._address} is not WLED. Check the address.") from None

    def _request(self, method: str, path: str, body: bytes | None = None) -> bytes:
        # Unlike urllib, this follows no redirect and uses no proxy, so it reaches only the controller.
        connection = http.client.HTTPConnection(self._address, self._port, timeout=TIMEOUT_SECONDS)
        try:
            connection.request(method, path, body, {"Content-Type": "application/json"})
            return connection.getresponse().read(MAX_REPLY_BYTES)
        except (OSError, http.client.HTTPException):
            raise DeviceError(
                f"No WLED controller answers at {self._address}. Check its power and its Wi-Fi."
            ) from None
        finally:
            connection.close()
