"""Who may reach the phones' server, its limits, and what it never sends."""

import json
import logging
import re
import subprocess
import sys
from urllib.parse import urlsplit

import aiohttp
import pytest
from cases import app_command
from driver import click, click_button, click_row, clipped
from msgspec.structs import replace
from phones import links_of
from waiting import until

from engine import BonecastError
from engine.campaign.caster import Caster
from engine.campaign.conditions import Condition
from engine.play import intents as do
from engine.talents.spells import Cell, Spell
from gui.phones.addresses import Address, unlikeliness
from gui.phones.server import LINK_ENDED


@pytest.fixture(autouse=True)
def only_this_computer(monkeypatch):
    monkeypatch.setattr("gui.phones.dialog.addresses", lambda: [Address("127.0.0.1", "lo")])


@pytest.fixture
def link(app):
    return links_of(app)["Ilse"]


def test_a_page_is_its_casters_and_carries_strict_headers(link, room):
    response = room.get(link)
    assert (response.status, response.headers["Referrer-Policy"]) == (200, "no-referrer")
    policy = response.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self'")
    assert "unsafe" not in policy
    assert "<h1>Ilse</h1>" in room.traffic[-1]
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/p/[\w-]{22}", link)


def test_a_wrong_token_host_or_origin_is_refused(link, room, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    root = link.rpartition("/")[0]
    for wrong in (
        link[:-1],
        link + "x",
        f"{root}/",
        f"{root}/é",
        root[:-2],
        f"{root}/x/phone.js",
        f"{link}/../../phones.json",
    ):
        assert room.get(wrong).status == 404
    for headers in (
        {"Host": "example.org"},
        {"Host": "127.0.0.1"},
        {"Origin": "http://example.org"},
        {"Origin": "null"},
    ):
        assert room.get(link, headers=headers).status == 403
    assert room.get(link, "POST", data="{}").status == 405
    assert not any("Ilse" in each for each in room.traffic)
    for wrong, origin in ((link, None), (link, "http://example.org"), (link[:-1], root[:-2])):
        with pytest.raises(aiohttp.WSServerHandshakeError):
            room.join(wrong, origin=origin)
    line = room.dial(link)
    line.sendall(f"GET {urlsplit(link).path} NONSENSE\r\n\r\n".encode())
    assert b" 400 " in room.elsewhere(line.recv, 999)
    assert link.rpartition("/")[2] not in caplog.text + "".join(capfd.readouterr())


@pytest.mark.parametrize("address", ["0.0.0.0", "anywhere", "::"])
def test_it_listens_on_one_address(app, address):
    with pytest.raises(BonecastError, match="address"):
        app.window.side.phones.hub.turn_on(address)


def test_connection_33_is_refused_and_idlers_lose_their_places(link, room, monkeypatch):
    monkeypatch.setattr("gui.phones.gate.SECONDS_TO_ASK", 2)
    lines = [room.dial(link) for _ in range(33)]
    assert room.elsewhere(lines[-1].recv, 99).startswith(b"HTTP/1.1 503")
    assert [room.elsewhere(each.recv, 99) for each in lines[:-1]] == [b""] * 32
    assert room.get(link).status == 200


def test_a_message_over_4_kb_is_refused(link, room):
    assert room.get(link, headers={"Padding": "x" * 4096}).status == 413
    phone = room.join(link)
    phone.say(json.dumps({"do": "tab", "value": "table"}).ljust(4096))
    phone.wait_for("Latest casts")
    phone.say(" " * 4097)
    assert phone.wait_for_close() == aiohttp.WSCloseCode.MESSAGE_TOO_BIG


def test_a_noisy_phone_is_cut_off_and_others_are_not(app, link, room, monkeypatch):
    noisy, quiet = room.join(link), room.join(links_of(app)["Morwen"])
    monkeypatch.setattr("gui.phones.gate.monotonic", lambda: 0)
    app.window.side.phones.hub._server._rates.clear()
    noisy.say(*['{"do": "step_need", "value": "1"}'] * 21)
    assert noisy.wait_for_close() == aiohttp.WSCloseCode.POLICY_VIOLATION
    assert room.get(link).status == 429
    quiet.tap("tab", "table")
    quiet.wait_for("Latest casts")


def test_nonsense_is_answered_and_changes_nothing(app, link, room, brisk):
    phone, revision = room.join(link), app.state.campaign.revision
    for message in ("{", "[" * 4000, '{"do": 3}', '{"do": "cell", "value": "a"}'):
        phone.say(message)
        phone.wait_for("not understood")
    for name, value, words in (
        ("spell", "x", "no longer there"),
        ("stance", "rash", "must be careful"),
        ("height", "3", "cannot do that"),
        ("improvise", " ", "1 to 200"),
    ):
        phone.tap(name, value)
        phone.wait_for(words)
    assert app.state.campaign.revision == revision


def test_a_resend_is_one_cast_and_the_verdict_waits_for_the_dice(app, link, room, brisk):
    app.window.side.phones.hub.let_through(True)
    phone, other = room.join(link), room.join(links_of(app)["Morwen"])
    app.dice.next, ticket = [7, 7, 7, 2, 2, 2], phone.ticket
    for _ in range(2):
        phone.tap("send", ticket=ticket)
    phone.wait_for("The dice are rolling")
    other.tap("stance", "careful")
    other.tap("send", ticket=other.ticket)
    phone.tap("cell", "0 0")
    phone.tap("tab", "table")
    phone.wait_for("None yet")
    assert (len(app.stored), app.state.game.dice_in_air) == (1, 3)
    assert not any("3 successes" in each for each in room.traffic)
    app.wait(5)
    phone.wait_for("nothing went wrong")
    other.wait_for("The dice are rolling")
    app.wait(5)
    phone.tap("send", ticket=ticket)
    phone.wait_for("Too weak")
    assert ([each.caster for each in app.stored], app.state.view.requests) == (
        ["Ilse", "Morwen"],
        (),
    )
    assert (app.plan.caster.name, app.plan.caster.stance) == ("Morwen", "careful")


def test_the_gm_changes_or_declines_a_cast_in_the_roster(app, link, room, brisk):
    phone = room.join(link)
    phone.tap("own", "5 5", phone.ticket)
    phone.wait_for("waiting for the GM")
    assert (
        app.roster[app.roster_row("Ilse") + 1]
        == "Assume Darkness, Take · F8, need 1 · own 5 5, Change or decline…"
    )
    assert app.window.top_bar.phones.text() == "● 1 phone · 1 waiting"
    app.press("Shift+F8")
    click_button(app.dialog, "Decline")
    app.activate()
    phone.wait_for("The GM declined")
    phone.tap("own", "5 5", phone.ticket)
    phone.wait_for("waiting for the GM")
    app.click_roster("Assume Darkness")
    app.dialog.need.setValue(3)
    assert clipped(app.dialog) == []
    app.confirm()
    phone.wait_for("needed 3 successes and got 2")


def test_an_evening_with_secrets_sends_none(app, room, brisk):
    def act(*intents):
        for intent in intents:
            state.intent(intent)
            state.land()
            for phone in phones:
                for tab, words in (
                    ("spells", "best"),
                    ("table", "Latest casts"),
                    ("cast", "Table"),
                ):
                    phone.tap("tab", tab)
                    phone.wait_for(words)

    state, links = app.state, links_of(app)
    morwen, tobias, ilse, ansel = (each.id for each in state.view.casters)
    phones = [room.join(links[name]) for name in ("Morwen", "Brother Ansel")]
    lich = replace(Caster.new("HUSH lich", app.plan.rules), secret=True, is_gms=True)
    foe = replace(Caster.new("Cultist", app.plan.rules), is_gms=True, notes="HUSH")
    act(
        do.AddCaster(lich),
        do.AddCaster(foe),
        do.StartFight("The gate", (lich.id, morwen, foe.id, ansel)),
        do.EditCaster(morwen, notes="HUSH: cursed"),
        do.ChangeSpell(morwen, None, Spell("Marrow", "Evoke", "Bone", notes="HUSH"), True),
        do.ChangeCondition(foe.id, None, Condition("HUSH ward", 2)),
        do.Improvise(lich.id, "HUSH curse"),
        do.Roll(lich.id),
        do.WriteNote("HUSH note"),
        do.NextTurn(),
        do.Select(morwen),
        do.ToggleSecret(morwen),
        do.Improvise(morwen, "HUSH betrayal"),
        do.TypeDice(morwen, "9 9"),
    )
    act(do.Pin(app.stored[-1].ref), do.Improvise(foe.id, "HUSH plan"), do.Unchoose(foe.id))
    act(do.Choose(ilse, Cell(0, 1)), do.TypeDice(ilse, "0 0 0"))
    prompt = app.stored[-1].prompt
    act(do.Correct(app.stored[-1].ref, note="HUSH aside"), do.Pin(app.stored[-1].ref))
    act(do.EditInPlay(state.view.in_play[-1].key, "note", "HUSH"), do.TypeDice(foe.id, "5 5"))
    act(do.Pin(app.stored[-1].ref))
    act(do.EditInPlay(state.view.in_play[-1].key, "hit_points", "7319"))
    act(do.EditCaster(tobias, "HUSH spy", secret=True), do.Undo(), do.Redo(), do.NextTurn())
    for link in links.values():
        room.get(link)
    sent = re.sub(r'(ticket|value)="[0-9a-f ]+"|/p/[\w-]+', "", " ".join(room.traffic))
    assert len(room.traffic) > 150
    assert [each in sent for each in ("Cultist", "Miscast", "The gate", "Marrow")] == [True] * 4
    for secret in (
        "HUSH",
        "7319 hp",
        "9 9",
        prompt[:25].partition("'")[0],
        lich.id,
        str(state.campaign.store.path),
    ):
        assert secret not in sent


def test_the_dialog_hands_out_links_that_last_and_can_be_renewed(start, room, monkeypatch, home):
    monkeypatch.setattr("gui.phones.dialog.SECONDS_BEFORE_HELP", 0.01)
    app = start()
    assert not app.window.top_bar.phones.isVisible()
    app.act("phones")
    click_button(app.dialog, "Turn on")
    until(lambda: "same Wi-Fi" in app.dialog.advice.text())
    click_row(app.dialog.casters, 2)
    link = app.dialog.link.text()
    assert (app.dialog.code.link, app.dialog.whose.text(), clipped(app.dialog)) == (
        link,
        "For Ilse",
        [],
    )

    app = start()
    with pytest.raises(aiohttp.ClientConnectorError):
        room.get(link)
    click(app.window.top_bar.phones)
    phone = room.join(link)
    assert [row.detail for row in app.dialog.casters.source.rows][1:3] == [
        "Not connected",
        "Connected",
    ]
    assert link.rpartition("/")[2].encode() not in (home / "default.bonecast").read_bytes()
    click_row(app.dialog.casters, 2)
    click(app.dialog.renew)
    click_button(app.dialog, "Renew")
    assert (phone.wait_for_close(), room.get(link).status) == (LINK_ENDED, 404)
    assert room.get(app.dialog.link.text()).status == 200


def test_a_link_ends_when_its_caster_leaves_the_party(app, link, room):
    phone = room.join(link)
    app.state.intent(do.Place((app.state.view.casters[2].id,), is_gms=True))
    assert (phone.wait_for_close(), room.get(link).status) == (LINK_ENDED, 404)
    app.state.intent(do.Undo())
    assert room.get(link).status == 200


def test_the_likeliest_address_comes_first():
    order = [
        Address("192.168.1.5", "wlan0"),
        Address("10.0.0.7", "Ethernet"),
        Address("192.168.56.1", "VirtualBox Host-Only Network"),
        Address("169.254.3.3", "eth1"),
        Address("127.0.0.1", "lo"),
    ]
    assert sorted(order[2:] + order[1::-1], key=unlikeliness) == order


def bonecast(*arguments, before=""):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(app_command(*arguments, before=before), text=True, **pipes)


def test_the_command_prints_each_link(room):
    with bonecast("--phones", "127.0.0.1:0") as process:
        try:
            lines = dict(process.stdout.readline().rstrip("\n").split("\t") for _ in range(4))
            assert list(lines) == ["Morwen", "Old Tobias", "Ilse", "Brother Ansel"]
            assert room.get(lines["Ilse"]).status == 200
            with bonecast("--phones", urlsplit(lines["Ilse"]).netloc) as second:
                assert "cannot be served" in second.communicate(timeout=60)[1]
                assert second.returncode == 2
        finally:
            process.kill()


def test_with_phones_off_no_socket_is_opened_and_none_of_it_is_imported():
    code = """
import sys
opened = []
sys.addaudithook(lambda event, _: opened.append(event) if event.startswith("socket.") else None)
from PySide6.QtTest import QTest
from gui.shell.launch import open_window
window = open_window()
window.state.roll_or_skip()
QTest.qWait(100)
window.close()
print(opened, {"aiohttp", "jinja2", "segno", "ifaddr", "gui.phones"} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)
    assert done.stdout == "[] set()\n", done.stderr
