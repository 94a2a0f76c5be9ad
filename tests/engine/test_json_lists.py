"""Spell lists in JSON."""

import json

import pytest
from cases import DATA

from engine import BonecastError, load_ruleset
from engine.exchange.caster_files import read_caster
from engine.exchange.spell_lists import read_spell_file
from engine.talents.spells import Spell

GRID = load_ruleset(DATA / "spell-lists" / "five-by-ten.toml")
KETTLE = {"name": "Kettle", "technique": "Creo", "form": "Ignem"}
OTTER = {"name": "Otter", "technique": "Intellego", "form": "Animal"}
FIELDS = '"name": "Kettle", "talent": "Creo", "sphere": "Ignem"'


@pytest.fixture
def read(tmp_path):
    def read(document):
        text = document if isinstance(document, str) else json.dumps(document)
        (tmp_path / "list.json").write_text(text, "utf-8")
        return read_spell_file(tmp_path / "list.json", GRID)

    return read


@pytest.mark.parametrize(
    ("document", "remarks"),
    [
        ([KETTLE, None, OTTER], []),
        ({"name": "Ilse", "magic": {"known": [KETTLE, OTTER]}}, []),
        ({"first": [KETTLE], "tags": ["old"], "second": [OTTER]}, ["Tables left out: “tags”."]),
        (
            [{"name": "Ilse", "spells": [KETTLE]}, {"name": "Vex", "spells": [OTTER]}],
            ["Tables left out: “the outer list”."],
        ),
        (["Kettle (CrIg)", "Otter (InAn)"], []),
        ([KETTLE | {"effects": [OTTER]}, OTTER], ["Columns left out: “list of effects”."]),
    ],
)
def test_the_list_is_found_wherever_it_is(read, document, remarks):
    found = read(document)
    assert found.spells == [Spell("Kettle", "Creo", "Ignem"), Spell("Otter", "Intellego", "Animal")]
    assert found.remarks == remarks


@pytest.mark.parametrize(
    "entry",
    [
        {"name": "Kettle", "system": {"technique": "creo", "form": "ignem", "notes": "Boils"}},
        {
            "_id": "a1",
            "name": "Kettle",
            "type": "spell",
            "system": {
                "description": {"value": "Boils"},
                "technique": {"value": "cr"},
                "form": {"value": "ig"},
                "level": 10,
            },
        },
        {"book": {"name": "Core"}, "title": "Kettle", "arts": "CrIg", "effect": ["Boils"]},
        {"id": "a1", "fields": KETTLE | {"notes": "Boils", "need": None}},
    ],
)
def test_fields_may_be_in_a_sub_object(read, entry):
    assert read([entry]).spells == [Spell("Kettle", "Creo", "Ignem", notes="Boils")]


def test_a_file_may_be_one_spell_and_its_text_stays_text(read):
    notes = "=1+1 <b>**hot**</b> &amp; {0}"
    found = read(KETTLE | {"name": 1.5, "system": {"need": 2.0, "level": 5, "notes": notes}})
    assert found.spells == [Spell("1.5", "Creo", "Ignem", 2, notes=notes)]
    assert found.remarks == ["Columns left out: “system.level”."]


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ('[\n{"name": "Kettle",}]', "broken at line 2, column 19"),
        ("Kettle,Creo,Ignem", "broken at line 1, column 1"),
        ("{}", "no list of spells"),
        ("7", "no list of spells"),
        ([1, [2], {}], "no list of spells"),
        ([{"name": "Kettle", "school": "Fire"}], "no list of spells"),
        ({"name": "Ilse", "spells": {"a": KETTLE, "b": OTTER}}, "no list of spells"),
        ([KETTLE | {"spell": "Pot"}], "mean the same"),
        ({"a": [KETTLE], "b": [OTTER, OTTER | {"form": "Fish"}]}, "Row 3: the Sphere .*“Fish”"),
        ([KETTLE | {"need": True}], "Row 1: the Need .*“true”"),
        (f'[{{{FIELDS}, "need": 1e999}}]', "Row 1: the Need .*“1e999”"),
        (f'[{{{FIELDS}, "need": {"9" * 100_000}}}]', "Row 1: the Need"),
        (f"[{{{FIELDS}, {FIELDS}}}]", "the key “name” twice"),
        ([KETTLE | {"notes": "\ud83d"}], "half of a character"),
        ("[" * 100_000, "32 levels"),
        ('{"a":' * 40 + "1" + "}" * 40, "32 levels"),
        ([KETTLE] * 5001, "5,000 spells"),
        ([0] * 20_001, "20,000 entries"),
        ({str(at): [0] for at in range(1001)}, "1,000 lists"),
        ([{str(at): 0 for at in range(257)}], "256 fields"),
        (dict.fromkeys("abc", [dict.fromkeys(range(250), 0)] * 150), "100,000 cells"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_json_is_refused_with_its_cause(read, document, message):
    with pytest.raises(BonecastError, match=message):
        read(document)


def test_json_is_not_taken_for_a_caster():
    with pytest.raises(BonecastError, match="only as a spell list"):
        read_caster(DATA / "spell-lists" / "spells.json")
