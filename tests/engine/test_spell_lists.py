import csv
import io
import json
import zipfile

import openpyxl
import pytest
from cases import DATA, SPELLS
from hypothesis import given, settings
from hypothesis import strategies as st
from odf import opendocument, table, text

from engine import BonecastError, load_ruleset
from engine.cli import main
from engine.exchange.caster_files import read_caster
from engine.exchange.spell_lists import read_source, read_spell_file, write_spells
from engine.exchange.spell_sources import source_of_text
from engine.play import intents as do
from engine.play.search import Sort, offers, search
from engine.talents.spells import Spell

LISTS = DATA / "spell-lists"
FIVE_BY_TEN = load_ruleset(LISTS / "five-by-ten.toml")
DRAFT = load_ruleset("draft")
HEADER = "Name,Talent,Sphere,Need\n"


def read_spells(pasted, grid):
    return read_source(source_of_text(pasted, grid), grid).checked()


@pytest.mark.parametrize("name", ["clean", "excel-semicolons-cp1252", "title-reordered-bom"])
def test_lists_as_people_save_them(name, capsys):
    path = LISTS / f"{name}.csv"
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
        (HEADER + "A,Evoke,Bone,1\n\nB,Evade,Bone,1", "Row 4: the Talent must be .*not “Evade”"),
        (HEADER + "A,Evoke,Bone,2.5", "Row 2: the Need must be a whole number"),
        (HEADER + 'A,Evoke,Bone,"1,000"', "Row 2: the Need"),
        (HEADER + ",Evoke,Bone,1", "Row 2: the Name"),
        (HEADER + "A,Evoke,Bone,1,stray", "Row 2: it has more cells"),
        ("Name,Talent,Sphere,Notes,\nA,Evoke,Bone,slow, but sure,", "Row 2: it has more cells"),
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


RIB_CAGE, ASH_VEIL = Spell("Rib Cage", "Evoke", "Bone"), Spell("Ash Veil", "Evoke", "Darkness")
RIB_CAGE_3 = Spell("Rib Cage", "Evoke", "Bone", 3)
KETTLE = Spell("Kettle Song", "Creo", "Ignem")
BOILING_KETTLE = Spell("Kettle Song", "Creo", "Ignem", notes="Boils a pot")
OTTER = Spell("Ask the Otter", "Intellego", "Animal")
OTTER_AT_5 = Spell("Ask the Otter", "Intellego", "Animal", notes="Level 5.")
LATIN = [
    Spell("Kettle Song", "Creo", "Aquam", notes="Fills one pot with warm water."),
    Spell("Moth's Errand", "Rego", "Animal", notes="A moth carries a word across a room."),
]


@pytest.mark.parametrize(
    ("name", "spells", "remark"),
    [
        (
            "workbook.xlsx",
            [Spell("Rib Cage", "Evoke", "Bone", 3, notes="Holds one prisoner."), ASH_VEIL],
            "",
        ),
        ("notes-page.md", [RIB_CAGE_3, ASH_VEIL], ""),
        (
            "cyrillic-cp1251.csv",
            [Spell("Костяная стена", "Evoke", "Bone"), Spell("Шаг в тень", "Assume", "Darkness")],
            "read as Windows-1251",
        ),
        (
            "as-a-grid.csv",
            [
                Spell("Marrow Song", "Commune", "Bone"),
                ASH_VEIL,
                RIB_CAGE,
                Spell("Tomb Seal", "Evoke", "Bone"),
            ],
            "",
        ),
        ("section-rows.csv", [RIB_CAGE, ASH_VEIL], "2 heading rows were skipped"),
        ("twice.csv", [RIB_CAGE_3], "Rib Cage came twice"),
        ("other-headings.csv", LATIN, "Columns left out: “Level”"),
        ("no-header-extra-columns.csv", LATIN, "left out: column 2 (“CrAq5”) and column 7 (“5”)."),
        ("unnamed-last-column.csv", [BOILING_KETTLE, OTTER], "left out: column 5 (“p. 12”)."),
        ("no-header-level.tsv", [KETTLE, OTTER], "Columns left out: column 6 (“10”)."),
        (
            "joined-code.md",
            [
                KETTLE,
                OTTER_AT_5,
                Spell("Soft Stone", "Muto", "Terram", notes="Level 15. Requisite: Rego."),
                Spell("Quiet Door", "Rego", "Vim", notes="General level."),
            ],
            "Columns left out: “Level”.",
        ),
        (
            "name-then-code.md",
            [Spell("Kettle Song", "Creo", "Ignem", notes="Level 10."), OTTER_AT_5],
            "",
        ),
        ("spells.json", [BOILING_KETTLE, OTTER], ""),
        ("short-codes.csv", [Spell(each.name, each.talent, each.sphere) for each in LATIN], ""),
    ],
)
def test_each_list_gives_its_result(name, spells, remark):
    found = read_spell_file(LISTS / name, DRAFT if spells[0].cell(DRAFT) else FIVE_BY_TEN)
    assert found.spells == spells
    assert remark in " ".join(found.remarks) if remark else not found.remarks


