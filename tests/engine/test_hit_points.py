"""Hit points: setting them, wounds, who is down, and whose doing a wound was."""

import pytest
from msgspec.structs import replace

from engine import BonecastError
from engine.campaign.hit_points import HitPoints
from engine.campaign.store import LogFilter
from engine.play import intents as do
from engine.play.bodies import Target
from engine.play.latest import last_linked_wounds
from engine.play.viewers import GM_HIDING_SECRETS, TABLE
from engine.present.in_play import in_play_rows


@pytest.fixture
def cultists(table):
    table.wound("=12", table.tobias)
    return table.add_foes("Cultist", 3, "8")


def cause(entry):
    return entry.cause.words if entry.cause else None


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        (["-4"], "8 of 12"),
        (["− 4", "+1"], "9 of 12"),
        (["-4-3"], "5 of 12"),
        (["－４"], "8 of 12"),  # noqa: RUF001
        (["-99"], "0 of 12"),
        (["-4", "+99"], "12 of 12"),
        (["=5"], "5 of 12"),
        (["=20"], "20 of 20"),
    ],
)
def test_they_stay_between_0_and_their_maximum(table, cultists, typed, left):
    for text in typed:
        table.wound(text, table.tobias)
    assert table.hit_points(table.tobias) == left


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("", "no number"),
        ("-x", "no number"),
        ("=10000", "9,999"),
        ("-d7", "sides"),
        ("-4", "no hit"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(table, typed, why):
    with pytest.raises(BonecastError, match=why):
        table.wound(typed, table.ilse)
    assert table.log == []


def test_each_of_a_group_rolls_their_own_and_one_blow_is_rolled_once(table):
    table.dice.next = [1, 2, 8, 8, 4, 5]
    ghouls = table.add_foes("Ghoul", 3, "2d8")
    table.dice.next = [2]
    table.wound("-d6+1", *ghouls, table.ilse)
    assert list(map(table.hit_points, ghouls)) == ["0 of 3", "13 of 16", "6 of 9"]
    assert table.campaign.caster(table.ilse).hit_points is None


def test_the_sheet_sets_a_whole_groups_maximum_and_keeps_its_wounds(table, cultists):
    table.wound("-3", cultists[1])
    table.do(do.EditCaster(cultists[0], most_hit_points="10", is_for_group=True))
    assert list(map(table.hit_points, cultists)) == ["10 of 10", "5 of 10", "10 of 10"]
    table.do(do.EditCaster(cultists[0], most_hit_points=""))
    assert [table.campaign.caster(each).hit_points is None for each in cultists] == [1, 0, 0]


def test_a_wound_is_logged_outlasts_a_restart_and_is_undone_whole(saved_table):
    table = saved_table
    cultists = table.add_foes("Cultist", 2, "8")
    table.do(do.Select(table.ilse))
    assert table.wound("-4", *cultists) == "2 wounded."
    assert table.wound("-9", cultists[0]) == "Cultist 1 is down."
    assert table.view.plan.caster.id == table.ilse
    table.do(do.Undo())
    table.restart()
    assert [(each.caster, each.brief) for each in table.log] == [
        ("Cultist 1", "−4, 4 of 8"),
        ("Cultist 2", "−4, 4 of 8"),
    ]
    assert table.hit_points(cultists[0]) == "4 of 8"


def test_a_blow_at_a_group_passes_over_its_fallen(table, cultists):
    table.wound("-8", cultists[0])
    table.wound("-4", cultists[1])
    assert table.wound("-4", *cultists) == "2 wounded, and 1 down."


def test_a_copy_is_unhurt_and_a_file_undoes_no_wound(table, cultists):
    sent_home = table.campaign.caster(table.tobias)
    table.wound("-5", table.tobias)
    table.do(do.UpdateCaster(table.tobias, replace(sent_home, hit_points=HitPoints.full(14))))
    assert table.hit_points(table.tobias) == "7 of 14"
    table.do(do.DuplicateCaster(table.tobias))
    assert table.view.plan.caster.hit_points.words == "14 of 14"


def test_going_down_breaks_a_chant(table):
    table.wound("=5", table.ansel)
    table.chant("552")
    table.type(table.morwen, "77")
    table.wound("-5", table.ansel)
    assert (table.in_play, [each.headline for each in table.log[-2:]]) == (
        [],
        ["Interrupted", "Down"],
    )
    table.wound("+1", table.ansel)
    assert cause(table.log[-1]) == "Morwen's Evoke Bone"


def test_each_creature_of_a_summons_has_its_own(table):
    table.summon()
    key = table.in_play[0].key
    table.do(do.EditInPlay(key, "count", "3"), do.EditInPlay(key, "hit_points", "6"))
    table.do(do.Wound((Target(key, 1),), "-6"), do.Wound((Target(key, 2),), "-4"))
    assert in_play_rows(table.public)[0].hit_points == "6, 0, 2 hp"
    assert [each.caster for each in table.log[-2:]] == ["Summon 2", "Summon 3"]
    table.do(do.EditInPlay(key, "count", "-1"), do.EditInPlay(key, "count", "3"))
    assert in_play_rows(table.public)[0].hit_points == "6, 2, 6 hp"
    with pytest.raises(BonecastError, match="at most 100 creatures"):
        table.do(do.EditInPlay(key, "count", "101"))
    with pytest.raises(BonecastError, match="no longer there"):
        table.do(do.Wound((Target(key, 3),), "-1"))


def test_a_number_that_an_older_campaigns_summons_shared_stays_one_number(older_fight):
    table = older_fight
    summon = table.in_play[0]
    assert in_play_rows(table.public)[0].hit_points == "27 hp"
    table.do(do.EditInPlay(summon.key, "count", "4"), do.EditInPlay(summon.key, "hit_points", "+3"))
    details = table.in_play[0].details
    assert (details.count, details.hit_points, details.creatures) == (4, 30, ())


def test_players_are_told_the_partys_numbers_and_of_foes_only_who_fell(table, cultists):
    [lich] = table.add_foes("Lich", 1, "40", secret=True)
    table.wound("-3", table.tobias, cultists[0], lich)
    table.wound("-37", cultists[0], lich)
    assert [(each.caster, each.brief, each.after) for each in table.public_log[1:]] == [
        ("Old Tobias", "−3, 9 of 12", HitPoints(9, 12)),
        ("Cultist 1", "Down", None),
    ]
    assert table.public_log[-1].change == -1


def test_wounds_straight_after_a_cast_are_its_doing_until_they_are_unlinked(table, cultists):
    table.type(table.morwen, "77")
    assert table.wound("-4", cultists[0]) == "Cultist 1 has 4 of 8. Morwen's Evoke Bone did it."
    table.do(do.WriteNote("It screams"))
    table.wound("-1", *cultists[1:])
    assert table.result.entry == table.log[1]
    latest = last_linked_wounds(table.campaign)
    assert [each.caster for each in latest] == ["Cultist 3", "Cultist 2"]
    table.do(do.UnlinkWounds(tuple(each.ref for each in latest)))
    table.wound("-1", table.tobias)
    wounds = [each for each in table.log[2:] if each.kind == "wound"]
    assert list(map(cause, wounds)) == ["Morwen's Evoke Bone", None, None, None]


@pytest.mark.parametrize("between", ["failure", "roll", "turn", "round", "evening"])
def test_a_wound_that_is_not_straight_after_a_cast_that_worked_is_nobodys(table, cultists, between):
    if between == "turn":
        table.do(do.StartFight("", (table.morwen, *cultists)))
    table.type(table.morwen, "22" if between == "failure" else "77")
    if between == "roll":
        table.type(table.ilse, "d20")
    if between in ("turn", "round"):
        table.do(do.NextTurn())
    if between == "evening":
        table.do(do.StartEvening())
    assert table.wound("-4", cultists[0]) == "Cultist 1 has 4 of 8."


def test_a_link_follows_its_cast(table, cultists):
    table.type(table.morwen, "77")
    cast = table.log[-1]
    table.wound("-4", table.tobias)
    table.do(do.Correct(cast.ref, spell="Drain life"))
    assert cause(table.log[-1]) == "Morwen's Drain life"
    for spoil in (do.Correct(cast.ref, dice=(2, 2)), do.DeleteEntry(cast.ref)):
        table.do(spoil)
        assert (cause(table.log[-1]), table.hit_points(table.tobias)) == (None, "8 of 12")
        table.do(do.Undo())
    assert cause(table.log[-1]) == "Morwen's Drain life"


def test_a_link_is_as_secret_as_its_cast(table, cultists):
    table.do(do.ToggleSecret(table.morwen), do.Improvise(table.morwen, "Betrayal"))
    table.type(table.morwen, "77")
    cast = table.log[-1]
    wound = do.Wound((Target(table.tobias), Target(cultists[0])), "-4")
    assert "Betrayal" not in table.game.intent(wound, GM_HIDING_SECRETS)
    for viewer in (TABLE, GM_HIDING_SECRETS):
        log = table.game.log_for(viewer)
        assert "Betrayal" not in repr(list(log.oldest_first()))
        assert log.newest(9, LogFilter("betrayal")) == []
    assert [each.caster for each in table.public_log[1:]] == ["Old Tobias"]
    table.do(do.SetSecret(cast.ref, False))
    assert [cause(each) for each in table.public_log[2:]] == ["Morwen's Betrayal"] * 2
    table.do(do.SetSecret(cast.ref, True))
    assert "Betrayal" not in repr(table.public_log)
