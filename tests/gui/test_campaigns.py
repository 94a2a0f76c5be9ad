import sys

import pytest
from cases import DATA
from driver import (
    choose_file,
    choose_in_menu,
    choose_option,
    click_button,
    click_row,
    clipped,
    fill_in,
)
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from waiting import process_events

from engine.play.intents import ChangeSpell, DeleteEntry, EditCaster, TypeDice
from engine.talents.spells import Spell
from gui.shell.faults import report_exceptions


def add_caster(app, name, rules=None):
    app.act("add_caster")
    fill_in(app.dialog.name, name)
    if rules:
        choose_option(app.dialog.system_choice, rules)
    app.confirm()


def names(app):
    return app.roster


def test_a_first_start_is_castable_and_the_next_remembers_everything(start, home):
    app = start()
    assert (app.dialog, app.state.campaign.store.path) == (
        None,
        (home / "default.bonecast").resolve(),
    )
    app.press("Ctrl+2", "Down")
    app.type("]")
    app.press("Ctrl+Return")
    app.cast("7 7")
    app.type("+")
    pick = app.plan.choices
    app = start()
    assert (app.plan.caster.name, app.plan.choices, len(app.log)) == ("Old Tobias", pick, 1)
    assert (app.window.top_bar.round.text(), app.stored[0].round) == ("Round 2", 2)


def test_casters_are_added_renamed_duplicated_deleted_and_undone(app):
    add_caster(app, "<b>x</b> & y", "Doubles")
    assert app.plan.caster.talent_ranks == (0, 1, 2, 3)
    app.press("F2")
    fill_in(app.dialog.name, " ")
    app.confirm()
    assert "name" in app.dialog.fault.text()
    fill_in(app.dialog.name, "Vex")
    app.confirm()
    app.act("duplicate_caster")
    app.click_roster("Ilse")
    app.act("delete_caster")
    assert app.window.top_bar.notice.text() == "Deleted Ilse."
    assert names(app) == ["Morwen", "Old Tobias", "Brother Ansel", "Vex", "Vex 2"]
    click_button(app.window.top_bar.undo.parentWidget(), "Undo")
    for _ in range(2):
        app.act("undo")
    assert names(app) == ["Morwen", "Old Tobias", "Ilse", "Brother Ansel", "<b>x</b> & y"]


def test_each_caster_keeps_their_own_cell_pool_and_need(app):
    app.press("Up")
    app.type("+]")
    morwen = app.plan.choices
    app.press("Ctrl+3")
    assert (app.plan.choices.pool, app.plan.choices.need) == (3, 1)
    app.press("Ctrl+1")
    assert app.plan.choices == morwen


def test_a_caster_file_comes_back_as_update_or_add(app, tmp_path):
    path = tmp_path / "morwen.toml"
    app.act("export_caster")
    choose_file(app.window, path)
    path.write_text(path.read_text("utf-8").replace("level = 3", "level = 4"), "utf-8")
    for choice in ("Update", "Add as Another"):
        app.act("import_caster")
        choose_file(app.window, path)
        click_button(app.dialog, choice)
    levels = [(caster.name, caster.level) for caster in app.state.campaign.casters]
    assert levels == [
        ("Morwen", 4),
        ("Old Tobias", 3),
        ("Ilse", 3),
        ("Brother Ansel", 4),
        ("Morwen 2", 4),
    ]


def test_an_own_spell_sets_up_the_cast(app):
    app.act("add_spell")
    for field, text in (
        (app.dialog.name, "Rib cage"),
        (app.dialog.need, "3"),
        (app.dialog.pool, "5"),
    ):
        fill_in(field, text)
    app.confirm()
    app.press("Left", "Up")
    app.type("--[[")
    app.press("Ctrl+F")
    app.cast("rib")
    pick = app.plan.choices
    assert (pick.spell, pick.cell, pick.need, pick.pool) == ("Rib cage", (1, 2), 3, 5)
    click_button(app.window, "Edit the Chosen Spell")
    click_button(app.dialog, "Delete")
    assert app.plan.caster.spells == ()


def test_an_example_can_be_moved(app):
    click_row(app.window.page.finder.list, 0)
    click_button(app.window, "Edit the Chosen Spell")
    choose_option(app.dialog.sphere, "Beast")
    app.confirm()
    assert len(app.window.page.finder.list.source.rows) == 2


