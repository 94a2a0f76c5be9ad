"""The one folder that holds a user's settings and data."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The folder of the user's settings and data. It may not exist yet."""
    if chosen := os.environ.get("BONECAST_HOME"):
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("Bonecast", appauthor=False).absolute()


def phones_file() -> Path:
    """The file of the players' links. It is kept apart, so that a copied campaign has none."""
    return home() / "phones.json"


def first_campaign_file() -> Path:
    return home() / "default.bonecast"


def campaign_name(path: Path) -> str:
    """What the campaign in a file is called. The first one's file is named by us, not its GM."""
    return "My Campaign" if path == first_campaign_file() else path.stem
