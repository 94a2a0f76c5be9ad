"""Backups that were made while the computer's clock was wrong."""

from contextlib import closing
from datetime import datetime

import pytest
from table import Table

from engine.campaign import backups
from engine.campaign.files import create_campaign


@pytest.fixture
def path(tmp_path):
    return tmp_path / "Barrow.bonecast"


@pytest.fixture
def back_up_at(path, monkeypatch):
    table = Table(create_campaign(path))

    def back_up_at(year, day, hour=20, has_changed=True):
        stamp = int(datetime(year, 1, day, hour).timestamp()) * 10**9
        monkeypatch.setattr("time.time_ns", lambda: stamp)
        if has_changed:
            table.type(table.morwen, "567")
        backups.back_up(path)

    with closing(table.game):
        yield back_up_at


def times(path):
    return [f"{datetime.fromtimestamp(each.time):%Y %d %H}" for each in backups.backups_of(path)]


@pytest.mark.parametrize("wrong_year", [2031, 2001])
def test_backups_have_true_times_and_are_listed_as_they_were_made(path, back_up_at, wrong_year):
    back_up_at(2030, 1)
    back_up_at(wrong_year, 2)
    back_up_at(2030, 3)
    assert times(path) == ["2030 03 20", f"{wrong_year} 02 20", "2030 01 20"]
    assert [backups.contents_of(each).casts for each in backups.backups_of(path)] == [3, 2, 1]


def test_a_backup_from_the_future_takes_no_days_place_and_goes_in_its_turn(path, back_up_at):
    back_up_at(2030, 1)
    back_up_at(2031, 1)
    for day in range(2, 11):
        back_up_at(2030, day, 19)
        back_up_at(2030, day, 20)
    assert times(path)[-3:] == ["2030 02 20", "2031 01 20", "2030 01 20"]
    back_up_at(2030, 11)
    assert times(path)[-2:] == ["2030 03 20", "2030 02 20"]


def test_an_unchanged_campaign_gets_one_backup_with_a_true_time(path, back_up_at):
    back_up_at(2031, 1)
    back_up_at(2030, 2, has_changed=False)
    back_up_at(2030, 3, has_changed=False)
    assert times(path) == ["2030 02 20", "2031 01 20"]


def test_files_with_no_number_are_listed_after_the_others(path, back_up_at):
    back_up_at(2030, 1)
    back_up_at(2031, 2)
    for backup, kind in zip(backups.backups_of(path), ("rolling", "upgrade"), strict=True):
        stamp = backup.path.name.partition("-")[0]
        backup.path.rename(backup.path.with_name(f"{stamp}-{backup.revision}-{kind}.bonecast"))
    back_up_at(2030, 3)
    assert times(path) == ["2030 03 20", "2031 02 20", "2030 01 20"]
    assert [each.before_upgrade for each in backups.backups_of(path)] == [False, False, True]
