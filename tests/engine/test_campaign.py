import json
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from random import Random

import pytest
from cases import DATA
from msgspec.structs import replace
from table import talent_cast

from engine import BonecastError, load_ruleset
from engine.campaign import backups, commands
from engine.campaign.campaign import Command
from engine.campaign.caster import SPELL_MATRIX, Caster
from engine.campaign.files import create_campaign, open_campaign, save_copy
from engine.campaign.keeper import keep_up
from engine.campaign.migrations import FORMAT_VERSION
from engine.campaign.settings import Settings
from engine.campaign.store import LogFilter
from engine.cli import main
from engine.play import intents as do
from engine.play.game import Game
from engine.play.in_play import recorded
from engine.play.intents import DeleteCasters, DeleteEntry, EditCaster, LookAt
from engine.play.viewers import GM, TABLE
from engine.talents.outcomes import TIERS
from engine.talents.spells import Cell, Spell


def cast(campaign, dice=(5, 6), **details):
    entry = talent_cast(campaign.casters[0], Cell(2, 1), dice=dice, **details)
    entry, writes = recorded(campaign, entry)
    campaign.run(Command("Cast", tuple(writes)))
    return entry


def log(campaign):
    return list(campaign.store.oldest_first())


@pytest.fixture
def path(tmp_path):
    (tmp_path / "games").mkdir()
    return tmp_path / "games" / "Nuit #1 é.bonecast"


@pytest.fixture
def campaign(path):
    with closing(create_campaign(path)) as campaign:
        yield campaign


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_file_of_every_version_opens_whole(path, version, capsys):
    shutil.copy(DATA / f"version-{version}.bonecast", path)
    before = path.read_bytes()
    assert main(["log", str(path), "--json"]) == 0
    printed = [
        (each["caster"], each["dice"], each["verdict"])
        for each in json.loads(capsys.readouterr().out)
    ]
    assert printed[:2] == [("Morwen", [10, 1, 6], "miscast"), ("Zoë", [6, 6, 5], "glitch")]
    assert path.read_bytes() == before

    with closing(open_campaign(path)) as campaign:
        assert campaign.store.version == FORMAT_VERSION
        zoe = campaign.casters[-1]
        assert (zoe.rules.ladder.fizzle, zoe.spells) == (
            4,
            (Spell("Nuée", "Evoke", "Beast", 2, 4, "Bats"),),
        )
        assert (log(campaign)[0].note, log(campaign)[0].consequence) == (
            "At the gate",
            "Dogs howl.",
        )
        assert (campaign.settings.round, campaign.settings.achievement(zoe.rules, "Evoke", 1)) == (
            2,
            "a spark",
        )
        assert [each.spell for each in campaign.in_play] == ["Summon", "Circle of Salt"] * (
            version > 1
        )
        assert [each.cast_id for each in campaign.in_play[:1]] == [3] * (version > 1)
        assert [each.factor for each in campaign.in_play[:1]] == [1] * (version > 1)
        cast(campaign)
    kept = [
        each.path.read_bytes()[60:64] for each in backups.backups_of(path) if each.before_upgrade
    ]
    assert kept == [before[60:64]] * (version < FORMAT_VERSION)


def test_a_closed_campaign_is_one_file(campaign, path):
    entry = cast(campaign)
    campaign.close()
    assert list(path.parent.iterdir()) == [path]
    with closing(open_campaign(shutil.copy(path, path.with_stem("copy")))) as copy:
        assert log(copy) == [entry]


def test_later_edits_never_rewrite_the_log(campaign):
    entry = cast(campaign, (10, 1, 6))
    game = Game(campaign)
    game.intent(EditCaster(entry.caster_id, system=load_ruleset("exact")))
    game.intent(DeleteCasters((entry.caster_id,)))
    assert log(campaign) == [entry]
    assert log(campaign)[0].judged().verdict == "miscast"


