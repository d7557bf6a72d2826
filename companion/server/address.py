"""The address at which phones can reach this machine."""

import fcntl
import socket
import struct
import sys
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

GET_INTERFACE_ADDRESS = 0xC0206921 if sys.platform == "darwin" else 0x8915
EVERY_INTERFACE = ("0.0.0.0", "::", "")
VIRTUAL_INTERFACES = ("lo", "docker", "br-", "veth", "virbr", "tun", "utun", "tailscale")


def network_address() -> str:
    """Read from the interfaces, Wi-Fi first, since a table with no internet has no route to ask about."""
    names = [name for _, name in socket.if_nameindex() if not name.startswith(VIRTUAL_INTERFACES)]
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        for name in sorted(names, key=lambda name: not name.startswith("wl")):
            with suppress(OSError):
                answer = fcntl.ioctl(probe, GET_INTERFACE_ADDRESS, struct.pack("32s", name.encode()[:15]))
                if not (address := ip_address(answer[20:24])).is_link_local:
                    return str(address)
    return "127.0.0.1"


def origin(host: str, port: int) -> str:
    """Where a server that is bound to `host` can be found."""
    name = network_address() if host in EVERY_INTERFACE else host
    return f"http://{f'[{name}]' if ':' in name else name}{'' if port == 80 else f':{port}'}"


def reachable_origin(host_header: str, bound_to: str) -> str:
    """The address that the caller used, unless it is one that only this machine can use."""
    with suppress(ValueError):
        used = urlsplit(f"//{host_header}")
        if _is_this_machine(used.hostname):
            return origin(bound_to, used.port or 80)
    return f"http://{host_header}"


def waits_for_network(address: str, bound_to: str) -> bool:
    """No phone can reach `address`, and the server was not kept to this machine on purpose."""
    with suppress(ValueError):
        return bound_to in EVERY_INTERFACE and _is_this_machine(urlsplit(address).hostname)
    return False


def _is_this_machine(name: str | None) -> bool:
    with suppress(ValueError):
        return (address := ip_address(name or "")).is_loopback or address.is_unspecified
    return name == "localhost"
