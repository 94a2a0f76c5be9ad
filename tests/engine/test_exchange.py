import csv

import pytest
from cases import SPELLS
from msgspec.structs import replace
from table import talent_cast

from engine import BonecastError, load_ruleset
from engine.campaign.chapters import Chapters
from engine.campaign.samples import sample_casters
from engine.exchange.caster_files import read_caster, write_caster
from engine.exchange.csv_files import csv_pieces
from engine.exchange.logs import chat_line, csv_rows
from engine.talents.spells import Cell

DRAFT = load_ruleset("draft")


@pytest.fixture
def caster():
    house = replace(load_ruleset("uncapped"), name="Règles maison")
    return sample_casters()[0].with_rules(house).with_spells(SPELLS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_caster_travels_with_their_rules_and_spells(tmp_path, caster, encoding):
    path = tmp_path / "caster.toml"
    write_caster(path, caster)
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert read_caster(path).caster == caster


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("    2,\n    1,", "    2,\n    2,", "`talent_ranks` must be"),
        ("need = 3", "need = 0", r"`spells\[2\].need` must be a whole number from 1"),
        ("bonecast_caster = 3", "bonecast_caster = 99", "newer Bonecast"),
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
    assert read_caster(tmp_path / "priest.toml").caster == priest


def test_new_rules_keep_the_order_of_ranks_and_every_spell(caster):
    assert caster.with_rules(load_ruleset("doubles")).talent_ranks == (0, 3, 2, 1)
    small = replace(DRAFT, talents=("Evoke", "Bind"), ranks=(1, 3), sphere_ranks=(0, 0, 1, 2))
    moved = caster.with_rules(small)
    assert moved.talent_ranks == (3, 1)
    assert [spell.cell(small) for spell in moved.spells] == [None, (0, 2), None, None]
    assert moved.with_rules(caster.rules).spells == caster.spells


def test_names_stay_text_in_a_spreadsheet_and_in_chat(tmp_path, caster):
    cast = talent_cast(
        replace(caster, name="=1+1"), Cell(0, 0), "<b>x</b> *y*", dice=(5, 5), note="# one\ntwo"
    )
    (tmp_path / "log.csv").write_bytes(b"".join(csv_pieces(csv_rows([cast], Chapters(())), ",")))
    [row] = csv.DictReader((tmp_path / "log.csv").read_text("utf-8-sig").splitlines(keepends=True))
    assert (row["Caster"], row["Dice"], row["Verdict"]) == ("'=1+1", "[5 5]", "clean")
    assert chat_line(cast).startswith("=1+1 · <b>x</b> *y* · Mastery 1 · need 1: [5 5] Clean")
