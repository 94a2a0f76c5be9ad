from driver import click, painted_labels
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtWidgets import QApplication
from waiting import process_events


def spoken(app, talent, sphere):
    index = app.named("spellGrid").model().index(talent, sphere)
    return index.data(Qt.ItemDataRole.AccessibleTextRole)


def test_cells_show_mastery_and_the_best_chance_at_the_need(app):
    app.type("]")
    app.counted()
    assert spoken(app, 0, 1) == "Commune Essence, Mastery 0, 35.0% clean with 3 dice"
    assert app.named("spellGrid").cells.best((1, 2))[0] == "91% with 5 dice"


def test_a_header_swaps_two_ranks_and_undo_swaps_them_back(app):
    click(app.named("spellGrid").verticalHeader().viewport(), QPoint(10, 10))
    menu = QApplication.activePopupWidget()
    assert [(each.text(), each.isEnabled()) for each in menu.actions()] == [
        ("Swap rank with Evoke (2)", True),
        ("Swap rank with Manipulate (1)", True),
        ("Swap rank with Assume (0)", False),
        ("", True),
        ("Advance…", True),
    ]
    click(menu, menu.actionGeometry(menu.actions()[0]).center())
    process_events()
    assert app.plan.caster.talent_ranks == (2, 0, 1, 0)
    assert "Mastery 4" in spoken(app, 0, 2)
    app.act("undo")
    assert "Mastery 2" in spoken(app, 0, 2)


def test_f1_shows_the_rules_and_keys(app):
    app.press("F1")
    assert "Each die that shows 5 or more is a success." in app.dialog.rules.toPlainText()
    assert "Practice" in app.dialog.keys.toPlainText()


def test_a_12_by_12_grid_shows_every_mastery_without_scrolling(app):
    names = tuple(f"Name {letter}" for letter in "ABCDEFGHIJKL")
    ranks = (0, 0, 0, 1, 1, 2, 3, 4, 5, 7, 10, 10)
    app.window.resize(1280, 640)
    app.use_rules(replace(app.plan.rules, talents=names, spheres=names, ranks=ranks))
    app.counted()
    grid, caster = app.named("spellGrid"), app.plan.caster
    painted = painted_labels(grid.viewport())
    masteries = [str(caster.mastery(cell)) for cell in caster.cells()]
    assert sorted(text for text, _ in painted) == sorted(masteries)
    # Each cell is a picture of its own.
    cell = QRectF(0, 0, grid.columnWidth(0), grid.rowHeight(0))
    assert [text for text, ink in painted if not cell.contains(ink)] == []
    assert (grid.verticalScrollBar().maximum(), grid.horizontalScrollBar().maximum()) == (0, 0)
