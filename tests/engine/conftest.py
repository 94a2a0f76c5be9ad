from contextlib import closing

import pytest
from table import Table

from engine.campaign.files import unsaved_campaign


@pytest.fixture
def table():
    with closing(unsaved_campaign()) as campaign:
        yield Table(campaign)
