"""The Plan page, and what a stance changes on the Play page."""

import pytest
from driver import (
    choose_in_menu,
    choose_option,
    click,
    click_button,
    click_row,
    clipped,
    double_click_row,
    fill_in,
    overlapping_labels,
)
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication
from waiting import until_counted

from engine import load_ruleset
from engine.campaign.caster import NO_MAGIC, Caster
from engine.campaign.conditions import Condition
from engine.play import intents as do
from engine.talents.spells import Cell, Spell
from gui.charts.plot import Plot
from gui.plan.spell_model import Column
from gui.plan.spell_painter import add_box

CTRL = Qt.KeyboardModifier.ControlModifier
SPELLS = (
    Spell("Speak with dead", "Commune", "Essence", 2, notes="Only the recently départed"),
    Spell("Compel ghost", "Manipulate", "Essence", 2),
    Spell("Cause blindness", "Evoke", "Darkness"),
    Spell("Shatter bones", "Manipulate", "Bone", 3),
    Spell("Travel through shadows", "Assume", "Darkness", 2),
    Spell("Animate dead", "Evoke", "Essence", 3),
)


@pytest.fixture
def planner(app):
    app.state.intent(do.ImportSpells(app.plan.caster.id, SPELLS))
    app.state.campaign.forget_history()
    app.open_plan()
    return app


def table(app):
    app.open_plan()
    model = app.named("planTable").model()
    rows = ([model.index(at, c).data() for c in Column] for at in range(model.rowCount()))
    return {name: " | ".join(filter(None, rest)) for name, *rest in rows}


def pick(app, *names, column=Column.SPELL):
    app.open_plan()
    for at, name in enumerate(names):
        modifier = CTRL if at else Qt.KeyboardModifier.NoModifier
        click_row(app.named("planTable"), list(table(app)).index(name), column, modifier)
    return app.open_plan()


def sort_by(app, column):
    headings = app.named("planTable").horizontalHeader()
    click(headings, QPoint(headings.sectionViewportPosition(column) + 20, 10))
    return list(table(app))


def own(app):
    return {spell.name: spell for spell in app.plan.caster.spells}


def test_the_table_has_each_spells_best_pool_and_comparing_changes_nothing(planner):
    before = (planner.plan, planner.state.campaign.casters)
    rows = table(planner)
    assert [*rows][0::5] == ["Cause blindness", "Speak with dead"]
    assert rows["Compel ghost"] == "Manipulate Essence | 1 | 2 | 4 | 68% | 80% | 13%"
    assert sort_by(planner, Column.SPELL) == sorted(rows)
    assert sort_by(planner, Column.SPELL) == sorted(rows, reverse=True)
    assert sort_by(planner, Column.RISK)[-1] == "Speak with dead"
    planner.type("departed ess")
    assert list(table(planner)) == ["Speak with dead"]
    planner.press("Return", "Esc")
    click_button(planner.window, "Show the examples")
    assert len(table(planner)) == len(planner.state.view.examples)
    pick(planner, "Death bolt", "Compel ghost")
    assert (planner.plan, planner.state.campaign.casters) == before
    assert not planner.state.campaign.undo_label


def test_enter_takes_a_spell_to_play_with_its_best_pool(planner):
    pick(planner, "Compel ghost")
    planner.press("Return")
    choices = planner.plan.choices
    assert (choices.spell, choices.cell, choices.need, choices.pool) == (
        "Compel ghost",
        (2, 1),
        2,
        4,
    )
    assert planner.named("spellGrid").hasFocus()
    assert not planner.stored


def test_spells_are_edited_in_place_and_several_at_once(planner):
    view = pick(planner, "Compel ghost").table
    planner.press("F2")
    planner.type("Bind ghost")
    planner.press("Esc")
    assert "Compel ghost" in own(planner)
    double_click_row(view, list(table(planner)).index("Compel ghost"))
    planner.type("<b>Bind</b>")
    planner.press("Return")
    assert (view.current().spell.name, view.hasFocus()) == ("<b>Bind</b>", True)

    pick(planner, "<b>Bind</b>", "Cause blindness", column=Column.NEED)
    planner.press("F2")
    planner.cast("many")
    assert "whole number from 1" in planner.window.top_bar.notice.text()
    assert view.editor.text() == "many"
    fill_in(view.editor, "4")
    planner.press("Return", "]")
    assert [own(planner)[name].need for name in ("<b>Bind</b>", "Cause blindness")] == [5, 5]
    pick(planner, "<b>Bind</b>", "Cause blindness", column=Column.CELL)
    planner.press("F2")
    menu = QApplication.activePopupWidget()
    choose_in_menu(menu, "Assume", "Beast")
    menu.close()
    planner.activate()
    assert table(planner)["Cause blindness"].startswith("Assume Beast | 0 | 5")
    planner.press("Del")
    assert (len(own(planner)), planner.window.top_bar.notice.text()) == (4, "Deleted 2 spells.")
    planner.press(*["Ctrl+Z"] * 5)
    assert planner.plan.caster.spells == SPELLS


