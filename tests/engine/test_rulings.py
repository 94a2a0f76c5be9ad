"""The cell that is suggested for an improvised spell."""

import json

import pytest
from cases import DATA
from msgspec.structs import replace

from engine import BonecastError, load_ruleset, preset_ids
from engine.play import intents as do
from engine.play.search import Sort
from engine.play.viewers import GM, GM_HIDING_SECRETS
from engine.talents.contents import examples_of, meanings_in, with_meaning
from engine.talents.files import game_ids, save_ruleset
from engine.talents.meanings import Meaning
from engine.talents.regridding import headings, lost_between, with_headings
from engine.talents.rulings import Lexicon
from engine.talents.spells import Cell, Spell

DRAFT = load_ruleset("draft")
RATS = "Ask the rats who came through the gate"


def first_cell(name, rules=DRAFT, ruled=()):
    rulings = Lexicon(rules, examples_of(rules), ruled).rulings(name, Cell(1, 2))
    cells = (each.cell for each in rulings)
    return next((f"{rules.talents[row]} {rules.spheres[column]}" for row, column in cells), None)


def cells(table, name, viewer=GM):
    return [each.about for each in table.found(name, viewer) if each.sort is Sort.IMPROVISE]


@pytest.mark.parametrize("spells", ["improvised-spells", "more-improvised-spells"])
def test_three_in_four_model_labelled_spells_get_a_fair_cell_first(spells):
    labelled = json.loads((DATA / f"{spells}.json").read_text("utf-8"))
    assert len(labelled) == 40
    assert sum(first_cell(each["spell"]) in each["fair"] for each in labelled) >= 30


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("ASKING the WOLVES", "Commune Beast"),
        ("Bone wolves", "Evoke Beast"),
        ("Turn into a crow", "Assume Beast"),
        ("Turn the crows on him", "Manipulate Beast"),
        ("Conjure some gaslight", "Evoke Darkness"),
        ("Shadowstep", "Assume Darkness"),
        ("Xyzzy", None),
        ("the", None),
        ("12 + 7", None),
    ],
)
def test_words_count_in_any_form_and_alone_or_as_phrases(name, cell):
    assert first_cell(name) == cell


def test_the_suggestion_comes_first_unless_a_cell_was_picked_since_the_last_cast(saved_table):
    table = saved_table
    suggested, chosen = table.found(RATS)
    assert (suggested.about, suggested.clues) == ("Commune Beast", ("ask", "rats"))
    assert (chosen.about, chosen.clues) == ("Evoke Bone", ())
    assert cells(table, "Xyzzy") == ["Evoke Bone"]

    table.do(do.Choose(table.morwen, cell=Cell(3, 0)))
    table.restart()
    table.type(table.morwen, "d20")
    assert cells(table, RATS) == ["Assume Darkness", "Commune Beast"]
    table.type(table.morwen, "77")
    assert cells(table, RATS) == ["Commune Beast", "Assume Darkness"]
    table.do(do.Undo())
    assert cells(table, RATS) == ["Assume Darkness", "Commune Beast"]
    table.do(do.ChooseSpell(table.morwen, table.view.examples[0]))
    assert cells(table, RATS)[0] == "Commune Beast"


def test_it_learns_from_anyones_cast_and_forgets_one_that_is_undone(table):
    table.do(do.Improvise(table.ilse, "Grackle hex", Cell(2, 0)))
    table.type(table.ilse, "77")
    table.do(do.Select(table.morwen))
    assert cells(table, "A bigger grackle")[0] == "Manipulate Darkness"
    table.do(do.Correct(table.log[-1].ref, talent="Commune", sphere="Essence"))
    assert cells(table, "A bigger grackle")[0] == "Commune Essence"
    table.do(do.Undo(), do.Undo(), do.Select(table.morwen))
    assert cells(table, "A bigger grackle") == ["Evoke Bone"]


def test_a_secret_cast_teaches_nothing_while_secrets_are_hidden(table):
    table.do(do.ToggleSecret(table.ilse), do.Improvise(table.ilse, "Grackle", Cell(2, 0)))
    table.type(table.ilse, "77")
    table.do(do.Select(table.morwen))
    assert cells(table, "grackle")[0] == "Manipulate Darkness"
    assert cells(table, "grackle", GM_HIDING_SECRETS) == ["Evoke Bone"]


def test_one_ruling_overturns_a_list_but_spoils_no_other_word():
    assert first_cell("Drain the guard's vigour") == "Assume Essence"
    ruled = [
        Spell("Drain vigour", "Evoke", "Essence"),
        Spell("Ask rats to obey", "Commune", "Beast"),
    ]
    assert first_cell("Drain the guard's vigour", ruled=ruled) == "Evoke Essence"
    assert first_cell("Summon rats", ruled=ruled) == "Evoke Beast"
    assert first_cell("Obey, rats", ruled=ruled) == "Manipulate Beast"


def test_a_house_game_with_no_words_learns_from_its_examples():
    bare = replace(load_ruleset("saltwind"), talent_meanings=(), sphere_meanings=())
    assert first_cell("Raise a bigger wave", bare) == "Call Tide"
    assert first_cell("Bind the fog", bare) == "Bind Fog"


@pytest.mark.parametrize("game", [*preset_ids(), *game_ids()])
def test_each_shipped_game_has_its_words_and_its_examples_their_needs(game):
    rules = load_ruleset(game)
    for meaning in (*meanings_in(rules, "talent"), *meanings_in(rules, "sphere")):
        assert meaning.about
        assert len(meaning.words) >= 30
    examples = examples_of(rules)
    assert all(each.notes for each in examples)
    assert len({each.need for each in examples}) >= 3
    assert max(each.need for each in examples) <= rules.most_successes(rules.max_dice)


def test_words_go_with_their_heading_and_into_the_file(tmp_path):
    assert with_meaning(DRAFT, "talent", meanings_in(DRAFT, "talent")[0]) == DRAFT
    rules = with_meaning(DRAFT, "sphere", Meaning("Beast", "Fish", ("pike", "sea bass")))
    *others, beast = headings(rules, "sphere")
    rules = with_headings(rules, "sphere", [beast._replace(name="Fin"), *others])
    save_ruleset(rules, tmp_path / "fin.toml")
    assert first_cell("Ask the sea bass", load_ruleset(tmp_path / "fin.toml")) == "Commune Fin"
    assert "its list of words" in lost_between(rules, with_headings(rules, "sphere", others))


@pytest.mark.parametrize("names", [["Fire"], ["Bone", "bone"]])
def test_a_meaning_must_be_of_one_heading(names):
    with pytest.raises(BonecastError, match=r"sphere_meanings\.name"):
        replace(DRAFT, sphere_meanings=tuple(map(Meaning, names)))
