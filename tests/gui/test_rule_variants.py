from random import Random

import pytest
from driver import click, click_button, clipped
from msgspec.structs import replace
from PySide6.QtCore import QRectF
from waiting import process_events

from engine import load_ruleset, preset_ids
from engine.dice import DIE_SIZES
from engine.talents.mishaps import Faces
from engine.talents.scoring import Count


def test_every_preset_plays_in_the_main_window(app):
    app.window.resize(1280, 640)
    for preset in preset_ids():
        rules = load_ruleset(preset)
        app.choose_system(rules.name)
        assert app.plan.rules == rules
        app.roll(6, 6, 4, 1, 1)
        app.wait(0.5)
        app.wait(0.6)
        app.press("Space")
        cast = rules.resolve([6, 6, 4, 1, 1], app.plan.mastery)
        assert app.verdict.startswith(cast.verdict.label)
        assert app.verdict.endswith(cast.why)
        assert app.window.page.cast_panel.tally.text() == ("Total 18" if cast.total else "")
        assert clipped(app.window) == [], preset


def test_the_ritual_toggle_raises_the_cap(app):
    app.use_rules(load_ruleset("ritual"))
    app.cast("1234561")
    assert "cap is 6 (12 with a ritual)" in app.message
    click_button(app.window, "Ritual")
    app.press("Return")
    assert (len(app.stored[0].dice), app.stored[0].ritual) == (7, True)
    app.press("Ctrl+Shift+R")
    assert app.plan.choices.pool == 6


def test_a_long_sweep_yields_and_never_shows_a_stale_answer(app, monkeypatch):
    app.use_rules(load_ruleset("uncapped"))
    app.counted()
    advisor = app.named("poolAdvisor")
    assert len(advisor.advice.pools) == 100
    monkeypatch.setattr("gui.state.slicer.SLICE_SECONDS", 1e-4)
    app.state.choose(need=9)
    assert advisor.advice is None
    assert app.named("spellGrid").cells.best((0, 0))[0] == "…"
    app.counted()
    assert advisor.advice.best.pool == app.plan.rules.best_pool(app.plan.mastery, 9)
    click(advisor, advisor.slot(60).center().toPoint())
    assert app.plan.choices.pool == app.window.page.controls.pool.stepper.value() == 60


@pytest.mark.parametrize("sides", DIE_SIZES)
def test_any_number_of_dice_lie_apart_and_inside_the_tray(app, sides):
    app.window.resize(1280, 640)
    draft, random = load_ruleset("draft"), Random(sides)
    app.use_rules(
        replace(draft, die=sides, max_dice=100, scoring=Count(3), mishap=Faces((1,), (sides,)))
    )
    tray = app.named("diceTray")
    for count in (1, 7, 12, 30, 100):
        app.cast_faces(tuple(random.randint(1, sides) for _ in range(count)))
        process_events()
        lined = tray.arrangement(app.state.view.tray.result.pieces, False)
        size = lined.radius
        boxes = [QRectF(spot.x - size, spot.y - size, 2 * size, 2 * size) for spot in lined.spots]
        assert sorted(die for spot in lined.spots for die in spot.dice) == list(range(count))
        assert all(QRectF(tray.rect()).contains(box) for box in boxes)
        assert sum(a.intersects(b) for a in boxes for b in boxes) == len(boxes)
        assert size >= (8 if sides > 10 else 14)


def test_a_5_by_10_grid_fits_and_casts(app):
    app.window.resize(1280, 640)
    talents, spheres = [f"Talent {n}" for n in range(5)], [f"Sphere {n}" for n in range(10)]
    big = {
        "talents": tuple(talents),
        "spheres": tuple(spheres),
        "ranks": (0, 0, 1, 2, 3),
        "sphere_ranks": tuple(range(10)),
    }
    app.use_rules(replace(load_ruleset("draft"), **big))
    app.pick_cell(4, 9)
    app.cast("77")
    assert app.stored[0].spell == "Talent 4 Sphere 9"
    assert not app.named("spellGrid").horizontalScrollBar().isVisible()
