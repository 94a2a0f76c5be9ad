"""The tray as the table sees it: a dragged throw, the reveal, and what is said aloud."""

from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QAccessible, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.play.intents import TypeDice
from engine.talents.spells import Cell
from engine.talents.suggestions import usual_chart
from gui.tray.reveal import REVEAL_SECONDS
from gui.tray.throw import THROW_SECONDS


def drag(app, start, end):
    tray = app.named("diceTray")
    QTest.mousePress(tray, Qt.MouseButton.LeftButton, pos=QPoint(*start))
    QTest.mouseMove(tray, QPoint(*end))
    QTest.mouseRelease(tray, Qt.MouseButton.LeftButton, pos=QPoint(*end))


def pixels(widget):
    image = widget.grab().toImage()
    return np.frombuffer(image.constBits(), np.uint8).astype(int)


@pytest.mark.parametrize("way", [(150, 0), (-150, 0), (0, 60), (0, -60)])
def test_a_drag_throws_the_dice_that_way_and_has_no_say_in_the_result(app, way):
    app.state.choose(pool=1)
    app.dice.next = [7]
    drag(app, (250, 70), (250 + way[0], 70 + way[1]))
    throw = app.named("diceTray").scene.throw
    moved = (throw.at(0.012).places - throw.at(0).places)[0] * (throw.width - 2, throw.depth - 2)
    if throw.hits[0].seconds > 0.017:
        assert moved @ way > 0.9 * np.linalg.norm(moved) * np.linalg.norm(way)
    assert throw.at(0).places[0, 0] == pytest.approx(0.5 - np.sign(way[0]) / 2, abs=0.05)
    assert [entry.dice for entry in app.stored] == [(7,)]


def test_a_click_or_a_slip_while_skipping_throws_nothing(app):
    drag(app, (250, 70), (255, 72))
    assert app.stored == []
    app.roll(7, 8)
    drag(app, (250, 70), (400, 70))
    assert (len(app.stored), app.verdict[:5]) == (1, "Clean")


def test_the_reveal_is_over_in_half_a_second_without_a_flash_and_leaves_no_timer(app):
    app.state.choose(cell=Cell(2, 1))
    app.roll(10, 8, 1, 3)
    app.wait(THROW_SECONDS + 0.001)
    assert app.verdict.startswith("Miscast")
    frames = [pixels(app.window.page.cast_panel)]
    for _ in range(7):
        app.wait(0.07)
        frames.append(pixels(app.window.page.cast_panel))
    steps = [np.abs(after - before).mean() for before, after in pairwise(frames)]
    assert all(0 < step < 3 for step in steps[:6])
    assert not app.state.animator._timer.isActive()
    app.wait(5)
    assert np.array_equal(pixels(app.window.page.cast_panel), frames[-1])


def test_the_reveal_never_delays_the_next_input(app):
    app.type("7 8\r")
    assert app.state.animator.reveal_progress == 0
    app.roll(2, 3)
    assert len(app.stored) == 2
    app.type(" ")
    assert (app.verdict[:8], app.state.animator.reveal_progress) == ("Too weak", 1)


def test_with_animation_off_the_result_is_still(app):
    app.state.preferences.change(speed=0)
    app.roll(10, 8, 1)
    first = pixels(app.named("diceTray"))
    assert not app.state.animator._timer.isActive()
    app.wait(REVEAL_SECONDS)
    assert np.array_equal(pixels(app.named("diceTray")), first)


def test_a_frozen_display_does_not_replay_its_result(app):
    display = app.window.side.show_display()
    app.type("7 8\r")
    app.wait(1)
    app.act("freeze")
    before = pixels(display)
    app.type("9 9\r")
    assert np.array_equal(pixels(display), before)


def test_a_worse_miscast_has_a_larger_consequence(app):
    app.state.choose(cell=Cell(3, 3))
    prompt, sizes = app.window.page.consequence.prompt, []
    for dice in ("10\r", "10 7 3\r", "10 10 10 7 3\r"):
        app.type(dice)
        sizes.append(prompt.text_font().pixelSize())
        assert not prompt.is_cut()
    assert 16 < sizes[0] < sizes[1] < sizes[2]


def test_a_fizzles_successes_are_lost_and_a_cancelled_dies_are_not(app):
    app.state.choose(cell=Cell(2, 1))
    app.type("1 1 7 8\r")
    assert app.verdict.startswith("Fizzle · 2 successes lost.")
    assert app.named("diceTray").accessibleDescription() == "1 made safe, 1 fizzle, 7 lost, 8 lost"
    app.type("10 2\r")
    assert app.named("diceTray").accessibleDescription() == "10 success made safe, 2 miss"


def test_changes_of_pool_need_and_secret_are_spoken(app, spoken):
    app.state.choose(pool=3, need=1)
    spoken.clear()
    for keys in ("+", "]", "Ctrl+U", "Ctrl+U", "Ctrl+2"):
        app.press(keys)
    assert spoken == ["4 dice", "Need 2", "Secret on", "Secret off"]


def test_a_linux_screen_reader_is_shown_a_notification(app, monkeypatch):
    monkeypatch.setattr("gui.widgets.access.sys.platform", "linux")
    monkeypatch.setattr("gui.widgets.access.QAccessible.isActive", lambda: True)
    app.type("7 7\r")
    QTest.qWait(250)
    top = QAccessible.queryAccessibleInterface(app.window)
    children = [top.child(at) for at in range(top.childCount())]
    [shown] = [each for each in children if each.role() == QAccessible.Role.Notification]
    assert shown.text(QAccessible.Text.Name) == f"2 dice. {app.verdict}"
    assert not shown.state().invisible


def test_a_key_that_a_screen_reader_hands_back_works_twice_running(app):
    for is_on in (True, False):
        for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            untimed = QKeyEvent(kind, Qt.Key.Key_U, Qt.KeyboardModifier.ControlModifier, 30, 117, 4)
            QApplication.sendEvent(app.window.focusWidget(), untimed)
        assert app.state.plan.choices.secret is is_on


def test_every_dire_consequence_of_ours_is_whole_in_the_smallest_laptop_window(app):
    app.window.resize(1280, 640)
    app.state.choose(cell=Cell(3, 3))
    app.type("10 10 10 7 3\r")
    prompt = app.window.page.consequence.prompt
    for text in (each for tiers in usual_chart().values() for each in tiers["dire"]):
        prompt.setText(text)
        assert not prompt.is_cut()


def test_dragging_a_players_dice_does_not_cast_for_the_selected_caster(app):
    morwen, tobias, *_ = app.state.view.casters
    app.state.intent(TypeDice(tobias.id, "7 8"))
    app.state.land()
    assert (app.plan.caster, app.state.view.tray.result.entry.caster) == (morwen, tobias.name)
    drag(app, (250, 70), (400, 70))
    assert len(app.stored) == 1
    assert app.window.page.controls.message.text().endswith("Space rolls for Morwen.")
