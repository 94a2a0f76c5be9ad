"""Prepared encounters, the foes in them, and retiring from the party."""

import pytest
from msgspec.structs import replace
from table import Table

from engine import BonecastError
from engine.campaign.saved_rolls import read_saved_rolls
from engine.exchange.caster_files import read_caster, write_caster
from engine.exchange.encounter_files import read_encounter, write_encounter
from engine.play import intents as do
from engine.play.viewers import GM_HIDING_SECRETS


def prepare(table, name="The bell tower", cultists=3):
    """Returns its id."""
    table.do(do.AddEncounter(name, "The bell is the phylactery."))
    encounter_id = table.view.prepared[-1].encounter.id
    place = {"encounter_id": encounter_id, "is_elsewhere": True}
    table.add_foes("Cultist", cultists, "8", **place)
    table.add_foes("Father Orrin", 1, "14", alias="A hooded figure", **place)
    return encounter_id


def listed(table):
    return [
        (each.encounter.name, [foe.name for foe in each.waiting]) for each in table.view.prepared
    ]


def order(view):
    return [seat.name for seat in view.order]


TOWER = ["Cultist 1", "Cultist 2", "Cultist 3", "Father Orrin"]
PARTY = ["Morwen", "Old Tobias", "Ilse", "Brother Ansel"]


def test_players_see_nothing_of_one_until_it_starts_with_the_party(saved_table):
    table = saved_table
    tower = prepare(table)
    table.restart()
    assert listed(table) == [("The bell tower", TOWER)]
    seen = (table.public, table.as_player(table.ilse), table.game.view_for(GM_HIDING_SECRETS))
    assert not any(word in repr(seen) for word in ("bell", "Cultist", "Orrin", "hooded"))
    table.do(do.StartEncounter(tower))
    assert order(table.view) == [*PARTY, "Cultist × 3", "Father Orrin"]
    assert order(table.public) == [*PARTY, "Cultist × 3", "A hooded figure"]
    assert "phylactery" not in repr((table.public, table.as_player(table.ilse)))
    table.do(do.Undo())
    assert (table.view.settings.fight, listed(table)) == (None, [("The bell tower", TOWER)])


def test_each_numbers_its_own_foes_until_they_meet(table):
    tower, crypt = prepare(table), prepare(table, "The crypt", 2)
    assert listed(table)[1] == ("The crypt", ["Cultist 1", "Cultist 2", "Father Orrin"])
    table.do(do.StartEncounter(tower), do.StartEncounter(crypt))
    names = [each.name for each in table.view.casters if each.is_gms]
    assert names == [*TOWER, "Cultist 4", "Cultist 5", "Father Orrin 2"]
    assert order(table.view)[4:] == ["Cultist × 5", "Father Orrin", "Father Orrin 2"]


def test_a_foe_who_is_sent_elsewhere_goes_back_to_their_encounter(table):
    prepare(table)
    orrin = table.view.casters[-1].id
    [vex] = table.add_foes("Vex")
    table.do(do.Place((orrin,), is_elsewhere=False))
    assert listed(table) == [("The bell tower", TOWER[:3])]
    table.do(do.Place((orrin, vex, table.ilse), is_elsewhere=True))
    assert listed(table) == [("The bell tower", TOWER), ("Foes elsewhere", ["Vex"])]


def test_foes_who_were_elsewhere_in_format_3_are_one_encounter(older_fight):
    table = older_fight
    foes = ["Cultist 1", "Cultist 2", "Vex"]
    assert listed(table) == [("Foes elsewhere", foes)]
    table.do(do.EditEncounter("", "Next week", "Bring snacks"))
    assert listed(table) == [("Next week", foes)]


def test_a_copy_made_in_the_fight_is_unhurt_and_outlasts_its_end(table):
    tower = prepare(table)
    table.do(do.StartEncounter(tower))
    foes = tuple(each.id for each in table.view.casters if each.is_gms)
    table.wound("-99", *foes)
    table.do(do.CopyEncounter(tower), do.EndFight((*foes, table.morwen)))
    assert listed(table) == [("The bell tower (copy)", TOWER)]
    assert [each.hit_points.now for each in table.view.prepared[0].foes] == [8, 8, 8, 14]
    assert [each.name for each in table.view.casters][:4] == PARTY
    assert table.log[-1].why == "The fight ended in round 1, with every foe down."


def test_deleting_one_spares_its_foes_in_the_scene(table):
    tower = prepare(table)
    orrin = table.view.casters[-1].id
    table.do(do.Place((orrin,), is_elsewhere=False), do.DeleteEncounter(tower))
    table.do(do.Place((orrin,), is_elsewhere=True))
    assert listed(table) == [("Foes elsewhere", ["Father Orrin"])]


def test_an_empty_one_cannot_start(table):
    table.do(do.AddEncounter("Later"))
    with pytest.raises(BonecastError, match="no foes waiting"):
        table.do(do.StartEncounter(table.view.prepared[0].encounter.id))


