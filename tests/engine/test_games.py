"""Faces with values, a whole game in one file, and the Lab's measures."""

from fractions import Fraction
from random import Random

import pytest
from cases import cases, enumerated, every_roll
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from strategies import rulesets

from engine import BonecastError, load_ruleset
from engine.campaign.caster import SPELL_MATRIX, Caster
from engine.campaign.settings import Settings
from engine.exchange.caster_files import is_caster_file, read_caster, write_caster
from engine.exchange.sheet_page import caster_sheet
from engine.play import intents as do
from engine.talents import house
from engine.talents.contents import chart_in
from engine.talents.files import save_ruleset
from engine.talents.findings import findings
from engine.talents.outcomes import TIERS, Prefer
from engine.talents.regridding import GridHeading, headings, lost_between, with_headings
from engine.talents.scoring import FaceTable
from engine.talents.spells import Spell
from engine.talents.study import study
from engine.talents.suggestions import usual_chart, usual_examples, usual_guide
from engine.wording import to_one
from engine.work import finish

DRAFT, SALTWIND, ONES = map(load_ruleset, ("draft", "saltwind", "ones-subtract"))


@pytest.mark.parametrize("case", [c for c in cases("planning") if c["call"] == "odds"])
def test_ones_subtract(case):
    expected = {(successes, mishap): rolls for successes, mishap, rolls in case["counts"]}
    assert ONES.odds(case["pool"], case["mastery"]).counts == expected


@st.composite
def table_rules(draw):
    rules = draw(rulesets(kinds=("faces", "overreach"), dice=(4, 6, 8)))
    values = st.lists(
        st.integers(-10, 10) | st.integers(-2, 2), min_size=rules.die, max_size=rules.die
    )
    return replace(rules, scoring=FaceTable(tuple(draw(values))))


@settings(max_examples=200)
@given(
    table_rules(),
    st.integers(0, 4),
    st.integers(0, 4),
    st.integers(1, 12),
    st.sampled_from(list(Prefer)),
)
def test_table_odds_equal_enumeration(rules, pool, mastery, need, prefer):
    odds = rules.odds(pool, mastery, need, prefer)
    assert odds.counts == enumerated(rules, pool, mastery, need, prefer)
    if pool and prefer is Prefer.MISCAST:
        assert (
            finish(rules.advise([mastery], need, 4))[mastery].pools[pool - 1].rolls
            == odds.by_verdict()
        )


@pytest.mark.parametrize(
    ("rules", "dice", "words", "why"),
    [
        (
            ONES,
            [1, 5, 6],
            ["−1", "success", "success"],
            "The 1 takes away 1; it needed 1 success, and nothing went wrong.",
        ),
        (
            ONES,
            [1, 1, 7],
            ["−1", "−1", "success"],
            "Both 1s take away 2, but successes stop at 0; it needed 1 success and got 0.",
        ),
        (
            SALTWIND,
            [8, 3],
            ["+2 wild", ""],
            "The 8 counts for 2; with no Mastery to stop it, the 8 runs wild.",
        ),
    ],
)
def test_dice_with_values_are_marked_and_explained(rules, dice, words, why):
    cast = rules.resolve(dice, 0)
    assert ([" ".join(die.words) for die in cast.dice], cast.why) == (words, why)


@settings(max_examples=60)
@given(rulesets(dice=(4, 6)), st.integers(1, 4))
def test_the_labs_measures_equal_enumeration(rules, need):
    found = finish(study(replace(rules, max_dice=3), range(3), need))
    for mastery in range(3):
        for pool in (1, 2, 3):
            casts = [(rules.resolve(d, mastery, need), n) for d, n in every_roll(rules.die, pool)]
            mean = Fraction(sum(cast.successes * n for cast, n in casts), rules.die**pool)
            mishap = Fraction(sum(n for cast, n in casts if cast.mishap != "none"), rules.die**pool)
            assert found.means[mastery][pool - 1] == mean
            assert found.advice[mastery].pools[pool - 1].any_mishap == mishap


