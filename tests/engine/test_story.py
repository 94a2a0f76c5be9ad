"""The recap of a fight."""

import pytest

from engine.exchange.recap import Recap
from engine.exchange.recap_blocks import BlockKind, html, markdown
from engine.play import intents as do
from engine.play.viewers import GM, TABLE
from engine.wording import plural
from engine.work import Progress


def blocks(table, viewer=TABLE):
    log = table.game.log_for(viewer)
    return list(Recap("Recap", log, log.evenings()).blocks(Progress()))


def story(table, viewer=TABLE):
    lines = []
    for block in blocks(table, viewer):
        if block.part in (BlockKind.DEED, BlockKind.NOTE):
            lines += [block.who + block.text, *(f"- {aside}" for aside in block.asides)]
    return lines


def cast(table, caster_id, spell, dice):
    table.do(do.Improvise(caster_id, spell))
    table.type(caster_id, dice)
    return table.log[-1].ref


def test_a_fight_is_told_with_targets_counters_falls_and_its_end(table):
    cultists = table.add_foes("Cultist", 4, "8")
    table.do(do.StartFight("The gate", (*cultists, table.morwen, table.ilse)))
    for cultist, dice in zip(cultists, ("55", "22", "555", "5"), strict=True):
        last = cast(table, cultist, "Cause fear", dice)
    table.do(do.Counter(table.ilse, last))
    table.type(table.ilse, "2")
    table.do(do.Counter(table.morwen, last))
    table.type(table.morwen, "7")
    table.do(do.NextTurn(), do.Help(table.morwen, table.ilse))
    cast(table, table.morwen, "Drain life", "77")
    table.wound("-8", *cultists[:3])
    table.do(do.NextTurn())
    ward = cast(table, table.ilse, "Ward", "77")
    table.do(do.Pin(ward))
    table.do(do.EditInPlay(table.in_play[0].key, "target", "the gate"))
    table.do(do.NextTurn())
    table.wound("-3", cultists[3])
    table.wound("+1", cultists[0])
    table.do(do.WriteNote("The bell tolls.", True), do.WriteNote("It was Orrin."))
    table.do(do.EndFight(text="The rest fled."))
    assert story(table) == [
        "Two cultists cast Cause fear.",
        "Cultist 2 tried Cause fear, but it was too weak.",
        "Cultist 4 cast Cause fear, but Morwen countered it.",
        "- Ilse tried to counter it, and failed.",
        "Ilse helped Morwen.",
        "Morwen cast Drain life on Cultist 1, Cultist 2 and Cultist 3.",
        "Three cultists fell.",
        "Ilse cast Ward on the gate.",
        "Cultist 1 got up again.",
        "The bell tolls.",
        "The fight ended in round 2. The rest fled.",
    ]
    record = story(table, GM)
    assert "Morwen, Counter to Cause fear: Clean · 1 success (7)" in record
    assert "- −8 leaves 0 of 8. Morwen's Drain life did it." in record
    assert "It was Orrin." in record


def test_one_casters_repeats_are_folded_but_never_out_of_order(table):
    for dice in ("22", "22", "22", "77", "22"):
        table.type(table.morwen, dice)
    assert story(table) == [
        "Morwen tried Evoke Bone, but it was too weak, three times.",
        "Morwen cast Evoke Bone.",
        "Morwen tried Evoke Bone, but it was too weak.",
    ]


def test_a_counter_in_a_later_round_is_told_in_both_places(table):
    table.do(do.StartFight("", (table.morwen,)))
    fear = cast(table, table.ilse, "Cause fear", "5")
    table.do(do.NextTurn(), do.Counter(table.morwen, fear))
    table.type(table.morwen, "7")
    assert story(table) == [
        "Ilse cast Cause fear, but Morwen countered it.",
        "Morwen countered Ilse's Cause fear.",
    ]


def test_the_target_of_a_secret_effect_stays_out_of_the_story(table):
    table.do(do.Pin(cast(table, table.ilse, "Ward", "77")))
    key = table.in_play[0].key
    table.do(do.SetEffectSecret(key, True), do.EditInPlay(key, "target", "the traitor"))
    assert story(table) == ["Ilse cast Ward."]


def test_a_right_to_left_name_is_fenced_off_from_its_line(table):
    table.do(do.EditCaster(table.morwen, "מלכה"))
    table.wound("=5", table.ilse)
    cast(table, table.morwen, "برق", "77")
    table.wound("-1", table.ilse)
    deed = [each for each in blocks(table) if each.part is BlockKind.DEED][-1]
    line = "\u200e\u2068מלכה\u2069{} cast \u2068برق\u2069 on Ilse."
    assert line.format("**") in "".join(markdown([deed]))
    assert line.format("</b>") in html(deed)


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("Bone wolf", "Bone wolves"),
        ("Priest of Set", "Priests of Set"),
        ("Witch", "Witches"),
        ("Harpy", "Harpies"),
        ("Swordsman", "Swordsmen"),
        ("Shaman", "Shamans"),
        ("Gate guards", "Gate guards"),
    ],
)
def test_plurals(one, many):
    assert plural(one) == many


def test_a_caster_is_the_target_of_their_own_cure_but_not_of_their_own_wound(table):
    table.wound("=9", table.ilse)
    for spell, change in (("Blood price", "-3"), ("Mend", "+3")):
        cast(table, table.ilse, spell, "77")
        table.wound(change, table.ilse)
    assert story(table) == ["Ilse cast Blood price.", "Ilse cast Mend on Ilse."]