def imported(table, name):
    incoming = read_spell_file(LISTS / name, DRAFT).incoming
    table.do(do.ImportSpells(table.morwen, *zip(*incoming, strict=True)))
    return table.plan(table.morwen).caster.spells


def test_an_absent_column_changes_nothing(table):
    whole = (Spell("Rib Cage", "Evoke", "Bone", 3, 4, "My own ruling"),)
    assert imported(table, "reimport-1.csv") == imported(table, "reimport-2.csv") == whole


def test_imported_names_are_found_by_plain_letters(table):
    names = [each.name for each in imported(table, "search-letters.csv")]
    for typed, name in zip(("widow's", "dodens", "lowca", "coeur", "aether"), names, strict=True):
        assert [
            e.spell.name
            for e in search(typed, offers(table.view, ()), table.view)
            if e.sort is Sort.OWN
        ] == [name]


@pytest.mark.parametrize(
    "text",
    [
        "Zauber;Kunst;Stoff\nRib Cage;ev;bo\nAsh Veil;Evo.;DARK",
        "My list,,\nStoff,Stufe,Zauber,Kunst\nBone,1,Rib Cage,Evoke\nDarkness,2,Ash Veil,Evoke",
        "1\tEvoke\tBone\tRib Cage\n2\tEvoke\tDarkness\tAsh Veil",
        "Name,Sphere,Form\nRib Cage,Evoke,Bone\nAsh Veil,Evoke,Darkness",
        "Circle,Name,Talent,Sphere\nFirst,,,\n,Rib Cage,Evoke,Bone\n,Ash Veil,Evoke,Darkness",
        "Grid,Commune,Evoke (2)\nBone 2,-,Rib Cage\nDarkness,,• Ash Veil",
        "Bone,Darkness,,Essence,Beast,Remarks\nRib Cage,Ash Veil,Evoke,,,Ask the GM",
        "Name,Cell,Page\nRib Cage,Evoke Bone,3\nAsh Veil,darkness / ev,",
        "Bone\tDarkness\nEvoke\tRib Cage\tAsh Veil",
        "| | Bone | Darkness |\n|-|-|-|\n| **Evoke** | Rib Cage<br> | *Ash Veil* |",
        "# Me\n|Stat|Value|\n|--|--|\n|Wits|3|\n\n## One\nName | Talent | Sphere\n--- | :-: | ---\n"
        "[Rib Cage](http://example.org) | Evoke | Bone\n\nProse, with a comma.\n\n"
        "> |Sphere|Talent|Spell|\n> |-|-|-|\n> |`Darkness`|Evoke|[[page\\|Ash Veil]]|",
        HEADER
        + "Rib Cage,Evoke,Bone"
        + "," * 16_384
        + "\nAsh Veil,Evoke,Darkness"
        + "\n,,," * 100_000,
    ],
    ids=lambda text: text[:20],
)
def test_columns_are_found_however_the_table_is_kept(text):
    assert read_spells(text, DRAFT).spells == [RIB_CAGE, ASH_VEIL]


def test_a_page_says_that_its_lists_were_not_read():
    page = "# Mine\n- Bolt\n- Ward\n\n|Name|Talent|Sphere|\n|-|-|-|\n|Rib Cage|Evoke|Bone|"
    assert read_spells(page, DRAFT).remarks == ["Only tables are read, so 2 list items stayed out."]


