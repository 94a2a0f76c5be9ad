"""Takes dice, thrown or typed, to whichever system the caster uses."""

from random import Random

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from engine.campaign import play
from engine.campaign.entries import Entry
from engine.campaign.matrix_cast import MatrixCast
from engine.campaign.talent_cast import TalentCast
from engine.dice import draw, parse_dice
from engine.errors import BonecastError
from gui.state.animator import ThrowAnimator
from gui.state.matrix_moves import MatrixMoves
from gui.state.plan import Plan
from gui.state.session import Session
from gui.state.talent_moves import TalentMoves


class Casting(QObject):
    refused = Signal(str)
    prompted = Signal(str)

    def __init__(
        self, session: Session, plan: Plan, animator: ThrowAnimator, source: Random
    ) -> None:
        super().__init__(session)
        self._session, self._plan, self._animator, self._source = session, plan, animator, source
        self.talents = TalentMoves(session, plan, animator)
        self.matrix = MatrixMoves(session, plan, animator)

    @property
    def moves(self) -> TalentMoves | MatrixMoves:
        return self.matrix if self._plan.is_matrix else self.talents

    def roll_or_skip(self) -> None:
        if not self._animator.skip():
            self.roll()

    def roll(self) -> None:
        self._session.settle()
        try:
            if count := self.moves.next_step():
                self.moves.cast(draw(count, self._plan.sides, self._source), typed=False)
        except BonecastError as error:
            self.refused.emit(str(error))

    def read_typed(self, text: str) -> tuple[int, ...]:
        """The dice that the text would cast. Raises BonecastError if it cannot be cast."""
        dice = parse_dice(text, self._plan.sides)
        if dice:
            self.moves.check(dice)
        return dice

    def cast_typed(self, dice: tuple[int, ...]) -> bool:
        self._session.settle()
        try:
            self.moves.check(dice)
            return self.moves.cast(dice, typed=True)
        except BonecastError as error:
            self.refused.emit(str(error))
            return False

    def take_digit(self, digit: int) -> bool:
        """While a Height is pending, a digit picks it. False if none is."""
        if self._plan.is_matrix:
            self._session.settle()
        if not self.matrix.awaits_height:
            return False
        try:
            self.matrix.pick_height(digit)
        except BonecastError as error:
            self.refused.emit(str(error))
        return True

    def switch_choice(self) -> None:
        """Take the fizzle instead of the miscast, or back again, in the same cast."""
        showing = self._animator.revealed
        if showing and showing.has_choice and isinstance(showing.entry, TalentCast):
            entry = showing.entry.switched()
            self.amend(entry, f"{entry.prefer.capitalize()} Instead")

    def undo(self) -> None:
        """A secret cast that is undone is likely to be made again, so Secret comes back on."""
        self._session.undo()
        campaign, plan = self._session.campaign, self._plan
        casts = (
            w.record for w in campaign.last_undone if isinstance(w.record, TalentCast | MatrixCast)
        )
        if not plan.open_cast and any(cast.secret and not campaign.latest(cast) for cast in casts):
            plan.set_secret(True)

    def toggle_secret(self) -> None:
        """For the cast that is under way, or else the next."""
        if self._plan.is_matrix:
            self._session.settle()
        if self._plan.open_cast:
            self.set_secret(self._plan.open_cast, not self._plan.open_cast.secret)
        elif not self._plan.caster.secret:
            self._plan.set_secret(not self._plan.is_secret)

    def set_secret(self, entry: Entry, secret: bool) -> None:
        """Reveal a cast, or hide one that should have been secret."""
        if entry.caster_id == self._plan.caster.id and entry.spell == self._plan.spell_name:
            self._plan.change(veiled=secret)
        self.amend(replace(entry, secret=secret), "Make Secret" if secret else "Reveal")

    def amend(self, entry: Entry, label: str) -> bool:
        if entry.is_practice:
            self._animator.show_entry(entry)
            return True
        campaign = self._session.campaign
        if isinstance(entry, MatrixCast) and entry.is_open:
            return self._session.run(play.advance(campaign, entry, label))
        return self._session.run(play.amend(campaign, entry, label))

    def repeat(self, entry: Entry) -> None:
        """Set the same cast up again. Thrown dice are thrown again; real ones are asked for."""
        if entry.secret:
            self._plan.set_secret(True)
        self._plan.choose_caster(entry.caster_id)
        if self._plan.caster.id != entry.caster_id or not self.moves.set_up(entry):
            self.refused.emit(f"{entry.caster} cannot repeat {entry.spell} now.")
        elif entry.typed:
            self.prompted.emit(f"{entry.spell} is set up again. Type the new dice.")
        else:
            self.roll()