def test_a_file_takes_one_to_another_campaign(table, tmp_path):
    prepare(table)
    [(encounter, foes)] = table.view.prepared
    path = tmp_path / "tower.toml"
    write_encounter(path, encounter, foes)
    file = read_encounter(path)
    other = Table()
    other.do(do.AddEncounter(file.name, file.notes, file.foes))
    [(copy, copied)] = other.view.prepared
    own = {"id": "x", "position": 0, "encounter_id": ""}
    assert (copy.name, copy.notes) == (encounter.name, encounter.notes)
    assert [replace(each, **own) for each in copied] == [replace(each, **own) for each in foes]
    other.campaign.close()
    with pytest.raises(BonecastError, match="an encounter, not a caster"):
        read_caster(path)


@pytest.mark.parametrize(
    ("before", "after", "why"),
    [
        ("bonecast_encounter = 1", "bonecast_encounter = 2", "newer Bonecast"),
        ("bonecast_encounter = 1", "", "no encounter"),
        ("now = 14", "now = 15", "cannot be 15 when the most is 14"),
        ("notes =", "nots =", "nots"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(table, tmp_path, before, after, why):
    prepare(table)
    path = tmp_path / "tower.toml"
    write_encounter(path, *table.view.prepared[0])
    path.write_text(path.read_text().replace(before, after))
    with pytest.raises(BonecastError, match=why):
        read_encounter(path)


@pytest.mark.parametrize(("strength", "ranks"), [(-1, [0, 0, 0, 1]), (1, [1, 1, 2, 3])])
def test_a_weak_or_strong_foe_has_every_rank_changed(table, strength, ranks):
    table.do(do.AddCaster(table.view.casters[0], as_copy=True, strength=strength))
    assert sorted(table.view.plan.caster.talent_ranks) == ranks


def test_players_know_a_foe_only_by_its_other_name(table):
    ghouls = table.add_foes("Duke's guard", 2, "8", alias="Masked man")
    table.do(do.StartFight("", (*ghouls, table.ilse)))
    table.type(ghouls[1], "77")
    table.do(do.Pin(table.log[0].ref), do.Counter(table.ilse, table.log[0].ref))
    table.wound("-8", ghouls[0])
    hiding = table.game.view_for(GM_HIDING_SECRETS)
    assert (order(hiding)[0], table.public.order[0].down) == ("Masked man × 2", ("Masked man 1",))
    assert [each.name for each in hiding.casters[4:]] == ["Masked man 1", "Masked man 2"]
    assert "duke" not in repr((table.public, table.public_log, table.as_player(table.ilse))).lower()
    table.do(do.EditCaster(ghouls[0], alias="", is_for_group=True))
    assert (order(table.public)[0], table.public_log[0].caster) == (
        "Duke's guard × 2",
        "Masked man 2",
    )


def test_one_who_retires_keeps_their_history_and_can_come_back(table):
    table.do(do.StartFight("", (table.ilse, table.morwen)))
    table.type(table.ilse, "77")
    table.do(do.Retire((table.ilse,)))
    assert (order(table.public), table.public_log[0].caster) == (["Morwen"], "Ilse")
    assert not table.view.caster(table.ilse).is_in_party
    table.do(do.Place((table.ilse,), is_elsewhere=False))
    assert table.view.caster(table.ilse).is_in_party
    with pytest.raises(BonecastError, match="not in the party"):
        table.do(do.Retire(tuple(table.add_foes("Vex"))))


def test_saved_rolls_are_read_rolled_and_kept_in_a_casters_file(table, tmp_path):
    rolls = read_saved_rolls("Spear d20+3, Claw 2: 2d6 - 1;\n d4,")
    assert [each.words for each in rolls] == ["Spear d20+3", "Claw 2 2d6−1", "d4"]
    with pytest.raises(BonecastError, match="does not end in a roll"):
        read_saved_rolls("Spear")
    table.do(do.EditCaster(table.ilse, rolls=rolls, most_hit_points="9"))
    table.dice.next = [14, 2]
    table.do(do.RollSaved(table.ilse, rolls[0]))
    table.game.land()
    table.do(do.Repeat(table.log[0].ref))
    table.game.land()
    assert [each.why for each in table.log] == ["Spear d20+3: 14 + 3.", "Spear d20+3: 2 + 3."]
    write_caster(tmp_path / "ilse.toml", table.view.caster(table.ilse))
    ilse = read_caster(tmp_path / "ilse.toml").caster
    assert (ilse.rolls, ilse.hit_points.words) == (rolls, "9 of 9")


def test_nothing_that_a_prepared_foe_does_reaches_the_players(table):
    table.do(do.AddEncounter("Next week"))
    encounter_id = table.view.prepared[0].encounter.id
    [dragon] = table.add_foes("Dragon", 1, "9", is_elsewhere=True, encounter_id=encounter_id)
    assert table.view.plan.caster.id == table.morwen
    table.do(do.Select(dragon), do.ToggleSecret(dragon))
    for typed in ("77", "d20"):
        table.type(dragon, typed)
        assert "Dragon" not in repr(table.public)
    table.wound("-9", dragon)
    assert (len(table.log), table.public_log) == (3, [])
    table.wound("+9", dragon)
    table.do(do.StartEncounter(encounter_id))
    table.type(dragon, "77")
    assert [each.caster for each in table.public_log] == ["Dragon"]