def test_notes_win_over_a_description_and_a_prefix_must_be_unique():
    text = "Name,Talent,Sphere,Effect,Notes\nA,Evoke,Bone,long,mine"
    assert read_spells(text, DRAFT).spells[0].notes == "mine"
    for sphere in ("A", "I", "Au Aq"):
        with pytest.raises(BonecastError, match="Row 2: the Sphere"):
            read_spells(f"Name,Talent,Sphere\nA,Cr,{sphere}", FIVE_BY_TEN)
    with pytest.raises(BonecastError, match=r"Row 1: the Talent.*“Evade”"):
        read_spells("A,Evade,Bone\nB,Evoke,Bone", DRAFT)
    with pytest.raises(BonecastError, match=r"Row 3: the Talent.*“Evade”"):
        read_spells(",Bone,Beast\nEvoke,A,\nEvade,B,", DRAFT)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Łowca Kości", "Ściana żeber", "Źródło ciemności"]),
        ("cp1251", ["Костяная стена", "Шаг в тень"]),
        ("shift_jis", ["骨の壁", "影渡り"]),
        ("cp1252", ["Widow’s Lantern", "Nuée de chauves-souris"]),
    ],
)
def test_legacy_text_is_read_and_its_encoding_can_be_chosen(tmp_path, capsys, encoding, names):
    path = tmp_path / "list.csv"
    path.write_bytes((HEADER + "".join(f"{n},Evoke,Bone,1\r\n" for n in names)).encode(encoding))
    for choice in ([], ["--encoding", encoding]):
        assert main(["spells", str(path), "--json", *choice]) == 0
        printed = capsys.readouterr()
        assert [each["name"] for each in json.loads(printed.out)] == names
        assert "The text was read as" in printed.err
    for wrong, words in (
        ("utf-8", "not utf-8 text"),
        ("klingon", "no encoding"),
        ("hex", "no encoding"),
    ):
        assert main(["spells", str(path), "--encoding", wrong]) == 2
        assert words in capsys.readouterr().err


SHEETS = {
    "Stats": [["Name", "Morwen"], ["Level", 3]],
    "Magic": [
        ["My spells"],
        [],
        ["Name", "Talent", "Sphere", "Need"],
        ["Rib Cage", "Evoke", "Bone", 3.0],
    ],
}


def xlsx(path, sheets=SHEETS):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def ods(path, sheets=SHEETS):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        sheet = table.Table(name=name, parent=book.spreadsheet)
        for row in rows:
            line = table.TableRow(parent=sheet)
            for value in row:
                kind = (
                    {"valuetype": "string"}
                    if isinstance(value, str)
                    else {"valuetype": "float", "value": value}
                )
                text.P(text=str(value), parent=table.TableCell(parent=line, **kind))
            table.TableCell(numbercolumnsrepeated=16_000, parent=line)
        # As LibreOffice ends a sheet that has a style.
        table.TableCell(parent=table.TableRow(numberrowsrepeated=1_048_000, parent=sheet))
    book.save(str(path))
    return path


@pytest.mark.parametrize("write", [xlsx, ods])
def test_a_workbook_gives_the_sheet_that_has_the_spells(tmp_path, write):
    found = read_spell_file(write(tmp_path / f"book.{write.__name__}"), DRAFT)
    assert (found.spells, found.remarks) == ([RIB_CAGE_3], ["Sheets left out: “Stats”."])
    wrong = {"Magic": [*SHEETS["Magic"], ["Bolt", "Evoke", "Fire"]]}
    with pytest.raises(BonecastError, match="Row 5: the Sphere"):
        read_spell_file(write(tmp_path / f"wrong.{write.__name__}", wrong), DRAFT)


def test_a_spreadsheets_error_is_not_taken_for_a_blank(tmp_path):
    wrong = {"Magic": [*SHEETS["Magic"], ["Bolt", "Evoke", "Bone", "#REF!"]]}
    with pytest.raises(BonecastError, match=r"Row 5: the Need.*#REF!"):
        read_spell_file(xlsx(tmp_path / "book.xlsx", wrong), DRAFT)


def rewritten(path, old, new):
    parts = io.BytesIO(path.read_bytes())
    with (
        zipfile.ZipFile(parts) as before,
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as after,
    ):
        for name in before.namelist():
            after.writestr(name, before.read(name).replace(old, new))
    return path


@pytest.mark.parametrize(
    ("write", "old", "new", "message"),
    [
        (xlsx, b'r="D4"', b'r="XFD1048576"', "1,000,000 cells"),
        (xlsx, b"Rib Cage", b"x" * 20_000_001, "20 MB when it is unpacked"),
        (xlsx, b"<sheetData>", b"<sheetData", "not a workbook"),
        (
            ods,
            b"<table:table-row>",
            b'<table:table-row table:number-rows-repeated="999999">',
            "cells",
        ),
        (ods, b"Rib Cage", b'<text:s text:c="999999999"/>', "20 MB when it is unpacked"),
    ],
    ids=["far cell", "long text", "damaged", "repeated rows", "repeated spaces"],
)
def test_a_workbook_past_a_limit_is_refused_unread(tmp_path, write, old, new, message):
    path = rewritten(write(tmp_path / f"book.{write.__name__}"), old, new)
    with pytest.raises(BonecastError, match=message):
        read_spell_file(path, DRAFT)


