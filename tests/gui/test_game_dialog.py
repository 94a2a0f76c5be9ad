"""A campaign's game, its examples and its suggestions are edited in one dialog."""

from driver import click, click_button, click_row, clipped, fill_in

from engine import load_ruleset
from engine.talents.contents import examples_of


def turn_to(dialog, page):
    dialog.tabs.setCurrentWidget(page)
    assert clipped(dialog) == []


def pick_game(dialog, name):
    turn_to(dialog, dialog.game)
    click_row(dialog.game.list, [each.text for each in dialog.game.list.source.rows].index(name))


def add_example(app, name):
    dialog = app.dialog
    turn_to(dialog, dialog.examples)
    click(dialog.examples.add)
    fill_in(app.dialog.name, name)
    click(app.dialog.confirm)


def example_names(app):
    return [each.name for each in app.state.view.examples]


def test_a_new_game_and_its_edits_are_one_step_and_outlast_a_restart(start):
    app = start()
    before = (app.state.view.settings, app.state.view.casters)
    app.act("game")
    dialog = app.dialog
    pick_game(dialog, "Saltwind")
    add_example(app, "Kelp rope")
    assert "Saltwind" in dialog.note.text()
    turn_to(dialog, dialog.guide)
    fill_in(dialog.guide.steps[0], "a ripple")
    app.confirm()
    app.press("Ctrl+Z")
    assert (app.state.view.settings, app.state.view.casters) == before
    app.press("Ctrl+Y")
    app = start()
    saltwind = load_ruleset("saltwind")
    assert app.plan.rules == saltwind
    assert example_names(app) == [*(each.name for each in examples_of(saltwind)), "Kelp rope"]
    assert app.state.view.settings.achievement(saltwind, saltwind.talents[0], 1) == "a ripple"


def test_a_look_at_another_game_loses_no_edit(app):
    app.act("game")
    dialog = app.dialog
    add_example(app, "Rattle")
    pick_game(dialog, "Undercity")
    assert "Rattle" not in [each.name for each in dialog.examples.examples]
    click_button(dialog.game, "More: 17 variants of Draft…")
    pick_game(dialog, "Draft")
    app.confirm()
    assert (example_names(app)[-1], app.state.campaign.undo_label) == ("Rattle", "Edit Suggestions")


def test_the_games_own_examples_can_be_restored(app):
    usual = app.state.view.examples
    app.act("game")
    dialog = app.dialog
    add_example(app, "Rattle")
    for row, verb in ((0, "Delete"), (2, "Save")):
        click_row(dialog.examples.list, row)
        click(dialog.examples.edit)
        fill_in(app.dialog.notes, "Edited")
        click_button(app.dialog, verb)
    app.confirm()
    assert len(set(usual) - set(app.state.view.examples)) == 2
    app.act("game")
    turn_to(app.dialog, app.dialog.examples)
    click(app.dialog.restore)
    app.confirm()
    assert (app.state.view.examples, app.state.view.settings.own_examples) == (usual, None)


def test_escape_asks_before_dropping_an_example_and_an_idle_save_stores_nothing(app):
    app.act("game")
    app.confirm()
    assert app.state.campaign.undo_label == ""
    app.act("game")
    add_example(app, "Rattle")
    app.dialog.reject()
    click_button(app.dialog, "Drop It")
    assert "Rattle" not in example_names(app)
