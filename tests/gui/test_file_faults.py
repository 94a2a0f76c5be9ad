"""What laptops, sticks and sync programs do to a campaign's file while it is open."""

import shutil
import sqlite3
import time
from contextlib import closing
from threading import Timer

import pytest
from driver import choose_file, click_button, clipped
from PySide6.QtWidgets import QWidget
from table import Table
from waiting import process_events

from engine.campaign import backups
from engine.campaign.files import open_campaign
from engine.play.intents import Correct


@pytest.fixture
def path(tmp_path):
    (tmp_path / "Synced").mkdir()
    return (tmp_path / "Synced" / "Barrow.bonecast").resolve()


@pytest.fixture
def app(start, path):
    """One cast is from an earlier evening, and one from tonight."""
    start(path).cast("2")
    app = start(path)
    app.window.files.backups.wait()
    app.cast("3")
    return app


def dice_in(path):
    with closing(open_campaign(path, read_only=True)) as campaign:
        return [face for entry in campaign.store.oldest_first() for face in entry.dice]


def played_elsewhere(path, face):
    """The bytes of the file after another laptop has added a cast to it as it is now."""
    copy = path.parent.parent / "elsewhere.bonecast"
    table = Table(open_campaign(shutil.copyfile(path, copy)))
    table.type(table.ilse, face)
    table.game.close()
    return copy.read_bytes()


def by_rename(path, data):
    path.with_suffix(".part").write_bytes(data)
    path.with_suffix(".part").replace(path)


def in_place(path, data):
    path.write_bytes(data)


def come_back(app):
    """As after a look at another program."""
    other = QWidget()
    other.show()
    other.activateWindow()
    process_events()
    app.activate()
    other.close()


def message(app):
    assert clipped(app.dialog) == []
    text = app.dialog.text.text()
    app.dialog.reject()
    app.activate()
    return text


def rescued(home):
    return sorted(home.glob("*(rescued)*.bonecast"))


def folder_goes(path):
    shutil.rmtree(path.parent)


LOSSES = [
    pytest.param(lambda path: path.unlink(), id="deleted"),
    pytest.param(lambda path: path.rename(path.with_stem("Old")), id="renamed"),
    pytest.param(folder_goes, id="folder"),
]
moves_open_files = pytest.mark.skipif(
    "sys.platform == 'win32'", reason="Windows lets nothing move a file that SQLite has open"
)
REPLACEMENTS = [pytest.param(by_rename, marks=moves_open_files), in_place]


@pytest.mark.parametrize("replace", REPLACEMENTS)
def test_a_replacement_with_what_we_last_wrote_goes_unremarked(app, path, home, replace):
    replace(path, path.read_bytes())
    app.cast("4")
    assert (app.dialog, dice_in(path)) == (None, [2, 3, 4])
    app.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Y")
    replace(path, played_elsewhere(path, "9"))
    come_back(app)
    assert (app.dialog, len(app.log), rescued(home)) == (None, 3, [])


@pytest.mark.parametrize("noticed", ["change", "activation", "open"])
@pytest.mark.parametrize("replace", REPLACEMENTS)
def test_another_version_is_shown_and_ours_is_kept(app, path, home, replace, noticed):
    theirs = played_elsewhere(path, "9")
    app.cast("4")
    replace(path, theirs)
    if noticed == "change":
        app.cast("5")
    elif noticed == "open":
        app.window.open_file(path)
    else:
        come_back(app)
    [ours] = rescued(home)
    assert str(ours) in message(app)
    assert dice_in(ours) == [2, 3, 4]
    assert dice_in(path) == [2, 3, 9] + [5] * (noticed == "change")
    assert ("Ilse" in app.log[-3], len(app.log)) == (True, len(dice_in(path)))


