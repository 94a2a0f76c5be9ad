import os
import subprocess
import sys

import pytest
from driver import clipped
from waiting import process_events

from engine import load_ruleset
from engine.talents.contents import chart_in
from gui import theme


@pytest.mark.parametrize("size", [(1280, 640), (1180, 620), (1920, 1040), (2560, 1400)])
def test_nothing_is_clipped(app, size):
    app.window.resize(*size)
    process_events()
    app.pick_cell(2, 1)
    app.type("]]]")
    app.cast("0 0 1 3 3")
    app.type("<<")
    assert app.window.size().toTuple() == size
    assert clipped(app.window) == []
    grid = app.named("spellGrid")
    assert not grid.verticalScrollBar().isVisible()
    assert not grid.horizontalScrollBar().isVisible()


def test_a_large_window_gets_larger_text_and_gives_it_back(app):
    app.window.resize(2560, 1400)
    process_events()
    assert theme.scale() == 1.75
    app.window.resize(1280, 640)
    process_events()
    assert (theme.scale(), app.window.workspace.roster.isVisible()) == (1, True)


def test_the_same_holds_at_scale_2():
    """Qt reads its scale once, so that takes a process of its own. One is enough."""
    test = f"{__file__}::test_nothing_is_clipped[size0]"
    command = [sys.executable, "-m", "pytest", "-q", "--numprocesses=0", test]
    done = subprocess.run(
        command, env=os.environ | {"QT_SCALE_FACTOR": "2"}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout


def test_every_miscast_prompt_fits_its_place(app):
    app.window.resize(1180, 620)
    app.pick_cell(0, 1)
    app.cast("000")
    prompt, chart = (
        app.window.page.consequence.prompt,
        chart_in(app.plan.rules) | chart_in(load_ruleset("saltwind")),
    )
    for text in (text for column in chart.values() for tier in column.values() for text in tier):
        prompt.setText(text)
        assert not prompt.is_cut(), text


def test_the_dice_fields_hint_fits_beside_seven_pools(app):
    app.window.resize(1280, 640)
    app.use_rules(load_ruleset("saltwind"))
    process_events()
    field = app.named("diceEntry")
    assert field.fontMetrics().horizontalAdvance(field.placeholderText()) + 20 < field.width()