def test_a_click_elsewhere_keeps_an_edit_and_an_edited_example_is_the_casters(app):
    page = pick(app, "Death bolt", column=Column.NEED)
    app.press("F2")
    app.type("3")
    click(page.answer.title)
    assert [(each.name, each.need) for each in app.plan.caster.spells] == [("Death bolt", 3)]
    assert app.state.view.settings.own_examples is None
    assert len(table(app)) == len(app.state.view.examples)
    app.act("edit_spell")
    assert (app.dialog.name.text(), app.dialog.need.value()) == ("Death bolt", 3)


def test_an_added_spell_is_selected(planner):
    planner.act("add_spell")
    fill_in(planner.dialog.name, "Marrow lance")
    planner.dialog.need.setValue(5)
    planner.confirm()
    assert planner.open_plan().table.current().spell.name == "Marrow lance"


def test_spells_with_no_odds_say_why(planner):
    odd = (Spell("Fireball", "Evoke", "Fire"), Spell("Too much", "Evoke", "Bone", 6))
    planner.state.intent(do.ImportSpells(planner.plan.caster.id, odd))
    assert table(planner)["Fireball"] == "Evoke Fire | 1 | not in this grid"
    assert table(planner)["Too much"] == "Evoke Bone | 4 | 6 | never clean | 0%"
    assert "Need 6 is out of reach" in pick(planner, "Too much").answer.answer.text()
    assert pick(planner, "Fireball").answer.answer.text().startswith("Evoke Fire is not in this")
    planner.press("Return")
    assert "not in this grid" in planner.window.top_bar.notice.text()


def test_a_stance_moves_the_star_the_grid_and_the_odds(planner):
    click_button(planner.window, "Desperate")
    assert table(planner)["Compel ghost"].endswith("5 | 68% | 86% | 18%")
    pick(planner, "Compel ghost")
    planner.press("Return")
    planner.counted()
    odds = planner.talents.odds
    spoken = odds.advisor.accessibleDescription()
    assert spoken.startswith("Best is 5 dice: clean 68%, works 86%, risk 18%, dire")
    assert "4 dice: clean 68%, works 80%, risk 13%, serious" in spoken
    assert planner.talents.grid_panel.key.text() == "Mastery · best chance to work"

    choose_in_menu(odds.stance.menu(), "Careful")
    planner.counted()
    assert odds.answer.text().startswith(
        "5 dice is best. It works 3 times in 4. About 1 cast in 17"
    )
    assert odds.title.text().endswith("taking fizzles")
    cells = planner.named("spellGrid").cells
    assert (cells.best(Cell(2, 1))[0], cells.best(Cell(0, 1))[0]) == (
        "74% with 5 dice",
        "36%, risky",
    )
    planner.cast("0 8 6 3 1")
    assert planner.verdict.startswith("Fizzle")
    planner.press("Return")
    assert planner.verdict.startswith("Miscast")
    planner.pick_cell(0, 1)
    planner.counted()
    assert "but over your limit of 10% risk" in odds.answer.text()

    assert table(planner)["Speak with dead"].endswith("2 | 25% | 36% | 17%")
    for _ in range(2):
        click_button(planner.window, "Raise: Risk limit, in percent")
    assert planner.plan.caster.risk_limit == 20
    planner.press(*["Ctrl+Z"] * 6)
    assert planner.plan.caster.stance == "steady"


def test_a_stance_is_kept_in_the_campaign(start):
    click_button(start().open_plan(), "Careful")
    assert start().plan.caster.stance == "careful"


def test_the_selected_spell_is_answered_in_words_and_as_a_hundred_casts(planner):
    panel = pick(planner, "Compel ghost").answer
    assert panel.title.text() == "Compel ghost: roll 4 dice"
    assert panel.answer.text() == (
        "4 dice is best. It works 4 times in 5. About 1 cast in 8 has serious consequences. "
        "With 5 dice it works more often, but its consequences are dire. "
        "Given two tries with 4 dice, it works 19 times in 20."
    )
    assert panel.hundred.accessibleDescription() == (
        "Of 100 casts: 68 work cleanly; 12 work, with consequences; 1 fails, with consequences; "
        "14 are too weak; 5 fizzle out"
    )
    chart = planner.state.view.settings.chart(planner.plan.rules)["Essence"]
    assert panel.sample.text().strip("“”") in chart["serious"]
    click_button(panel, "Pool of 2 dice")
    assert panel.answer.text().startswith("With 2 dice, it works 3 times in 8.")
    assert panel.sample.text().strip("“”") in chart["minor"]
    planner.press("Return")
    assert (planner.plan.spell_name, planner.plan.pool) == ("Compel ghost", 2)


