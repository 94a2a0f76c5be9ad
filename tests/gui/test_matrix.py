from fractions import Fraction

import pytest
from driver import choose_option, click, click_button, click_row, clipped, fill_in
from PySide6.QtCore import QRectF
from waiting import until_counted

from gui import theme
from gui.roster.line_painter import part_boxes
from gui.roster.lines import LineKind, TagAction
from gui.widgets.text import text_width

CHANT, DECLARED = 1, 2


@pytest.fixture
def priest(app):
    app.window.resize(1280, 640)
    app.press("Ctrl+4")
    return app


def choose_spell(app, row):
    click_row(app.window.page.finder.list, row)


def cards(app):
    return [line.words for line in app.named("roster").lines if line.kind is LineKind.ITEM]


def click_tag(app, start, does):
    roster, row = app.named("roster"), app.roster_row(start)
    box = QRectF(roster.visualRect(roster.model().index(row)))
    tag = next(tag for part, _, tag in part_boxes(roster.lines[row], box) if part.does == does)
    click(roster.viewport(), tag.center().toPoint())


def counted(app):
    until_counted(app.matrix.feed.slicer, app.matrix.odds.wish.slicer)
    return app.matrix.odds


def swap(app, *dimensions):
    for each in dimensions:
        click(app.matrix.spell_panel.board.tiles[each])


def summon(app, dice="12155"):
    choose_spell(app, 0)
    app.cast(dice)
    app.type(max(dice))
    app.cast("34")


def test_the_worked_summon(priest):
    assert not priest.named("spellGrid").isVisible()
    priest.roll(1, 2, 1, 5, 5)
    assert not priest.matrix.height_picker.isVisible()
    assert (priest.verdict, cards(priest)) == ("", [])
    priest.press("Space")
    assert priest.window.page.cast_panel.tally.text() == "Length 5"
    assert clipped(priest.window) == []
    click_button(priest.window, "Height 5, Width 2: 6 Hit Dice")
    assert "now roll 2d6 + 2" in priest.verdict
    priest.dice.next = [3, 4]
    priest.press("Space")
    assert len(priest.state.animator.flight.held) == 5
    priest.wait(0.5)
    priest.wait(0.6)
    priest.press("Space")
    assert (
        priest.verdict
        == "Length 5 · Height 5 · Width 2. 6 Hit Dice; Potency 5; Friendliness 7 + 2 = 9, neutral."
    )
    assert cards(priest) == ["Summon, neutral, Potency 5, 6 Hit Dice"]
    assert "67% to last a check\n3 checks on average" in priest.named("roster").lines[-1].hint
    assert priest.log == ["Brother Ansel · Summon, 5 5 2 1 1 · Length 5, Height 5, Width 2"]
    assert clipped(priest.window) == []


def test_a_three_round_chant_with_other_casts_and_a_restart(start):
    app = start()
    app.press("Ctrl+4", "Down")
    app.cast("552")
    app.press("Ctrl+1")
    app.cast("77")
    app.press("Ctrl+Return")
    assert app.verdict == "Due now: Brother Ansel's chant."
    app.press("Return")
    app.roll(6, 1, 3)
    app.press("Ctrl+2")
    app.cast("9")
    app.press("Ctrl+Z", "Ctrl+Z")
    assert app.state.campaign.in_play[0].dice == (5, 5, 2)
    app.press("Ctrl+Y", "Ctrl+Y")

    app = start()
    app.press("Ctrl+Return", "Return")
    assert app.verdict.startswith("Chanting · 6 dice")
    app.cast("566")
    click_button(app.window, "Release")
    app.type("4")
    assert "No die shows 4" in app.message
    app.type("5")
    assert app.verdict == "Length 8 · Height 5 · Width 3. 40 feet; 24 hit points; Potency 3."
    assert [entry.dice for entry in app.stored] == [(7, 7), (9,), (5, 5, 2, 6, 1, 3, 5, 6, 6)]
    assert [typed for _, typed in app.stored[2].every_die()] == [True] * 3 + [False] * 3 + [
        True
    ] * 3
    app.press("Ctrl+Return")
    assert cards(app) == ["Circle of Salt, 40 feet, 24 hit points, Potency 3: check due, Check"]


