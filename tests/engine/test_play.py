import subprocess
import sys

import pytest
from cases import DATA
from msgspec.structs import replace

from engine import BonecastError, load_ruleset
from engine.matrix.reading import Dimension
from engine.matrix.spells import Timing
from engine.play import intents as do
from engine.play.game import Game
from engine.play.plan import Step
from engine.talents.spells import Cell

MISCAST = "Miscast · 2 successes. Mastery 1 cancelled the 1; the 10 runs wild."
MANIPULATE_ESSENCE = Cell(2, 1)


@pytest.fixture
def morwen(table):
    table.do(do.Choose(table.morwen, cell=MANIPULATE_ESSENCE))
    return table.morwen


LENGTH, HEIGHT, WIDTH = Dimension


def refused(table, intent, cause):
    with pytest.raises(BonecastError, match=cause):
        table.do(intent)


def test_a_whole_evening_needs_no_qt(tmp_path):
    command = [
        sys.executable,
        DATA.parent / "support" / "whole_evening.py",
        tmp_path / "a.bonecast",
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout == "['engine']\n", done.stderr


def test_a_cast_is_stored_before_it_is_revealed(table, morwen):
    heard = []
    table.throw(morwen, 10, 1, 6)
    table.game.listeners.append(heard.append)
    assert [entry.dice for entry in table.campaign.store.oldest_first()] == [(10, 1, 6)]
    assert (table.result, table.log, table.view.tray.blanks) == (None, [], 3)
    table.do(do.Choose(morwen, need=4), do.Select(table.ilse))
    assert (table.result, [event.writes for event in heard]) == (None, [(), ()])
    table.game.land()
    assert (table.verdict, heard[-1].writes[0].record) == (MISCAST, table.log[0])


def test_a_cast_made_mid_roll_keeps_both(table, morwen):
    table.throw(morwen, 9, 9)
    table.type(table.ilse, "234")
    assert [entry.dice for entry in table.log] == [(9, 9), (2, 3, 4)]


def test_an_intent_acts_on_its_own_caster_whoever_is_selected(table):
    table.do(do.Choose(table.ilse, need=3))
    table.type(table.ilse, "77")
    assert (table.log[0].caster, table.log[0].need) == ("Ilse", 3)
    assert (table.view.plan.caster.name, table.view.plan.choices.need) == ("Morwen", 1)


def test_a_pool_of_0_rolls_nothing(table, morwen):
    table.do(do.Choose(morwen, pool=0))
    refused(table, do.Roll(morwen), "nothing to roll")
    assert table.log == []


def test_the_modifier_lasts_one_cast_and_practice_leaves_it(table, morwen):
    table.do(do.Choose(morwen, modifier=1, practice=True))
    table.type(morwen, "0 1 6")
    table.do(do.Choose(morwen, practice=False))
    table.type(morwen, "0 1 6", "0 1 6")
    assert [entry.verdict for entry in table.log] == ["clean", "miscast"]


def test_the_selection_that_is_stored_with_a_cast_has_spent_the_modifier(table, morwen):
    table.do(do.Choose(morwen, modifier=1, need=2))
    table.type(morwen, "77")
    choices = Game(table.campaign)._selected_plan().choices
    assert (choices.modifier, choices.need, choices.pool) == (0, 2, 2)


def test_a_matrix_spell_chosen_under_format_2_is_still_chosen(table):
    picks = f'{{"{table.ansel}": {{"cell": [0, 0], "spell": "Pyre Light"}}}}'
    table.campaign.saved_selection = f'{{"caster_id": "{table.ansel}", "picks": {picks}}}'
    assert Game(table.campaign)._selected_plan().spell_name == "Pyre Light"


def test_practice_rolls_stay_out_of_the_log(table, morwen):
    table.do(do.Choose(morwen, practice=True))
    table.type(morwen, "0 1 6")
    assert table.verdict == MISCAST
    table.do(do.SwitchMishap(table.result.entry.ref))
    assert (table.verdict.startswith("Fizzle"), table.log) == (True, [])


def test_practice_plays_a_whole_matrix_cast_and_stores_nothing(table):
    table.do(do.Choose(table.ansel, practice=True))
    table.summon()
    assert table.verdict.endswith("9, neutral.")
    assert (table.log, table.in_play, table.campaign.undo_label) == ([], [], "")


def test_a_declared_spell_is_locked_and_rolls_next_round(table):
    ansel = table.ansel
    table.do(do.ChooseMatrixSpell(ansel, "Pyre Light"), do.Assign(ansel, (LENGTH, WIDTH, HEIGHT)))
    refused(table, do.TypeDice(ansel, "333"), "Declare the spell first")
    table.do(do.Roll(ansel))
    assert "Reach on Height; Heat on Width" in table.verdict
    for early in (do.Roll(ansel), do.TypeDice(ansel, "333")):
        refused(table, early, "comes in the next")
    refused(table, do.Assign(ansel, (HEIGHT, WIDTH, LENGTH)), "locked")
    table.do(do.NextTurn())
    table.type(ansel, "333")
    table.do(do.Roll(ansel))
    assert table.verdict.endswith("60 feet; 10 damage; 3 targeted.")
    assert table.plan(ansel).known_spell.assignment == ("length", "height", "width")


def test_nothing_overwrites_a_running_chant(table):
    ansel = table.ansel
    table.summon()
    summon = table.log[0].ref
    table.do(do.ChooseMatrixSpell(ansel, "Circle of Salt"))
    table.type(ansel, "123")
    refused(table, do.ChooseMatrixSpell(ansel, "Summon"), "locked")
    refused(table, do.ChooseTiming(ansel, Timing.PREPARED), "locked")
    refused(table, do.Repeat(summon), "cannot repeat")
    table.do(do.Choose(ansel, practice=True), do.TypeDice(ansel, "66"))
    table.do(do.Choose(ansel, practice=False), do.EditCaster(ansel, system=load_ruleset("draft")))
    table.type(ansel, "4")
    assert (table.plan(ansel).held, table.plan(ansel).system_name) == ((1, 2, 3, 4), "Spell Matrix")
    table.do(do.Interrupt(ansel))
    assert table.plan(ansel).system_name == "Draft"


def test_several_chants_run_at_once_and_an_interruption_loses_one(table):
    table.do(do.DuplicateCaster(table.ansel))
    for caster_id, dice in ((table.view.plan.caster.id, "11"), (table.ansel, "666")):
        table.do(do.ChooseMatrixSpell(caster_id, "Circle of Salt"), do.TypeDice(caster_id, dice))
    table.do(do.Interrupt(table.ansel))
    assert table.verdict == "Interrupted. The pool of 3 dice is lost."
    assert [each.dice for each in table.in_play] == [(1, 1)]


def test_a_chant_stops_at_100_dice(table):
    table.do(do.ChooseMatrixSpell(table.ansel, "Circle of Salt"))
    table.type(table.ansel, "123456" * 16)
    refused(table, do.TypeDice(table.ansel, "11111"), "only 4 more fit")
    table.do(do.Roll(table.ansel))
    refused(table, do.Roll(table.ansel), "only 0 more fit")
    assert len(table.plan(table.ansel).held) == 100


@pytest.mark.parametrize("detour", ["timing", "practice"])
def test_a_prepared_spell_is_always_planned_as_it_is_saved(table, detour):
    ansel = table.ansel
    away, back = {
        "timing": (
            do.ChooseTiming(ansel, Timing.DECLARED),
            do.ChooseTiming(ansel, Timing.PREPARED),
        ),
        "practice": (do.Choose(ansel, practice=True), do.Choose(ansel, practice=False)),
    }[detour]
    saved = table.plan(ansel).known_spell.assignment
    table.do(away, do.Assign(ansel, (WIDTH, LENGTH, HEIGHT)))
    assert table.plan(ansel).spell.assignment != saved
    table.do(back)
    assert (table.plan(ansel).step, table.plan(ansel).spell.assignment) == (
        Step.ROLL_PREPARED,
        saved,
    )


def test_a_correction_moves_the_effect_too(table):
    table.summon()
    table.do(do.Correct(table.log[0].ref, dice=(6, 2, 1, 5, 5)))
    assert (table.in_play[0].potency, table.log[0].corrected) == (6, True)


def test_what_a_cast_left_in_play_is_deleted_with_it(table, morwen):
    table.summon("55")
    table.summon("44")
    table.type(morwen, "77")
    table.do(do.Pin(table.log[2].ref), do.NextTurn())
    table.do(do.DeleteEntry(table.log[0].ref))
    table.do(do.DeleteEntry(table.log[1].ref))
    assert [each.potency for each in table.in_play] == [4]
    assert table.due == "Due now: 1 Potency check."
    table.do(do.Undo(), do.Undo())
    assert [each.potency for each in table.in_play] == [5, 4, 0]


def test_every_owed_check_is_counted_and_made(table):
    table.summon("55")
    table.summon("44")
    table.do(do.NextTurn(), do.NextTurn(), do.NextTurn())
    table.do(do.Check(table.in_play[1].key, "1"))
    assert [each.checks_due for each in table.in_play] == [3, 2]
    assert table.due == "Due now: 5 Potency checks."
    refused(table, do.Check(text="12"), "Type 5 dice, one for each check, not 2")
    table.do(do.Check(text="1 6 6  2 3"))
    assert table.verdict == "1 of 2 spells ends. Brother Ansel's Summon ends."
    assert [each.dice for each in table.log[3:]] == [(1,), (6,), (2,), (3,)]
    assert ([each.potency for each in table.in_play], table.due) == ([4], "")


def test_a_miscast_keeps_its_prompt_until_its_tier_changes(table, morwen):
    chart = table.view.settings.chart(table.view.plan.rules)["Essence"]
    table.type(morwen, "0 0 7")
    cast = table.result.entry
    table.do(do.RedrawPrompt(cast.ref))
    prompt = table.result.entry.prompt
    assert {cast.prompt, prompt} < set(chart["serious"])
    assert prompt != cast.prompt
    table.type(morwen, "0 0")
    table.do(do.LookAt(cast.ref), do.Correct(cast.ref, need=2))
    assert table.result.entry.prompt == prompt
    table.do(do.Correct(cast.ref, dice=(10, 10, 7, 7, 7)))
    assert table.result.entry.prompt in chart["dire"]
    table.do(do.KeepConsequence(cast.ref, "Frogs."), do.Correct(cast.ref, dice=(10, 10)))
    assert (table.log[0].consequence, table.log[0].prompt_tier) == ("Frogs.", 1)


def test_a_miscast_from_before_prompts_were_stored_always_shows_the_same_one(table, morwen):
    table.type(morwen, "0 0 7")
    old = replace(table.log[0], prompt="", prompt_tier=0)
    assert len({old.with_prompt(table.view.settings).prompt for _ in range(20)} - {""}) == 1


def test_an_intent_that_changes_nothing_leaves_no_step_to_undo(table):
    table.do(do.EditCaster(table.ilse, name="Ilse"), do.RestartRounds())
    assert table.campaign.undo_label == ""
