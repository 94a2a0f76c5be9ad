"""The macOS download."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from downloads import download_name

_TRIES = 6


def make_image(app: Path) -> Path:
    image = app.with_name(f"{download_name()}.dmg")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["ditto", app, Path(folder, app.name)], check=True)
        Path(folder, "Applications").symlink_to("/Applications")
        create = ["hdiutil", "create", "-ov", "-volname", "Bonecast", "-format", "ULMO"]
        run_when_free([*create, "-srcfolder", folder, str(image)])
    return image


def run_when_free(command: list[str]) -> None:
    """The system scans a new volume, and hdiutil finds it busy until that ends."""
    for tries in range(1, _TRIES + 1):
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode == 0:
            return
        if "busy" not in done.stderr.lower() or tries == _TRIES:
            sys.exit(f"{command[0]} failed: {done.stderr.strip()}")
        time.sleep(2**tries)
