"""A campaign from its first caster to its recap."""

import csv
import shutil
import sqlite3
import time
from contextlib import closing

import pytest
from cases import DATA
from driver import (
    choose_file,
    choose_in_menu,
    choose_option,
    click,
    click_button,
    click_row,
    fill_in,
)
from msgspec.structs import replace
from pypdf import PdfReader
from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QPushButton
from waiting import process_events, until_counted

from engine import load_ruleset
from engine.campaign.conditions import Condition
from engine.exchange.caster_files import write_caster
from engine.play.intents import ChangeCondition, ChangeSpell, ImportSpells
from engine.talents.spells import Cell, Spell
from gui.widgets.progress import ProgressDialog

GM, PLAYERS = "The GM: the whole record", "The players: a story, with no secrets"


def new_campaign(app, name, game=0):
    app.act("new")
    app.type(name)
    click_row(app.dialog.game.list, game)
    app.confirm()


def deal(app, *cells):
    grid = app.dialog.grid
    for cell in cells:
        click(grid, grid.box(Cell(*cell)).center().toPoint())


def start_export(app, path, audience, form):
    app.act("export_recap")
    if app.dialog.evenings.ticked(False):
        click_button(app.dialog, "All")
    choose_option(app.dialog.audience, audience)
    choose_option(app.dialog.form, form)
    click(app.dialog.confirm)
    choose_file(app.window, path)


def export(app, path, audience, form):
    start_export(app, path, audience, form)
    app.finish_saving()
    if path.suffix != ".pdf":
        return path.read_text(encoding="utf-8-sig")
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def test_two_evenings_from_new_campaign_to_both_recaps(start, tmp_path, monkeypatch):
    app = start()
    new_campaign(app, "Barrow Kings")
    assert app.roster == []
    click_button(app.window, "Add the first caster")
    app.type("Vex")
    deal(app, (0, 0))
    app.confirm()
    app.pick_cell(0, 0)
    mastery, sphere = app.plan.mastery, app.plan.caster.rules.spheres[0]
    app.cast("grave gate")
    app.cast("0 0 0 0 0")
    click_button(app.window, "Edit the consequence")
    fill_in(app.dialog.text, "Withered hand")
    app.confirm()
    click_button(app.window, "Leave on caster…")
    app.dialog.change.setValue(-1)
    app.confirm()
    app.act("name_evening")
    app.cast("The Crypt")
    app.activate()
    app.press("Ctrl+Shift+J")
    app.cast("The miller lies")

    later = time.time() + 7 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    app = start()
    assert app.roster == ["Vex", f"Withered hand, {sphere} −1"]
    assert app.plan.mastery == mastery - 1
    app.state.intent(ChangeCondition(app.plan.caster.id, None, Condition("Aid", 1, rounds_left=1)))
    app.act("advance")
    until_counted(app.dialog.slicer)
    gain = app.dialog.gains.source.rows[0]
    assert gain.hint == f"Mastery {mastery - 1} → {mastery}"
    assert "%" in gain.tag
    app.confirm()
    app.cast("marrow lance")
    app.cast("567")
    app.press("Ctrl+U")
    app.cast("hidden hex")
    app.cast("567")

    story = export(app, tmp_path / "players.pdf", PLAYERS, "PDF")
    record = export(app, tmp_path / "gm.md", GM, "Markdown")
    told = (
        "The Crypt",
        "Vex cast Grave gate, and",
        "Withered hand Vex was marked by it",
        "rose to rank",
    )
    places = [story.index(each) for each in (*told, "Vex cast Marrow lance.")]
    assert places == sorted(places)
    assert record.count("\n## ") == 2
    for kept in ("The miller lies", "Hidden hex"):
        assert (kept in record, kept in story) == (True, False)


def test_a_party_of_four_with_their_own_ranks_takes_few_clicks(app, monkeypatch):
    clicks, real_click = [], QTest.mouseClick
    new_campaign(app, "Party")
    monkeypatch.setattr(QTest, "mouseClick", lambda *how: (clicks.append(how), real_click(*how)))
    for at, name in enumerate(("Vex", "Oda", "Pell", "Ruth")):
        click_button(app.window.workspace.roster, "Add Casters")
        app.type(name)
        deal(app, *(((at + n) % 4, (at - n) % 4) for n in range(2)))
        app.confirm()
    party = app.state.view.casters
    assert len(clicks) <= 30
    assert len({(each.talent_ranks, each.sphere_ranks) for each in party}) == 4
    for at, each in enumerate(party):
        assert each.mastery(Cell(at, at)) == max(each.talent_ranks) + max(each.sphere_ranks)


def test_ranks_swap_by_drag_and_level_shows_only_for_the_matrix(app):
    before = app.plan.caster.talent_ranks
    app.act("edit_caster")
    sheet, grid = app.dialog, app.dialog.grid
    assert not sheet.level.isVisible()
    first, second = (grid.box(Cell(at, -1)).center().toPoint() for at in (0, 1))
    QTest.mousePress(grid, Qt.MouseButton.LeftButton, pos=first)
    QTest.mouseRelease(grid, Qt.MouseButton.LeftButton, pos=second)
    app.confirm()
    assert app.plan.caster.talent_ranks == (before[1], before[0], *before[2:])
    app.act("edit_caster")
    choose_option(app.dialog.system_choice, "Spell Matrix")
    assert (app.dialog.level.isVisible(), app.dialog.grid.isVisible()) == (True, False)


def test_new_casters_take_the_campaigns_game_and_not_the_selected_casters(app):
    new_campaign(app, "Chants", game=1)
    for name in ("Vex", "Oda"):
        app.act("add_caster")
        app.cast(name)
        app.activate()
        assert app.plan.caster.uses_matrix
        app.use_rules(load_ruleset("doubles"))


