"""Builds the standalone app for this system, tests it, and packs it under dist/."""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from downloads import download_name, seal
from linux_packages import make_archive, make_deb
from mac_image import make_image
from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from windows_installer import find_nsis, make_installer

import resources
from engine.version import VERSION

ROOT = Path(__file__).resolve().parent.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
APP, ICONS = DIST / "Bonecast", BUILD / "icons"
SYSTEM = platform.system()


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
        shutil.copy(ROOT / "packaging" / "windows" / "README.txt", APP)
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


def pack() -> list[Path]:
    if SYSTEM == "Darwin":
        return [make_image(DIST / "Bonecast.app")]
    if SYSTEM == "Windows":
        made = [Path(shutil.make_archive(str(DIST / download_name()), "zip", DIST, APP.name))]
        if _can_make("the installer", "makensis", find_nsis()):
            made.append(make_installer(APP, ICONS / "bonecast.ico"))
        return made
    with ThreadPoolExecutor() as pool:
        packing = [pool.submit(make_archive, APP)]
        if _can_make("the .deb", "dpkg-deb", shutil.which("dpkg-deb")):
            packing.append(pool.submit(make_deb, APP))
    return [each.result() for each in packing]


def _can_make(download: str, tool: str, found: str | None) -> bool:
    """A release lacks nothing, so in CI a missing tool is a failure."""
    if not found:
        print(f"{tool} was not found, so {download} is not made.")
        if os.environ.get("CI"):
            sys.exit(1)
    return bool(found)


def main() -> None:
    draw_icons()
    self_test(freeze())
    for download in pack():
        seal(download)


if __name__ == "__main__":
    main()