def test_if_ours_cannot_all_be_read_the_latest_backup_is_named(app, path, home):
    theirs = played_elsewhere(path, "9")
    app.cast("4")
    [backup] = backups.backups_of(path)[:1]
    backup.path.rename(
        latest := backup.path.with_name(backup.path.name.replace(backup.revision, "x"))
    )
    in_place(path, theirs)
    come_back(app)
    assert f"The latest backup is {latest}" in message(app)
    assert dice_in(*rescued(home)) == [3, 4]


@moves_open_files
@pytest.mark.parametrize("noticed", ["change", "activation"])
@pytest.mark.parametrize("lose", LOSSES)
def test_a_lost_file_goes_on_in_the_data_folder(app, start, path, home, lose, noticed):
    lose(path)
    app.cast("4") if noticed == "change" else come_back(app)
    [copy] = rescued(home)
    assert str(copy) in message(app)
    if noticed == "activation":
        app.cast("4")
    app.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+Y")
    assert (app.window.windowTitle(), dice_in(copy)) == ("Barrow (rescued) – Bonecast", [2, 3, 4])
    app = start()
    assert (app.dialog, len(app.log), path.exists()) == (None, 3, False)


@moves_open_files
def test_a_stick_that_is_pulled_out_loses_no_cast(app, path, home):
    # As on a disk that is gone, nothing more can be read through the open file.
    path.write_bytes(b"")
    folder_goes(path)
    app.cast("4")
    assert dice_in(*rescued(home)) == [2, 3, 4]


@moves_open_files
@pytest.mark.parametrize("asked", [False, True])
@pytest.mark.parametrize("lose", LOSSES)
def test_a_file_lost_before_closing_is_saved_then_and_told_of_later(
    app, start, path, home, lose, asked
):
    lose(path)
    assert (app.window.close(), app.dialog) == (True, None)
    [copy] = rescued(home)
    app = start(path if asked else None)
    assert str(copy) in message(app)
    assert (app.state.campaign.store.path, len(app.log), path.exists()) == (copy, 2, False)
    assert start().dialog is None


@moves_open_files
@pytest.mark.parametrize("is_ours", [True, False])
def test_a_file_that_is_back_by_the_next_start_counts_as_replaced(app, start, path, home, is_ours):
    older = path.read_bytes()
    app.cast("4")
    data = path.read_bytes() if is_ours else older
    path.unlink()
    app.window.close()
    path.write_bytes(data)
    app = start()
    assert app.state.campaign.store.path == path
    if is_ours:
        assert (app.dialog, len(app.log), rescued(home)) == (None, 3, [])
    else:
        assert ("was replaced" in app.dialog.text.text(), len(app.log)) == (True, 2)
        click_button(app.dialog, "Open Mine")
        assert len(app.log) == 3


@moves_open_files
def test_a_file_that_is_back_by_the_next_change_counts_as_replaced(app, path, home):
    data = path.read_bytes()
    path.unlink()
    path.write_bytes(data)
    app.cast("4")
    assert (app.dialog, dice_in(path), rescued(home)) == (None, [2, 3, 4], [])


def hold(path):
    db = sqlite3.connect(path, check_same_thread=False)
    db.execute("BEGIN EXCLUSIVE")
    return db.close


def cut_short(size):
    def cut(path):
        data = path.read_bytes()
        path.write_bytes(data[:size])
        return lambda: path.write_bytes(data)

    return cut


HINDRANCES = [
    hold,
    pytest.param(cut_short(0), id="empty"),
    pytest.param(cut_short(9000), id="half"),
]


@pytest.mark.parametrize("hinder", HINDRANCES)
def test_a_brief_hindrance_is_waited_out(app, path, hinder, monkeypatch):
    monkeypatch.setattr("engine.campaign.faults.PATIENCE_SECONDS", 30)
    ending = Timer(0.2, hinder(path))
    ending.start()
    app.cast("4")
    ending.join()
    assert (app.dialog, dice_in(path)) == (None, [2, 3, 4])