def test_a_button_interrupts_a_chant_that_has_reached_100_dice(priest):
    choose_spell(priest, CHANT)
    priest.cast("123456" * 16)
    priest.cast("11111")
    assert "only 4 more fit" in priest.message
    priest.press("Escape", "Space", "Space", "Space")
    assert counted(priest).title.text() == "100 held + 0 dice"
    click_button(priest.window, "Interrupt")
    assert priest.verdict == "Interrupted. The pool of 100 dice is lost."


def test_a_declared_spell_is_locked_and_rolls_next_round(priest):
    choose_spell(priest, DECLARED)
    swap(priest, "height", "width")
    click_button(priest.window, "Declare")
    assert "Reach on Height; Heat on Width" in priest.verdict
    assert not priest.matrix.spell_panel.board.tiles["height"].isEnabled()
    priest.press("Space")
    assert (priest.plan.open_cast.dice, "next" in priest.message) == ((), True)
    priest.press("Ctrl+Return", "Return")
    priest.cast("333")
    priest.press("Space")
    assert priest.verdict.endswith("60 feet; 10 damage; 3 targeted.")
    assert priest.plan.known_spell.assignment == ("length", "height", "width")


def test_a_prepared_assignment_is_saved_with_the_spell(start):
    app = start()
    app.press("Ctrl+4")
    swap(app, "height", "length")
    assert start().plan.caster.matrix_spells[0].assignment == ("length", "height", "width")


def test_the_prompt_for_a_great_many_checks_is_not_cut(priest):
    field = priest.named("verdict").check_dice
    prompts = []
    for count in (88, 488):
        field.ask_for(count)
        prompts.append(field.placeholderText())
        assert text_width(prompts[-1], theme.font()) <= field.sizeHint().width() - 20
    assert prompts == ["F7: type 88 dice", "F7: 488 dice"]


def test_potency_checks_singly_and_together_thrown_and_typed(priest):
    for dice in ("55", "44", "33"):
        summon(priest, dice)
    assert not priest.window.menus.actions["check_all"].isEnabled()
    priest.press("Ctrl+Return")
    field = priest.named("verdict").check_dice
    priest.press("F7")
    priest.cast("12")
    assert (priest.message, field.text()) == ("Type 3 dice, one for each check, not 2.", "12")
    fill_in(field, "442")
    priest.press("Return")
    assert priest.verdict == "1 of 3 spells ends. Brother Ansel's Summon 2 ends."
    priest.press("Ctrl+Return")
    priest.dice.next = [5]
    click_tag(priest, "Summon", TagAction.CHECK)
    assert len(cards(priest)) == 2
    priest.press("Space")
    assert (priest.verdict, len(cards(priest))) == ("The spell ends. The 5 reaches Potency 5.", 1)
    priest.click_roster("Summon 3")
    click_button(priest.window, "Dismiss")
    assert (priest.log[0], cards(priest)) == ("Brother Ansel · Summon 3, Dismissed", [])
    priest.press("Ctrl+Z")
    assert "check due" in cards(priest)[0]


def test_a_cast_is_pinned_with_one_key_and_given_some_rounds(app):
    app.cast("77")
    app.press("Ctrl+I")
    assert (app.dialog, cards(app)) == (None, ["Evoke Bone, lasting"])
    app.click_roster("Evoke Bone")
    fill_in(app.named("roster").editor.fields["rounds_left"], "2")
    app.press("Return", "Ctrl+Return")
    assert cards(app) == ["Evoke Bone, 1 round"]
    app.press("Ctrl+Return")
    assert (cards(app), app.log[0]) == ([], "Morwen · Evoke Bone, Expired")


def test_a_correction_moves_the_effect_too(priest):
    summon(priest)
    priest.press("Ctrl+E")
    fill_in(priest.dialog.dice, "62155")
    priest.confirm()
    assert "Potency 6" in cards(priest)[0]
    assert priest.stored[0].corrected


def test_the_odds_follow_the_held_dice_in_the_spells_terms(priest):
    choose_spell(priest, CHANT)
    priest.cast("556")
    priest.type("-")
    click_button(priest.window, "Height")
    panel = counted(priest)
    assert panel.histogram.hover_text(5, 0).startswith("Height 5 (24 hit points): 75.000% = 3/4")
    click(panel.policy)
    assert counted(priest).histogram.bars.chance(6) == 1
    click_button(priest.window, "Both")
    assert "Height 6, Width 3: 28 hit points, Potency 3: 2.778% = 1/36" in counted(
        priest
    ).trade_off.hover_text(3, 6)


