import pytest
from driver import Driver, LoadedDice, settle
from PySide6.QtWidgets import QToolTip

from engine.campaign.campaign import Campaign
from engine.campaign.samples import add_samples
from engine.campaign.store import Store
from gui.main_window import MainWindow


@pytest.fixture
def app(qtbot):
    campaign, dice = Campaign(Store.in_memory()), LoadedDice()
    add_samples(campaign)
    window = MainWindow(campaign, dice)
    yield Driver(window, dice)
    QToolTip.hideText()
    window.close()
    window.deleteLater()
    settle()
    campaign.store.close()
