"""A Wi-Fi network of the Pi's own, through NetworkManager."""

import secrets

from msgspec import Struct

from companion.errors import UserError
from companion.pi.paths import SERVICE

ADDRESS = "10.42.0.1"
PROFILE_PATH = f"/etc/NetworkManager/system-connections/{SERVICE}.nmconnection"
CATCH_ALL_PATH = f"/etc/NetworkManager/dnsmasq-shared.d/{SERVICE}.conf"
CATCH_ALL = f"""\
# Every name leads to the table, so that it can answer phones' checks for a connection.
address=/#/{ADDRESS}
# With no server to ask, dnsmasq would refuse AAAA and HTTPS queries, and phones would try them again.
local=/#/
"""
# No letters that are mistaken for others when read out.
PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


class Hotspot(Struct, frozen=True):
    name: str
    password: str


def checked_hotspot(name: str, password: str | None) -> Hotspot:
    if not name.isprintable() or not 1 <= len(name.encode()) <= 32:
        raise UserError("--hotspot: a network's name is 1 to 32 bytes of ordinary text. Pick a shorter one.")
    if password is None:
        password = "".join(secrets.choice(PASSWORD_LETTERS) for _ in range(12))
    if not (8 <= len(password) <= 63 and password.isascii() and password.isprintable()):
        raise UserError("--password: Wi-Fi needs 8 to 63 ASCII characters. Leave it out to have one made.")
    return Hotspot(name, password)


def profile(hotspot: Hotspot) -> str:
    # As a list of bytes, a name needs no escaping.
    name = "".join(f"{byte};" for byte in hotspot.name.encode())
    password = hotspot.password.replace("\\", "\\\\").replace(" ", "\\s")
    return f"""\
[connection]
id={SERVICE}
uuid=6f1d0c52-7a3e-4b8e-9a55-2c4be1a07d31
type=wifi
interface-name=wlan0
autoconnect=true
autoconnect-priority=100

[wifi]
mode=ap
band=bg
ssid={name}
powersave=2

[wifi-security]
key-mgmt=wpa-psk
proto=rsn;
pairwise=ccmp;
group=ccmp;
pmf=1
psk={password}

[ipv4]
method=shared
address1={ADDRESS}/24

[ipv6]
method=disabled
"""
