import csv

import pytest
from driver import (
    choose_file,
    choose_in_menu,
    choose_option,
    click_button,
    clipped,
    fill_in,
    process_events,
)
from PySide6.QtGui import QImage

from engine import load_ruleset


@pytest.fixture
def lab(app):
    app.press("Ctrl+L")
    app.window.side.lab.resize(1280, 640)
    return counted(app.window.side.lab)


def counted(lab):
    while lab.state.slicer.is_busy:
        process_events()
    process_events()
    return lab


def test_the_lab_plots_the_rules_and_says_what_it_finds(lab):
    assert "35.000% = 7/20" in lab.plots.heat_map.hover_text(3, 0)
    assert "At Mastery 0, need 2, more than 3 dice is worse" in lab.reading.toPlainText()
    choose_option(lab.plots.measure, "Fizzle")
    assert "40.951%" in counted(lab).plots.heat_map.hover_text(5, 0)
    assert clipped(lab) == []


def test_four_rulesets_are_compared(lab):
    for box, name in zip(lab.plots.others, ("Doubles", "Exact", "Overreach"), strict=True):
        choose_option(box, name)
    lines = counted(lab).plots.curves.hover_text(2, 0).splitlines()
    assert [line.split(":")[0] for line in lines] == [
        "2 dice",
        "Draft (copy)",
        "Doubles",
        "Exact",
        "Overreach",
    ]
    assert "= 1/6," in lines[2]


def test_an_edit_moves_the_plots_and_saves_for_casters_to_use(app, lab):
    fields = lab.editor.form.fields
    fill_in(fields["name"], "<b>Gentle</b> & kind")
    fill_in(fields["mishap.fizzle"], "")
    fill_in(fields["scoring.target"], "3")
    assert "49.000%" in counted(lab).plots.heat_map.hover_text(2, 0)
    assert "shows 3 or more" in lab.reading.toPlainText()
    click_button(lab, "Save as house rules")
    assert app.state.campaign.undo_label == ""
    app.choose_system("<b>Gentle")
    assert app.plan.rules.scoring.target == 3

    fill_in(fields["scoring.target"], "4")
    click_button(lab, "Save as house rules")
    click_button(app.dialog, "Replace")
    assert lab.editor.start.value().scoring.target == 4
    assert app.plan.rules.scoring.target == 3


def test_an_illegal_form_says_why_and_cannot_be_saved(lab):
    fill_in(lab.editor.form.fields["mishap.miscast"], "1")
    assert "Face 1 is in both “Fizzle faces” and “Wild faces”" in lab.editor.status.text()
    assert not lab.editor.save.isEnabled()


@pytest.mark.parametrize("preset", ["uncapped", "ritual", "doubles", "exact"])
def test_the_form_holds_any_preset(lab, preset):
    lab.editor.form.show_rules(load_ruleset(preset))
    assert lab.editor.form.rules() == load_ruleset(preset)


def test_rules_export_and_import_and_a_wrong_file_changes_nothing(app, lab, tmp_path):
    choose_option(lab.editor.start, "Exact")
    click_button(lab, "Export…")
    choose_file(lab, tmp_path / "exact.toml")
    choose_option(lab.editor.start, "Draft")
    click_button(lab, "Import…")
    choose_file(lab, tmp_path / "exact.toml")
    assert lab.state.view.rules.name == "Exact (copy)"
    (tmp_path / "bad.toml").write_text("die = 7")
    click_button(lab, "Import…")
    choose_file(lab, tmp_path / "bad.toml")
    assert "bad.toml: `die` must be" in app.dialog.text.text()
    assert lab.state.view.rules.name == "Exact (copy)"


def test_the_table_and_plots_export(lab, tmp_path):
    fill_in(lab.editor.form.fields["name"], "=1+1")
    choose_in_menu(counted(lab).plots.export.menu(), "Table")
    choose_file(lab, tmp_path / "odds.csv")
    rows = list(csv.DictReader((tmp_path / "odds.csv").read_text("utf-8-sig").splitlines()))
    assert [rows[2][key] for key in ("Ruleset", "Pool", "Clean", "Clean rolls")] == [
        "'=1+1",
        "3",
        "0.35",
        "350",
    ]
    choose_in_menu(lab.plots.export.menu(), "Heat Map")
    choose_file(lab, tmp_path / "heat.png")
    assert QImage(str(tmp_path / "heat.png")).width() > 500
