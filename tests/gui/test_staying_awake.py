"""The laptop does not sleep while players depend on it."""

import wakepy
from phones import links_of


def held():
    return [(mode.name, mode.active) for mode in wakepy.global_modes()]


def test_it_stays_awake_while_phones_are_on_or_the_display_is_open(app):
    side = app.window.side
    assert held() == []
    links_of(app)
    assert held() == [("keep.presenting", True)]
    side.show_display()
    side.phones.close()
    assert held() == [("keep.presenting", True)]
    side.display.close()
    assert held() == []


def test_closing_the_window_lets_it_sleep(start):
    app = start()
    links_of(app)
    app.window.side.show_display()
    app.window.close()
    assert held() == []


def test_a_desktop_that_refuses_costs_nothing_else(app, monkeypatch):
    monkeypatch.delenv("WAKEPY_FAKE_SUCCESS")
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "yes")
    assert app.window.side.show_display().isVisible()
    assert held() == [("keep.presenting", False)]
