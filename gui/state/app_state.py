"""All of one window's state, handed to each view as it is built."""

from random import Random

from PySide6.QtCore import QObject

from engine.campaign.campaign import Campaign
from engine.campaign.caster import Caster
from engine.campaign.entries import InPlay
from engine.campaign.matrix_cast import MatrixCast
from gui.matrix.feed import MatrixFeed
from gui.state.animator import Presenter
from gui.state.casting import Casting
from gui.state.plan import Plan
from gui.state.preferences import Preferences
from gui.state.rounds import Rounds
from gui.state.secrecy import Secrecy
from gui.state.session import Session
from gui.talents.feed import OddsFeed


class Desk:
    def __init__(
        self, campaign: Campaign, dice_source: Random, preferences: Preferences, parent: QObject
    ) -> None:
        self.preferences = preferences
        self.session = Session(campaign, parent)
        self.plan = Plan(self.session)
        self.feed = OddsFeed(self.plan)
        self.matrix_feed = MatrixFeed(self.plan)
        self.presenter = Presenter(self.session)
        self.secrecy = Secrecy(self.plan, self.presenter)
        self.casting = Casting(self.session, self.plan, self.presenter, dice_source)
        self.rounds = Rounds(
            self.session, self.plan, self.presenter, dice_source, self.shown_in_play
        )
        self.presenter.changed.connect(self._follow_practice)
        self.plan.turned.connect(self._show_working)
        self.session.opened.connect(self._show_working)
        self._show_working()

    @property
    def campaign(self) -> Campaign:
        return self.session.campaign

    def shown_casters(self) -> list[Caster]:
        return [each for each in self.campaign.casters if not self.secrecy.hides(each.secret)]

    def shown_in_play(self) -> list[InPlay]:
        return [each for each in self.session.in_play if not self.secrecy.hides(each.secret)]

    def _show_working(self) -> None:
        """A caster's chant comes to the table with them, and leaves with them."""
        if self.plan.working:
            self.session.settle()
        showing = self.presenter.revealed
        if self.plan.working or (
            showing and isinstance(showing.entry, MatrixCast) and showing.entry.is_open
        ):
            self.presenter.show_entry(self.plan.working)

    def _follow_practice(self) -> None:
        showing = self.presenter.revealed
        if showing and isinstance(showing.entry, MatrixCast) and showing.entry.practice:
            self.plan.rehearse(showing.entry)
