"""All of one window's state, handed to each view as it is built."""

from random import Random

from PySide6.QtCore import QObject

from engine.campaign.campaign import Campaign
from engine.campaign.caster import Caster
from engine.campaign.entries import InPlay
from engine.campaign.matrix_cast import MatrixCast
from gui.matrix.feed import MatrixFeed
from gui.state.animator import ThrowAnimator
from gui.state.casting import Casting
from gui.state.plan import Plan
from gui.state.preferences import Preferences
from gui.state.rounds import Rounds
from gui.state.secrecy import Secrecy
from gui.state.session import Session
from gui.talents.feed import OddsFeed


class AppState:
    def __init__(
        self, campaign: Campaign, dice_source: Random, preferences: Preferences, parent: QObject
    ) -> None:
        self.preferences = preferences
        self.session = Session(campaign, parent)
        self.plan = Plan(self.session)
        self.feed = OddsFeed(self.plan)
        self.matrix_feed = MatrixFeed(self.plan)
        self.animator = ThrowAnimator(self.session)
        self.secrecy = Secrecy(self.plan, self.animator)
        self.casting = Casting(self.session, self.plan, self.animator, dice_source)
        self.rounds = Rounds(
            self.session, self.plan, self.animator, dice_source, self.shown_in_play
        )
        self.animator.changed.connect(self._follow_practice)
        self.plan.turned.connect(self._show_open_cast)
        self.session.opened.connect(self._show_open_cast)
        self._show_open_cast()

    @property
    def campaign(self) -> Campaign:
        return self.session.campaign

    def shown_casters(self) -> list[Caster]:
        return [each for each in self.campaign.casters if not self.secrecy.hides(each.secret)]

    def shown_in_play(self) -> list[InPlay]:
        return [each for each in self.session.in_play if not self.secrecy.hides(each.secret)]

    def _show_open_cast(self) -> None:
        """A caster's chant comes to the table with them, and leaves with them."""
        if self.plan.open_cast:
            self.session.settle()
        showing = self.animator.revealed
        if self.plan.open_cast or (
            showing and isinstance(showing.entry, MatrixCast) and showing.entry.is_open
        ):
            self.animator.show_entry(self.plan.open_cast)

    def _follow_practice(self) -> None:
        showing = self.animator.revealed
        if showing and isinstance(showing.entry, MatrixCast) and showing.entry.practice:
            self.plan.rehearse(showing.entry)
