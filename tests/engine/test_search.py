import pytest

from engine import BonecastError, parse_dice
from engine.dice import parse_formula
from engine.play import intents as do
from engine.play.search import Sort, search
from engine.play.viewers import GM_HIDING_SECRETS
from engine.talents.spells import Spell

NAMES = (
    "Widow’s Lantern",
    "Dødens Ånde",
    "Łowca Kości",
    "Cœur de Cendre",
    "Æther Step",
    "Костяная стена",
    "Fils de l'ombre",
)


def take(table, *texts):
    for text in texts:
        table.do(table.found(text)[0].intent)


def learn(table, *names):
    table.do(do.ImportSpells(table.morwen, tuple(Spell(name, "Evoke", "Bone") for name in names)))


@pytest.mark.parametrize(
    ("typed", "at"),
    [
        *(
            ("widow's", 0),
            ("widows", 0),
            ("widow\u00b4s l", 0),
            ("dodens", 1),
            ("ANDE", 1),
            ("lowca", 2),
        ),
        *(("coeur", 3), ("aether", 4), ("сте кост", 5), ("ombre", 6), ("l’om", 6)),
    ],
)
def test_case_accents_and_apostrophes_make_no_difference(table, typed, at):
    learn(table, *NAMES)
    assert [each.name for each in table.found(typed)][:2] == [NAMES[at], typed]


def test_a_word_must_start_a_word(table):
    assert {each.sort for each in table.found("host")} == {Sort.IMPROVISE}


def test_rows_come_in_order_with_a_whole_name_first(table):
    table.do(do.EditCaster(table.ilse, name="Bonnie"))
    learn(table, "Bone spear", "Bon")
    rows = [(each.sort, each.name) for each in table.found("bon")]
    assert rows[:3] == [(Sort.OWN, "Bon"), (Sort.CASTER, "Bonnie"), (Sort.CELL, "Commune Bone")]
    assert [sort for sort, _ in rows[1:]] == sorted(sort for sort, _ in rows[1:])
    assert {sort for sort, _ in rows[-3:]} == {Sort.EXAMPLE, Sort.IMPROVISE}


def test_an_improvised_name_lasts_one_cast_and_is_offered_again(table):
    take(table, "ma be", "marrow lance")
    table.type(table.morwen, "567", "567")
    assert [each.spell for each in table.log] == ["Marrow lance", "Manipulate Beast"]
    take(table, "ev bo", "marr")
    table.type(table.morwen, "5")
    assert (table.log[2].spell, table.log[2].sphere, table.log[2].improvised) == (
        "Marrow lance",
        "Beast",
        True,
    )
    assert [each.sort for each in table.found("marr")] == [Sort.IMPROVISED_BEFORE, Sort.IMPROVISE]


def test_an_undone_improvised_cast_gives_its_name_back(table):
    take(table, "marrow lance")
    table.do(do.TypeDice(table.morwen, "567"), do.Undo(), do.TypeDice(table.morwen, "568"))
    assert [each.spell for each in table.log] == ["Marrow lance"]


def test_with_secrets_hidden_no_secret_name_is_offered(table):
    table.do(
        do.EditCaster(table.ilse, name="Marrowgar", secret=True), do.ToggleSecret(table.morwen)
    )
    take(table, "marrow lance")
    table.type(table.morwen, "5")
    assert table.public.tray.is_secret
    take(table, "ma be")
    assert [each.sort for each in table.found("marr", GM_HIDING_SECRETS)] == [Sort.IMPROVISE]


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("d20", "d20"),
        ("2D6 + 1", "2d6+1"),
        ("3w8−2", "3d8−2"),
        ("2к6", "2d6"),
        ("dog", "None"),
        ("26", "None"),
    ],
)
def test_a_plain_roll_is_read_as_people_type_it(text, formula):
    assert str(parse_formula(text)) == formula


@pytest.mark.parametrize(
    ("text", "cause"), [("d7", "sides"), ("101d6", "1 to 100"), ("0d6", "1 to 100")]
)
def test_one_that_cannot_be_thrown_says_why(text, cause):
    with pytest.raises(BonecastError, match=cause):
        parse_formula(text)


def test_a_raised_2_is_no_die():
    with pytest.raises(BonecastError, match="not a face"):
        parse_dice("²56")


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("cultist 3 -4", ("Wound Cultist 3", "8 → 4 of 8")),
        ("cultist 1 - 9", ("Wound Cultist 1", "8 → down")),
        ("cu 11-1", ("Wound Cultist 11", "8 → 7 of 8")),
        ("cultists -2d6", ("Wound Cultist × 12", "-2d6 for each of 12")),
        ("tob =12", ("Set the hit points of Old Tobias", "12 of 12")),
        ("tob +2", ("Heal Old Tobias", "no hit points yet")),
        ("jean-luc -1", ("Wound Jean-Luc", "5 → 4 of 5")),
        ("summon 2 -1", ("Wound Summon 2", "6 → 5 of 6")),
        ("=7", ("Set the hit points of Morwen", "7 of 7")),
        ("d20+3", ("d20+3", "plain roll")),
        ("Fireball +2", ("Fireball +2", "Evoke Bone")),
    ],
)
def test_a_line_with_a_sign_and_a_number_is_a_change_of_hit_points(table, typed, first):
    table.add_foes("Cultist", 12, "8")
    table.add_foes("Cultist", 3, "99", is_elsewhere=True)
    table.add_foes("Jean-Luc", 1, "5")
    table.summon()
    key = table.in_play[0].key
    table.do(do.EditInPlay(key, "count", "2"), do.EditInPlay(key, "hit_points", "6"))
    table.do(do.Select(table.morwen))
    best = table.found(typed)[0]
    assert (best.name, best.about) == first


def test_a_line_with_no_name_is_for_the_marked_rows_but_one_of_a_group_comes_first(table):
    cultists = table.add_foes("Cultist", 2, "8")

    def names(*marked):
        return [each.name for each in search("-4", [], table.view, marked)][:2]

    assert names(*cultists) == ["Wound Cultist 1", "Wound Cultist × 2"]
    assert names(table.ilse, *cultists) == ["Wound the 3 who are marked", "Wound Cultist 1"]


def test_the_party_can_be_wounded_in_one_line(table):
    [foe] = table.add_foes("Vex", 1, "9")
    table.wound("=9", table.morwen, table.ilse)
    take(table, "party -2")
    left = [table.hit_points(each) for each in (table.morwen, table.ilse, foe)]
    assert left == ["7 of 9", "7 of 9", "9 of 9"]