def test_the_least_mastery_and_the_largest_pool_within_a_risk():
    found, limit = finish(study(replace(DRAFT, max_dice=40), range(21), 2)), Fraction(1, 10)
    assert [found.least_mastery(pool, limit) for pool in (1, 2, 3, 4, 5)] == [0, 1, 1, 2, 2]
    assert [found.largest_pool(mastery, limit) for mastery in (0, 1, 2)] == [1, 3, 6]
    # With no Mastery nearly all of 40 dice fizzle, which is no way to be safe.
    assert found.advice[0].pools[-1].risk < limit < found.advice[8].pools[-1].risk
    assert found.least_mastery(40, limit) == 11
    assert found.least_mastery(40, Fraction(0)) is None


def test_findings_survive_ties():
    advice = finish(load_ruleset("overreach").advise(range(4), 1, 12))
    assert "more than 3 at Mastery 2;" in findings(list(advice.values()), 1)[1]


def test_odds_to_one():
    chances = map(Fraction, ("1/4", "3/4", "1/2", "2/5", "1/100", "1/5000", "0", "1"))
    assert list(map(to_one, chances)) == [
        "3 to 1",
        "1 to 3",
        "1 to 1",
        "1.5 to 1",
        "99 to 1",
        ">999 to 1",
        "never",
        "always",
    ]


def test_the_second_game_is_whole_and_travels_in_one_file(tmp_path):
    caster, chart = Caster.new("Maren", SALTWIND), chart_in(SALTWIND)
    assert {each.cell(SALTWIND) for each in Settings().examples(SALTWIND)} == set(caster.cells())
    assert all(chart[sphere][tier] for sphere in SALTWIND.spheres for tier in TIERS)
    assert all(Settings().achievement(SALTWIND, talent, 5) for talent in SALTWIND.talents)
    assert caster.with_system(SPELL_MATRIX).matrix_spells == SALTWIND.matrix_spells != ()
    save_ruleset(SALTWIND, tmp_path / "game.toml")
    write_caster(tmp_path / "maren.toml", caster)
    assert (
        load_ruleset(tmp_path / "game.toml")
        == read_caster(tmp_path / "maren.toml").caster.rules
        == SALTWIND
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"water"', '"wave"', "each of `sphere_icons` must be air, "),
        ('    "water",\n', "", "one icon for each of the 5"),
        (
            'depths"\ntalent = "Read"',
            'depths"\ntalent = "Reed"',
            r"`examples\[1\].talent` must be Read",
        ),
        ('"Fog"\nminor', '"Mist"\nminor', "`chart.sphere` must be Tide"),
        ('"Fog"\nminor', '"tide"\nminor', "more than once"),
        ("serious =", "grave =", r"unknown key `chart\[1\].grave`"),
        ("    2,\n]\n\n[mishap]", "]\n\n[mishap]", "one value for each of the die's 8 faces"),
        ("    2,\n]\n\n[mishap]", "11]\n\n[mishap]", "from -10 to 10"),
        ("die = 8", "die = 8\n" + "a." * 20_000 + "a = 1", "limit of 16 parts"),
        ("die = 8", "die = 8\nx = {" + '"a" . ' * 20_000 + "a = 1}", "limit of 16 parts"),
        ("die = 8", "die = 8" + "\n" * 100_001, "100,000 lines"),
    ],
    ids=lambda value: value[:24],
)
def test_a_wrong_game_is_refused_by_its_key(tmp_path, old, new, message):
    path = tmp_path / "game.toml"
    save_ruleset(SALTWIND, path)
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")
    with pytest.raises(BonecastError, match=message):
        load_ruleset(path)


def test_a_file_is_told_by_its_keys_and_not_by_its_text(tmp_path):
    dots = "talent_ranks. bonecast_caster. " * 40
    save_ruleset(replace(DRAFT, description=f"{dots} \"'#"), tmp_path / "game.toml")
    assert not is_caster_file(tmp_path / "game.toml")
    assert load_ruleset(tmp_path / "game.toml").description.startswith(dots)
    write_caster(tmp_path / "caster.toml", Caster.new("Vex", DRAFT))
    assert is_caster_file(tmp_path / "caster.toml")


