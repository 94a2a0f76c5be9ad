"""The licences of everything that Bonecast runs on."""

import sys
from pathlib import Path

FOLDER = "licences"


def bundle_folder() -> Path | None:
    """Returns the folder of a standalone build's files, or None in any other kind of install."""
    folder = getattr(sys, "_MEIPASS", None)
    return Path(folder) if folder else None


def licences() -> dict[str, str]:
    """Returns each licence's text by the name of what it applies to, Bonecast's own first."""
    if bundle := bundle_folder():
        texts = {path.stem: path.read_text("utf-8") for path in (bundle / FOLDER).glob("*.txt")}
    else:
        # Slow to import, and seldom needed.
        from gui.help.installed_licences import installed_licences

        texts = installed_licences()
    names = sorted(texts, key=str.lower)
    leading = [name for name in names if name.startswith(("bonecast", "Qt"))]
    others = [name for name in names if name not in leading]
    return {name: texts[name] for name in leading + others}
