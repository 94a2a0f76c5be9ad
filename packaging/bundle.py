"""What goes into the standalone app, and what it says about itself."""

import posixpath
import re
import shutil
import subprocess
import sys
from pathlib import Path

from bootstrap import MAC_MINIMUM

from engine.version import VERSION
from gui.help.installed_licences import installed_licences
from gui.help.licences import FOLDER

Entry = tuple[str, str, str]
"""As PyInstaller lists a file: its name in the bundle, its source, and its kind."""

UNUSED_MODULES = [
    *("PIL", "_hashlib", "_ssl", "bz2", "curses", "lzma", "matplotlib", "mypy", "pygments"),
    *("pytest", "readline", "rich", "setuptools", "ssl", "tkinter"),
    *("PySide6.QtDBus", "PySide6.QtNetwork", "PySide6.QtQml", "PySide6.QtUiTools"),
]

_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland|offscreen|windows|cocoa)|imageformats/(lib)?qsvg|iconengines/"
    r"|platforminputcontexts/lib(compose|ibus)|platformthemes/libqxdg|styles/"
    r"|wayland-decoration-client/|wayland-shell-integration/libxdg"
)
_UNUSED = re.compile(
    r"/translations/|pyqtgraph/(colors/maps|examples)|opengl32sw"
    # write_licences() ships these with all the others.
    r"|^resources/licences/"
    r"|Qt6?(Egl|Network|Pdf|Qml|Quick|VirtualKeyboard|WlShell|WaylandCompositor)"
)
# Linux libraries that desktops often lack, and those that Python itself needs. The rest (graphics
# drivers, fontconfig, GLib, libstdc++) must be the desktop's own, or they clash with its drivers.
_CARRIED = re.compile(
    r"libxcb-(cursor|icccm|image|keysyms|randr|render|shape|shm|sync|util|xfixes|xkb)|libxkbcommon"
    r"|libpython|libsqlite3|libffi|libmpdec"
)

MAC_IDENTIFIER = "app.bonecast.Bonecast"
MAC_INFO = {
    "CFBundleVersion": VERSION,
    "LSApplicationCategoryType": "public.app-category.role-playing-games",
    "LSMinimumSystemVersion": MAC_MINIMUM,
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "Bonecast campaign",
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": ["app.bonecast.campaign"],
        },
        {
            "CFBundleTypeName": "Caster or ruleset",
            "CFBundleTypeRole": "Viewer",
            "LSHandlerRank": "Alternate",
            "CFBundleTypeExtensions": ["toml"],
        },
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": "app.bonecast.campaign",
            "UTTypeDescription": "Bonecast campaign",
            "UTTypeConformsTo": ["public.data"],
            "UTTypeTagSpecification": {"public.filename-extension": ["bonecast"]},
        },
    ],
    "NSHighResolutionCapable": True,
}


def is_needed(name: str, source: str, kind: str) -> bool:
    name = name.replace("\\", "/")
    if "PySide6/" in name and "/plugins/" in name:
        return bool(_PLUGINS.search(name))
    if _is_system_library(source, kind):
        return bool(_CARRIED.match(name))
    return not _UNUSED.search(name)


def dangles(name: str, target: str, kind: str, kept: set[str]) -> bool:
    """Whether this is a link to a file that was left out. Frameworks link within themselves."""
    if kind != "SYMLINK" or ".framework/" in name:
        return False
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), target)) not in kept


def _is_system_library(source: str, kind: str) -> bool:
    is_ours = Path(source).is_relative_to(sys.prefix)
    return sys.platform == "linux" and kind == "BINARY" and not is_ours


def write_licences(shipped: list[Entry], folder: Path) -> list[Entry]:
    texts = installed_licences("pyinstaller", "pyinstaller-hooks-contrib")
    for name, source, kind in shipped:
        if _is_system_library(source, kind) and "libpython" not in name:
            texts |= _system_licence(Path(source))
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    return [(f"{FOLDER}/{path.name}", str(path), "DATA") for path in folder.iterdir()]


def _system_licence(path: Path) -> dict[str, str]:
    """The copyright file of the Debian package that holds this file."""
    if shutil.which("dpkg"):
        pattern = f"*/{path.parent.name}/{path.resolve().name}"
        found = subprocess.run(["dpkg", "-S", pattern], capture_output=True, text=True)
        package = found.stdout.partition(":")[0]
        if package and (notice := Path("/usr/share/doc", package, "copyright")).exists():
            return {package: notice.read_text(encoding="utf-8", errors="replace")}
    print(f"No licence was found for {path}. Add it before you share this build.")
    return {}


def windows_version() -> object:
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    details = {
        "FileDescription": "Bonecast",
        "FileVersion": VERSION,
        "LegalCopyright": "The Bonecast maintainers, MIT licence",
        "OriginalFilename": "Bonecast.exe",
        "ProductName": "Bonecast",
        "ProductVersion": VERSION,
    }
    # US English, in Unicode.
    table = info.StringTable("040904B0", [info.StringStruct(*each) for each in details.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x409, 0x4B0])])
    fixed = info.FixedFileInfo(filevers=numbers, prodvers=numbers)
    return info.VSVersionInfo(ffi=fixed, kids=[info.StringFileInfo([table]), language])
