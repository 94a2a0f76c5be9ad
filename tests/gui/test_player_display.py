from random import Random

import pytest
from cases import DATA
from driver import choose_option, click_button, click_row, fill_in, painted_labels
from msgspec.structs import replace
from PySide6.QtGui import QImage, QScreen
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget
from waiting import process_events, until, until_counted

from engine import load_ruleset
from engine.play import intents as do
from engine.play.bodies import Target
from gui.shell.actions import ACTIONS
from gui.tray.throw import THROW_SECONDS
from gui.widgets.key_names import FULL_SCREEN


@pytest.fixture
def display(app):
    app.press("Ctrl+D")
    app.window.side.display.resize(640, 360)
    app.activate()
    return app.window.side.display


def seen(display, without_tray=False):
    """All that reaches the players: the pixels, and what a screen reader would say."""
    until_counted(display.slicer)
    display.tray.setVisible(not without_tray)
    words = [each.accessibleDescription() for each in (display, *display.findChildren(QWidget))]
    return display.windowTitle(), words, display.grab().toImage()


def make_secret(app):
    app.press("F2")
    app.dialog.secret.click()
    app.confirm()


def test_it_shows_the_odds_then_the_same_dice_then_the_verdict(app, display):
    app.pick_cell(2, 1)
    app.type("]+")
    assert (
        seen(display)[1][0]
        == "Morwen. Manipulate Essence. 4 dice, Mastery 1, need 2: clean 68% · works 80%"
    )
    app.roll(10, 1, 6, 2)
    assert display.tray.scene.throw is app.named("diceTray").scene.throw is not None
    app.press("Space")
    assert display.accessibleDescription().endswith(app.verdict)
    app.press("Ctrl+K")
    assert display.accessibleDescription().endswith(f"{app.verdict}. {app.stored[0].consequence}")
    assert display.findChildren(QAbstractButton) == []


@pytest.mark.parametrize(
    ("keys", "rolls"),
    [
        ((), [(1, 1, 1), (10, 9, 8)]),
        (("Ctrl+4",), [(1, 1, 1), (6, 6, 2)]),
        (("Ctrl+4", "Down", "5", "Return"), [(1, 1, 1), (6, 6, 2)]),
        (("Ctrl+4", "5", "Return", "5"), [(1, 1), (6, 6)]),
    ],
    ids=["talents", "matrix", "chant", "reaction"],
)
def test_nothing_of_a_result_arrives_before_the_dice_stop(app, display, keys, rolls):
    app.press(*keys)
    views = []
    for faces in rolls:
        app.roll(*faces)
        app.wait(0.6)
        assert app.state.animator.flight
        views.append(seen(display, without_tray=True))
        app.press("Ctrl+Z")
    assert views[0] == views[1]


def test_all_secret_casts_look_alike_at_every_moment(app, display):
    def watch(prepare, faces):
        prepare()
        views = [seen(display)]
        app.roll(*faces)
        for seconds in (0.5, 0.6, THROW_SECONDS):
            app.wait(seconds)
            views.append(seen(display))
        app.clock.now += 1
        app.type("+")
        return [*views, seen(display)]

    def a_secret_caster():
        app.press("Ctrl+2")
        make_secret(app)
        app.use_rules(load_ruleset("uncapped"))

    def a_secret_chant():
        app.press("Ctrl+3")
        app.press("Ctrl+U")
        app.press("Ctrl+4", "Down")

    single = watch(lambda: app.press("Ctrl+U"), (10, 10, 1))
    # Nothing is announced for a secret caster until they roll.
    assert single[1:] == watch(a_secret_caster, (6,) * 20)[1:]
    assert single == watch(a_secret_chant, (5, 5))
    assert single[-1][1] == ["Something is being cast", ""]
    assert single[1] != single[0]


def test_a_secret_stays_one_until_it_is_revealed(start):
    app = start()
    app.press("Ctrl+U")
    app.cast("987")
    app = start()
    display = app.window.side.show_display()
    app.activate()
    assert display.accessibleDescription() == ""
    click_row(app.window.workspace.latest.list, 0)
    assert display.accessibleDescription() == ""
    click_button(app.window, "Reveal")
    assert display.tray.accessibleDescription() == "9 success, 8 success, 7 success"
    app.cast("55")
    assert [entry.secret for entry in app.stored] == [False, False]


def test_one_key_hides_the_secrets_in_the_main_window(app):
    app.cast("55")
    app.act("add_caster")
    fill_in(app.dialog.name, "Vizier")
    choose_option(app.dialog.system_choice, "Spell Matrix")
    app.dialog.secret.click()
    app.confirm()
    app.press("Down")
    app.cast("666")
    app.press("Ctrl+Return")

    def on_screen():
        shown = (w for w in app.window.findChildren(QWidget) if w.isVisible())
        texts = (w.text() for w in shown if isinstance(w, QLabel | QAbstractButton))
        return " ".join((*texts, *app.log, *app.roster))

    assert "Vizier" in on_screen()
    app.press("Ctrl+Shift+H")
    for _ in range(2):
        assert not any(word in on_screen() for word in ("Vizier", "Salt", "chant", "Matrix"))
        app.press("Ctrl+1")
    app.cast("77")
    assert len(app.log) == 2
    app.press("Ctrl+Shift+H")
    assert "Vizier" in on_screen()


