"""Evenings, their summaries, and recaps."""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import datetime

import pytest
from cases import DATA
from table import Table

from engine.campaign.conditions import Condition
from engine.campaign.files import create_campaign, open_campaign
from engine.cli import main
from engine.exchange.recap import Recap
from engine.exchange.recap_blocks import markdown
from engine.play import intents as do
from engine.play.viewers import GM, TABLE
from engine.present.summary import summarise
from engine.talents.spells import Cell
from engine.wording import percent
from engine.work import Progress, finish

HOUR = 3600


@pytest.fixture
def clock(monkeypatch):
    now = [datetime(2026, 3, 6, 22).timestamp()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return now


def recap_of(table, viewer):
    log = table.game.log_for(viewer)
    return Recap("Barrow", log, log.evenings())


def text_of(table, viewer):
    return "".join(markdown(recap_of(table, viewer).blocks(Progress())))


def sizes(table):
    log = table.game.log_for(GM)
    return [sum(e.id in log.chapters.ids_of(each) for e in table.log) for each in log.evenings()]


def test_six_quiet_hours_start_an_evening_and_midnight_does_not(clock):
    table = Table()
    for hours in (0, 3, 5.9, 6.1, 1):
        clock[0] += hours * HOUR
        table.type(table.morwen, "567")
    assert sizes(table) == [3, 2]
    assert table.game.log_for(GM).evenings()[0].day == "Friday 6 March 2026"


def test_evenings_split_after_a_wrong_clock_is_put_right(clock):
    table = Table()
    year = 365 * 24
    for hours in (0, year, 24 - year, -1, 24):
        clock[0] += hours * HOUR
        table.type(table.morwen, "567")
    assert sizes(table) == [1, 1, 2, 1]


def test_any_change_keeps_an_evening_going_even_across_a_restart(clock, tmp_path):
    table = Table(create_campaign(tmp_path / "c.bonecast"))
    table.type(table.morwen, "567")
    clock[0] += 4 * HOUR
    table.do(do.NextTurn())
    table.game.close()
    clock[0] += 4 * HOUR
    table = Table(open_campaign(tmp_path / "c.bonecast"))
    table.type(table.morwen, "567")
    assert sizes(table) == [2]
    table.game.close()


def test_the_gm_starts_and_names_an_evening():
    table = Table()
    table.type(table.morwen, "567")
    table.do(do.StartEvening("The Mill"))
    table.type(table.morwen, "567")
    table.do(do.NameEvening(table.game.log_for(GM).evenings()[0].first_id, "The Crypt"))
    assert [each.name for each in table.game.log_for(GM).evenings()] == ["The Crypt", "The Mill"]


def test_an_older_log_is_grouped_by_the_same_gap(tmp_path):
    path = shutil.copy(DATA / "version-2.bonecast", tmp_path / "old.bonecast")
    with closing(sqlite3.connect(path)) as db, db:
        ids = [key for [key] in db.execute("SELECT id FROM log ORDER BY id")]
        for at, key in enumerate(ids):
            when = 1e9 + (at * 5 + (2 if at >= 2 else 0)) * HOUR
            db.execute(
                "UPDATE log SET payload = json_set(payload, '$.time', ?) WHERE id = ?", (when, key)
            )
    with closing(open_campaign(path)) as campaign:
        assert [each.first_id for each in campaign.chapters.evenings] == [ids[0], ids[2]]


def test_a_summary_names_the_worst_miscast_and_the_least_likely_success():
    table = Table()
    weakest = min(table.plan(table.morwen).caster.cells(), key=table.view.plan.caster.mastery)
    table.do(do.ChooseCell(table.morwen, weakest), do.Improvise(table.morwen, "Small slip"))
    table.type(table.morwen, "0 5")
    table.do(do.Improvise(table.morwen, "Big slip"))
    table.type(table.morwen, "0 0 6 7 8")
    table.do(do.Improvise(table.morwen, "Long shot"), do.Choose(table.morwen, need=3))
    table.type(table.morwen, "5 6 7", "2 2 2")
    rules = table.view.plan.caster.rules
    chance = finish(rules.count_odds(3, rules.terms(0, 3))).works()
    counts, worst, luckiest = finish(summarise(table.log))
    assert counts == "4 casts: 1 clean, 2 miscast, 1 too weak."
    assert worst.startswith("Worst miscast: Morwen's Big slip")
    assert luckiest == f"Least likely success: Morwen's Long shot, at {percent(chance)}."


def test_rounds_are_headed_by_their_fight():
    table = Table()
    for name in ("Crypt", "Mill"):
        table.do(do.StartFight(name, (table.morwen,)))
        table.type(table.morwen, "567")
        table.do(do.NextTurn())
        table.type(table.morwen, "567")
        table.do(do.EndFight((), ()))
    headings = [line.lstrip("# ") for line in text_of(table, GM).splitlines() if line[:3] == "###"]
    assert headings == ["Crypt", "Round 1", "Round 2", "Mill", "Round 1", "Round 2"]
    fights = [row[-1] for row in recap_of(table, GM).rows(Progress())]
    assert fights == ["Fight", *["Crypt"] * 3, *["Mill"] * 3]


def test_the_players_recap_holds_no_more_than_the_display():
    table = Table()
    table.do(do.Place((table.tobias,), is_gms=True), do.EditCaster(table.ilse, secret=True))
    table.do(do.ChooseCell(table.tobias, Cell(0, 0)), do.WriteNote("The miller lies"))
    table.type(table.tobias, "0 5 6")
    table.do(do.Correct(table.log[-1].ref, note="He is bluffing"))
    table.do(do.Advance(table.tobias, "talent", 0, 9))
    table.do(do.ChangeCondition(table.tobias, None, Condition("Cursed", -1)))
    table.type(table.ilse, "567")
    rows = recap_of(table, TABLE).rows(Progress())
    told = text_of(table, TABLE) + str(list(rows)[1:])
    assert "Old Tobias" in told
    for kept in ("miller", "bluffing", "Cursed", "Ilse", "Mastery", "Rank", "%"):
        assert kept not in told
        assert kept == "Mastery" or kept in text_of(table, GM)


def test_names_stay_text_in_markdown():
    table = Table()
    table.do(do.EditCaster(table.morwen, "<b>*Vex*"), do.WriteNote("# not a\nheading"))
    table.type(table.morwen, "567")
    assert r"**&lt;b&gt;\*Vex\***" in text_of(table, GM)
    assert r"> \# not a heading" in text_of(table, GM)


def test_the_command_lists_new_entries_as_events_and_no_evening(tmp_path, capsys):
    table = Table(create_campaign(tmp_path / "c.bonecast"))
    table.do(
        do.StartEvening("First"), do.WriteNote("Hello"), do.Advance(table.morwen, "talent", 0, 9)
    )
    table.do(do.ChangeCondition(table.morwen, None, Condition("Scar")))
    table.game.close()
    main(["log", str(tmp_path / "c.bonecast"), "--json"])
    assert [each["kind"] for each in json.loads(capsys.readouterr().out)] == ["event"] * 3
