"""This machine's addresses, with the one that a phone in the room can likeliest reach first."""

import re
from enum import IntEnum
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

from gui.phones.links import Links

_VIRTUAL_MACHINES = (
    r"docker|podman|^cni|^lx[cd]|veth|virbr|vbox|virtualbox|vmnet|vmware|parallels|^vnic|qemu"
    r"|^br-|^bridge\d|wsl|hyper-v"
)
_VPNS = (
    r"tun|tap|^wg|wireguard|vpn|tailscale|^zt|zerotier|hamachi|nordlynx|mullvad|proton|warp"
    r"|anyconnect|pangp|fortinet|juniper|^ppp|ipsec"
)
_VIRTUAL = re.compile(f"{_VIRTUAL_MACHINES}|{_VPNS}", re.IGNORECASE)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|802\.11|^en0$|^ap\d", re.IGNORECASE)
# A network with a longer prefix has no room for a phone. Many VPNs hand out such addresses.
_LONGEST_PREFIX = 30


class Doubt(IntEnum):
    """Why a phone may not reach an address. The gravest has the highest number."""

    NONE = 0
    VIRTUAL = 1
    NO_NETWORK = 2
    THIS_COMPUTER_ONLY = 3


_WARNINGS = {
    Doubt.NONE: "",
    Doubt.VIRTUAL: "{ip} belongs to a VPN or a virtual machine, which phones seldom reach.",
    Doubt.NO_NETWORK: "{ip} is on no working network, so phones are unlikely to reach it.",
    Doubt.THIS_COMPUTER_ONLY: "No phone can reach {ip}, which is for this computer only.",
}
_GONE = "This computer no longer has the address {ip}, so the players' links do not work."


class Address(NamedTuple):
    ip: str
    adapter: str
    prefix: int = 24
    """How many of its bits name its network."""

    @property
    def words(self) -> str:
        is_local = self.doubt is Doubt.THIS_COMPUTER_ONLY
        return f"{self.ip} ({'this computer only' if is_local else self.adapter})"

    @property
    def doubt(self) -> Doubt:
        ip = IPv4Address(self.ip)
        if ip.is_loopback:
            return Doubt.THIS_COMPUTER_ONLY
        if ip.is_link_local:
            return Doubt.NO_NETWORK
        if _VIRTUAL.search(self.adapter) or self.prefix > _LONGEST_PREFIX:
            return Doubt.VIRTUAL
        return Doubt.NONE


def addresses() -> list[Address]:
    found = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            # An IPv6 address comes as a tuple.
            if isinstance(each.ip, str):
                found.append(Address(each.ip, adapter.nice_name, each.network_prefix))
    return sorted(found, key=_unlikeliness)


def address_to_use(found: list[Address], kept: Links) -> str:
    """Last time's address if it is as good as ever, so that links last. Or else the likeliest."""
    for each in found:
        is_trusted = each.doubt is Doubt.NONE or each.ip == kept.picked_address
        if each.ip == kept.address and is_trusted:
            return each.ip
    return found[0].ip if found else "127.0.0.1"


def is_gone(ip: str, found: list[Address]) -> bool:
    # Every loopback address works, though only one is listed.
    return not IPv4Address(ip).is_loopback and all(each.ip != ip for each in found)


def warning_on(ip: str, found: list[Address]) -> str:
    """Why phones may not reach this address, and what to do. It is empty if they should."""
    address = next((each for each in found if each.ip == ip), Address(ip, ""))
    trouble = _GONE if is_gone(ip, found) else _WARNINGS[address.doubt]
    if not trouble:
        return ""
    if found and found[0].doubt is Doubt.NONE:
        return f"{trouble.format(ip=ip)} Choose {found[0].ip} above."
    return f"{trouble.format(ip=ip)} Join this computer to the players' Wi-Fi, or to a hotspot."


def _unlikeliness(address: Address) -> tuple[Doubt, bool, bool, bool]:
    """A sort key: the signs that a phone cannot reach an address, the gravest first."""
    return (
        address.doubt,
        not _WIRELESS.search(address.adapter),
        not IPv4Address(address.ip).is_private,
        not address.ip.startswith("192.168."),
    )
