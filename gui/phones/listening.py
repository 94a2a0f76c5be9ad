"""The one socket that phones reach."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address

from engine.errors import BonecastError, quoted
from engine.textfile import cause

# Below the ports that systems hand out, so that it is likely to be free next week too.
_USUAL_PORTS = range(8617, 8627)


def listen(address: str, port: int, last_port: int) -> socket.socket:
    """Port 0 is any free one: the last, if it can be had."""
    try:
        ip = IPv4Address("127.0.0.1" if address == "localhost" else address)
    except ValueError:
        raise BonecastError(f"{quoted(address)} is not an address such as 192.168.1.5.") from None
    if ip.is_unspecified:
        raise BonecastError("Phones are served on one address, not on all. Name that address.")
    for wanted in () if port else filter(None, (last_port, *_USUAL_PORTS)):
        with suppress(OSError):
            return socket.create_server((str(ip), wanted))
    try:
        return socket.create_server((str(ip), port))
    except OSError as error:
        why = cause(error).partition(" (")[0]
        raise BonecastError(f"Phones cannot be served on {ip}:{port} ({why}).") from error
