"""Casting by typing, and slips that change nothing."""

import pytest
from driver import click, click_button, click_row, fill_in
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtWidgets import QAbstractSlider, QAbstractSpinBox, QApplication, QScrollBar
from waiting import process_events

from engine.play.intents import ImportSpells
from engine.talents.spells import Spell
from gui.shell.actions import ACTIONS

Modifier = Qt.KeyboardModifier


def rows(app):
    return [row.text for row in app.window.page.finder.list.source.rows]


def test_a_caster_a_spell_and_dice_are_typed_in_a_row(app):
    for text in ("tob", "see gh", "569"):
        app.cast(text)
    assert app.log == ["Old Tobias · See ghosts, 9 6 5 · Clean, 3"]
    app.cast("ma be")
    assert (app.plan.spell_name, app.named("spellGrid").currentIndex().column()) == (
        "Manipulate Beast",
        3,
    )
    assert (app.named("spellGrid").hasFocus(), app.named("spellEntry").text()) == (True, "")


@pytest.mark.parametrize("text", ["bone spear", "ыны", "σκιά", "hs np", "łowca"])
def test_no_bare_letter_is_a_command(app, text):
    before = app.state.view
    app.type(text)
    assert (app.named("spellEntry").text(), app.state.view) == (text, before)
    assert not [key for action in ACTIONS for key in action.keys if len(key) == 1 and key.isalpha()]


def test_arrows_pick_another_row(app):
    app.type("BONES")
    app.press("Down", "Return")
    assert (app.plan.choices.cell, app.plan.choices.spell) == ((3, 2), "Mend bones")


@pytest.mark.parametrize("typed", ["", "s"])
def test_arrows_in_the_spell_field_move_through_a_matrix_casters_list(app, typed):
    spells = app.window.page.finder.list
    app.press("Ctrl+4", "Ctrl+F")
    app.type(typed)
    first = spells.currentIndex().row()
    app.press("Down")
    assert spells.currentIndex().row() == first + 1
    app.press(*["Up"] * 20)
    assert spells.currentIndex().row() == 0
    assert app.named("spellEntry").hasFocus()


def test_an_improvised_spell_is_logged_offered_again_and_kept_with_one_click(app):
    app.type("marrow lance")
    assert rows(app) == ["Improvise in Evoke Bone"]
    app.press("Return")
    app.cast("567")
    assert (app.log[0], app.plan.spell_name) == (
        "Morwen · Marrow lance, 7 6 5 · Clean, 3",
        "Evoke Bone",
    )
    assert "Marrow lance" in rows(app)
    click_button(app.window, "Add to spellbook")
    assert app.plan.caster.spells == (Spell("Marrow lance", "Evoke", "Bone"),)
    assert not app.talents.notes.isVisible()


def test_a_chosen_spell_shows_its_notes_and_escape_unchooses_it(app):
    app.state.intent(
        ImportSpells(
            app.plan.caster.id, (Spell("Rib cage", "Evoke", "Beast", notes="Holds one foe"),)
        )
    )
    height = app.named("spellGrid").height()
    app.cast("rib")
    assert (app.talents.notes.notes.text(), app.named("spellGrid").height()) == (
        "Holds one foe",
        height,
    )
    app.press("Escape")
    assert (app.plan.spell_name, app.talents.notes.isVisible()) == ("Evoke Beast", False)


def test_a_matrix_caster_types_a_spell_too_and_a_miss_keeps_its_text(app):
    app.cast("ansel")
    app.cast("pyre")
    assert app.plan.spell_name == "Pyre Light"
    app.cast("zz")
    assert (app.named("spellEntry").text(), app.plan.spell_name) == ("zz", "Pyre Light")


@pytest.mark.parametrize(
    ("text", "faces", "logged"),
    [("2d6+1", [3, 5], "2d6+1, 5 3 · Rolled 9"), ("d20", [17], "d20, 17 · Rolled 17")],
)
@pytest.mark.parametrize("field", ["spellEntry", "diceEntry", "spellGrid"])
def test_a_plain_roll_is_thrown_and_logged_from_either_field(app, field, text, faces, logged):
    app.named(field).setFocus()
    app.dice.next = list(faces)
    app.cast(text)
    assert (app.verdict, app.named("spellGrid").hasFocus()) == ("", True)
    app.press("Space")
    assert app.log == [f"Morwen · {logged}"]


