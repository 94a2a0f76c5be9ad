from fractions import Fraction

from driver import click, click_button
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QToolTip


def mastery_0_need_2(app):
    app.pick_cell(0, 1)
    app.type("]")
    app.counted()


def test_the_advisor_stars_three_dice_and_a_click_picks_a_pool(app):
    mastery_0_need_2(app)
    advisor = app.named("poolAdvisor")
    assert advisor.accessibleDescription().startswith("Best is 3 dice: clean 35%, works 54%")
    click(advisor, advisor.slot(5).center().toPoint())
    assert app.plan.choices.pool == 5
    app.press("Ctrl+G")
    assert app.plan.choices.pool == 3


def test_where_no_pool_is_clean_nothing_is_starred(app):
    app.type("]]]]]")
    app.counted()
    assert app.named("poolAdvisor").advice.best is None
    assert "out of reach" in app.named("poolAdvisor").accessibleDescription()


def test_the_histogram_follows_cell_pool_need_and_modifier(app):
    summaries = []
    for keys in ("", "+", "]", ">"):
        app.pick_cell(0, 1)
        app.type(keys)
        app.counted()
        summaries.append(app.talents.odds.legend.accessibleDescription().split(",")[0])
    assert summaries == ["Clean 48.5%", "Clean 40.2%", "Clean 34.8%", "Clean 68.2%"]


def test_hover_gives_the_exact_fraction(app):
    mastery_0_need_2(app)
    plot = app.named("oddsHistogram")
    app.hover(plot.viewport(), plot.mapFromScene(plot.box.mapViewToScene(QPointF(3, 0.1))))
    assert "3 successes: 21.600% = 27/125, 1 in 4.63" in QToolTip.text()
    assert "Clean: 12.500% = 1/8, 1 in 8" in QToolTip.text()


def test_at_least_adds_up_the_bars(app):
    mastery_0_need_2(app)
    click_button(app.window, "At least")
    bars = app.named("oddsHistogram").bars
    assert [bars.chance(k) for k in (0, 2)] == [1, Fraction(648, 1000)]
    assert bars.rolls[2]["clean"] == 350


def test_the_last_roll_is_marked_on_its_own_pool_only(app):
    app.cast("992")
    assert app.named("oddsHistogram").bars.last_roll == 2
    app.type("+")
    app.counted()
    assert app.named("oddsHistogram").bars.last_roll is None