def test_spells_import_with_a_preview_and_never_by_half(app, tmp_path):
    QApplication.clipboard().setText("Name\tTalent\tSphere\nGood\tEvoke\tBone\nBad\tEvoke\tFire")
    app.press("Ctrl+V")
    assert "Row 3: the Sphere" in app.dialog.fault.text()
    click_button(app.dialog, "Cancel")
    app.act("import_spells")
    choose_file(app.window, DATA / "spell-lists" / "excel-semicolons-cp1252.csv")
    assert (app.dialog.model.rowCount(), app.plan.caster.spells) == (4, ())
    app.confirm()
    app.act("export_spells")
    choose_file(app.window, tmp_path / "out.csv")
    assert "Ælfric's rib cage,Evoke,Bone,3" in (tmp_path / "out.csv").read_text("utf-8")


def test_a_miscast_offers_a_prompt_to_redraw_edit_or_keep(app):
    app.window.resize(1280, 640)
    app.pick_cell(2, 1)
    app.cast("0 0 7")
    bar, serious = (
        app.window.page.consequence,
        app.state.campaign.settings.chart(app.plan.rules)["Essence"]["serious"],
    )
    first = bar.prompt.text()
    assert (bar.label.text(), clipped(app.window)) == ("Serious · suggestion", [])
    click_button(bar, "Draw another suggestion")
    assert {first, bar.prompt.text()} < set(serious)
    assert first != bar.prompt.text()
    app.press("Ctrl+K")
    assert app.stored[0].consequence == bar.prompt.text()
    click_button(bar, "Edit the consequence")
    fill_in(app.dialog.text, "Frogs.")
    app.confirm()
    assert app.stored[0].consequence == "Frogs."
    app.cast("7")
    assert not bar.isVisible()


def test_the_chart_and_guide_are_edited_per_campaign(app):
    app.act("game")
    app.dialog.tabs.setCurrentIndex(2)
    choose_option(app.dialog.chart.sphere, "Essence")
    fill_in(app.dialog.chart.tiers["minor"], "Hiccups.")
    app.dialog.tabs.setCurrentIndex(3)
    choose_option(app.dialog.guide.talent, "Manipulate")
    fill_in(app.dialog.guide.steps[0], "a wiggle")
    app.confirm()
    app.pick_cell(2, 1)
    app.cast("0 0")
    assert (app.window.page.consequence.prompt.text(), app.message) == (
        "Hiccups.",
        "Suggestion for need 1: a wiggle",
    )


def test_the_log_is_searched_filtered_and_shows_old_dice(app):
    app.cast("99")
    app.press("Ctrl+3")
    app.cast("23")
    app.cast("88")
    app.press("Ctrl+J")
    panel = app.window.workspace.journal
    fill_in(panel.search, "ilse")
    assert len(app.log) == 2
    choose_in_menu(panel.filter.menu(), "Result", "Too weak")
    click_row(panel.list, 0)
    assert app.named("diceTray").accessibleDescription() == "2 miss, 3 miss"
    click_button(panel, "Filtered: show all")
    assert len(app.log) == 3


def test_a_long_log_loads_as_it_scrolls(start):
    app = start()
    for _ in range(90):
        app.cast_faces((5,))
    app = start()
    app.press("Ctrl+J")
    assert len(app.log) == 40
    for _ in range(3):
        app.named("castLog").scrollToBottom()
        process_events()
    assert [row.value.id for row in app.window.workspace.journal.model.rows] == list(
        range(90, 0, -1)
    )


def test_a_cast_is_corrected_copied_repeated_and_deleted(app):
    app.pick_cell(2, 1)
    app.roll(10, 1, 6)
    app.press("Space", "Ctrl+E")
    fill_in(app.dialog.note, "Through the door")
    app.confirm()
    assert not app.stored[0].corrected
    app.press("Ctrl+E")
    fill_in(app.dialog.modifier, "1")
    app.confirm()
    assert (app.stored[0].dice, app.stored[0].verdict) == ((10, 1, 6), "clean")
    assert "(corrected)" in app.log[0]
    app.press("Ctrl+C")
    assert "Mastery 2 · need 1: [10 1 6] Clean" in QApplication.clipboard().text()
    app.press("Ctrl+2", "Ctrl+R", "Space")
    assert (app.stored[1].caster, app.stored[1].spell, len(app.stored[1].dice)) == (
        "Morwen",
        "Manipulate Essence",
        3,
    )
    app.act("delete_entry")
    assert len(app.stored) == len(app.log) == 1


