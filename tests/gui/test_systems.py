"""What differs from one laptop to the next: the screen's size, and the names of keys."""

import pytest
from driver import clipped, overlapping_labels
from PySide6.QtCore import QMargins, QRect, QRectF
from PySide6.QtGui import QImage, QKeySequence, QPainter, QScreen
from PySide6.QtWidgets import QAbstractButton, QWidget
from waiting import process_events

from gui import theme
from gui.shell.launch import open_window
from gui.theme.patterns import brush
from gui.widgets.text import draw_text

WINDOWS_FRAME = QMargins(8, 31, 8, 8)


@pytest.mark.parametrize("work_area", [QRect(0, 0, 1280, 700), QRect(0, 28, 911, 484)], ids=str)
def test_first_windows_fit_the_work_area_with_their_frames(qtbot, monkeypatch, work_area):
    monkeypatch.setattr(QScreen, "availableGeometry", lambda _: work_area)
    window = open_window()
    try:
        lab, display = window.side.show_lab(), window.side.show_display()
        assert [each.isMaximized() for each in (window, lab, display)] == [True, True, False]
        for each in (window, lab, display):
            each.showNormal()
            process_events()
            assert work_area.contains(each.geometry().marginsAdded(WINDOWS_FRAME))
    finally:
        window.close()
        window.deleteLater()


def test_on_a_mac_no_words_name_the_ctrl_key(start, monkeypatch):
    class MacKeys(QKeySequence):
        def toString(self, _format):
            return super().toString().replace("Ctrl+", "⌘")

    monkeypatch.setattr("gui.widgets.key_names.QKeySequence", MacKeys)
    app = start()
    for keys in ("Ctrl+B", "Ctrl+J", "Esc", "Ctrl+3", "F1"):
        app.press(keys)
    words = [app.dialog.keys.toPlainText(), app.dialog.rules.toPlainText()]
    words += [each.toolTip() for each in app.window.findChildren(QWidget)]
    words += [each.text() for each in app.window.findChildren(QAbstractButton)]
    assert [each for each in words if "Ctrl" in each] == []
    assert "⌘1 to 9" in words[0]


@pytest.mark.parametrize("ratio", [1.25, 1.5, 2])
def test_on_a_magnified_screen_text_after_a_patterned_bar_is_in_its_place(qapp, ratio):
    def picture(tone):
        image = QImage(200, 100, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        image.fill(0)
        with QPainter(image) as painter:
            painter.setBrush(brush(tone, painter))
            draw_text(painter, QRectF(20, 20, 70, 20), "35%", theme.font())
        return image

    assert picture("miscast") == picture("clean")


def test_a_small_magnified_screen_gets_a_whole_page(start, monkeypatch):
    monkeypatch.setattr(QScreen, "availableGeometry", lambda _: QRect(0, 0, 911, 512))
    monkeypatch.setattr(QScreen, "devicePixelRatio", lambda _: 1.5)
    app = start()
    app.window.resize(911, 496)
    app.cast("00000")
    assert clipped(app.window) == []
    assert overlapping_labels(app.window.page.cast_panel.tray) == []
    assert 1 / 1.5 <= theme.scale() < 1