def newer(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE other (x)")


def altered(statement):
    def harm(path):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(statement)

    return harm


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (newer, "newer Bonecast"),
        (foreign, "not a Bonecast campaign"),
        (altered("UPDATE log SET payload = '{'"), "a record that cannot be read"),
        (altered("UPDATE log SET payload = json_set(payload, '$.pool', 1)"), "cannot be read"),
        (altered("UPDATE log SET kind = 'omen'"), "newer Bonecast"),
        (altered("UPDATE snapshots SET body = replace(body, 'count', 'table')"), "newer Bonecast"),
        (altered("INSERT INTO in_play VALUES ('a', '{\"kind\": \"omen\"}')"), "newer Bonecast"),
        (altered("DROP TABLE in_play"), "no such table"),
        (lambda path: path.write_bytes(b""), "not a Bonecast campaign"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096), "damaged"),
    ],
)
def test_a_bad_file_is_refused_and_left_untouched(campaign, path, harm, message):
    cast(campaign)
    campaign.close()
    harm(path)
    before = path.read_bytes()
    with pytest.raises(BonecastError, match=message) as refusal:
        open_campaign(path)
    assert ("damaged" in str(refusal.value).replace(str(path), "")) == (message == "damaged")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_random_damage_is_never_a_crash(campaign, path):
    cast(campaign)
    campaign.close()
    sound, random, refused = path.read_bytes(), Random(5), 0
    used = [at for at, byte in enumerate(sound) if byte]
    for _ in range(150):
        data = bytearray(sound)
        data[random.choice(used)] = random.randrange(256)
        path.write_bytes(data)
        try:
            with closing(open_campaign(path)) as opened:
                assert all(entry.why for entry in log(opened))
        except BonecastError:
            refused += 1
    assert refused > 50


@pytest.mark.parametrize(
    ("pragma", "message"),
    [("max_page_count = 1", "disk is full"), ("query_only = ON", "read-only")],
)
def test_a_failed_write_moves_neither_state_nor_history(campaign, pragma, message):
    first = cast(campaign)
    campaign.store._db.execute(f"PRAGMA {pragma}")
    with pytest.raises(BonecastError, match=message):
        campaign.run(
            commands.put_caster(
                campaign.casters[0].with_spells([Spell("A", "Evoke", "Bone", notes="x" * 50000)]),
                "Edit",
            )
        )
    assert (log(campaign), campaign.undo_label, campaign.casters[0].spells) == ([first], "Cast", ())


def test_a_record_that_could_not_be_read_back_is_never_stored(campaign):
    with pytest.raises(BonecastError, match="`level`"):
        campaign.run(commands.put_caster(replace(campaign.casters[0], level=-1), "Edit"))


def test_two_windows_cannot_overwrite_each_other(campaign, path):
    with closing(open_campaign(path)) as other:
        cast(other, (2,))
        with pytest.raises(BonecastError, match="another window"):
            cast(campaign, (3,))
        keep_up(campaign, patient=False)
        cast(campaign, (4,))
        with pytest.raises(BonecastError, match="another window"):
            other.undo()
        keep_up(other, patient=False)
        assert [entry.dice for entry in log(other)] == [(2,), (4,)]


def test_backups_roll_and_skip_unchanged_or_damaged_files(campaign, path):
    for _ in range(backups.KEPT + 2):
        cast(campaign)
        backups.back_up(path)
        backups.back_up(path)
    kept = backups.backups_of(path)
    assert len({each.revision for each in kept}) == len(kept) == backups.KEPT
    cast(campaign)
    campaign.close()
    path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096)
    with pytest.raises(BonecastError, match="damaged"):
        backups.back_up(path)
    assert backups.backups_of(path) == kept
    with closing(open_campaign(backups.restore(kept[0], path))) as restored:
        assert len(log(restored)) == backups.KEPT + 2


def test_the_last_backup_of_each_of_ten_days_stays(campaign, path, monkeypatch):
    for day in range(1, 13):
        for hour in (18, 19, 20):
            stamp = int(datetime(2030, 1, day, hour).timestamp()) * 10**9
            monkeypatch.setattr("time.time_ns", lambda stamp=stamp: stamp)
            cast(campaign)
            backups.back_up(path)
    kept = [f"{datetime.fromtimestamp(each.time):%d %H}" for each in backups.backups_of(path)]
    newest_ten = [f"{day} {hour}" for day in (12, 11, 10) for hour in (20, 19, 18)] + ["09 20"]
    assert kept == newest_ten + [f"0{day} 20" for day in (8, 7, 6, 5, 4, 3)]