@pytest.mark.parametrize("typed", ["shatter", "drain life", "Ask the rats"])
def test_the_page_opens_on_the_spell_from_play_and_one_click_makes_it_theirs(planner, typed):
    planner.press("Esc")
    planner.cast(typed)
    chosen = planner.plan.choices
    view = planner.open_plan().table
    assert (view.current().spell.name, view.current().spell.need) == (chosen.spell, chosen.need)
    assert len(table(planner)) == len({*own(planner), chosen.spell})
    click(view.viewport(), add_box(view.visualRect(view.currentIndex())).center().toPoint())
    assert [each.name for each in planner.plan.caster.spells].count(chosen.spell) == 1
    assert len(table(planner)) == len(own(planner))


def test_examples_are_added_in_their_places_and_only_they_are_advised_on(app):
    page = app.open_plan()
    listed = list(table(app))
    assert page.spells.title.text() == "Morwen has no spells yet"
    assert page.ranks.advisor.counter.advice is None
    for at in (1, 3):
        page.table.scrollToTop()
        box = add_box(page.table.visualRect(page.table.model().index(at, Column.SPELL)))
        click(page.table.viewport(), box.center().toPoint())
    assert (list(table(app)), list(own(app))) == (listed, [listed[1], listed[3]])
    assert page.ranks.title.text() == "Ranks for their two spells"
    pick(app, "Drain life")
    app.press("Ctrl+Shift+B")
    assert "Drain life" in own(app)
    app.press(*["Ctrl+Z"] * 3)
    assert not own(app)


def test_the_party_is_ranked_with_its_conditions(planner):
    _, tobias, ilse, _ = planner.state.view.casters
    foe = replace(Caster.new("Cultist", tobias.rules), is_gms=True)
    for intent in (do.AddCaster(foe), do.Select(planner.plan.caster.id)):
        planner.state.intent(intent)
    party = pick(planner, "Compel ghost").party
    assert party.answer.text() == "Old Tobias is the best choice, and the safest."
    assert [(row.text, row.detail) for row in party.list.source.rows] == [
        ("Old Tobias", "works 91% · risk 5%"),
        ("Morwen", "works 80% · risk 13%"),
        ("Ilse", "works 54% · risk 22%"),
    ]
    planner.state.intent(do.ChangeCondition(ilse.id, None, Condition("Aid", 3, sphere="Essence")))
    assert planner.open_plan().party.answer.text().startswith("Ilse is the best choice")
    assert "Aid (Essence +3)" in party.list.source.rows[0].hint
    click(party.as_map)
    assert [party.map.squares[at][:2] for at in ((3, 1), (1, 2))] == [(5, "Ilse"), (4, "Morwen")]


def test_ranks_are_rearranged_with_a_click_and_no_advancement_is_lost(planner):
    advisor = planner.open_plan().ranks.advisor
    assert advisor.present.text() == "With these ranks, they work cleanly 67% of the time."
    assert advisor.placing.outcome.text().endswith("That makes it 80%.")
    assert advisor.next_rank.heading.text() == "Raise Essence next"
    promised = advisor.counter.advice.step.score
    click(advisor.next_rank.take)
    until_counted(planner.dialog.slicer)
    first = planner.dialog.gains.source.rows[0]
    assert (first.text, first.tag) == ("Speak with dead", "need 2 · 35% → 68%")
    planner.confirm()
    planner.open_plan()
    assert advisor.counter.advice.present.score == promised
    click(advisor.placing.take)
    planner.open_plan()
    assert sorted(planner.plan.caster.sphere_ranks) == [0, 1, 1, 2]
    assert not advisor.placing.take.isVisible()
    planner.press("Ctrl+Z")
    assert planner.plan.caster.sphere_ranks == (1, 1, 2, 0)
    page = pick(planner, "Speak with dead", "Animate dead")
    assert page.ranks.title.text() == "Ranks for the 2 selected"
    assert advisor.counter.advice.best.sphere_ranks[1] == 2


def suggest_for(app, *ticked):
    """Click these spells in Suggest, and take the ranks. Returns what they were said to give."""
    click_button(app.dialog, "Suggest…")
    names = [row.text for row in app.dialog.spells.source.rows]
    for name in ticked:
        click_row(app.dialog.spells, names.index(name))
    until_counted(app.dialog.counter)
    assert not clipped(app.dialog)
    promised = app.dialog.answer.text()
    click(app.dialog.confirm)
    return promised


