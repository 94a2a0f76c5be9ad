"""The licences of everything that Bonecast runs on."""

import sys
from pathlib import Path

FOLDER = "licences"


def bundle_folder() -> Path | None:
    """Where a standalone build keeps its files."""
    folder = getattr(sys, "_MEIPASS", None)
    return Path(folder) if folder else None


def licences() -> dict[str, str]:
    """Each licence's text by the name of what it covers, Bonecast's own first."""
    if bundle := bundle_folder():
        texts = {path.stem: path.read_text("utf-8") for path in (bundle / FOLDER).glob("*.txt")}
    else:
        from gui.help.installed_licences import (
            installed_licences,
        )  # Slow to import, and seldom needed.

        texts = installed_licences()
    order = sorted(texts, key=lambda name: (not name.startswith(("bonecast", "Qt")), name.lower()))
    return {name: texts[name] for name in order}
