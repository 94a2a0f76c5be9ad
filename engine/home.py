"""The one folder that holds a user's settings and data."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """It may not exist yet."""
    chosen = os.environ.get("BONECAST_HOME")
    folder = Path(chosen).expanduser() if chosen else platformdirs.user_data_path("Bonecast", False)
    return folder.absolute()


def phones_file() -> Path:
    """The players' links are kept here, so that a copied campaign carries none."""
    return home() / "phones.json"
