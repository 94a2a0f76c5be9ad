import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from downloads import seal
from linux_packages import make_deb
from mac_image import run_when_free

from engine.version import VERSION

LINUX = Path(__file__).parents[2] / "packaging" / "linux"


@pytest.mark.skipif(not shutil.which("dpkg-deb"), reason="It needs Debian's tools")
def test_the_deb_has_the_command_the_menu_entry_and_the_file_type(tmp_path):
    app, root = shutil.copytree(LINUX, tmp_path / "Bonecast"), tmp_path / "root"
    for name in ("bonecast", "bonecast.png", "LICENSE.txt"):
        (app / name).write_text(name)
    (app / "bonecast").chmod(0o700)
    subprocess.run(["dpkg-deb", "--raw-extract", make_deb(app), root], check=True)

    command = root / "usr/bin/bonecast"
    assert (command.read_text(), command.stat().st_mode & 0o777) == ("bonecast", 0o755)
    assert "Exec=bonecast %f" in (root / "usr/share/applications/bonecast.desktop").read_text()
    assert "*.bonecast" in (root / "usr/share/mime/packages/bonecast.xml").read_text()
    assert f"Version: {VERSION}\n" in (root / "DEBIAN/control").read_text()


@pytest.mark.parametrize(
    ("budget", "warning"), [(60, ""), (0, "Warning: a.zip is over 0 MB.\n")], ids=["small", "large"]
)
def test_a_download_gets_a_checksum_and_a_large_one_a_warning_too(
    tmp_path, monkeypatch, capsys, budget, warning
):
    monkeypatch.setattr("downloads.BUDGET_MEGABYTES", budget)
    download = tmp_path / "a.zip"
    download.write_bytes(b"abc")
    seal(download)
    assert (tmp_path / "a.zip.sha256").read_text().endswith("f20015ad  a.zip\n")
    assert capsys.readouterr().err == warning


@pytest.mark.parametrize(
    ("fault", "failures", "waits", "ends"),
    [("Resource busy", 2, 2, False), ("Resource busy", 9, 5, True), ("No space", 1, 0, True)],
)
def test_only_a_busy_disk_image_is_tried_again(tmp_path, monkeypatch, fault, failures, waits, ends):
    slept, runs = [], tmp_path / "runs"
    monkeypatch.setattr("mac_image.time", type("Clock", (), {"sleep": slept.append}))
    tool = f"f = open({str(runs)!r}, 'a'); f.write('.'); "
    tool += f"exit({fault!r} if f.tell() <= {failures} else 0)"
    said = None
    try:
        run_when_free([sys.executable, "-c", tool])
    except SystemExit as stop:
        said = str(stop)
    assert (len(slept), bool(said and fault in said)) == (waits, ends)
