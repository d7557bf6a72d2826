"""Where a broker is, and how to be let in."""

import re
import ssl
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from companion.errors import UserError

PORTS = {"mqtt": 1883, "mqtts": 8883}
MAX_CA_LENGTH = 32_000
MAX_LOGIN_LENGTH = 500
HOST = re.compile(r"(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-f]*:[0-9a-f:.]+", re.ASCII)
CERTIFICATE = re.compile(r"-----BEGIN CERTIFICATE-----[A-Za-z0-9+/=\s]+-----END CERTIFICATE-----", re.ASCII)
# It never repeats what was given, which may hold a password.
BAD_ADDRESS = "That is not a broker's address. Write mqtt://HOST:PORT, or mqtts://HOST:PORT for TLS."


@dataclass(frozen=True, slots=True)
class Broker:
    host: str
    port: int
    tls: bool = False
    username: str = ""
    password: str = field(default="", repr=False)
    ca: str = field(default="", repr=False)
    """As PEM. If there is one, it is trusted in place of the system's authorities."""

    @property
    def url(self) -> str:
        """Without the login, so it may be shown."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{'mqtts' if self.tls else 'mqtt'}://{host}:{self.port}"


def parse_broker(url: str, username: str = "", password: str = "", ca: str = "") -> Broker:
    """A login in the address goes before the one that is given beside it."""
    try:
        parts = urlsplit(url.strip())
        host, port = parts.hostname or "", PORTS[parts.scheme] if parts.port is None else parts.port
    except (ValueError, KeyError):
        raise UserError(BAD_ADDRESS) from None
    is_bare = parts.path in ("", "/") and not parts.query and not parts.fragment
    if not (parts.scheme in PORTS and is_bare and port and len(host) < 254 and HOST.fullmatch(host)):
        raise UserError(BAD_ADDRESS)
    username, password = unquote(parts.username or "") or username, unquote(parts.password or "") or password
    if not all(len(text) <= MAX_LOGIN_LENGTH and text.isprintable() for text in (username, password)):
        raise UserError(f"A user name or password is up to {MAX_LOGIN_LENGTH} characters of ordinary text.")
    if password and not username:
        raise UserError("The broker's password needs a user name too, as in mqtt://USER@HOST.")
    if ca.strip() and parts.scheme != "mqtts":
        raise UserError("A certificate is only used with TLS. Begin the address with mqtts://, or give none.")
    return Broker(host, port, parts.scheme == "mqtts", username, password, _certificates(ca))


def _certificates(text: str) -> str:
    """The certificates alone, in case a private key was pasted with them."""
    if not text.strip():
        return ""
    found = "\n".join(CERTIFICATE.findall(text)) if len(text) <= MAX_CA_LENGTH else ""
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=found)
    except (ssl.SSLError, ValueError):
        raise UserError(
            'That is not a certificate. Give the CA\'s PEM text, from "-----BEGIN CERTIFICATE-----" on.'
        ) from None
    return found