def test_a_commit_is_synced_to_the_disk_itself(campaign):
    cast(campaign)
    pragmas = [campaign.store._rows(f"PRAGMA {name}") for name in ("synchronous", "fullfsync")]
    assert pragmas == [[(3,)], [(1,)]]


def test_no_id_is_given_out_twice(campaign, path):
    first = cast(campaign)
    campaign.undo()
    second = cast(campaign)
    Game(campaign).intent(DeleteEntry(second.ref))
    with closing(open_campaign(path)) as again:
        assert (first.id, second.id, cast(again).id) == (1, 2, 3)


def test_a_copy_never_lands_on_the_open_file(campaign, path):
    with pytest.raises(BonecastError, match="open campaign"):
        save_copy(campaign, path)


def test_a_search_is_plain_text_without_case_or_accents(campaign):
    cast(campaign, spell="Nuée 100%")
    cast(campaign, spell="Other")
    found = [
        len(campaign.store.entries(9, LogFilter(words)))
        for words in ("NUEE", "%", "_", "' OR 1", "morwen clean")
    ]
    assert found == [1, 1, 0, 0, 2]


def test_the_chart_and_guide_are_full_and_cover_custom_names():
    usual, rules = Settings(), load_ruleset("draft")
    assert all(len(column[tier]) >= 4 for column in usual.chart(rules).values() for tier in TIERS)
    assert set(usual.chart(rules)) == {*load_ruleset("draft").spheres, "General"}
    assert usual.draw_prompt(rules, "Fire", 3, Random(1)) in usual.chart(rules)["General"]["dire"]
    assert usual.achievement(rules, "Banish", 5) == usual.guide(rules)["General"][4]
    assert usual.achievement(rules, "Evoke", 6) == ""


def test_format_2_gains_sides_attitudes_and_plain_letters_but_keeps_consequences_private(path):
    shutil.copy(DATA / "version-2.bonecast", path)
    altered("UPDATE casters SET body = json_set(body, '$.secret', json('true')) WHERE rowid = 3")(
        path
    )
    altered("UPDATE log SET words = 'łowca' WHERE id = 2")(path)
    with closing(open_campaign(path)) as campaign:
        assert [each.name for each in campaign.casters if each.is_gms] == ["Ilse"]
        assert campaign.in_play[0].attitude == log(campaign)[2].attitude != ""
        assert len(campaign.store.entries(9, LogFilter("lowca"))) == 1
        game = Game(campaign)
        game.intent(LookAt(log(campaign)[0].ref))
        assert game.view_for(GM).tray.result.entry.prompt == "Dogs howl."
        assert "Dogs" not in repr(game.view_for(TABLE).tray)


def test_casters_of_one_game_share_one_copy_of_it(tmp_path):
    path = tmp_path / "crowd.bonecast"
    spells = tuple(Spell(f"Spell {n}", "Evoke", "Bone") for n in range(2000))
    rules = replace(load_ruleset("draft"), examples=spells)
    with closing(create_campaign(path)) as campaign:
        Game(campaign).intent(do.AddCaster(Caster.new("Cultist", rules), how_many=100))
    with closing(open_campaign(path)) as campaign:
        crowd = campaign.casters[4:]
        assert (len(crowd), crowd[0].rules) == (100, rules)
        assert len({id(each.rules) for each in crowd}) == 1
    assert path.stat().st_size < 1_000_000


@pytest.mark.parametrize("is_matrix", [False, True])
def test_a_campaigns_game_outlasts_the_upgrade_from_format_3(tmp_path, is_matrix):
    path = tmp_path / "old.bonecast"
    path.write_bytes((DATA / "version-3-secrets.bonecast").read_bytes())
    if is_matrix:
        # Format 3 stored the Spell Matrix as a game with no rules.
        with closing(sqlite3.connect(path, isolation_level=None)) as file:
            file.execute("UPDATE settings SET body = json_set(body, '$.game.rules', NULL)")
    with closing(open_campaign(path)) as campaign:
        assert campaign.settings.game == (SPELL_MATRIX if is_matrix else load_ruleset("draft"))