def test_full_screen_on_request_and_other_keys_reach_the_game(app, display):
    app.press(FULL_SCREEN)
    assert display.isFullScreen()
    QTest.keyClick(display, " ")
    assert len(app.stored) == 1
    app.press(FULL_SCREEN)
    assert not display.isFullScreen()


def test_secrets_can_be_hidden_in_the_middle_of_typing_dice(app):
    app.press("Ctrl+U")
    app.type("77")
    app.press("Ctrl+Shift+H")
    assert app.window.page.hidden_notice.isVisible()
    app.press("Ctrl+Shift+H")
    app.press("Return")
    assert app.stored[0].dice == (7, 7)


@pytest.mark.parametrize("sides", [4, 10])
def test_a_frame_leaves_nothing_of_the_last_one_on_screen(app, display, sides, monkeypatch):
    monkeypatch.setattr("gui.tray.throw.Random", lambda: Random(sides))
    display.resize(790, 590)
    app.use_rules(replace(load_ruleset("overreach"), die=sides))
    app.roll(1, 2, 3)
    for _ in range(12):
        app.wait(0.1)
        on_screen = display.screen().grabWindow(display.winId()).toImage()
        assert on_screen.convertToFormat(
            QImage.Format.Format_RGB32
        ) == display.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)


def test_a_secret_caster_changes_nothing_on_the_display_until_they_roll(app, display):
    app.press("Ctrl+4")
    make_secret(app)
    app.press("Ctrl+1")
    app.cast("77")
    app.wait(0.5)
    before = seen(display)
    app.press("Ctrl+4", "Down")
    app.type("++")
    app.press("Ctrl+U")
    assert seen(display) == before
    app.cast("666")
    app.press("Ctrl+U")
    assert display.accessibleDescription() == "Something is being cast"


def test_no_action_shows_or_changes_what_is_hidden(app):
    app.cast("55")
    make_secret(app)
    app.type("77")
    app.press("Ctrl+Shift+H")
    before = app.state.campaign.revision, app.plan
    app.press("Space", "Return", "F2", "Ctrl+B", "F1", "Ctrl+Z", "Ctrl+T", "Ctrl+L", "Ctrl+P")
    app.type("+]")
    app.press("Ctrl+U", "Ctrl+Shift+P")
    app.type("4")
    assert (app.dialog, app.window.side.lab) == (None, None)
    for action in ACTIONS:
        assert action.works_when_hidden or not app.window.menus.actions[action.id].isEnabled()
    app.window.open_file(DATA / "spell-lists" / "clean.csv")
    assert "Secrets are hidden" in app.dialog.text.text()
    assert (app.state.campaign.revision, app.plan) == before


def test_it_reopens_where_it_was_until_it_is_closed(start):
    display = start().window.side.show_display()
    display.setGeometry(60, 90, 640, 400)
    process_events()
    app = start()
    until(lambda: app.window.side.display)
    assert app.window.side.display.geometry().getRect() == (60, 90, 640, 400)
    app.activate()
    app.cast("777")
    assert "Clean" in app.window.side.display.accessibleDescription()
    app.window.side.display.close()
    assert start().window.side.display is None


def test_its_place_is_saved_without_waiting_for_the_app_to_close(app, display, start):
    first_places = app.state.preferences.values.places
    display.setGeometry(60, 90, 640, 400)
    until(lambda: app.state.preferences.values.places != first_places)
    side = start(alongside=True).window.side
    until(lambda: side.display)
    assert side.display.geometry().getRect() == (60, 90, 640, 400)


def test_it_stays_shut_if_its_screen_has_gone(start, monkeypatch):
    with monkeypatch.context() as plugged_in:
        plugged_in.setattr(QScreen, "name", lambda _: "Projector")
        app = start()
        app.window.side.show_display().showFullScreen()
        app.window.close()
    app = start()
    assert app.window.side.display is None
    assert not app.window.side.show_display().isFullScreen()


def test_a_long_name_keeps_its_room_beside_hit_points(app, display):
    display.resize(1000, 640)
    ansel = app.state.view.casters[-1]
    app.state.intent(do.Wound((Target(ansel.id),), "=14"))
    app.state.intent(do.StartFight("", (ansel.id,)))
    painted = [text for text, _ in painted_labels(display)]
    assert painted[painted.index("▶ 14") + 1] == "Brother Ansel"
    assert "14 of 14" in display.accessibleDescription()


def test_unplugging_its_screen_before_quitting_does_not_lose_its_place(start, qapp, monkeypatch):
    with monkeypatch.context() as plugged_in:
        plugged_in.setattr(QScreen, "name", lambda _: "Projector")
        app = start()
        display = app.window.side.show_display()
        display.setGeometry(60, 90, 640, 400)
        app.window.side.show_display()
        qapp.screenRemoved.emit(display.screen())
    display.move(200, 200)
    assert start().window.side.display is None
    monkeypatch.setattr(QScreen, "name", lambda _: "Projector")
    side = start().window.side
    assert until(lambda: side.display).geometry().getRect() == (60, 90, 640, 400)