def test_the_odds_keep_to_the_old_dice_while_new_ones_tumble(priest):
    choose_spell(priest, CHANT)
    priest.cast("12")
    priest.roll(6, 6)
    priest.type("+")
    assert counted(priest).title.text() == "2 held + 3 dice"


def test_the_editor_makes_a_spell_and_every_six_is_a_setting(priest):
    priest.act("add_spell")
    dialog = priest.dialog
    fill_in(dialog.name, "Haunt")
    choose_option(dialog.factors[2].kind, "Reaction")
    fill_in(dialog.factors[2].name, "Mood")
    fill_in(dialog.factors[2].bands, "8 sulks\n4 rages\nobeys")
    priest.confirm()
    assert "must rise" in dialog.fault.text()
    fill_in(dialog.factors[2].bands, "2-4 rages\n5 to 8 sulks\n9+ obeys")
    priest.confirm()
    priest.act("advance")
    choose_option(priest.dialog.sixes, "Length 8: every 6 adds 1")
    priest.confirm()
    assert priest.matrix.spell_panel.sixes.text() == "Two 6s give Length 8"
    priest.cast("66")
    priest.type("6")
    priest.cast("33")
    assert priest.verdict.endswith("Power 8; 60 feet; Mood 6 + 2 = 8, sulks.")


def test_a_caster_changes_system_and_keeps_both_books(app):
    before = app.plan.caster
    app.choose_system("Spell Matrix")
    assert app.window.page.finder.list.hasFocus()
    app.choose_system("Draft")
    assert (app.plan.caster.talent_ranks, len(app.plan.caster.matrix_spells)) == (
        before.talent_ranks,
        4,
    )


def test_the_lab_plots_goals_against_the_pool(app):
    lab = app.window.side.show_lab()
    lab.tabs.setCurrentWidget(lab.matrix)
    until_counted(lab.matrix.slicer)
    assert lab.matrix.curves.curves[0].chances[5] == Fraction(2091, 7776)


def test_a_chant_holds_its_spell_and_leaves_the_table_with_its_caster(priest):
    choose_spell(priest, CHANT)
    priest.cast("123")
    assert "This round's dice are in" in priest.message
    choose_spell(priest, DECLARED)
    assert priest.window.page.finder.list.current_value().name == "Circle of Salt"
    priest.press("Ctrl+1")
    assert priest.verdict == ""


def test_a_chant_names_its_own_system_after_a_change_of_rules(priest):
    choose_spell(priest, CHANT)
    priest.cast("123")
    priest.choose_system("Draft")
    priest.press("F1")
    assert priest.window.top_bar.rules.text() == "Spell Matrix"
    assert priest.dialog.rules.toPlainText().startswith("Spell Matrix")
    priest.press("Escape")
    priest.activate()
    priest.press("Ctrl+Shift+I")
    assert priest.window.top_bar.rules.text().startswith("Draft")


def test_the_board_goes_back_to_the_saved_assignment_for_a_prepared_spell(priest):
    click_button(priest.window, "Declared")
    swap(priest, "height", "width")
    click_button(priest.window, "Prepared")
    assert priest.matrix.spell_panel.board.tiles["height"].tile.name == "Power"


def test_the_banner_and_the_card_count_the_same_checks(priest):
    summon(priest)
    priest.press("Ctrl+Return", "Ctrl+Return")
    assert priest.verdict == "Due now: 2 Potency checks."
    priest.dice.next = [1]
    assert cards(priest)[0].endswith("Potency 5: 2 checks due, Check")
    click_tag(priest, "Summon", TagAction.CHECK)
    priest.press("Space")
    priest.press("Ctrl+Return")
    assert priest.verdict == "Due now: 2 Potency checks."


def test_deleting_a_summon_takes_it_out_of_play(priest):
    summon(priest)
    priest.act("delete_entry")
    priest.press("Ctrl+Return")
    assert (cards(priest), priest.verdict) == ([], "")
