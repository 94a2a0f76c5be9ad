import csv
import json

import pytest
from cases import DATA
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine import BonecastError, load_ruleset
from engine.campaign.chapters import Chapters
from engine.campaign.samples import sample_casters
from engine.campaign.talent_cast import TalentCast
from engine.cli import main
from engine.exchange.caster_files import read_caster, write_caster
from engine.exchange.logs import chat_line, csv_rows
from engine.exchange.sheets import csv_pieces
from engine.exchange.spell_lists import read_spell_file, read_spells, write_spells
from engine.talents.spells import Cell, Spell

DRAFT = load_ruleset("draft")
SPELLS = [
    Spell("Grave whisper", "Commune", "Essence", 1, notes="Ask one question, get one answer"),
    Spell("Ælfric's rib cage", "Evoke", "Bone", 3, notes="Holds one foe; lasts a scene"),
    Spell("Nuée de chauves-souris", "Manipulate", "Beast", 2),
    Spell("Umbral step", "Assume", "Darkness", 2, notes='Up to 30", shadow to shadow'),
]
HEADER = "Name,Talent,Sphere,Need\n"


@pytest.mark.parametrize("path", sorted((DATA / "spell-lists").iterdir()), ids=lambda p: p.name)
def test_lists_as_people_save_them(path, capsys):
    assert read_spell_file(path, DRAFT).spells == SPELLS
    assert main(["spells", str(path), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed[2] == {
        "name": "Nuée de chauves-souris",
        "talent": "Manipulate",
        "sphere": "Beast",
        "need": 2,
        "notes": "",
    }


@pytest.mark.parametrize(
    "text",
    [
        "Spell\tTalent\tSphere\tNeed\r\nBolt\tEvoke\tBone\t2\r\n",
        "Bolt\tevoke\tBONE\t2",
        "sep=;\nName;Talent;Sphere;Need\nBolt;Evoke;Bone;2,00\n;;;\n",
        "| Name | Talent | Sphere | Need |\n|---|---|---|---|\n| Bolt | Evoke | Bone | 2 |",
        HEADER + '"Bolt" , "Evoke" ,Bone,2E+00\n' + HEADER,
        "#,Spell name,Talent,Sphere,Need (1-5),Page\n1,Bolt,Evoke,Bone,2,88\n2,,,,,",
        '"Dark" arts, volume 2\n' + HEADER + "Bolt,Evoke,Bone,2",
    ],
)
def test_other_ordinary_forms(text):
    assert read_spells(text, DRAFT).spells == [Spell("Bolt", "Evoke", "Bone", 2)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "A,Evoke,Bone,1\n\nB,Evok,Bone,1", "Row 4: the Talent must be .*not “Evok”"),
        (HEADER + "A,Evoke,Bone,2.5", "Row 2: the Need must be a whole number"),
        (HEADER + 'A,Evoke,Bone,"1,000"', "Row 2: the Need"),
        (HEADER + ",Evoke,Bone,1", "Row 2: the Name"),
        (HEADER + "A,Evoke,Bone,1,stray", "Row 2: it has more cells"),
        (HEADER + '"A,Evoke,Bone,1\nB,Evoke,Bone,1', "Row 2: a quote"),
        ("Name,Talent\nA,Evoke", "no Sphere column"),
        ("Name,Spell,Talent,Sphere\nA,B,Evoke,Bone", "mean the same"),
        ("hello", "No header"),
        (HEADER + "A,Evoke,Bone,1\n" * 5001, "5,000 spells"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_list_is_refused_by_row_and_cause(text, message):
    with pytest.raises(BonecastError, match=message):
        read_spells(text, DRAFT)


def test_a_file_over_10_mb_is_refused(tmp_path):
    (tmp_path / "big.csv").write_bytes(b"x" * 10_000_001)
    for read in (lambda path: read_spell_file(path, DRAFT), read_caster):
        with pytest.raises(BonecastError, match="10 MB"):
            read(tmp_path / "big.csv")


@settings(max_examples=300)
@given(text=st.text("=+-@'\",;|\n aé1", min_size=1, max_size=7).map(str.strip).filter(bool))
def test_an_exported_list_imports_the_same_and_holds_no_formula(tmp_path, text):
    spells = [Spell(" ".join(text.split()), "Evoke", "Bone", 2, 4, text)]
    write_spells(tmp_path / "out.csv", spells)
    assert read_spell_file(tmp_path / "out.csv", DRAFT).spells == spells
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert not any(cell.startswith(tuple("=+-@")) for row in csv.reader(file) for cell in row)


@pytest.fixture
def caster():
    house = replace(load_ruleset("uncapped"), name="Règles maison")
    return sample_casters()[0].with_rules(house).with_spells(SPELLS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_caster_travels_with_their_rules_and_spells(tmp_path, caster, encoding):
    path = tmp_path / "caster.toml"
    write_caster(path, caster)
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert read_caster(path) == caster


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("    2,\n    1,", "    2,\n    2,", "`talent_ranks` must be"),
        ("need = 3", "need = 0", r"`spells\[2\].need` must be a whole number from 1"),
        ("bonecast_caster = 2", "bonecast_caster = 99", "newer Bonecast"),
        ("die = 6", "die = 5", "`rules.die`"),
    ],
)
def test_a_wrong_caster_file_is_refused(tmp_path, caster, old, new, message):
    path = tmp_path / "caster.toml"
    write_caster(path, caster)
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(BonecastError, match=message):
        read_caster(path)


def test_matrix_spells_travel_in_the_casters_file(tmp_path):
    priest = replace(sample_casters()[3], every_six=True)
    write_caster(tmp_path / "priest.toml", priest)
    assert read_caster(tmp_path / "priest.toml") == priest


def test_new_rules_keep_the_order_of_ranks_and_every_spell(caster):
    assert caster.with_rules(load_ruleset("doubles")).talent_ranks == (0, 3, 2, 1)
    small = replace(DRAFT, talents=("Evoke", "Bind"), ranks=(1, 3), sphere_ranks=(0, 0, 1, 2))
    moved = caster.with_rules(small)
    assert moved.talent_ranks == (3, 1)
    assert [spell.cell(small) for spell in moved.spells] == [None, (0, 2), None, None]
    assert moved.with_rules(caster.rules).spells == caster.spells


def test_names_stay_text_in_a_spreadsheet_and_in_chat(tmp_path, caster):
    cast = TalentCast.make(
        replace(caster, name="=1+1"), Cell(0, 0), "<b>x</b> *y*", dice=(5, 5), note="# one\ntwo"
    )
    (tmp_path / "log.csv").write_bytes(b"".join(csv_pieces(csv_rows([cast], Chapters(())), ",")))
    [row] = csv.DictReader((tmp_path / "log.csv").read_text("utf-8-sig").splitlines(keepends=True))
    assert (row["Caster"], row["Dice"], row["Verdict"]) == ("'=1+1", "[5 5]", "clean")
    assert chat_line(cast).startswith("=1+1 · <b>x</b> *y* · Mastery 1 · need 1: [5 5] Clean")
