"""What a killed export leaves behind."""

import os
import subprocess
import sys
import time

import pytest

from engine.textfile import replacing, write_atomically

DAY = 24 * 3600
DIES_WHILE_WRITING = """
import os, pathlib, sys
from engine.textfile import replacing
with replacing(pathlib.Path(sys.argv[1])) as file:
    os._exit(0)
"""


def age(path, seconds):
    then = time.time() - seconds
    os.utime(path, (then, then))


@pytest.mark.parametrize(("seconds", "stays"), [(0, True), (DAY, False), (-365 * DAY, False)])
def test_the_next_write_sweeps_a_killed_exports_draft_once_it_is_stale(tmp_path, seconds, stays):
    subprocess.run([sys.executable, "-c", DIES_WHILE_WRITING, tmp_path / "recap.pdf"], check=True)
    [draft] = tmp_path.iterdir()
    age(draft, seconds)
    write_atomically(tmp_path / "spells.csv", b"new")
    assert draft.exists() == stays


def test_a_draft_that_is_still_open_stays_however_old_it_is(tmp_path):
    with replacing(tmp_path / "recap.pdf") as file:
        [draft] = tmp_path.iterdir()
        age(draft, DAY)
        write_atomically(tmp_path / "spells.csv", b"new")
        file.write(b"whole")
    assert (tmp_path / "recap.pdf").read_bytes() == b"whole"


@pytest.mark.parametrize("name", [".0123abcd.tmp", "notes.tmp", ".bonecast-notes.tmp"])
def test_other_programs_files_stay(tmp_path, name):
    theirs = tmp_path / name
    theirs.write_bytes(b"theirs")
    age(theirs, DAY)
    write_atomically(tmp_path / "spells.csv", b"new")
    assert theirs.exists()