def test_a_campaigns_edits_win_and_go_back_into_a_game(table):
    table.do(do.ChooseGame(SALTWIND))
    assert table.plan(table.ansel).caster.matrix_spells[-2:] == SALTWIND.matrix_spells
    first, second, *rest = table.view.examples
    mine, shown = replace(first, name="Drop the lead"), table.view.settings
    chart = shown.chart(SALTWIND)
    chart["Tide"] = chart["Tide"] | {"minor": ("Eels.",)}
    table.do(
        do.ChangeSpell(table.morwen, first, mine, is_example=True),
        do.ChangeSpell(table.morwen, second, None, is_example=True),
        do.EditSuggestions(SALTWIND, shown, chart, shown.guide(SALTWIND)),
    )
    edits = table.view.settings
    assert (edits.own_chart, edits.own_guide) == ({"Tide": {"minor": ("Eels.",)}}, None)
    assert edits.draw_prompt(SALTWIND, "Tide", 1, Random()) == "Eels."
    assert edits.examples(DRAFT) == usual_examples()

    later = replace(SALTWIND, examples=(*SALTWIND.examples, Spell("New", "Call", "Fog")))
    assert edits.examples(later) == (*rest, later.examples[-1], mine)
    saved = edits.folded_into(SALTWIND)
    assert (saved.examples, saved.chart[0].minor) == ((*rest, mine), ("Eels.",))
    assert (saved.chart[1:], saved.guide) == (SALTWIND.chart[1:], SALTWIND.guide)
    assert Settings().folded_into(DRAFT) == DRAFT


def test_whole_copies_from_an_earlier_format_become_edits():
    examples = (replace(usual_examples()[0], notes="Mine"), *usual_examples()[2:])
    chart = usual_chart() | {"Bone": usual_chart()["Bone"] | {"dire": ("Ribs.",)}}
    guide = usual_guide() | {"Evoke": ("a", "b", "c", "d", "e")}
    edits = Settings(own_examples=examples, own_chart=chart, own_guide=guide).with_only_edits()
    assert (edits.examples(DRAFT), edits.chart(DRAFT), edits.guide(DRAFT)) == (
        examples,
        chart,
        guide,
    )
    assert edits.folded_into(SALTWIND) == SALTWIND


def test_a_gap_in_a_games_chart_is_filled_from_general():
    game = replace(SALTWIND, chart=SALTWIND.chart[:1])
    assert Settings().draw_prompt(game, "Fog", 3, Random()) in usual_chart()["General"]["dire"]


def test_our_guide_is_left_out_where_one_die_outruns_it():
    for preset, is_shown in (("raw-sum", False), ("sum-by-fives-d10", True)):
        rules = load_ruleset(preset)
        assert bool(Settings().achievement(rules, "Evoke", 2)) == is_shown
        sheet = finish(caster_sheet(Caster.new("Vex", rules), Settings()))
        assert ("What successes achieve" in sheet.front) == is_shown


def test_what_belongs_to_a_name_goes_with_it():
    tide, gale, *others = headings(SALTWIND, "sphere")
    after = with_headings(
        SALTWIND, "sphere", [*others, tide._replace(name="Gale"), GridHeading("Ice", 3)]
    )
    assert (after.spheres[-2:], after.sphere_icons[-2:]) == (("Gale", "Ice"), ("water", ""))
    assert chart_in(after)["Gale"] == chart_in(SALTWIND)["Tide"] != chart_in(SALTWIND)[gale.name]
    assert after.examples[0] == replace(SALTWIND.examples[0], sphere="Gale")
    assert lost_between(SALTWIND, after) == [
        "5 example spells",
        "its miscast prompts",
        "its list of words",
    ]


def test_house_games_are_renamed_and_deleted():
    for name in ("One", "Two"):
        house.save_house_rules(replace(SALTWIND, name=name))
    with pytest.raises(BonecastError, match="Another house game"):
        house.rename_house_rules(replace(SALTWIND, name="One"), "two")
    house.rename_house_rules(replace(SALTWIND, name="One"), "Three")
    house.delete_house_rules(replace(SALTWIND, name="Two"))
    assert list(house.house_rules().rulesets.values()) == [replace(SALTWIND, name="Three")]
