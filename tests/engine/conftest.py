import shutil
from contextlib import closing
from pathlib import Path

import pytest
from cases import DATA
from table import Table

from engine.campaign.files import create_campaign, open_campaign, unsaved_campaign


@pytest.fixture
def table():
    with closing(unsaved_campaign()) as campaign:
        yield Table(campaign)


@pytest.fixture
def saved_table(tmp_path):
    """One that can be restarted."""
    table = Table(create_campaign(tmp_path / "evening.bonecast"))
    yield table
    table.campaign.close()


@pytest.fixture
def older_fight(tmp_path):
    """From format 3: Morwen's turn, after Ansel's summons of three with 27 hit points in all.

    Ilse, two cultists and Vex are elsewhere.
    """
    path = Path(shutil.copy(DATA / "version-3-fight.bonecast", tmp_path))
    with closing(open_campaign(path)) as campaign:
        yield Table(campaign)
