"""A player at home goes from their GM's game file to a caster file."""

import pytest
from driver import choose_file, click, click_button, click_row, clipped, fill_in
from waiting import until

from engine.exchange.caster_files import read_caster
from engine.talents.files import load_ruleset, save_ruleset


@pytest.fixture
def guide(app, tmp_path):
    save_ruleset(load_ruleset("saltwind"), tmp_path / "game.toml")
    app.act("open")
    choose_file(app.window, tmp_path / "game.toml")
    return app.dialog


def go_on(guide):
    until(lambda: not guide.ranking.counter.is_busy)
    assert clipped(guide) == []
    click(guide.confirm)


def reach_ranks(guide, rows=(0, 5, 9)):
    fill_in(guide.naming.name, "<b>Wren")
    go_on(guide)
    for at in rows:
        click_row(guide.choosing.spells, at)
    go_on(guide)
    until(lambda: guide.ranking.answer.text().startswith("These are the best ranks"))


def test_from_a_game_file_to_a_caster_file(app, guide, tmp_path):
    reach_ranks(guide)
    ranked = guide.ranking.grid.caster
    go_on(guide)
    until(lambda: guide.practice.answer.text().startswith("6 dice is best. It almost always works"))
    click(guide.practice.roll)
    until(lambda: guide.practice.verdict.isVisible() or guide.practice.roll.click())
    assert "success" in guide.practice.verdict.accessibleDescription()
    go_on(guide)
    go_on(guide)
    choose_file(guide, tmp_path / "wren.toml")

    sent = read_caster(tmp_path / "wren.toml").caster
    assert (sent.name, sent.rules) == ("<b>Wren", load_ruleset("saltwind"))
    assert (len(sent.spells), sent.spells) == (3, ranked.spells)
    assert (sent.talent_ranks, sent.sphere_ranks) == (ranked.talent_ranks, ranked.sphere_ranks)
    assert (app.plan.caster.id, app.stored) == (sent.id, [])
    assert app.window.workspace.planning
    assert app.window.side.lab is None


def test_it_asks_for_a_name_and_a_spell(guide):
    click(guide.confirm)
    assert guide.naming.isVisible()
    assert "name" in guide.fault.text()
    fill_in(guide.naming.name, "Wren")
    go_on(guide)
    click(guide.confirm)
    assert guide.fault.text() == "Tick at least one spell, or write your own."


def test_going_back_for_other_spells_changes_the_ranks_and_the_practice(guide):
    reach_ranks(guide, rows=(0,))
    first = guide.ranking.grid.caster
    go_on(guide)
    click(guide.back)
    click(guide.back)
    for at in (0, 9):
        click_row(guide.choosing.spells, at)
    go_on(guide)
    until(lambda: guide.ranking.answer.text().startswith("These are the best ranks"))
    go_on(guide)
    plan = guide.practice.feed.plan
    assert plan.caster.name == "<b>Wren"
    assert plan.spell_name == guide.choosing.spells.spells()[0].name != first.spells[0].name
    assert plan.mastery == max(plan.caster.talent_ranks) + max(plan.caster.sphere_ranks)


def test_a_spell_of_ones_own_is_ticked(app, guide):
    fill_in(guide.naming.name, "Wren")
    go_on(guide)
    click_button(guide, "Write Your Own…")
    fill_in(app.dialog.name, "Calm the bees")
    click(app.dialog.confirm)
    assert [each.name for each in guide.choosing.spells.spells()] == ["Calm the bees"]


def test_cancelling_leaves_the_campaign_as_it_was(app, guide):
    before = app.state.view.casters
    reach_ranks(guide)
    go_on(guide)
    click(guide.practice.roll)
    click(guide.dismiss)
    assert (app.dialog, app.state.view.casters, app.stored) == (None, before, [])
