"""Files that another program has open, and files with two names."""

import sys
from contextlib import closing
from pathlib import Path

import pytest

from engine import BonecastError
from engine.campaign.files import create_campaign, save_copy
from engine.textfile import read_bytes, write_atomically


def deny(*_):
    raise PermissionError(13, "Access is denied")


def test_saving_over_a_file_that_is_open_elsewhere_says_so_and_keeps_it(tmp_path, monkeypatch):
    path = tmp_path / "log.csv"
    path.write_bytes(b"old")
    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", deny)
    with path.open("rb"), pytest.raises(BonecastError, match="such as Excel, seems to have it"):
        write_atomically(path, b"new")
    assert [(each, each.read_bytes()) for each in tmp_path.iterdir()] == [(path, b"old")]


def test_reading_one_says_so_too(tmp_path, monkeypatch):
    path = tmp_path / "spells.xlsx"
    path.touch()
    monkeypatch.setattr(Path, "open", deny)
    with pytest.raises(BonecastError, match="such as Excel"):
        read_bytes(path, 1)


def test_a_forbidden_file_is_not_blamed_on_another_program(tmp_path, monkeypatch):
    path = tmp_path / "log.csv"
    path.touch()
    monkeypatch.setattr(Path, "replace", deny)
    monkeypatch.setattr("os.access", lambda *_: False)
    with pytest.raises(BonecastError, match=r"cannot be written \(access is denied\)\.$"):
        write_atomically(path, b"new")


def test_a_copy_is_not_saved_over_the_open_campaign_under_another_name(tmp_path):
    path, other = tmp_path / "Crypt.bonecast", tmp_path / "CRYPT.bonecast"
    with closing(create_campaign(path)) as campaign:
        if not other.exists():
            other.hardlink_to(path)
        with pytest.raises(BonecastError, match="is the open campaign"):
            save_copy(campaign, other)
