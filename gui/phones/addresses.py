"""This machine's addresses, with the one that a phone in the room can likeliest reach first."""

import re
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

_VIRTUAL = re.compile(
    r"docker|veth|virbr|vbox|virtualbox|vmnet|vmware|^br-|tun|tap|^wg|vpn|wsl|hyper-v|tailscale|^zt",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|^en0$|^ap\d", re.IGNORECASE)


class Address(NamedTuple):
    ip: str
    adapter: str

    @property
    def words(self) -> str:
        where = "this computer only" if IPv4Address(self.ip).is_loopback else self.adapter
        return f"{self.ip} ({where})"


def addresses() -> list[Address]:
    found = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            # An IPv6 address comes as a tuple.
            if isinstance(each.ip, str):
                found.append(Address(each.ip, adapter.nice_name))
    return sorted(found, key=unlikeliness)


def unlikeliness(address: Address) -> tuple[bool, ...]:
    """A sort key: the signs that a phone cannot reach an address, the gravest first."""
    ip = IPv4Address(address.ip)
    return (
        ip.is_loopback,
        ip.is_link_local,
        bool(_VIRTUAL.search(address.adapter)),
        not ip.is_private,
        not _WIRELESS.search(address.adapter),
        not address.ip.startswith("192.168."),
    )
