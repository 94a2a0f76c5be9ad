import pytest
from hypothesis import given, settings
from strategies import rulesets

from engine import BonecastError, load_ruleset
from engine.talents.files import save_ruleset
from engine.talents.house import house_rules, save_house_rules

GOOD = """name = "Nuée"
die = 6
max_dice = 6

[scoring]
kind = "sum"
step = 5

[mishap]
kind = "faces"
miscast = [6]
"""


def load(tmp_path, data):
    path = tmp_path / "house.toml"
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return load_ruleset(path)


@pytest.mark.parametrize(
    "data",
    [
        GOOD.encode("utf-8-sig"),
        GOOD.replace("\n", "\r\n").encode("utf-16"),
        GOOD.encode("utf-16-be"),
        GOOD.encode("cp1252"),
        GOOD.replace('"sum"', '"Sum"').replace('"faces"', '" FACES"'),
    ],
)
def test_notepads_files_load_the_same(tmp_path, data):
    assert load(tmp_path, data) == load(tmp_path, GOOD)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("die = 6", "die = 7", "`die` must be 4, 6, 8, 10, 12 or 20, not 7"),
        ("die = 6", "", "`die` is missing"),
        ("max_dice = 6", "max_dice = 101", "`max_dice` must be a whole number from 1 to 100"),
        ("max_dice = 6", "max_dice = 6\nritual_dice = 6", "`ritual_dice` must be above"),
        (
            "max_dice = 6",
            "max_dice = 6\nritual_dice = 200",
            "`ritual_dice` must be a whole number from 1",
        ),
        ("max_dice", "maxdice", "unknown key `maxdice`. The keys allowed there are name, "),
        (
            "die = 6",
            "die = 6\nranks = [0, 1, 2, 11]",
            "`ranks` must be a list of whole numbers from 0 to 10",
        ),
        ("die = 6", "die = 6\nranks = [0, 1]", "`ranks` must have one rank for each of the 4"),
        ("die = 6", 'die = 6\nspheres = ["A", "B"]', "`sphere_ranks`"),
        ("die = 6", 'die = 6\ntalents = ["A", "a", "B", "C"]', "`talents` needs names that differ"),
        ("die = 6", 'die = 6\nseverity_by = "mood"', '"dice" or "successes"'),
        ('"sum"', '"add"', '`scoring.kind` must be "count", "sum" or "table"'),
        ('kind = "sum"', "", "`scoring.kind` is missing"),
        ("step = 5", "step = 0", "`scoring.step` must be a whole number of 1 or more"),
        ("step = 5", "target = 5", "unknown key `scoring.target`"),
        (
            '"sum"\nstep = 5',
            '"count"\ntarget = 7',
            "`scoring.target` must be a whole number from 1 to 6",
        ),
        ("[6]", "[7]", "`mishap.miscast` must be a whole number from 1 to 6"),
        ("[6]", "6", "`mishap.miscast` must be a list"),
        ("[6]", "[6]\nfizzle = [6]", "face 6 is in both"),
        ('"faces"\nmiscast = [6]', '"exact"', '`scoring.kind` must be "count"'),
        ('"faces"\nmiscast = [6]', '"doubles"\ncancel = "all"', "`mishap.cancel` must be"),
        ("[6]", "[6]\n[ladder]\nglitch = 3\nfizzle = 2", "`ladder.glitch` must be from 0 to"),
        ("[6]", "[6]\n[ladder]\nglitch = 3", "`ladder.fizzle` is missing"),
        ('"Nuée"', "“Nuée”", "straight quotes"),
        ("die = 6", "die = " + "[" * 5000, "not valid TOML"),
    ],
    ids=lambda value: value[:24],
)
def test_a_wrong_file_is_refused_by_file_key_and_allowed_values(tmp_path, old, new, message):
    with pytest.raises(BonecastError) as refusal:
        load(tmp_path, GOOD.replace(old, new))
    assert "house.toml" in str(refusal.value)
    assert message in str(refusal.value)


def test_huge_and_binary_files_and_folders_are_refused(tmp_path):
    with pytest.raises(BonecastError, match="limit of 1 MB"):
        load(tmp_path, GOOD + "#" * 1_000_000)
    with pytest.raises(BonecastError, match="not a text file"):
        load(tmp_path, bytes(range(256)))
    with pytest.raises(BonecastError, match="folder"):
        load_ruleset(tmp_path)


@settings(max_examples=30)
@given(rules=rulesets())
def test_a_saved_ruleset_loads_the_same(tmp_path, rules):
    save_ruleset(rules, tmp_path / "saved.toml")
    assert load_ruleset(tmp_path / "saved.toml") == rules


def test_house_rules_with_awkward_names_stay_in_their_folder_and_apart(tmp_path, home):
    for name in ("../a", "a?", "A?", "CON"):
        save_house_rules(load(tmp_path, GOOD.replace("Nuée", name)))
    (home / "rulesets" / "broken.toml").write_text("die = ")
    shelf = house_rules()
    assert sorted(rules.name for rules in shelf.rulesets.values()) == ["../a", "A?", "CON"]
    assert len(shelf.faults) == 1
