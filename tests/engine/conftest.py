from contextlib import closing

import pytest
from table import Table

from engine.campaign.files import create_campaign, unsaved_campaign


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
