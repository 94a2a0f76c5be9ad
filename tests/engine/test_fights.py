import pytest
from msgspec.structs import replace

from engine import BonecastError, load_ruleset
from engine.campaign.caster import NO_MAGIC, Caster
from engine.play import intents as do
from engine.play.turns import scene
from engine.play.viewers import GM_HIDING_SECRETS
from engine.talents.spells import Cell


def add(table, name, how_many=1, system=None, random_ranks=False, **facts):
    caster = Caster.new(name, load_ruleset("draft"))
    caster = replace(caster.with_system(system or caster.rules), is_gms=True, **facts)
    table.do(do.AddCaster(caster, False, how_many, random_ranks))
    return table.view.plan.caster.id


def start(table, *order):
    table.do(do.StartFight("Gate", order or tuple(each.id for each in table.view.casters)))


def turns(table, count):
    table.do(*[do.NextTurn()] * count)


def now(view):
    return view.settings.round, next((seat.name for seat in view.order if seat.has_turn), None)


def order(table):
    return [slot.name for slot in scene(table.view.casters, table.view.settings.fight)]


def pin(table, caster_id, rounds=0):
    table.type(caster_id, "77")
    table.do(do.Pin(table.log[-1].ref))
    table.do(do.EditInPlay(table.in_play[-1].key, "rounds_left", str(rounds)))


def test_a_group_is_numbered_shares_a_turn_and_is_one_step(table):
    add(table, "Cultist", 6, random_ranks=True)
    cultists = table.view.casters[4:]
    assert [each.name for each in cultists] == [f"Cultist {n}" for n in range(1, 7)]
    assert len({(each.talent_ranks, each.sphere_ranks) for each in cultists}) > 3
    table.do(do.DuplicateCaster(cultists[2].id))
    add(table, "cultist", 2)
    assert [each.name for each in table.view.casters[10:]] == [
        "Cultist 7",
        "cultist 8",
        "cultist 9",
    ]
    assert order(table)[4:] == ["Cultist × 9"]
    table.do(do.Undo(), do.Undo(), do.Undo())
    assert len(table.view.casters) == 4


def test_a_copy_of_a_copy_takes_the_next_number(table):
    for _ in range(3):
        table.do(do.DuplicateCaster(table.view.plan.caster.id))
    assert order(table)[4:] == ["Morwen 2", "Morwen 3", "Morwen 4"]