def test_new_copy_recent_and_reopening_the_last(start, tmp_path):
    app = start()
    app.cast("5")
    app.act("save_copy")
    choose_file(app.window, tmp_path / "copy")
    app.act("new")
    app.cast("Winter")
    app.activate()
    assert (app.window.windowTitle(), app.log, app.verdict) == ("Winter – Bonecast", [], "")
    app.act("open")
    choose_file(app.window, tmp_path / "copy.bonecast")
    assert len(app.log) == 1
    choose_in_menu(app.menu("File"), "Open Recent", "Winter")
    assert start().state.campaign.name == "Winter"


def test_files_open_by_argument_drop_and_system_event(start, tmp_path):
    app = start(tmp_path / "Given.bonecast")
    assert app.state.campaign.name == "Given"
    app.act("export_caster")
    choose_file(app.window, tmp_path / "morwen.toml")
    app = start(tmp_path / "morwen.toml")
    click_button(app.dialog, "Add as Another")

    app.drop(DATA.parents[1] / "resources/presets/exact.toml")
    click_button(app.dialog, "I am the GM: open this game in the Rules Lab")
    assert app.window.side.lab.state.view.rules.name == "Exact"

    QApplication.sendEvent(
        QApplication.instance(), QFileOpenEvent(str(DATA / "spell-lists/clean.csv"))
    )
    assert app.dialog.windowTitle() == "Import Spells"


def test_two_windows_share_a_campaign(start):
    first = start()
    second = start(alongside=True)
    second.cast("5")
    first.activate()
    first.cast("6")
    assert (first.dialog, len(first.log)) == (None, 2)


def test_a_dialog_saves_only_what_was_changed_in_it(start):
    first = start()
    first.press("F2")
    dialog = first.dialog
    second = start(alongside=True)
    second.state.intent(
        ChangeSpell(second.plan.caster.id, None, Spell("Rib cage", "Evoke", "Bone"))
    )
    second.state.intent(EditCaster(second.plan.caster.id, level=9))
    fill_in(dialog.name, "Morwenna")
    first.confirm()
    caster = first.plan.caster
    assert (first.dialog, caster.name, caster.level, len(caster.spells)) == (None, "Morwenna", 9, 1)


def test_a_correction_of_a_cast_that_is_gone_is_refused_each_time(start):
    first = start()
    first.cast("77")
    first.press("Ctrl+E")
    dialog = first.dialog
    second = start(alongside=True)
    second.state.intent(DeleteEntry(second.stored[0].ref))
    second.state.intent(TypeDice(second.state.view.casters[2].id, "99"))
    fill_in(dialog.dice, "22")
    for _ in range(2):
        first.confirm()
        assert dialog.fault.text() == "That cast is no longer there."
    assert [(entry.caster, entry.dice) for entry in first.stored] == [("Ilse", (9, 9))]


def test_a_prompt_is_the_same_when_reopened_and_follows_a_correction(start):
    app = start()
    app.pick_cell(2, 1)
    app.cast("0 0")
    click_button(app.window, "Draw another suggestion")
    prompt = app.window.page.consequence.prompt.text()
    app = start()
    bar = app.window.page.consequence
    click_row(app.window.workspace.latest.list, 0)
    assert bar.prompt.text() == prompt
    app.press("Ctrl+E")
    fill_in(app.dialog.dice, "0 0 7 7 7")
    app.confirm()
    assert bar.label.text() == "Dire · suggestion"
    assert bar.prompt.text() in app.state.view.settings.chart(app.plan.rules)["Essence"]["dire"]


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_is_logged_and_shown(app, home, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    report_exceptions(app.window)
    app.cast("5")
    QTimer.singleShot(0, lambda: 1 / 0)
    process_events()
    assert "ZeroDivisionError" in app.dialog.text.text()
    assert "ZeroDivisionError" in (home / "bonecast.log").read_text()
    assert len(app.stored) == 1


def test_typed_dice_replace_the_old_ones_in_a_correction_and_a_repeat(app):
    app.cast("88")
    app.press("Ctrl+E", "7", "Return")
    app.activate()
    app.press("Ctrl+R")
    assert "Type the new dice" in app.message
    app.cast("9")
    assert [entry.dice for entry in app.stored] == [(7,), (9,)]
