"""Sets Bonecast up from nothing but Python, then hands over to uv and the lock file.

python3 packaging/bootstrap.py run [ARGS]    open the app
python3 packaging/bootstrap.py test [ARGS]   run the tests
python3 packaging/bootstrap.py build         make the standalone app, in dist/
python3 packaging/bootstrap.py uv ARGS       run any uv command
python3 packaging/bootstrap.py npx ARGS      run a tool from npm, such as the script's linter
"""

from __future__ import annotations

import ctypes
import importlib.util
import os
import platform
import shutil
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
UV_HOME = ROOT / ".uv"
# Inferred from what the locked wheels declare and import. No Mac has tried it.
MAC_MINIMUM = "13.0"
UV_RUN = ["run", "--frozen", "--project", str(ROOT)]
COMMANDS = {
    "run": [*UV_RUN, "--no-dev", "python", "-P", "-m", "gui"],
    "test": [*UV_RUN, "--directory", str(ROOT), "pytest"],
    "build": [*UV_RUN, "python", str(ROOT / "packaging" / "build.py")],
    "uv": [],
    "npx": ["npx", "--yes"],
}

# What Qt loads from the system, and the Debian package that holds it.
LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
BUILD_LIBRARIES = {"libwayland-cursor.so.0": "libwayland-cursor0"}
# For the Node that Playwright brings, to drive the browser tests.
TEST_LIBRARIES = {"libatomic.so.1": "libatomic1"}
BUILD_TOOLS = {"objdump": "binutils", "xvfb-run": "xvfb", "xauth": "xauth"}
TEST_TOOLS = {"Xvfb": "xvfb", "xdotool": "xdotool", "setxkbmap": "x11-xkb-utils"}
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# For the symbols and scripts that the app's own typeface lacks.
FALLBACK_FONT = "fonts-dejavu-core"

APT_PAUSE_SECONDS = 5
APT_TRIES = 180


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_packages(command: str) -> list[str]:
    extra_libraries = {"build": BUILD_LIBRARIES, "test": TEST_LIBRARIES}.get(command, {})
    libraries = {**LIBRARIES, **extra_libraries}
    missing = [package for library, package in libraries.items() if not can_load(library)]
    if missing or not any(Path("/usr/share/fonts").rglob("*.[ot]tf")):
        missing.append(FALLBACK_FONT)
    tools = {"build": BUILD_TOOLS, "test": TEST_TOOLS, "npx": {"npx": "npm"}}.get(command, {})
    missing += [package for tool, package in tools.items() if not shutil.which(tool)]
    if command == "test" and not any(map(shutil.which, BROWSERS)):
        missing.append("chromium")
    if not find_uv() and not importlib.util.find_spec("ensurepip"):
        missing.append("python3-venv")
    return missing


def install_packages(packages: list[str]) -> None:
    """Install them if we may. Otherwise print the command that does, and carry on."""
    install = ["install", "-y", "--no-install-recommends", *packages]
    print(f"Bonecast needs these system packages: {' '.join(packages)}", flush=True)
    allowed = sys.platform != "win32" and os.geteuid() == 0
    sudo = []
    if not allowed and shutil.which("sudo") and sys.stdin.isatty():
        allowed = input("Install them with sudo? [y/N] ").strip().lower() in ("y", "yes")
        sudo = ["sudo"]
    if allowed:
        # One broken source fails the update, and the packages may well come from another.
        apt_get(["update"], sudo)
        if apt_get(install, sudo):
            return
    script = f"apt-get update; apt-get {' '.join(install)}"
    print(f"To install them, run:\n\n    sudo sh -c '{script}'\n", flush=True)


def apt_get(arguments: list[str], sudo: list[str]) -> bool:
    """Returns whether it succeeded. While another apt holds a lock, it waits and tries again.

    apt's own DPkg::Lock::Timeout waits for dpkg's locks, but not for the lists' or the archives'.
    """
    # In English, so that we can tell a held lock from any other failure.
    command = [*sudo, "env", "LC_ALL=C", "DEBIAN_FRONTEND=noninteractive", "apt-get", *arguments]
    for tries in range(APT_TRIES):
        done = subprocess.run(command, stderr=subprocess.PIPE, text=True, errors="replace")
        if done.returncode == 0 or "Could not get lock" not in done.stderr:
            break
        if tries == 0:
            print("Another program is installing packages. Waiting for it to finish.", flush=True)
        time.sleep(APT_PAUSE_SECONDS)
    print(done.stderr, end="", file=sys.stderr, flush=True)
    return done.returncode == 0


def find_uv() -> str | None:
    folders = [os.environ.get("PATH", ""), str(UV_HOME / "bin"), str(UV_HOME / "Scripts")]
    return shutil.which("uv", path=os.pathsep.join(folders))


def install_uv() -> str:
    print(f"Installing uv in {UV_HOME}", flush=True)
    python = UV_HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(UV_HOME)]) == 0:
        subprocess.call([str(python), "-m", "pip", "install", "--quiet", "uv"])
    return find_uv() or sys.exit("uv could not be installed. See https://docs.astral.sh/uv/")


def for_oldest_mac(command: list[str]) -> list[str]:
    """Makes `uv run` take wheels for MAC_MINIMUM. By itself it takes the newest that run here."""
    os.environ["MACOSX_DEPLOYMENT_TARGET"] = MAC_MINIMUM
    processor = "aarch64" if platform.machine() == "arm64" else "x86_64"
    return [command[0], f"--python-platform={processor}-apple-darwin", *command[1:]]


def main(arguments: list[str]) -> int:
    if not arguments or arguments[0] not in COMMANDS:
        print(__doc__)
        return 0 if arguments[:1] in (["-h"], ["--help"]) else 2
    on_debian = sys.platform == "linux" and shutil.which("apt-get")
    if on_debian and (packages := missing_packages(arguments[0])):
        install_packages(packages)
    runner = [] if arguments[0] == "npx" else [find_uv() or install_uv()]
    command = COMMANDS[arguments[0]]
    if sys.platform == "darwin" and arguments[0] in ("test", "build"):
        command = for_oldest_mac(command)
    return subprocess.call([*runner, *command, *arguments[1:]])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
