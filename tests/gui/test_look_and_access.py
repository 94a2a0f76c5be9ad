import gc
import traceback
from itertools import combinations

import pytest
from driver import choose_in_menu, choose_option, clipped
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPainter
from PySide6.QtWidgets import QAbstractButton, QApplication, QTabBar, QWidget
from waiting import process_events

from engine.talents.outcomes import Verdict
from gui import theme
from gui.shell.places import bring_on_screen
from gui.theme.icons import TONE_ICONS
from gui.theme.palettes import PALETTES
from gui.theme.patterns import brush

GROUNDS = ("window", "panel", "raised", "field", "felt", "felt_edge")
DIALOGS = (
    "help",
    "about",
    "add_caster",
    "start_fight",
    "add_spell",
    "restore",
    "correct",
    "export_recap",
    "new",
    "game",
    "edit_caster",
    "advance",
    "condition",
    "name_evening",
    "sheets",
)


def contrast(first, second):
    def luminance(name):
        linear = (
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
            for c in QColor(name).getRgbF()[:3]
        )
        return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("name", PALETTES)
def test_text_has_enough_contrast(name):
    palette = PALETTES[name]
    pairs = [
        (ink, ground)
        for ink in ("text", "muted", "accent", "error", *Verdict)
        for ground in GROUNDS
    ]
    pairs += [("text", ground) for ground in ("hover", "cell_low", "cell_high")]
    pairs += [
        ("muted", "hover"),
        ("accent", "hover"),
        ("on_accent", "accent"),
        ("on_accent", "accent_hover"),
    ]
    pairs += [
        ("die_ink", token) for token in palette if token.startswith("die_") and token != "die_ink"
    ]
    assert [pair for pair in pairs if contrast(*map(palette.get, pair)) < 4.5] == []


