"""What a table does not use stays out of sight, and what comes into sight moves nothing."""

import pytest
from driver import click, clipped
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtWidgets import QApplication
from waiting import process_events

from engine import load_ruleset
from engine.campaign.conditions import Condition
from engine.play import intents as do
from engine.play.viewers import TABLE, player_of
from engine.talents.spells import Cell


def pin(app, rounds):
    app.cast("777")
    app.press("Ctrl+I")
    app.state.intent(do.EditInPlay(app.state.view.in_play[-1].key, "rounds_left", rounds))
    process_events()


def place_of(widget):
    return widget.mapTo(widget.window(), QPoint()), widget.size()


def test_the_round_counter_shows_only_while_something_is_timed(app):
    counter, tray = app.window.top_bar.rounds, app.named("diceTray")
    before = place_of(tray)
    pin(app, "")
    assert not counter.isVisible()
    app.press("Ctrl+Return")
    assert not counter.isVisible()
    assert app.window.top_bar.notice.text() == "Round 2. Nothing is being timed."
    pin(app, "1")
    assert (counter.isVisible(), place_of(tray)) == (True, before)
    app.press("Ctrl+Return")
    assert not counter.isVisible()
    app.press("Ctrl+Z")
    assert counter.isVisible()


def test_a_fight_a_chant_and_a_timed_condition_each_bring_the_counter(app):
    morwen, *_, ansel = (each.id for each in app.state.view.casters)
    app.state.intent(do.ChooseMatrixSpell(ansel, "Circle of Salt"))
    for intent in (
        do.StartFight("", (morwen, ansel)),
        do.TypeDice(ansel, "55"),
        do.ChangeCondition(morwen, None, Condition("Dazed", rounds_left=2)),
    ):
        assert not app.window.top_bar.rounds.isVisible()
        app.state.intent(intent)
        assert app.window.top_bar.rounds.isVisible()
        assert app.state.game.view_for(TABLE).counts_rounds
        app.state.intent(do.Undo())


def test_a_player_who_only_picks_a_height_gets_no_counter(app):
    ansel = app.state.view.casters[-1].id
    app.state.intent(do.TypeDice(ansel, "12155"))
    view = app.state.game.view_for(player_of(ansel))
    assert view.plan.open_cast
    assert not view.counts_rounds


def test_a_secret_that_is_timed_brings_no_counter_to_the_players(app):
    display = app.window.side.show_display()
    app.activate()
    pin(app, "")
    app.press("Ctrl+U")
    pin(app, "3")
    assert app.window.top_bar.rounds.isVisible()
    assert "Round" not in display.accessibleDescription()
    assert not app.state.game.view_for(player_of(app.state.view.casters[1].id)).counts_rounds
    app.press("Ctrl+Shift+H")
    assert not app.window.top_bar.rounds.isVisible()


def test_the_counter_does_not_vanish_under_the_pointer(app):
    bar = app.window.top_bar
    pin(app, "1")
    click(bar.next)
    assert (app.state.view.in_play, bar.rounds.isVisible()) == ((), True)
    QApplication.sendEvent(bar, QEvent(QEvent.Type.Leave))
    assert not bar.rounds.isVisible()


@pytest.mark.parametrize("size", [(1280, 640), (1366, 740), (1920, 1080)])
@pytest.mark.parametrize("game", ["draft", "ritual"])
@pytest.mark.parametrize("has_seen_matrix", [False, True])
def test_a_consequence_leaves_the_dice_and_roll_as_they_were(app, size, game, has_seen_matrix):
    app.window.resize(*size)
    if has_seen_matrix:
        app.press("Ctrl+4", "Ctrl+1")
    app.use_rules(load_ruleset(game))
    app.state.choose(cell=Cell(0, 1))
    process_events()
    fixed = [app.named(name) for name in ("diceTray", "verdict", "rollButton")]
    before = list(map(place_of, fixed))
    app.cast_faces([app.plan.rules.die] * 3)
    app.counted()
    assert app.window.page.consequence.isVisible()
    assert (list(map(place_of, fixed)), clipped(app.window)) == (before, [])


def test_the_first_campaign_has_a_real_name_and_its_old_file(app, home):
    assert app.window.windowTitle() == "My Campaign – Bonecast"
    assert app.window.top_bar.notice.text() == "My Campaign"
    assert app.state.campaign.store.path == home / "default.bonecast"
