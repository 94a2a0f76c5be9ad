"""Getting phones connected: the choice of address, the links, and what the GM is told."""

import json
import socket
from types import SimpleNamespace

import aiohttp
import pytest
from driver import click, click_button, click_row, clipped
from phones import links_of
from PySide6.QtWidgets import QLabel
from waiting import until

from gui.phones.addresses import addresses

LOOPBACK = ("127.0.0.1", "lo", 8)
WIFI = ("192.168.1.5", "wlan0", 24)
OTHER_WIFI = ("10.4.0.9", "wlan0", 16)
VPN = ("10.8.0.2", "WireGuard Tunnel", 24)


class OnlyThisComputer(socket.socket):
    """It listens on 127.0.0.1, whatever address it is said to have."""

    def getsockname(self):
        return self.said_address, super().getsockname()[1]


@pytest.fixture
def network(monkeypatch):
    """The made-up adapters of this computer, as a list that a test may change."""
    adapters = [LOOPBACK]
    create_server = socket.create_server

    def get_adapters():
        return [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, network_prefix=prefix)])
            for ip, name, prefix in adapters
        ]

    def listen_here(place):
        listener = OnlyThisComputer(fileno=create_server(("127.0.0.1", place[1])).detach())
        listener.said_address = place[0]
        return listener

    monkeypatch.setattr("ifaddr.get_adapters", get_adapters)
    monkeypatch.setattr("socket.create_server", listen_here)
    for module in ("hub", "dialog"):
        monkeypatch.setattr(f"gui.phones.{module}.SECONDS_BETWEEN_LOOKS", 0.01)
    return adapters


def turned_on(app):
    app.act("phones")
    click_button(app.dialog, "Turn on")
    return app.dialog


def pick(dialog, ip):
    dialog.address.set_value(ip)
    dialog.address.activated.emit(dialog.address.currentIndex())


def statuses(dialog):
    return [row.detail for row in dialog.casters.source.rows]


def test_the_dialog_hands_out_links_that_last_and_can_be_renewed(start, room, network, home):
    app = start()
    assert not app.window.top_bar.phones.isVisible()
    dialog = turned_on(app)
    click_row(dialog.casters, 2)
    link = dialog.link.text()
    assert (dialog.code.link, dialog.whose.text(), clipped(dialog)) == (link, "Ilse: scan this", [])

    app = start()
    with pytest.raises(aiohttp.ClientConnectorError):
        room.get(link)
    click(app.window.top_bar.phones)
    phone = room.join(link)
    assert link.rpartition("/")[2].encode() not in (home / "default.bonecast").read_bytes()
    click_row(app.dialog.casters, 2)
    click(app.dialog.renew)
    click_button(app.dialog, "Renew")
    assert (phone.ask_for_news().status, room.get(link).status) == (404, 404)
    assert statuses(app.dialog)[2] == "Not connected: nothing has arrived"
    assert room.get(app.dialog.link.text()).status == 200


def test_each_row_says_how_far_its_phone_has_got(app, room, network, monkeypatch):
    dialog = turned_on(app)
    links = links_of(app)
    room.get(links["Old Tobias"])
    room.join(links["Ilse"])
    assert statuses(dialog)[:3] == [
        "Not connected: nothing has arrived",
        "The page loaded, but is not live",
        "Live",
    ]
    monkeypatch.setattr("gui.phones.server.SECONDS_OF_SILENCE", 0)
    until(lambda: statuses(dialog)[2].startswith("Was live"))
    assert clipped(dialog) == []


@pytest.mark.parametrize(
    "unlikely",
    [
        ("192.168.56.1", "VirtualBox Host-Only Network", 24),
        ("192.168.64.1", "bridge100", 24),
        ("172.20.0.1", "Hyper-V Virtual Ethernet Adapter", 20),
        ("10.5.0.2", "NordLynx", 16),
        ("192.168.9.4", "utun3", 24),
        ("192.168.9.4", "Contoso Remote Access", 32),
        ("169.254.3.3", "Wi-Fi 2", 16),
        ("192.168.0.7", "Ethernet", 24),
        LOOPBACK,
    ],
)
@pytest.mark.parametrize(
    "wifi",
    [
        ("100.72.1.9", "Intel(R) Wi-Fi 6 AX201", 22),
        ("172.20.10.2", "en0", 28),
        ("192.168.137.1", "Microsoft Wi-Fi Direct Virtual Adapter", 24),
    ],
)
def test_wifi_comes_before_all_else(network, unlikely, wifi):
    network[:] = [unlikely, wifi]
    assert addresses() == [wifi, unlikely]


