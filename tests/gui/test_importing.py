"""Spell lists come in by menu, drop or paste, through a preview that can put them right."""

import shutil

import openpyxl
import pytest
from cases import DATA
from driver import choose_file, choose_option, click, click_button, click_row, clipped
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog
from waiting import process_events

from engine import load_ruleset
from engine.talents.spells import Spell

LISTS = DATA / "spell-lists"


def names(app):
    return [each.name for each in app.plan.caster.spells]


def paste(app, text):
    QApplication.clipboard().setText(text)
    app.press("Ctrl+V")
    return app.dialog


def test_by_menu_drop_and_paste(app):
    app.act("import_spells")
    choose_file(app.window, LISTS / "workbook.xlsx")
    assert clipped(app.dialog) == []
    app.confirm()
    app.drop(LISTS / "as-a-grid.csv")
    assert "2 spells of the same name and cell will be updated" in app.dialog.remarks.text()
    app.confirm()
    assert names(app) == ["Rib Cage", "Ash Veil", "Marrow Song", "Tomb Seal"]
    assert app.plan.caster.spells[0].need == 3
    assert (
        "2 heading rows were skipped"
        in paste(app, (LISTS / "section-rows.csv").read_text()).remarks.text()
    )
    app.press("Esc")
    app.activate()
    copied = QMimeData()
    copied.setUrls([QUrl.fromLocalFile(LISTS / "twice.csv")])
    QApplication.clipboard().setMimeData(copied)
    app.press("Ctrl+V")
    assert "Rib Cage came twice" in app.dialog.remarks.text()
    QApplication.clipboard().clear()


@pytest.mark.parametrize(
    ("name", "notes", "remark"),
    [
        ("joined-code.md", ["", "Level 5."], "Columns left out: “Level”."),
        ("name-then-code.md", ["Level 10.", "Level 5."], ""),
        ("spells.json", ["Boils a pot", ""], ""),
        ("unnamed-last-column.csv", ["Boils a pot", ""], "Columns left out: column 5 (“p. 12”)."),
        ("no-header-level.tsv", ["", ""], "Columns left out: column 6 (“10”)."),
    ],
)
def test_a_public_list_is_dropped(app, name, notes, remark):
    app.use_rules(load_ruleset(LISTS / "five-by-ten.toml"))
    app.drop(LISTS / name)
    assert app.dialog.remarks.text() == remark
    assert [app.dialog.model.index(row, 6).data() for row in (0, 1)] == notes
    app.confirm()
    assert app.plan.caster.spells[:2] == (
        Spell("Kettle Song", "Creo", "Ignem", notes=notes[0]),
        Spell("Ask the Otter", "Intellego", "Animal", notes=notes[1]),
    )


def test_json_is_chosen_or_pasted(app):
    app.use_rules(load_ruleset(LISTS / "five-by-ten.toml"))
    app.act("import_spells")
    assert "*.json" in app.window.findChild(QFileDialog).selectedNameFilter()
    choose_file(app.window, LISTS / "spells.json")
    app.confirm()
    app.activate()
    paste(app, '[{"name": "Soft Stone", "arts": "MuTe"}]')
    app.confirm()
    assert names(app) == ["Kettle Song", "Ask the Otter", "Soft Stone"]


def test_a_column_with_no_heading_can_be_chosen(app):
    preview = paste(app, "Name,Cell,\nBolt,EvBo,4")
    choose_option(preview.columns["need"], "3: 4")
    app.confirm()
    assert app.plan.caster.spells == (Spell("Bolt", "Evoke", "Bone", 4),)


