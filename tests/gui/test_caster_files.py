"""A caster's file, as it comes to the GM."""

from driver import click, click_button, click_row, clipped
from msgspec.structs import replace

from engine.campaign.caster import Caster
from engine.exchange.caster_files import write_caster
from engine.play import intents as do
from engine.talents.files import load_ruleset
from engine.talents.spells import Spell


def drop_caster(app, tmp_path, caster):
    write_caster(tmp_path / "sent.toml", caster)
    app.drop(str(tmp_path / "sent.toml"))
    assert clipped(app.dialog) == []
    return app.dialog


def test_each_difference_has_a_tick(app, tmp_path):
    morwen = app.plan.caster
    spells = [Spell(name, "Evoke", "Beast") for name in ("<b>Bats</b>", "Rats")]
    app.state.intent(do.EditCaster(morwen.id, level=4))
    dialog = drop_caster(app, tmp_path, morwen.with_spells(spells))
    assert [row.text for row in dialog.changes.ticked(False)] == ["Level: 4 → 3"]
    assert not dialog.takes_rules.isVisible()
    click_row(dialog.changes, 2)
    app.confirm()
    assert (app.plan.caster.level, app.plan.caster.spells) == (4, (*morwen.spells, spells[0]))


def test_all_and_the_rules_tick_take_the_whole_file(app, tmp_path):
    version = replace(app.plan.caster.with_rules(load_ruleset("saltwind")), level=1)
    dialog = drop_caster(app, tmp_path, version)
    click(dialog.all)
    dialog.takes_rules.click()
    app.confirm()
    assert app.plan.caster == version


def test_a_newcomer_under_other_rules_is_offered_the_campaigns(app, tmp_path):
    theirs = load_ruleset("exact")
    for name, answer, rules in (
        ("Vex", "Use the Campaign's Rules", app.state.campaign.game),
        ("Wren", "Keep Their Rules", theirs),
    ):
        dialog = drop_caster(app, tmp_path, Caster.new(name, theirs))
        assert "Ruleset: Exact → " in dialog.changes.toPlainText()
        click_button(dialog, answer)
        assert (app.plan.caster.name, app.plan.caster.rules) == (name, rules)