@pytest.mark.parametrize("hinder", HINDRANCES)
def test_a_long_one_keeps_the_typed_dice_and_the_next_change_tries_afresh(app, path, hinder):
    end = hinder(path)
    app.cast("4")
    assert ("damaged" in app.dialog.text.text()) == (0 < path.stat().st_size <= 9000)
    end()
    assert "Barrow" in message(app)
    assert (app.named("diceEntry").text(), len(app.log)) == ("4", 2)
    app.press("Return")
    assert (app.dialog, dice_in(path)) == (None, [2, 3, 4])


def test_a_file_that_stays_ruined_loses_nothing_by_a_copy_or_by_closing(app, start, path, home):
    in_place(path, b"ruined")
    app.cast("4")
    app.dialog.reject()
    app.act("save_copy")
    choose_file(app.window, home / "copy.bonecast")
    app = start()
    assert [dice_in(each) for each in (home / "copy.bonecast", *rescued(home))] == [[2, 3]] * 2
    assert (path.read_bytes(), len(app.log)) == (b"ruined", 2)


def test_the_first_change_after_ten_minutes_is_backed_up_and_described(app, path, monkeypatch):
    def newest_backup():
        app.window.files.backups.wait()
        return dice_in(backups.backups_of(path)[0].path)

    now = time.time()
    for minutes, face, backed_up in (
        (9, "4", [2]),
        (11, "7", [2, 3, 4, 7]),
        (12, "8", [2, 3, 4, 7]),
    ):
        monkeypatch.setattr("time.time", lambda minutes=minutes: now + minutes * 60)
        app.cast(face)
        assert newest_backup() == backed_up
    app.act("restore")
    assert [row.detail for row in app.dialog.list.source.rows[:2]] == [
        "4 casters · 4 casts · last: Morwen, Evoke Bone (Clean, 1)",
        "4 casters · 1 cast · last: Morwen, Evoke Bone (Too weak, 0)",
    ]


def test_a_damaged_campaign_is_left_alone_and_its_backup_restored(start, tmp_path, home):
    start().cast("987")
    start(tmp_path / "other.bonecast")
    path = home / "default.bonecast"
    path.write_bytes(b"ruined")
    app = start(path)
    assert "left the file as it is" in app.dialog.text.text()
    click_button(app.dialog, "Restore a Backup…")
    app.confirm()
    assert (app.stored[0].dice, path.read_bytes()) == ((9, 8, 7), b"ruined")


def test_damage_deep_in_a_large_file_is_found_after_the_window_is_up(start, tmp_path, qtbot):
    path = tmp_path / "big.bonecast"
    app = start(path)
    app.cast_faces((5,))
    app.state.intent(Correct(app.stored[0].ref, note="x" * 2_500_000))
    for _ in range(60):
        app.cast_faces((5,))
    start(tmp_path / "other.bonecast")
    data = bytearray(path.read_bytes())
    data[1_024_000:1_040_384] = b"\xff" * 16384
    path.write_bytes(data)
    app = start(path)
    qtbot.waitUntil(lambda: app.dialog is not None)
    assert backups.backups_of(path)
    click_button(app.dialog, "Cancel")
    assert not app.cast_faces((5,))
    start(tmp_path / "other.bonecast")
    assert path.read_bytes() == data


def test_a_read_only_file_gives_a_message_and_a_way_on(start, tmp_path):
    app = start()
    app.state.campaign.store._db.execute("PRAGMA query_only = ON")
    app.type(">")
    app.cast("77")
    assert "read-only" in app.dialog.text.text()
    assert (app.verdict, app.named("diceEntry").text(), app.plan.choices.modifier) == ("", "77", 1)
    click_button(app.dialog, "Save a Copy and Use It…")
    choose_file(app.window, tmp_path / "writable")
    app.activate()
    app.press("Return")
    assert app.stored[0].dice == (7, 7)
