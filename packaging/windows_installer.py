"""Wraps a Windows build in an installer. NSIS runs on any system, so this does too.

python packaging/windows_installer.py APP_FOLDER ICON
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from downloads import download_name, seal

from engine.version import VERSION

SCRIPT = Path(__file__).resolve().parent / "windows" / "installer.nsi"


def find_nsis() -> str | None:
    usual_place = os.path.expandvars(r"%ProgramFiles(x86)%\NSIS")
    return shutil.which("makensis") or shutil.which("makensis", path=usual_place)


def make_installer(app: Path, icon: Path) -> Path:
    nsis = find_nsis() or sys.exit("The installer needs NSIS 3, and makensis was not found.")
    output = app.with_name(f"{download_name('Windows', 'AMD64')}-setup.exe")
    given = {"VERSION": VERSION, "APP": app, "ICON": icon, "OUTPUT": output}
    defines = (f"-D{name}={value}" for name, value in given.items())
    subprocess.run([nsis, "-V2", "-WX", *defines, SCRIPT], check=True)
    return output


if __name__ == "__main__":
    seal(make_installer(*(Path(each).resolve() for each in sys.argv[1:])))
