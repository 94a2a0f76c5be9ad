"""Spell lists that join the Talent and the Sphere in one code."""

import pytest
from cases import DATA

from engine import BonecastError, load_ruleset
from engine.exchange.spell_lists import read_source
from engine.exchange.spell_sources import source_of_text
from engine.talents.spells import Spell, merged

GRID = load_ruleset(DATA / "spell-lists" / "five-by-ten.toml")
OTTER = Spell("Otter", "Intellego", "Animal", notes="Level 5.")


def read(text):
    return read_source(source_of_text(text, GRID), GRID).checked()


@pytest.mark.parametrize("form", ["Name;Arts\nMute;{}", "Mute\t{}", "Mute ({})", "- Mute [{}]"])
@pytest.mark.parametrize(
    ("code", "talent", "sphere", "notes"),
    [
        ("CrIg", "Creo", "Ignem", ""),
        ("InAn5", "Intellego", "Animal", "Level 5."),
        ("Mu(Re)Te 15", "Muto", "Terram", "Level 15. Requisite: Rego."),
        ("CrAq(Au)20", "Creo", "Aquam", "Level 20. Requisite: Auram."),
        ("Cr(Re)Aq(AuTe)", "Creo", "Aquam", "Requisites: Rego, Auram and Terram."),
        ("ReVi Gen", "Rego", "Vim", "General level."),
        ("InAn\u00a05", "Intellego", "Animal", "Level 5."),
        ("CRIG 10", "Creo", "Ignem", "Level 10."),
        ("crig (10)", "Creo", "Ignem", "Level 10."),
        ("Creo Animal level 5", "Creo", "Animal", "Level 5."),
        ("CrCo 20 (Ritual)", "Creo", "Corpus", "Level 20. (Ritual)"),
    ],
)
def test_a_code_is_read_in_a_column_or_after_a_name(form, code, talent, sphere, notes):
    assert read(form.format(code)).spells == [Spell("Mute", talent, sphere, notes=notes)]


@pytest.mark.parametrize(
    "text",
    [
        "# Spells\n\n- **Kettle** (CrIg 10): Boils, slowly; ask first\n- Otter (InAn 5)",
        "### Kettle (CrIg 10) - Boils, slowly; ask first\n### Otter (InAn 5).",
        'Name,Notes\nKettle (CrIg 10),"Boils, slowly; ask first"\nOtter (InAn 5),',
        "Kettle\tCrIg10\tBoils, slowly; ask first\nOtter\tInAn5",
        "Name|TeFo|Notes\nKettle|CrIg10|Boils, slowly; ask first\nName|TeFo|Notes\nOtter|InAn5",
    ],
)
def test_a_level_goes_before_the_other_notes(text):
    kettle = Spell("Kettle", "Creo", "Ignem", notes="Level 10.\nBoils, slowly; ask first")
    assert read(text).spells == [kettle, OTTER]


def test_a_name_keeps_its_own_commas_and_brackets():
    found = read("Eye, Greater (old) (InIm)\nOtter (InAn 5)")
    assert found.spells == [Spell("Eye, Greater (old)", "Intellego", "Imaginem"), OTTER]


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("Kettle,CrIg,10", "column 3 (“10”)"),
        ("Kettle (CrIg),10", "column 2 (“10”)"),
        ("Ilse,Kettle (CrIg)", "column 1 (“Ilse”)"),
        ("Name,Arts,\nKettle,CrIg,10", "column 3 (“10”)"),
    ],
)
def test_a_column_beside_a_code_is_no_need_and_is_named_as_the_file_counts(text, left_out):
    found = read(text)
    assert found.spells == [Spell("Kettle", "Creo", "Ignem")]
    assert found.remarks == [f"Columns left out: {left_out}."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Kettle (CrXx 10)\nOtter (InAn 5)", "Row 1: the Sphere .* not “Xx”"),
        ("Otter (InAn 5)\nKettle (Xx(Re)Ig)", "Row 2: the Talent .* not “Xx”"),
        ("Name,Arts\nOtter,InAn\nKettle,CrIg " + "9" * 30, "Row 3: the Sphere .* not “Ig 999"),
        ("Name,Arts,Page\nOtter,InAn\nKettle,,12", "Row 3: the Talent .* blank"),
    ],
)
def test_a_wrong_code_is_refused_by_its_row(text, message):
    with pytest.raises(BonecastError, match=message):
        read(text)


def test_a_level_never_replaces_the_notes_of_a_known_spell():
    known = Spell("Otter", "Intellego", "Animal", 3, notes="My own ruling")
    incoming = read("Otter (InAn 5)").incoming
    assert merged([known], incoming) == (known,)
    assert merged([], incoming) == (OTTER,)


def test_headings_that_look_like_codes_are_skipped():
    found = read("Te/Fo;Zauber\nIn progress\nInAn (5)\nInAn 5;Otter")
    assert found.spells == [OTTER]


@pytest.mark.parametrize("cell", ["Creo,Ignem", "Creo Ignem"])
def test_columns_win_over_a_code_that_is_only_mentioned(cell):
    found = read(f"Fire spells (CrIg)\nKettle,{cell},2,Like Pilum (CrIg 20)")
    assert found.spells == [Spell("Kettle", "Creo", "Ignem", 2, notes="Like Pilum (CrIg 20)")]
