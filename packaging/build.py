"""Builds the standalone app for this system, tests it, and packs it under dist/."""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

import resources
from engine.version import VERSION

ROOT = Path(__file__).resolve().parent.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
APP, ICONS = DIST / "Bonecast", BUILD / "icons"
SYSTEM = platform.system()
LINUX_LIMIT_MEGABYTES = 60


def draw_icons() -> None:
    ICONS.mkdir(parents=True, exist_ok=True)
    image = QImage(1024, 1024, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(resources.text("icons/app.svg").encode()).render(painter)
    image.save(str(ICONS / "large.png"))
    with Image.open(ICONS / "large.png") as large:
        large.save(ICONS / "bonecast.ico")
        large.save(ICONS / "bonecast.icns")
        large.resize((256, 256), Image.Resampling.LANCZOS).save(ICONS / "bonecast.png")


def freeze() -> Path:
    """Returns the program."""
    options = [
        "--noconfirm",
        "--clean",
        "--log-level=WARN",
        f"--distpath={DIST}",
        f"--workpath={BUILD}",
    ]
    spec = ROOT / "packaging" / "bonecast.spec"
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, spec], check=True)
    if SYSTEM == "Darwin":
        return DIST / "Bonecast.app" / "Contents" / "MacOS" / "Bonecast"
    shutil.copy(ROOT / "LICENSE", APP / "LICENSE.txt")
    if SYSTEM == "Windows":
        shutil.copytree(ROOT / "packaging" / "windows", APP, dirs_exist_ok=True)
        return APP / "Bonecast.exe"
    shutil.copytree(ROOT / "packaging" / "linux", APP, dirs_exist_ok=True)
    shutil.copy(ICONS / "bonecast.png", APP)
    return APP / "bonecast"


def self_test(program: Path) -> None:
    """From another folder and with no PATH, so that it can lean on nothing of this machine's."""
    unwanted = ("PYTHON", "VIRTUAL_ENV", "QT_", "LD_LIBRARY_PATH")
    environment = {k: v for k, v in os.environ.items() if not k.startswith(unwanted)}
    command = [str(program), "--self-test"]
    no_display = SYSTEM == "Linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & set(environment)
    if no_display and shutil.which("xvfb-run"):
        command = ["xvfb-run", "-a", "-s", "-screen 0 1600x900x24", "env", "PATH=", *command]
    else:
        environment |= {"PATH": ""} | ({"QT_QPA_PLATFORM": "offscreen"} if no_display else {})
    with tempfile.TemporaryDirectory() as elsewhere:
        environment.setdefault("XDG_RUNTIME_DIR", elsewhere)
        done = subprocess.run(
            command, cwd=elsewhere, env=environment, capture_output=True, text=True, timeout=180
        )
    output = (done.stdout + done.stderr).strip()
    if done.returncode or output != f"Bonecast {VERSION}: self-test passed":
        sys.exit(f"The frozen app's self-test exited {done.returncode} and printed:\n{output}")
    print(output)


def pack() -> Path:
    system = SYSTEM.replace("Darwin", "macOS")
    name = f"Bonecast-{VERSION}-" + f"{system}-{platform.machine()}".lower()
    if SYSTEM == "Windows":
        return Path(shutil.make_archive(str(DIST / name), "zip", DIST, APP.name))
    if SYSTEM == "Darwin":
        image = DIST / f"{name}.dmg"
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(
                ["ditto", DIST / "Bonecast.app", Path(folder, "Bonecast.app")], check=True
            )
            Path(folder, "Applications").symlink_to("/Applications")
            create = ["hdiutil", "create", "-ov", "-volname", "Bonecast", "-format", "ULMO"]
            subprocess.run([*create, "-srcfolder", folder, str(image)], check=True)
        return image
    archive = DIST / f"{name}.tar.xz"
    with tarfile.open(archive, "w:xz") as tar:
        tar.add(APP, APP.name, filter=_without_owner)
    if archive.stat().st_size > LINUX_LIMIT_MEGABYTES * 1e6:
        sys.exit(f"{archive} is over {LINUX_LIMIT_MEGABYTES} MB.")
    return archive


def _without_owner(info: tarfile.TarInfo) -> tarfile.TarInfo:
    return info.replace(uid=0, gid=0, uname="", gname="", deep=False)


def main() -> None:
    draw_icons()
    self_test(freeze())
    download = pack()
    checksum = hashlib.sha256(download.read_bytes()).hexdigest()
    Path(f"{download}.sha256").write_text(f"{checksum}  {download.name}\n", newline="\n")
    print(f"{download}: {download.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