def test_a_wrong_row_is_fixed_or_left_out(app):
    preview = paste(
        app, "Name,Talent,Sphere\nA,Evoke,Fire\nB,Evoke,Bone\nC,Wish,Bone\nD,Evoke,Bone"
    )
    click(preview.confirm)
    assert app.dialog.fault.text().startswith("Row 2: the Sphere must be")
    assert names(app) == []
    click_row(preview.table, 0, 3)
    app.press("F2")
    QTest.keyClicks(QApplication.focusWidget(), "bea\r")
    process_events()
    assert preview.fault.text().startswith("Row 4: the Talent must be")
    click_button(preview, "Leave out 1 wrong row")
    click_row(preview.table, 3, 0)
    app.press("Space")
    assert preview.heading.text() == "2 spells for Morwen"
    app.confirm()
    assert app.plan.caster.spells == (Spell("A", "Evoke", "Beast"), Spell("B", "Evoke", "Bone"))


@pytest.mark.parametrize(
    ("row", "heading"),
    [
        (",Evoke,Bone,1,1", "Name"),
        ("A,Wish,Bone,1,1", "Talent"),
        ("A,Evoke,Fire,1,1", "Sphere"),
        ("A,Evoke,Bone,x,1", "Need"),
        ("A,Evoke,Bone,1,x", "Pool"),
        ("A,Evoke,Bone,1,1,stray", "Name"),
    ],
)
def test_the_preview_opens_on_the_wrong_cell(app, row, heading):
    preview = paste(app, f"Name,Talent,Sphere,Need,Pool\nB,Evoke,Bone,1,1\n{row}")
    cell = preview.table.currentIndex()
    assert cell.row() == 1
    assert preview.model.headerData(cell.column(), Qt.Orientation.Horizontal) == heading


def test_the_preview_shows_which_column_is_what_and_lets_it_change(app):
    preview = paste(app, "Code\tTitle\tArt\tForm\tCost\nx1\tBolt\tEv\tBo\t4")
    shown = {fact: each.currentText() for fact, each in preview.columns.items()}
    assert (shown["name"], shown["talent"], shown["need"]) == ("1: Code", "3: Art", "None")
    choose_option(preview.columns["name"], "2: Title")
    choose_option(preview.columns["need"], "5: Cost")
    app.confirm()
    assert app.plan.caster.spells == (Spell("Bolt", "Evoke", "Bone", 4),)


def test_another_encoding_can_be_chosen(app, tmp_path):
    app.drop(LISTS / "clean.csv")
    assert not app.dialog.encoding.isVisible()
    click(app.dialog.dismiss)
    (tmp_path / "short.csv").write_bytes("Name,Talent,Sphere\nžár,Evoke,Bone".encode("cp1250"))
    app.drop(tmp_path / "short.csv")
    preview = app.dialog
    choose_option(preview.encoding, "Cyrillic (Windows-1251)")
    assert preview.model.found.spells[0].name != "žár"
    choose_option(preview.encoding, "Central European (Windows-1250)")
    assert "read as Windows-1250" in preview.remarks.text()
    app.confirm()
    assert names(app) == ["žár"]


def test_another_sheet_can_be_chosen(app, tmp_path):
    book = openpyxl.Workbook()
    for name, spells in (("Ilse", "A"), ("Morwen", "BC")):
        sheet = book.create_sheet(name)
        for spell in spells:
            sheet.append([spell, "Evoke", "Bone"])
    book.save(tmp_path / "party.xlsx")
    app.drop(tmp_path / "party.xlsx")
    assert app.dialog.part.currentText() == "Morwen"
    choose_option(app.dialog.part, "Ilse")
    app.confirm()
    assert names(app) == ["A"]


@pytest.mark.parametrize("name", ["spells.yaml", "spells.docx", "photo.png", "spells"])
def test_a_file_that_is_not_read_is_never_a_damaged_campaign(start, tmp_path, name):
    (tmp_path / name).write_bytes(b"{}")
    app = start()
    for hand_over in (app.drop, start):
        app = hand_over(tmp_path / name) or app
        QTest.qWait(20)
        assert "Bonecast does not read" in app.dialog.text.text()
        assert "campaign" not in app.dialog.text.text().replace(str(tmp_path), "")


def test_a_campaign_opens_under_any_name(app, tmp_path):
    shutil.copy(DATA / "version-2.bonecast", tmp_path / "old.bak")
    app.drop(tmp_path / "old.bak")
    assert app.state.campaign.name == "old"