@pytest.mark.parametrize("action", ["add_caster", "edit_caster"])
def test_spells_ticked_in_suggest_join_the_spellbook_and_plan_agrees(app, action):
    wanted = ["Speak with beasts", "Sense sinister animals", "Drain life"]
    app.act(action)
    fill_in(app.dialog.name, "Vex")
    suggest_for(app, "Death bolt", *wanted)
    promised = suggest_for(app, "Death bolt")
    app.confirm()
    assert sorted(own(app)) == sorted(wanted)
    advisor = app.open_plan().ranks.advisor
    assert promised.endswith(advisor.present.text())
    assert advisor.placing.heading.text() == "These ranks are well placed"
    app.press("Ctrl+Z")
    assert not any(each.spells for each in app.state.view.casters)


def test_the_page_keeps_secrets(planner):
    morwen, tobias, *_ = planner.state.view.casters
    planner.state.intent(do.EditCaster(tobias.id, secret=True))
    planner.press("Ctrl+Shift+H")
    assert [row.text for row in planner.open_plan().party.list.source.rows] == ["Morwen", "Ilse"]
    planner.press("Ctrl+Shift+H")
    planner.state.intent(do.EditCaster(morwen.id, secret=True))
    planner.press("F2", "Ctrl+Shift+H")
    assert not planner.named("planTable").isVisible()
    assert planner.window.workspace.plan.notice.text() == "Secrets are hidden"


def test_the_page_follows_the_roster_through_each_system(planner):
    planner.click_roster("Brother Ansel")
    page = planner.open_plan()
    assert page.spells.source.rows[0][1:3] == ("Summon", "6 Hit Dice, Potency 4, helpful")
    assert page.reactions.list.source.rows[0][1::2][:2] == ("Width 1", "3%")
    choose_option(page.wish.choices[1], "Any Potency")
    click_row(planner.open_plan().assignments.list, 0)
    assert page.spells.source.rows[0].tag == page.assignments.list.source.rows[0].tag
    assert planner.plan.spell.assignment == page.assignments.list.source.rows[0].value
    click_row(page.spells, 2)
    assert not page.reactions.isVisible()
    page.spells.setFocus()
    planner.press("Return")
    assert (planner.window.workspace.is_playing, planner.plan.spell_name) == (True, "Pyre Light")
    planner.open_plan()
    planner.use_rules(NO_MAGIC)
    assert planner.window.workspace.plan.notice.isVisible()


def test_the_pointer_shows_only_on_the_odds_that_were_rolled_at(app):
    def pointer():
        app.counted()
        return app.talents.odds.histogram.bars.last_roll

    app.cast("5 6 2")
    assert pointer() == 2
    for there, back in ("][", "+-", "<>"):
        app.type(there)
        assert pointer() is None
        app.type(back)


@pytest.mark.parametrize("size", [(1280, 640), (1920, 1080)])
@pytest.mark.parametrize("preset", ["draft", "uncapped", "raw-sum", "overreach"])
def test_nothing_is_clipped_and_no_labels_overlap(planner, preset, size):
    def faults():
        charts = [*planner.window.findChildren(Plot), planner.named("poolAdvisor")]
        labels = (overlapping_labels(each) for each in charts if each.isVisible())
        return clipped(planner.window) + [pair for pairs in labels for pair in pairs]

    planner.window.resize(*size)
    planner.use_rules(load_ruleset(preset))
    click_button(planner.window, "Careful")
    pick(planner, "Speak with dead", "Compel ghost", "Shatter bones", "Animate dead")
    assert faults() == []
    planner.press("Esc")
    for pool, need, at_least in ((1, 1, False), (5, 2, False), (12, 9, True), (100, 70, True)):
        planner.state.choose(pool=pool, need=need)
        planner.cast_faces([5] * planner.plan.pool)
        if at_least:
            planner.act("at_least")
        planner.counted()
        assert faults() == []


@pytest.mark.parametrize("size", [(1280, 640), (1920, 1080)])
def test_no_labels_overlap_in_the_matrix_or_the_lab(app, size):
    app.window.resize(*size)
    app.click_roster("Brother Ansel")
    for spell, pool in (("Summon", 3), ("Parley with the Grave", 12), ("Circle of Salt", 40)):
        app.state.intent(do.ChooseMatrixSpell(app.plan.caster.id, spell))
        app.state.choose(pool=pool)
        for view in app.matrix.odds.views.values():
            click(view)
            until_counted(app.matrix.feed.slicer)
            [chart] = (each for each in app.window.findChildren(Plot) if each.isVisible())
            assert overlapping_labels(chart) + clipped(app.window) == []
        app.open_plan()
        assert clipped(app.window) == []
        app.press("Esc")
    lab = app.window.side.show_lab()
    lab.resize(*size)
    for preset in ("draft", "overreach", "uncapped"):
        lab.editor.show_rules(load_ruleset(preset))
        until_counted(lab.state.slicer)
        assert overlapping_labels(lab.plots.curves) + overlapping_labels(lab.plots.heat_map) == []