def test_no_field_keeps_the_keys_or_its_filter_after_a_click_elsewhere(app):
    usual = rows(app)
    app.type("gho")
    click_button(app.window, "Pool of 4 dice")
    assert (rows(app), app.named("spellGrid").hasFocus()) == (usual, True)
    click(app.window.page.controls.need.field)
    click(app.named("oddsHistogram"))
    app.type("77")
    click_button(app.window, "Secret")
    app.cast("3")
    assert (app.stored[0].dice, app.stored[0].need) == ((7, 7, 3), 1)
    app.type("gho")
    click_row(app.window.page.finder.list, 1)
    assert (app.plan.spell_name, app.named("spellGrid").hasFocus()) == ("Compel ghost", True)


@pytest.mark.parametrize("caster", ["Ctrl+1", "Ctrl+4"])
def test_the_wheel_changes_only_a_focused_control(app, caster):
    def wheel(widget):
        middle, notch = QPointF(widget.rect().center()), QPoint(0, 120)
        event = QWheelEvent(
            middle,
            middle,
            QPoint(),
            notch,
            Qt.MouseButton.NoButton,
            Modifier.NoModifier,
            Qt.ScrollPhase.NoScrollPhase,
            False,
        )
        QApplication.sendEvent(widget, event)
        process_events()

    app.press(caster)
    before = app.plan
    kinds = (app.window.findChildren(kind) for kind in (QAbstractSpinBox, QAbstractSlider))
    controls = [
        each
        for found in kinds
        for each in found
        if each.isVisible() and not isinstance(each, QScrollBar)
    ]
    for control in controls:
        wheel(control)
    assert (app.plan, len(controls) > 1) == (before, True)
    controls[0].setFocus()
    wheel(controls[0])
    assert app.plan != before


def test_nothing_that_writes_repeats_with_a_held_key(app):
    app.pick_cell(2, 1)
    app.cast("5")
    app.cast("016")
    revision = app.state.campaign.revision
    for key in ("Return", *(key for action in ACTIONS for key in action.keys)):
        both = QKeySequence(key)[0]
        text = " " if key == "Space" else key if len(key) == 1 else ""
        app.send_key(both.key(), text, both.keyboardModifiers(), held=True)
    assert (app.state.campaign.revision, app.dialog) == (revision, None)


@pytest.mark.parametrize(
    "modifiers", [Modifier.ControlModifier | Modifier.AltModifier, Modifier.GroupSwitchModifier]
)
def test_symbols_typed_with_altgr_count(app, modifiers):
    for symbol in "]]>>[<":
        app.send_key(ord(symbol), symbol, modifiers)
    assert (app.plan.choices.need, app.plan.choices.modifier) == (2, 1)


def test_practice_is_plain_to_see_and_ends_with_a_change_of_caster(app):
    banner = app.window.page.cast_panel.practice
    app.press("Ctrl+Shift+P")
    assert (banner.isVisible(), app.named("rollButton").text()) == (True, "Practise")
    app.press("Ctrl+2")
    app.cast("5")
    assert (banner.isVisible(), len(app.stored)) == (False, 1)


@pytest.mark.parametrize("typed", ["77", "gho"])
def test_secret_is_switched_on_from_a_field_without_losing_its_text(app, typed):
    app.type(typed)
    app.press("Ctrl+U")
    assert (app.plan.is_secret, app.window.focusWidget().text()) == (True, typed)


def test_secrets_are_hidden_from_a_dialog_which_waits_with_what_was_typed(app):
    app.press("Ctrl+U", "F2")
    fill_in(app.dialog.name, "Vecna")
    app.press("Ctrl+Shift+H")
    assert (app.dialog, app.window.page.hidden_notice.isVisible()) == (None, True)
    app.activate()
    app.press("Ctrl+Shift+H")
    assert app.dialog.name.text() == "Vecna"
