import pytest
from driver import click, click_button, click_row
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from gui.tray.throw import THROW_SECONDS

MISCAST = "Miscast · 2 successes. Mastery 1 cancelled the 1; the 10 runs wild."


def test_a_whole_cast_by_mouse(app):
    app.pick_cell(2, 1)
    click_row(app.window.page.finder.list, 1)
    click_button(app.window, "Pool of 4 dice")
    app.dice.next = [7, 8, 2, 1]
    click(app.named("rollButton"))
    assert app.verdict == ""
    click(app.named("diceTray"))
    assert app.verdict == "Clean · 2 successes. Mastery 1 cancelled the 1."
    assert app.log == ["Morwen · Compel ghost, 8 7 2 1 · Clean, 2"]
    assert (
        app.named("diceTray").accessibleDescription() == "7 success, 8 success, 2 miss, 1 made safe"
    )
    assert app.named("spellGrid").hasFocus()


def test_a_whole_cast_by_keyboard(app):
    app.press("Down", "Left")
    app.type("]][=+-")
    assert (app.plan.choices.cell, app.plan.choices.need, app.plan.choices.pool) == ((2, 1), 2, 4)
    app.dice.next = [10, 1, 6, 2]
    app.press("Space")
    app.wait(THROW_SECONDS + 0.01)
    assert app.verdict == MISCAST


def test_typed_dice_are_a_whole_cast(app):
    app.pick_cell(2, 1)
    app.type("+0 1 6")
    assert app.message == "Enter casts 3 dice: 10 · 1 · 6"
    app.press("Return")
    assert app.verdict == MISCAST
    assert [(entry.dice, entry.typed) for entry in app.stored] == [((10, 1, 6), True)]
    assert (app.plan.choices.pool, app.named("diceEntry").text()) == (3, "")
    assert app.named("spellGrid").hasFocus()


def test_the_big_button_casts_dice_that_are_waiting(app):
    app.type("77")
    click_button(app.window, "Cast")
    assert app.stored[0].dice == (7, 7)
    assert app.named("spellGrid").hasFocus()


@pytest.mark.parametrize(
    ("text", "cause"), [("1 x", "not a face"), ("123456", "cap is 5"), ("106", "ambiguous")]
)
def test_bad_dice_get_a_message_and_stay(app, text, cause):
    app.cast(text)
    assert cause in app.message
    assert (app.named("diceEntry").text(), app.stored) == (text, [])
    app.press("Escape")
    assert app.named("spellGrid").hasFocus()


def everything_shown(app):
    panels = (
        app.talents.odds,
        app.window.workspace.journal,
        app.named("verdict"),
        app.window.page.controls,
    )
    words = [w.accessibleDescription() for w in app.window.findChildren(QWidget)]
    words += [label.text() for label in app.window.findChildren(QLabel)]
    return words, [panel.grab().toImage() for panel in panels]


def test_two_different_results_look_the_same_until_the_dice_stop(app):
    seen = []
    for faces in ((1, 1, 1, 1, 1), (10, 9, 8, 7, 6)):
        app.roll(*faces)
        app.wait(0.5)
        assert app.stored[-1].dice == faces
        seen.append(everything_shown(app))
        app.press("Ctrl+Z")
    assert seen[0] == seen[1]
    assert app.stored == []


@pytest.mark.parametrize(
    "meddle",
    [
        lambda app: app.press("Space"),
        lambda app: click(app.named("rollButton")),
        lambda app: app.press("Left", "Up"),
        lambda app: app.type("+]>"),
        lambda app: app.window.resize(1500, 900),
        lambda app: app.click_roster("Ilse"),
    ],
)
def test_nothing_done_mid_roll_changes_the_cast(app, meddle):
    app.pick_cell(2, 1)
    app.roll(10, 1, 6)
    app.wait(0.4)
    meddle(app)
    app.wait(0.7)
    app.wait(THROW_SECONDS)
    assert app.verdict == MISCAST
    assert len(app.log) == len(app.stored) == 1


def test_typing_a_cast_mid_roll_keeps_both(app):
    app.roll(9, 9)
    app.cast("234")
    assert [entry.dice for entry in app.stored] == [(9, 9), (2, 3, 4)]
    assert len(app.log) == 2


def test_space_as_the_dice_settle_is_a_late_skip(app):
    app.roll(5)
    app.wait(THROW_SECONDS + 0.01)
    app.press("Space")
    assert len(app.stored) == 1
    app.press("Space")
    assert len(app.stored) == 2


def test_a_held_space_rolls_once(app):
    app.roll(5)
    for _ in range(3):
        held = QKeyEvent(
            QEvent.Type.KeyPress, Qt.Key.Key_Space, Qt.KeyboardModifier.NoModifier, " ", True
        )
        QApplication.sendEvent(app.window.focusWidget(), held)
    assert (len(app.stored), app.verdict) == (1, "")


def test_a_pool_of_0_rolls_nothing(app):
    click_button(app.window, "Pool of 0 dice")
    app.press("Space")
    assert app.stored == []
    assert "nothing to roll" in app.message


def test_one_button_switches_the_same_cast_between_miscast_and_fizzle(app):
    app.pick_cell(2, 1)
    app.cast("0 1 6")
    click_button(app.window, "Fizzle instead")
    assert app.verdict.startswith("Fizzle")
    assert [entry.verdict for entry in app.stored] == ["fizzle"]
    click_button(app.window, "Miscast instead")
    assert (app.verdict, len(app.log)) == (MISCAST, 1)
    app.cast("0 0")
    assert not app.named("verdict").switch.isVisible()


def test_the_modifier_lasts_one_cast(app):
    app.pick_cell(2, 1)
    click_button(app.window, "Raise: GM modifier to Mastery")
    assert app.talents.grid_panel.sum.text().startswith(
        "Mastery 2 = Manipulate 1 + Essence 0 + 1 (modifier)"
    )
    app.cast("0 1 6")
    app.cast("0 1 6")
    assert [entry.verdict for entry in app.stored] == ["clean", "miscast"]


def test_practice_rolls_stay_out_of_the_log(app):
    app.pick_cell(2, 1)
    click_button(app.window, "Practice")
    app.cast("0 1 6")
    assert app.verdict == MISCAST
    app.press("Return")
    assert app.verdict.startswith("Fizzle")
    assert app.stored == app.log == []


def test_undo_and_redo_bring_back_the_same_dice(app):
    app.roll(9, 3)
    app.press("Space")
    verdict = app.verdict
    app.press("Ctrl+Z")
    assert (app.log, app.verdict) == ([], "")
    app.press("Ctrl+Shift+Z")
    assert (app.stored[0].dice, app.verdict) == ((9, 3), verdict)


def test_a_button_reached_by_tab_keeps_space(app):
    app.window.page.controls.practice.setFocus(Qt.FocusReason.TabFocusReason)
    app.press("Space")
    assert (app.plan.choices.practice, app.stored) == (True, [])


def test_a_number_field_keeps_its_digits_and_enter_leaves_it(app):
    field = app.window.page.controls.need.field
    field.setFocus()
    field.selectAll()
    app.cast("3")
    assert (app.plan.choices.need, app.stored) == (3, [])
    assert app.named("spellGrid").hasFocus()


def test_no_timer_runs_while_idle(app):
    app.roll(5, 6)
    app.wait(THROW_SECONDS + 0.01)
    app.wait(0.5)
    app.counted()
    assert not [timer for timer in app.window.findChildren(QTimer) if timer.isActive()]