def test_an_evening_with_no_network_leaves_the_links_as_they_were(start, network):
    network.append(WIFI)
    link = turned_on(start()).link.text()
    assert link.startswith("http://192.168.1.5:")

    network.remove(WIFI)
    dialog = turned_on(start())
    assert "No phone can reach 127.0.0.1" in dialog.advice.text()
    assert "Join this computer to the players' Wi-Fi" in dialog.advice.text()
    network.append(WIFI)
    until(lambda: "Choose 192.168.1.5 above" in dialog.advice.text())
    assert clipped(dialog) == []

    dialog = turned_on(start())
    assert (dialog.link.text(), dialog.advice.token) == (link, "muted")


def test_a_file_from_the_last_release_keeps_its_links_but_not_127_0_0_1(start, network, home):
    app = start()
    token = "a" * 22
    tokens = {app.plan.caster.id: token}
    stored = {"address": "127.0.0.1", "port": 0, "goes_straight_through": True, "tokens": tokens}
    (home / "phones.json").write_text(json.dumps(stored))
    network.append(WIFI)
    dialog = turned_on(app)
    assert dialog.link.text().startswith("http://192.168.1.5:")
    assert (dialog.link.text().endswith(token), dialog.straight.isChecked()) == (True, True)


def test_a_vpn_is_used_again_only_if_the_gm_picked_it(start, network):
    network.append(VPN)
    assert "belongs to a VPN" in turned_on(start()).advice.text()
    network.append(WIFI)
    dialog = turned_on(start())
    assert dialog.address.value() == WIFI[0]
    pick(dialog, VPN[0])
    assert turned_on(start()).link.text().startswith("http://10.8.0.2:")


def test_the_list_follows_the_network_while_phones_are_off(app, network):
    app.act("phones")
    network.append(WIFI)
    until(lambda: app.dialog.address.value() == WIFI[0])


def test_the_gm_is_told_when_the_address_changes(app, network):
    network.append(WIFI)
    turned_on(app).cancel()
    network[1] = OTHER_WIFI
    chip = app.window.top_bar.phones
    until(lambda: chip.text() == "Phones cut off")
    click(chip)
    dialog = app.dialog
    assert "no longer has the address 192.168.1.5" in dialog.advice.text()
    assert (dialog.address.currentText(), clipped(dialog)) == ("192.168.1.5 (gone)", [])
    pick(dialog, OTHER_WIFI[0])
    assert "must scan their codes again" in dialog.advice.text()
    assert (dialog.link.text().startswith("http://10.4.0.9:"), chip.text()) == (True, "● 0 phones")


def test_when_nobody_arrives_it_says_what_to_try(app, network, monkeypatch):
    monkeypatch.setattr("gui.phones.dialog.SECONDS_BEFORE_HELP", 0.01)
    network.append(WIFI)
    dialog = turned_on(app)
    until(lambda: "a new network is Public" in dialog.advice.text())
    assert clipped(dialog) == []
    click(dialog.help)
    words = " ".join(each.text() for each in app.dialog.findChildren(QLabel))
    assert ("Private network" in words, "Allow an app" in words) == (True, True)
    assert clipped(app.dialog) == []


def test_the_gm_is_told_if_the_server_stops_and_one_click_restarts_it(app, room, network, home):
    link = links_of(app)["Ilse"]
    server = app.window.side.phones.hub._server
    # As asyncio does it. Windows refuses to watch a socket that is closed.
    server._loop.call_soon_threadsafe(server._loop.remove_reader, server._listener)
    server._loop.call_soon_threadsafe(server._listener.close)
    chip = app.window.top_bar.phones
    until(lambda: chip.text() == "Phones stopped")
    assert "Phones stopped" in app.window.page.controls.message.text()
    assert "listening socket was closed" in (home / "bonecast.log").read_text()
    click(chip)
    assert (room.get(link).status, chip.text()) == (200, "● 0 phones")