def test_one_action_clears_the_samples_and_they_stay_away(start):
    app = start()
    click_button(app.window, "Clear the samples")
    app.press("Space", "Ctrl+Return")
    app = start()
    assert (app.roster, app.stored) == ([], [])


@pytest.mark.parametrize("action", ["add_caster", "add_spell", "condition", "new"])
def test_esc_asks_before_it_drops_typed_text(app, action):
    app.act(action)
    form = app.dialog
    app.type("Half a thought")
    app.press("Escape")
    click_button(app.dialog, "Keep Editing")
    assert (app.dialog, form.name.text()) == (form, "Half a thought")
    app.press("Escape")
    click_button(app.dialog, "Drop It")
    assert app.dialog is None


def test_a_spell_outside_this_grid_keeps_its_cell(app):
    app.state.intent(ImportSpells(app.plan.caster.id, (Spell("Zap", "Create", "Lightning"),)))
    app.open_plan()
    app.act("edit_spell")
    fill_in(app.dialog.name, "Zot")
    app.confirm()
    assert app.plan.caster.spells[-1] == Spell("Zot", "Create", "Lightning")


def test_an_own_spell_hides_the_example_of_its_name(app):
    example = app.state.view.examples[0]
    own = replace(example, name=example.name.upper(), notes="Mine")
    app.state.intent(ChangeSpell(app.plan.caster.id, None, own))
    left = app.plan.caster.examples_left(app.state.view.examples)
    assert list(left) == list(app.state.view.examples[1:])


def test_an_update_lists_changed_rules_and_waits(app, tmp_path):
    before = app.plan.caster
    write_caster(
        tmp_path / "m.toml",
        replace(
            before, rules=replace(before.rules, scoring=replace(before.rules.scoring, target=2))
        ),
    )
    app.act("import_caster")
    choose_file(app.window, tmp_path / "m.toml")
    assert app.dialog.rule_changes.toPlainText().startswith("Was: ")
    assert not app.dialog.takes_rules.isChecked()
    app.press("Space")
    assert app.plan.caster == before


def test_the_journal_has_headings_and_filters_for_evenings_and_fights(app):
    app.cast("567")
    app.act("new_evening")
    app.press("Ctrl+J")
    assert app.window.workspace.journal.begun.isVisible()
    app.press("Ctrl+J")
    app.act("start_fight")
    app.cast("Mill")
    app.activate()
    app.cast("222")
    app.press("Ctrl+J")
    journal = app.window.workspace.journal
    until_counted(journal.list.slicer)
    assert not journal.begun.isVisible()
    new, old = journal.list.heading(0), journal.list.heading(1)
    assert (new.stretch, old.stretch) == ("Mill · Round 1", "")
    assert journal.list.summary(new.evening) == ["1 cast: 1 too weak."]
    choose_in_menu(journal.filter.menu(), "Fight", "Mill")
    assert [row.value.dice for row in journal.model.rows] == [(2, 2, 2)]
    choose_in_menu(journal.filter.menu(), "Evening", "Any")
    assert len(app.log) == 2


@pytest.mark.parametrize(("locale", "separator"), [("de_DE", ";"), ("en_GB", ",")])
def test_csv_has_the_locales_separator(app, tmp_path, locale, separator):
    app.cast("567")
    usual = QLocale()
    QLocale.setDefault(QLocale(locale))
    try:
        text = export(app, tmp_path / "log.csv", GM, "CSV, for a spreadsheet")
    finally:
        QLocale.setDefault(usual)
    assert [row["Caster"] for row in csv.DictReader(text.splitlines(), delimiter=separator)] == [
        "Morwen"
    ]


def test_saving_offers_to_show_the_file_and_remembers_the_folder(start, tmp_path, monkeypatch):
    app, shown = start(), []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: shown.append(url.toLocalFile()))
    app.cast("567")
    export(app, tmp_path / "recap.md", PLAYERS, "Markdown")
    assert app.window.top_bar.notice.text() == "Saved recap.md."
    click_button(app.window, "Show")
    assert shown == [tmp_path.as_posix()]
    app = start()
    app.act("export_caster")
    assert app.window.findChild(QFileDialog).directory().path() == tmp_path.as_posix()


@pytest.mark.parametrize("form", ["PDF", "Markdown"])
def test_a_cancelled_export_leaves_the_old_file(app, tmp_path, monkeypatch, form):
    folder = tmp_path / "out"
    folder.mkdir()
    (folder / "recap.old").write_text("Last week")
    app.cast("567")
    steps = iter(range(10**9))
    monkeypatch.setattr("gui.widgets.progress.perf_counter", lambda: next(steps) / 100)
    monkeypatch.setattr(
        QFileDialog,
        "setDefaultSuffix",
        lambda box, _: box.setOption(QFileDialog.Option.DontConfirmOverwrite),
    )
    start_export(app, folder / "recap.old", GM, form)
    assert isinstance(app.dialog, ProgressDialog)
    app.dialog.dismiss.click()
    process_events()
    assert [each.read_text() for each in folder.iterdir()] == ["Last week"]


def test_an_old_campaign_with_no_log_has_no_evening_to_name_yet(start, tmp_path):
    path = tmp_path / "old.bonecast"
    shutil.copy(DATA / "version-1.bonecast", path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DELETE FROM log")
    app = start(path)
    buttons = app.window.workspace.journal.findChildren(QPushButton)
    name = next(each for each in buttons if each.text() == "Name the Evening…")
    assert not name.isEnabled()
    app.cast("56")
    assert name.isEnabled()
