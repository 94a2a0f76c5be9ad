"""What is kept to save painting is used again, and is never out of date."""

from random import Random
from unittest.mock import patch

import numpy
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage, QPainter
from waiting import process_events, until_counted

from engine import load_ruleset
from engine.play import intents as do
from engine.play.bodies import Target
from engine.talents.stance import Stance
from gui import theme
from gui.roster.line_builder import build_lines
from gui.roster.name_lines import name_line
from gui.widgets.kept import kept


def test_pictures_are_kept_until_they_outgrow_their_room():
    drawn = []

    @kept(megabytes=1)
    def square(side):
        drawn.append(side)
        return QImage(side, side, QImage.Format.Format_ARGB32)

    for side in (300, 301, 300, 302, 300, 301):  # Two fit, and the one used longest ago goes.
        assert square(side).width() == side
    assert drawn == [300, 301, 302, 301]
    assert square(2000).width() == 2000
    square(301)
    assert drawn[-2:] == [2000, 301]


def start_a_fight(app):
    state = app.state
    morwen, *_, ansel = state.view.casters
    state.intent(do.AddCaster(replace(morwen, name="Cultist", is_gms=True), 3, hit_points="8"))
    state.intent(do.AddCaster(replace(ansel, name="Abbot", is_gms=True), as_copy=True))
    for step in (do.TypeDice(ansel.id, "55"), do.PickHeight(ansel.id, 5)):
        state.intent(step)
    state.intent(do.TypeDice(ansel.id, "34"))
    state.intent(do.StartFight("", tuple(each.id for each in state.view.casters)))


def test_a_page_that_comes_back_unchanged_does_not_draw_its_odds_again(app):
    drawn, draw = [], QPainter.drawStaticText

    def note(painter, x, y, line):
        drawn.append(line.text())
        draw(painter, x, y, line)

    def there_and_back():
        drawn.clear()
        for key in ("Ctrl+4", "Ctrl+1"):
            app.press(key)
            app.counted()
            process_events()

    of_pictures = {"clean", "need 1", "rank 2", "28%"}  # The advisor, a header and both histograms.
    with patch.object(QPainter, "drawStaticText", note):
        with patch.object(theme, "look", object):
            there_and_back()
        assert of_pictures <= set(drawn)
        there_and_back()
        there_and_back()
    assert "Talents × Spheres" in drawn
    assert not of_pictures & set(drawn)


def stale_pixels(window):
    """How many pixels on the screen differ from a painting in which nothing is used again."""
    shown = window.screen().grabWindow(window.winId()).toImage()
    with patch.object(theme, "look", object):
        fresh = window.grab().toImage()
    assert shown.size() == fresh.size()
    one, other = (
        numpy.frombuffer(bytes(each.convertToFormat(QImage.Format.Format_RGB32).constBits()), "u1")
        for each in (shown, fresh)
    )
    return int((abs(one.astype("i2") - other) > 8).sum())


@pytest.mark.parametrize("seed", range(2))
def test_after_any_change_the_screen_is_as_if_painted_afresh(app, seed):
    random, state = Random(seed), app.state
    state.preferences.change(speed=0.0)
    start_a_fight(app)
    display = app.window.side.show_display()
    display.setGeometry(2000, 0, 800, 450)
    app.activate()
    roster = app.window.workspace.roster.list

    def anyone():
        return random.choice(state.campaign.casters).id

    def hover_over_the_grid():
        grid = app.talents.grid_panel.grid
        if grid.isVisible():
            part = random.choice([grid, grid.horizontalHeader(), grid.verticalHeader()])
            app.hover(part.viewport(), QPoint(random.randrange(40), random.randrange(40)))

    keys = ("Ctrl+Z", "Ctrl+U", "Ctrl+Shift+H", "Right", "Down", "Space", "Ctrl+Right", "Ctrl+4")
    moves = {
        lambda: state.try_intent(do.NextTurn()): 12,
        lambda: app.press(random.choice(keys)): 10,
        lambda: app.type(random.choice("+-[]")): 5,
        lambda: state.try_intent(do.Wound((Target(anyone()),), random.choice(["=9", "-5"]))): 3,
        lambda: state.try_intent(do.TakeStance(anyone(), random.choice(list(Stance)))): 2,
        lambda: state.try_intent(do.EditCaster(anyone(), system=load_ruleset("undercity"))): 1,
        lambda: state.preferences.change(theme=random.choice(["light", "contrast"])): 0.5,
        hover_over_the_grid: 2,
    }
    for step, move in enumerate(random.choices(list(moves), list(moves.values()), k=60)):
        move()
        app.counted()
        until_counted(display.slicer)
        process_events()
        assert (step, stale_pixels(app.window), stale_pixels(display)) == (step, 0, 0)
        with patch("gui.roster.line_builder.name_line", name_line.__wrapped__):
            assert roster.lines == build_lines(state.view, set(), "", {})
