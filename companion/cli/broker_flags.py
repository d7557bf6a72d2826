"""The flags that name an MQTT broker."""

import argparse
import os
from pathlib import Path

from companion.errors import UserError
from companion.features.broker.address import MAX_CA_LENGTH, Broker, parse_broker

PASSWORD_VARIABLE = "COMPANION_MQTT_PASSWORD"


def add_broker(parser: argparse.ArgumentParser, purpose: str, *, required: bool = False) -> None:
    parser.add_argument(
        "--mqtt",
        metavar="URL",
        required=required,
        help=f"{purpose}. It is mqtt://[USER@]HOST[:PORT], or mqtts:// for TLS; "
        f"the password is read from ${PASSWORD_VARIABLE}",
    )
    parser.add_argument(
        "--mqtt-ca", type=Path, metavar="FILE", help="the certificate of a private CA to trust, as PEM"
    )


def broker_from(arguments: argparse.Namespace) -> Broker | None:
    if arguments.mqtt is None:
        if arguments.mqtt_ca:
            raise UserError("--mqtt-ca needs a broker. Add --mqtt mqtts://HOST.")
        return None
    ca = _read_certificate(arguments.mqtt_ca) if arguments.mqtt_ca else ""
    return parse_broker(arguments.mqtt, password=os.environ.get(PASSWORD_VARIABLE, ""), ca=ca)


def _read_certificate(path: Path) -> str:
    try:
        with path.open(encoding="ascii", errors="ignore") as file:
            text = file.read(MAX_CA_LENGTH + 1)
    except OSError as error:
        raise UserError(f"{path}: cannot be read ({error.strerror}). Check --mqtt-ca.") from None
    if not text.strip():
        raise UserError(f"{path}: holds no certificate. Check --mqtt-ca.")
    return text
