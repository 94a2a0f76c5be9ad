"""Who may reach the phones' server, its limits, and what it never sends."""

import gzip
import json
import logging
import re
import socket
import struct
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from cases import app_command
from driver import click_button, clipped
from msgspec.structs import replace
from phones import links_of
from waiting import until

from engine import BonecastError
from engine.campaign.caster import Caster
from engine.campaign.conditions import Condition
from engine.play import intents as do
from engine.talents.spells import Cell, Spell

MORE_NEED = '{"do": "step_need", "value": "1"}'
RESET_ON_CLOSE = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)


def need_of(phone):
    return int(re.search(r"Need\D*(\d+)", phone.text)[1])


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
    for name in ("open", "tap", "news"):
        for headers in ({}, {"Origin": "http://example.org"}, {"Origin": "null"}):
            assert room.get(f"{link}/{name}", "POST", headers=headers).status == 403
        assert (room.post(link[:-1], name).status, room.get(f"{link}/{name}").status) == (404, 405)
    assert not any("Ilse" in each for each in room.traffic)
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


def test_a_request_over_4_kb_is_refused(link, room):
    assert room.get(link, headers={"Padding": "x" * 4096}).status == 413
    phone = room.join(link)
    assert phone.send_as(1, MORE_NEED.ljust(4097)).status == 413
    phone.say(MORE_NEED.ljust(3500))
    assert need_of(phone) == 2


def test_a_packed_request_is_not_unpacked_past_the_limit(link, room):
    phone = room.join(link)
    headers = {"Origin": link.partition("/p/")[0], "Content-Encoding": "gzip"}
    packed = gzip.compress(MORE_NEED.ljust(500_000).encode())
    answer = room.get(
        f"{link}/tap?page={phone.page}&number=1", "POST", data=packed, headers=headers
    )
    assert "not understood" in answer.html


def test_a_noisy_phone_is_refused_and_others_are_not(app, link, room, monkeypatch):
    noisy, quiet = room.join(link), room.join(links_of(app)["Morwen"])
    monkeypatch.setattr("gui.phones.gate.monotonic", lambda: 0)
    app.window.side.phones.hub._server._rates.clear()
    statuses = [noisy.send_as(number, MORE_NEED).status for number in range(1, 22)]
    assert (statuses, room.get(link).status) == ([200] * 20 + [429], 429)
    quiet.tap("go", "table")
    quiet.wait_for("Latest casts")


def test_taps_keep_their_order_and_a_resend_is_one_tap(link, room, brisk):
    phone = room.join(link)
    statuses = [phone.send_as(number, MORE_NEED).status for number in (2, 1, 1, 3, 2, 1, "x")]
    assert statuses == [409, 200, 200, 409, 200, 200, 400]
    assert need_of(room.join(link)) == 3


def test_a_page_belongs_to_its_link(app, link, room):
    morwen = room.join(links_of(app)["Morwen"])
    room.traffic.clear()
    assert room.post(link, f"news?page={morwen.page}&seen=0").status == 409
    assert room.post(link, f"tap?page={morwen.page}&number=1", MORE_NEED).status == 409
    assert "Morwen" not in "".join(room.traffic)


def test_a_fifth_page_pushes_out_the_quietest_and_silent_ones_are_forgotten(
    app, link, room, brisk, monkeypatch
):
    monkeypatch.setattr("gui.phones.phone.SECONDS_TO_HOLD", 0.01)
    phones = [room.join(link) for _ in range(4)]
    phones[0].say(MORE_NEED)
    room.join(link)
    assert [each.send_as(1, MORE_NEED).status for each in phones] == [200, 409, 200, 200]
    monkeypatch.setattr("gui.phones.server.SECONDS_OF_SILENCE", 0)
    until(lambda: not app.window.side.phones.hub.connected)
    assert phones[0].ask_for_news().status == 409


def test_a_request_for_news_is_told_when_there_is_none(app, room, monkeypatch):
    monkeypatch.setattr("gui.phones.phone.SECONDS_TO_HOLD", 0.01)
    phone = room.join(links_of(app)["Ilse"])
    phone.tap("go", "table")
    assert phone.ask_for_news().status == 204
    app.cast("77")
    phone.wait_for("Morwen · Evoke Bone")


def test_connections_that_are_reset_do_not_stop_the_server(link, room):
    for _ in range(20):
        line = room.dial(link)
        line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, RESET_ON_CLOSE)
        line.close()
    assert room.get(link).status == 200


def test_nonsense_is_answered_and_changes_nothing(app, link, room, brisk):
    phone, revision = room.join(link), app.state.campaign.revision
    for message in (
        "{",
        "[" * 3500,
        b'{"do": "\xff"}',
        '{"do": 3}',
        '{"do": "cell", "value": "a"}',
    ):
        phone.say(message)
        phone.wait_for("not understood")
    for name, value, words in (
        ("spell", "x", "no longer there"),
        ("stance", "rash", "must be careful"),
        ("height", "3", "cannot do that"),
        ("improvise", "x" * 201, "1 to 200"),
        ("again", "x", "no longer there"),
        ("die", "x", "not understood"),
    ):
        phone.tap(name, value)
        phone.wait_for(words)
    assert app.state.campaign.revision == revision


@pytest.mark.parametrize(
    "saved",
    [
        "{",
        b"\xff",
        "[" * 3000,
        '{"read_until": 0, "trail": []}',
        '{"read_until": 0, "trail": ["notes", "notes"], "notes_of": "gone"}',
        '{"read_until": 0, "dice": [0]}',
        '{"read_until": 0, "dice": [11], "dice_tapped_at": 1e99}',
    ],
)
def test_a_page_that_was_kept_wrongly_opens_on_the_plan(link, room, saved):
    phone = room.join(link, saved)
    assert "Cast with" in phone.text
    assert "dice" not in json.loads(phone.saved)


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
    phone.tap("go", "table")
    phone.wait_for("None yet")
    assert (len(app.stored), app.state.game.dice_in_air) == (1, 3)
    assert not any("3 successes" in each for each in room.traffic)
    app.wait(5)
    phone.tap("go", "cast")
    phone.wait_for("nothing went wrong")
    other.wait_for("The dice are rolling")
    app.wait(5)
    phone.tap("send", ticket=ticket)
    phone.tap("send")
    phone.tap("go", "table")
    phone.wait_for("Too weak")
    assert ([each.caster for each in app.stored], app.state.view.requests) == (
        ["Ilse", "Morwen"],
        (),
    )
    assert (app.plan.caster.name, app.plan.caster.stance) == ("Morwen", "careful")


def test_the_gm_changes_or_declines_a_cast_in_the_roster(app, link, room, brisk):
    phone = room.join(link)
    phone.send_own("5 5")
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
    phone.tap("read")
    phone.send_own("5 5")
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
                    ("change", "Table"),
                    ("cast", "Table"),
                ):
                    phone.tap("go", tab)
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


def test_a_link_ends_when_its_caster_leaves_the_party(app, link, room):
    phone = room.join(link)
    app.state.intent(do.Place((app.state.view.casters[2].id,), is_gms=True))
    assert (phone.ask_for_news().status, room.get(link).status) == (404, 404)
    assert "This link has ended" in room.traffic[-1]
    assert "Ilse" not in room.traffic[-1]
    app.state.intent(do.Undo())
    assert (phone.ask_for_news().status, room.get(link).status) == (409, 200)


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
