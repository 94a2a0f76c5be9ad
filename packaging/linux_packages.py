"""The Linux downloads: an archive for any system, and a package for Debian and its kin."""

import os
import platform
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from downloads import download_name

from engine.version import VERSION

# What the app takes from the system. bundle.py says why it carries none of these.
DEPENDS = ("libgl1", "libegl1", "libglib2.0-0", "libdbus-1-3", "libfontconfig1", "libx11-xcb1")
_PLACES = {
    "bonecast.desktop": "applications/bonecast.desktop",
    "bonecast.png": "icons/hicolor/256x256/apps/bonecast.png",
    "bonecast.xml": "mime/packages/bonecast.xml",
    "LICENSE.txt": "doc/bonecast/copyright",
}


def make_archive(app: Path) -> Path:
    archive = app.with_name(f"{download_name()}.tar.xz")
    with tarfile.open(archive, "w:xz") as tar:
        tar.add(app, app.name, filter=_without_owner)
    return archive


def _without_owner(info: tarfile.TarInfo) -> tarfile.TarInfo:
    return info.replace(uid=0, gid=0, uname="", gname="", deep=False)


def make_deb(app: Path) -> Path:
    """It needs no scripts: the desktop's own triggers take up the menu entry and the file type."""
    package = app.with_name(f"{download_name()}.deb")
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        installed = shutil.copytree(app, root / "usr/lib/bonecast", symlinks=True)
        (installed / "install.sh").unlink()
        for name, place in _PLACES.items():
            (installed / name).rename(_with_folder(root / "usr/share" / place))
        _with_folder(root / "usr/bin/bonecast").symlink_to("../lib/bonecast/bonecast")
        _with_folder(root / "DEBIAN/control").write_text(_control(root), encoding="utf-8")
        subprocess.run(["chmod", "-R", "u=rwX,go=rX", root], check=True)
        subprocess.run(
            ["dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, package],
            # Threads would each compress a part, and the whole would be larger.
            env=os.environ | {"DPKG_DEB_THREADS_MAX": "1"},
            stdout=subprocess.DEVNULL,
            check=True,
        )
    return package


def _with_folder(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def _control(root: Path) -> str:
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True)
    fields = {
        "Package": "bonecast",
        "Version": VERSION,
        "Architecture": architecture.strip(),
        "Maintainer": "The Bonecast maintainers",
        "Installed-Size": sum(each.lstat().st_size for each in root.rglob("*")) // 1024,
        "Depends": ", ".join((f"libc6 (>= {platform.libc_ver()[1]})", *DEPENDS)),
        "Section": "games",
        "Priority": "optional",
        "Description": "spellcasting companion for tabletop games\n"
        " It shows a spell's exact odds, throws the dice or takes your real ones,\n"
        " and keeps track of the fight and the campaign.",
    }
    return "".join(f"{name}: {value}\n" for name, value in fields.items())