def test_text_that_a_workbook_shares_counts_in_every_cell(tmp_path):
    path = xlsx(tmp_path / "book.xlsx", {"Magic": [["x" * 30_000]] * 700})
    with pytest.raises(BonecastError, match="20 MB when it is unpacked"):
        read_spell_file(path, DRAFT)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "A,Evoke,Bone" + "," * 300 + "x", "Row 2 is over the limit of 256 columns"),
        (HEADER + "heading\n" * 20_000, "20,000 filled rows"),
        ("Name,Talent,Sphere,Notes\nA,Evoke,Bone," + "x" * 250_001, "Row 2: .* 250,000 characters"),
        ("|Name|Talent|Sphere|\n|-|-|-|\n" + "|a|\n" * 30_000, "20,000"),
    ],
    ids=["columns", "rows", "notes", "page"],
)
def test_a_list_past_a_limit_is_refused(text, message):
    with pytest.raises(BonecastError, match=message):
        read_spells(text, DRAFT)


def test_whatever_exports_imports_again(tmp_path):
    long = [Spell("Long", "Evoke", "Bone", notes="words " * 40_000 + "end")]
    write_spells(tmp_path / "out.csv", long)
    assert read_spell_file(tmp_path / "out.csv", DRAFT).spells == long
    with pytest.raises(BonecastError, match="Longer: A spell's notes have at most"):
        write_spells(tmp_path / "out.csv", [Spell("Longer", "Evoke", "Bone", notes="x" * 250_001)])
    with pytest.raises(BonecastError, match="10 MB"):
        write_spells(tmp_path / "out.csv", long * 50)


def test_spell_5001_is_refused_in_plain_words(table):
    table.do(
        do.ImportSpells(table.morwen, tuple(Spell(str(n), "Evoke", "Bone") for n in range(5000)))
    )
    with pytest.raises(BonecastError, match=r"^A caster has at most 5,000 spells.* 5,001\.$"):
        table.do(do.ChangeSpell(table.morwen, None, RIB_CAGE))


@pytest.mark.parametrize(
    ("name", "advice"), [("a.yaml", ".xlsx, .ods, .csv"), ("a.docx", "Paste"), ("a.xls", ".xlsx")]
)
def test_a_kind_that_is_not_read_says_what_to_save_it_as(tmp_path, capsys, name, advice):
    (tmp_path / name).write_text("[]")
    assert main(["spells", str(tmp_path / name)]) == 2
    message = capsys.readouterr().err
    assert f"does not read {name[1:]} files" in message
    assert advice in message


def test_a_list_typed_by_hand_loses_its_bullets_and_names_the_lines_it_skips():
    text = "Vex's spells\nBone spear (need 2)\n- Chill, Evoke Essence, 2\n2. Gaze, Commune Bone, 1"
    found = read_spells(text, DRAFT)
    assert [(each.name, each.need) for each in found.spells] == [("Chill", 2), ("Gaze", 1)]
    assert found.remarks == [
        "Rows above the first spell were skipped: “Vex's spells” and “Bone spear (need 2)”."
    ]
    assert read_spells(f"{HEADER}1. Bolt,Evoke,Bone", DRAFT).spells[0].name == "1. Bolt"


def test_the_example_in_the_refusal_of_a_list_is_read():
    with pytest.raises(BonecastError, match="like this") as refusal:
        read_spells("Bone spear (Evoke Bone, need 2)", DRAFT)
    [spell] = read_spells(str(refusal.value).partition("like this: ")[2], DRAFT).spells
    assert spell == Spell("My spell", "Commune", "Darkness", 2)


def test_with_no_header_one_slip_among_the_needs_is_refused_by_its_row():
    with pytest.raises(BonecastError, match=r"Row 1: the Need must be .* not “about 2”"):
        read_spells("Chill,Evoke,Bone,about 2\nGaze,Commune,Bone,3", DRAFT)
    [spell] = read_spells("Chill\0,Evoke,Bone,2E+00", DRAFT).spells
    assert spell == Spell("Chill", "Evoke", "Bone", 2)