def test_a_fight_starts_at_round_1_and_each_turn_selects_its_caster(table):
    turns(table, 4)
    start(table, table.ilse, table.ansel, table.morwen)
    seen = []
    for _ in range(4):
        seen.append((*now(table.view), table.view.plan.caster.name))
        turns(table, 1)
    names = ["Ilse", "Brother Ansel", "Morwen", "Ilse"]
    assert seen == [(1 + at // 3, name, name) for at, name in enumerate(names)]
    assert table.campaign.caster(table.tobias).is_elsewhere


def test_a_check_comes_on_its_casters_turn_from_the_next_round_on(table):
    start(table)
    table.summon()
    due = []
    for _ in range(8):
        turns(table, 1)
        due.append(table.in_play[0].checks_due)
    assert due == [0, 0, 0, 0, 0, 0, 1, 1]


@pytest.mark.parametrize(
    ("spell", "due"), [("Circle of Salt", "chant"), ("Pyre Light", "declared roll")]
)
def test_a_cast_under_way_comes_up_on_its_casters_turn(table, spell, due):
    start(table, table.ansel, table.morwen)
    table.do(do.ChooseMatrixSpell(table.ansel, spell), do.Roll(table.ansel), do.NextTurn())
    assert table.due == ""
    turns(table, 1)
    assert table.due == f"Due now: Brother Ansel's {due}."


@pytest.mark.parametrize(("who", "lasts"), [("morwen", 8), ("ilse", 6)])
def test_an_effect_ends_as_its_casters_turn_comes_for_the_nth_time(table, who, lasts):
    start(table)
    pin(table, getattr(table, who), rounds=2)
    turns(table, lasts - 1)
    assert (len(table.in_play), table.view.ended) == (1, ())
    turns(table, 1)
    assert (table.in_play, [each.fate for each in table.view.ended]) == ([], ["expired"])
    assert table.log[-1].round == now(table.view)[0]


def test_for_one_who_is_not_in_the_order_it_all_happens_as_the_round_changes(table):
    start(table, table.morwen, table.ilse)
    table.summon()
    turns(table, 1)
    assert table.due == ""
    turns(table, 1)
    table.do(do.Place((table.ansel,), is_elsewhere=False))
    turns(table, 2)
    assert (now(table.view), table.due) == ((2, "Brother Ansel"), "Due now: 1 Potency check.")


def test_latecomers_join_and_those_who_leave_are_passed_over(table):
    start(table)
    turns(table, 1)
    ghoul = add(table, "Ghoul")
    table.do(do.Place((ghoul,), before=table.ansel), do.DeleteCasters((table.tobias,)))
    table.do(do.Place((table.ilse,), is_elsewhere=True))
    assert (now(table.view), order(table)) == ((1, "Ghoul"), ["Morwen", "Ghoul", "Brother Ansel"])


def test_a_step_back_undoes_the_turn_and_later_counts_nothing_twice(table):
    start(table, table.morwen, table.ilse)
    with pytest.raises(BonecastError, match="first turn"):
        table.do(do.StepBack())
    pin(table, table.morwen, rounds=3)
    turns(table, 2)
    table.do(do.StepBack())
    assert (now(table.view), table.in_play[0].rounds_left) == ((1, "Ilse"), 3)
    turns(table, 1)
    table.type(table.morwen, "5")
    table.do(do.StepBack())
    assert (now(table.view), table.view.plan.caster.name, len(table.log)) == (
        (1, "Ilse"),
        "Ilse",
        2,
    )
    turns(table, 1)
    assert (now(table.view), table.in_play[0].rounds_left) == ((2, "Morwen"), 2)


def test_ending_a_fight_removes_only_what_is_named_and_gives_the_roster_its_order_back(table):
    first = add(table, "Cultist", 2)
    pin(table, first)
    pin(table, table.ilse)
    start(table, *(each.id for each in reversed(table.view.casters)))
    table.do(do.EndFight((first,), (table.in_play[0].key,)))
    assert order(table) == ["Morwen", "Old Tobias", "Ilse", "Brother Ansel", "Cultist 2"]
    assert ([each.caster for each in table.in_play], table.view.order) == (["Ilse"], ())
    assert table.log[-2].headline == "Dismissed"


@pytest.mark.parametrize("place", [0, 1, 2])
def test_on_a_hidden_casters_turn_the_table_stays_as_it_was(table, place):
    lich, others = add(table, "Lich", secret=True), [table.morwen, table.ilse]
    start(table, *others[:place], lich, *others[place:])
    pin(table, table.tobias, rounds=1)
    turns(table, 2 if place == 0 else place - 1)
    table.type(table.view.plan.caster.id, "77")
    before, hiding = table.public, now(table.game.view_for(GM_HIDING_SECRETS))
    turns(table, 1)
    assert now(table.view)[1] == "Lich"
    assert table.public == before
    assert now(table.game.view_for(GM_HIDING_SECRETS)) == hiding
    turns(table, 1)
    assert now(table.public) == now(table.view) != now(before)


def test_of_the_gms_side_the_table_sees_names_dice_and_verdicts_alone(table):
    table.do(do.Place((table.ansel, table.ilse), is_gms=True), do.Select(table.ansel))
    table.summon()
    key = table.in_play[0].key
    for fact, text in (("hit_points", "4321"), ("note", "Fears salt"), ("name", "Ash hound")):
        table.do(do.EditInPlay(key, fact, text))
    seen = repr(table.public)
    assert not any(
        word in seen for word in ("hit_points=4321", "salt", "Hit Dice", "neutral", "potency=5")
    )
    assert ([each.label for each in table.public.told_in_play], table.public.tray.forecast) == (
        ["Ash hound"],
        None,
    )

    table.do(do.Select(table.ilse), do.Choose(table.ilse, cell=Cell(1, 1)))
    assert (table.public.tray.who, table.public.tray.forecast) == ("Ilse", None)
    table.type(table.ilse, "0 1 6")
    result = table.public.tray.result
    assert (result.headline, [each.face for each in result.pieces]) == (
        "Miscast · 2 successes",
        [10, 1, 6],
    )
    assert not any(word in repr(table.public.tray) for word in ("Mastery", "cancelled", "rank"))


def test_even_a_revealed_cast_does_not_name_a_hidden_caster(table):
    table.type(add(table, "Lich", secret=True), "77")
    table.do(do.SetSecret(table.log[0].ref, False))
    assert (table.public.tray.who, table.public.tray.result.headline) == (
        "Someone",
        "Clean · 2 successes",
    )
    assert "Lich" not in repr(table.public.tray)


def test_a_plain_name_makes_plain_rolls_and_no_casts(table):
    guards = add(table, "Gate guards", system=NO_MAGIC)
    for intent in (do.Roll(guards), do.TypeDice(guards, "55")):
        with pytest.raises(BonecastError, match="no magic"):
            table.do(intent)
    table.dice.next = [3, 5]
    table.type(guards, "2d6 + 1")
    table.game.land()
    assert (table.verdict, table.log[0].caster) == ("Rolled 9. 2d6+1: 3 + 5 + 1.", "Gate guards")


def test_practice_ends_with_a_change_of_caster(table):
    table.do(do.Choose(table.morwen, practice=True), do.Select(table.ilse), do.Select(table.morwen))
    assert [table.plan(each).choices.practice for each in (table.morwen, table.ilse)] == [False] * 2


def test_a_pinned_cast_that_is_corrected_into_a_fizzle_leaves_play(table):
    table.type(table.morwen, "567")
    table.do(do.Pin(table.log[0].ref), do.Correct(table.log[0].ref, dice=(2, 2, 2)))
    assert table.in_play == []


def test_an_extended_summon_says_so(table):
    table.summon()
    table.do(do.Extend(table.in_play[0].key))
    assert table.in_play[0].status == "safe for 1"


def test_a_chants_dice_lie_in_the_tray_when_its_turn_comes(table):
    table.do(do.StartFight("", (table.ansel,)), do.ChooseMatrixSpell(table.ansel, "Circle of Salt"))
    table.do(do.TypeDice(table.ansel, "236"), do.NextTurn())
    assert sorted(piece.face for piece in table.view.tray.held) == [2, 3, 6]