@pytest.mark.parametrize("name", PALETTES)
def test_outcomes_differ_by_pattern_and_icon_in_greyscale(app, name):
    app.state.preferences.change(theme=name)

    def pattern(verdict):
        image = QImage(8, 8, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.fillRect(image.rect(), brush(verdict, painter))
        greys = [QColor(image.pixel(x, y)).lightness() for x in range(8) for y in range(8)]
        fill = theme.fill(verdict).lightness()
        return [abs(grey - fill) > 12 for grey in greys]

    for first, second in combinations(map(pattern, Verdict), 2):
        assert sum(a != b for a, b in zip(first, second, strict=True)) >= 6
    assert len(set(TONE_ICONS.values())) == len(Verdict)


def shows(widget, colour):
    image, rgb = widget.grab().toImage(), QColor(colour).rgb()
    return any(
        image.pixel(x, y) == rgb
        for x in range(0, image.width(), 4)
        for y in range(0, image.height(), 4)
    )


def test_a_theme_switches_live_and_is_remembered(start):
    app = start()
    choose_in_menu(app.menu("View"), "Theme", "Light")
    assert shows(app.named("oddsHistogram"), PALETTES["light"]["clean_fill"])
    assert shows(app.window.page.cast_panel, PALETTES["light"]["field"])
    assert shows(start().window.workspace.roster, PALETTES["light"]["panel"])


def test_by_default_the_theme_follows_the_system(app, monkeypatch):
    hints = QGuiApplication.styleHints()
    for scheme, name in ((Qt.ColorScheme.Light, "light"), (Qt.ColorScheme.Dark, "dark")):
        monkeypatch.setattr(type(hints), "colorScheme", lambda _, scheme=scheme: scheme)
        hints.colorSchemeChanged.emit(scheme)
        assert shows(app.window.workspace.roster, PALETTES[name]["panel"])


def test_dice_take_their_casters_colour(app):
    app.cast("777")
    before = app.named("diceTray").grab().toImage()
    app.press("F2")
    choose_option(app.dialog.colour, "Aqua")
    app.confirm()
    assert app.named("diceTray").scene.colour == "aqua"
    assert app.named("diceTray").grab().toImage() != before


def test_animation_can_be_fast_or_off(app):
    view = app.menu("View")
    choose_in_menu(view, "Animation", "Fast")
    app.roll(7)
    app.wait(0.75)
    assert app.verdict.startswith("Clean")
    app.clock.now += 1
    choose_in_menu(view, "Animation", "Off")
    app.roll(2)
    assert (app.verdict.startswith("Too weak"), app.stored[1].typed) == (True, False)


def test_zoomed_text_scrolls_rather_than_clips(app):
    usual = app.named("rollButton").height()
    app.press(*["Ctrl+="] * 3)
    assert app.named("rollButton").height() > usual * 1.3
    assert all(fault.startswith("scrolls") for fault in clipped(app.window))
    app.press("Ctrl+0")
    assert app.named("rollButton").height() == usual


def tab_stops(top):
    stops, widget = [], top.nextInFocusChain()
    while widget is not top:
        takes_tab = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
        if takes_tab and widget.isVisible() and widget.isEnabled() and widget.window() is top:
            stops.append(widget)
        widget = widget.nextInFocusChain()
    return stops


def check_access(top):
    top.activateWindow()
    process_events()
    for widget in tab_stops(top):
        has_text = isinstance(widget, QTabBar) or (
            isinstance(widget, QAbstractButton) and widget.text()
        )
        assert widget.accessibleName() or has_text, widget
        widget.clearFocus()
        without = widget.grab().toImage()
        widget.setFocus(Qt.FocusReason.TabFocusReason)
        assert widget.grab().toImage() != without, (
            f"No visible focus: {widget.accessibleName()} {widget}"
        )
    assert clipped(top) == []


def busy_evening(app):
    app.window.resize(1280, 640)
    app.press("Ctrl+4")
    app.cast("55")
    app.cast("534")
    app.press("Ctrl+Return")
    app.press("Ctrl+1")
    app.pick_cell(2, 1)
    app.cast("016")


def test_every_control_of_the_main_window_has_a_name_and_a_visible_focus(app):
    busy_evening(app)
    check_access(app.window)
    app.press("Escape", "Ctrl+4")
    check_access(app.window)
    app.press("Escape")
    app.cast("123456")
    check_access(app.window)


def test_so_has_every_control_of_every_other_window(app):
    busy_evening(app)
    for action in DIALOGS:
        app.act(action)
        check_access(app.dialog)
        app.dialog.reject()
    app.activate()
    app.press("Ctrl+4")
    app.act("add_spell")
    app.dialog.resize(900, 470)
    check_access(app.dialog)
    app.dialog.reject()
    lab = app.window.side.show_lab()
    lab.resize(1280, 640)
    for page in (0, 1):
        lab.tabs.setCurrentIndex(page)
        check_access(lab)


def test_tab_goes_through_the_panels_in_reading_order(app):
    busy_evening(app)
    panels, reached = app.window.page, []
    order = [
        app.talents.grid_panel,
        panels.finder,
        panels.cast_panel,
        panels.controls,
        panels.consequence,
        app.talents.odds,
        app.window.top_bar,
        app.window.workspace.roster,
    ]
    for _ in tab_stops(app.window):
        reached.append(
            next(
                at for at, each in enumerate(order) if each.isAncestorOf(QApplication.focusWidget())
            )
        )
        app.press("Tab")
    assert reached == sorted(reached)
    assert set(reached) == set(range(len(order)))
    assert app.named("spellGrid").hasFocus()


def test_the_verdict_is_announced_once_the_dice_stop_and_odds_on_request(app, spoken):
    app.state.choose(pool=3)
    spoken.clear()
    app.roll(7, 7, 7)
    assert spoken == []
    app.type(" ")
    app.press("Ctrl+Shift+O")
    assert spoken[0] == app.verdict
    assert spoken[1].startswith("With 3 dice, it works 19 times in 20.")
    assert "Clean 93.6%" in spoken[1]
    assert app.named("oddsHistogram").accessibleDescription().startswith("0 successes: 6%")


def test_a_window_comes_back_where_it_was_but_never_off_screen(start):
    app = start()
    app.window.side.show_display().setGeometry(60, 90, 500, 320)
    process_events()
    app = start()
    assert app.window.side.show_display().geometry().getRect() == (60, 90, 500, 320)
    app.window.side.display.move(9000, 9000)
    process_events()
    display = start().window.side.show_display()
    assert QGuiApplication.screenAt(display.geometry().center())


def test_a_window_left_on_an_unplugged_screen_is_fetched(app):
    window = QWidget()
    window.setGeometry(-5000, 200, 300, 200)
    bring_on_screen(window)
    assert QGuiApplication.primaryScreen().availableGeometry().contains(window.geometry())


def test_no_widget_is_collected_while_qt_restyles_them_all(app):
    """Qt would go on to the freed widget, and crash."""
    collections, thresholds = [], gc.get_threshold()

    def note(phase, _info):
        collections.extend(f for f in traceback.extract_stack() if f.name == "_restyle")

    gc.callbacks.append(note)
    gc.set_threshold(10)
    try:
        app.press("Ctrl+=")
    finally:
        gc.set_threshold(*thresholds)
        gc.callbacks.remove(note)
    assert (theme.scale(), collections) == (1.1, [])
