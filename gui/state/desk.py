"""All of one window's state, handed to each view as it is built."""

from random import Random

from PySide6.QtCore import QObject

from engine.campaign.campaign import Campaign
from gui.state.casting import Casting
from gui.state.odds_feed import OddsFeed
from gui.state.plan import Plan
from gui.state.preferences import Preferences
from gui.state.presenter import Presenter
from gui.state.session import Session


class Desk:
    def __init__(
        self, campaign: Campaign, dice_source: Random, preferences: Preferences, parent: QObject
    ) -> None:
        self.preferences = preferences
        self.session = Session(campaign, parent)
        self.plan = Plan(self.session)
        self.feed = OddsFeed(self.plan)
        self.presenter = Presenter(self.session)
        self.casting = Casting(self.session, self.plan, self.presenter, dice_source)

    @property
    def campaign(self) -> Campaign:
        return self.session.campaign
