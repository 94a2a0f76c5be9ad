"""The one socket that phones reach."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address

from engine.errors import BonecastError, quoted
from engine.textfile import cause

# Below the ports that systems hand out, so that it is likely to be free next week too.
_USUAL_PORTS = range(8617, 8627)


def listen(address: str, port: int, last_port: int) -> socket.socket:
    """Open the socket. Port 0 means any free one, and `last_port` if that can be had."""
    try:
        ip = IPv4Address("127.0.0.1" if address == "localhost" else address)
    except ValueError:
        raise BonecastError(f"{quoted(address)} is not an address such as 192.168.1.5.") from None
    if ip.is_unspecified:
        raise BonecastError("Phones are served on one address, not on all. Name that address.")
    if port == 0:
        preferred = (last_port, *_USUAL_PORTS) if last_port else _USUAL_PORTS
        for each in preferred:
            with suppress(OSError):
                return socket.create_server((str(ip), each))
    try:
        return socket.create_server((str(ip), port))
    except OSError as error:
        # Python adds the address in brackets, and our sentence has it already.
        why = cause(error).partition(" (")[0]
        raise BonecastError(f"Phones cannot be served on {ip}:{port} ({why}).") from error
