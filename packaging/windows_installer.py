"""Wraps a Windows build in an installer. NSIS runs on any system, so this does too.

python packaging/windows_installer.py APP_FOLDER ICON
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from downloads import download_name, seal
from PIL import Image

from engine.version import VERSION
from gui.theme.palettes import PALETTES

SCRIPT = Path(__file__).resolve().parent / "windows" / "installer.nsi"


def find_nsis() -> str | None:
    usual_place = os.path.expandvars(r"%ProgramFiles(x86)%\NSIS")
    return shutil.which("makensis") or shutil.which("makensis", path=usual_place)


def _picture(icon: Path) -> Path:
    """For the side of the first and last pages, at twice the size that NSIS asks for."""
    side = Image.new("RGB", (328, 628), PALETTES["dark"]["window"])
    with Image.open(icon) as emblem:
        side.paste(emblem, (36, 60), emblem)
    side.save(path := icon.with_name("installer.bmp"))
    return path


def make_installer(app: Path, icon: Path) -> Path:
    nsis = find_nsis() or sys.exit("The installer needs NSIS 3, and makensis was not found.")
    output = app.with_name(f"{download_name('Windows', 'AMD64')}-setup.exe")
    given = {
        "VERSION": VERSION,
        "APP": app,
        "ICON": icon,
        "PICTURE": _picture(icon),
        "OUTPUT": output,
    }
    defines = (f"-D{name}={value}" for name, value in given.items())
    subprocess.run([nsis, "-V2", "-WX", *defines, SCRIPT], check=True)
    return output


if __name__ == "__main__":
    seal(make_installer(*(Path(each).resolve() for each in sys.argv[1:])))
