"""Taking a Matrix cast through its stages."""

from engine.campaign import play
from engine.campaign.entries import Entry
from engine.campaign.matrix_cast import MatrixCast, Stage
from engine.errors import BonecastError
from engine.matrix.factors import REACTION_DICE
from engine.matrix.spells import Timing
from engine.wording import n_dice
from gui.state.animator import ThrowAnimator
from gui.state.plan import Plan
from gui.state.session import Session
from gui.state.showing import show


class MatrixMoves:
    def __init__(self, session: Session, plan: Plan, animator: ThrowAnimator) -> None:
        self._session, self._plan, self._animator = session, plan, animator

    @property
    def stage(self) -> Stage | None:
        return self._plan.open_cast.stage if self._plan.open_cast else None

    @property
    def awaits_height(self) -> bool:
        return self.stage is Stage.HEIGHT

    @property
    def verb(self) -> str:
        """For the Roll button."""
        if self._must_declare():
            return "Declare"
        is_chant = self._plan.matrix_spell.timing is Timing.CHANTED
        return "Chant" if is_chant and self.stage in (None, Stage.CHANTING) else "Roll"

    def guidance(self) -> str:
        open_cast, pool = self._plan.open_cast, n_dice(self._plan.pick.pool)
        if open_cast is None:
            return {
                Timing.PREPARED: "Prepared: the roll comes at once.",
                Timing.DECLARED: "Declared: lock the factors now, and roll next round.",
                Timing.CHANTED: f"Chanted: the factors lock, and each round adds {pool}.",
            }[self._plan.matrix_spell.timing]
        return {
            Stage.DECLARED: "Roll now." if open_cast.is_due else "The roll comes next round (N).",
            Stage.CHANTING: f"Add {pool}, release (L) or interrupt (I)."
            if open_cast.is_due or open_cast.practice
            else "This round's dice are in. Release (L), or go on next round (N).",
            Stage.HEIGHT: "Click a Height below, or press its digit.",
            Stage.REACTION: "Roll the reaction, or type its two dice.",
        }[open_cast.stage]

    def next_step(self) -> int:
        """How many dice Roll throws. A step that takes none is made here, and gives 0."""
        open_cast = self._plan.open_cast
        if self._must_declare():
            self._store(self._begin(), "Declare")
            return 0
        if open_cast and self.awaits_height and len(set(open_cast.dice)) == 1:
            self.pick_height(open_cast.dice[0])
            return 0
        count = REACTION_DICE if self.stage is Stage.REACTION else self._plan.pool
        self.check((1,) * count)
        return count

    def check(self, dice: tuple[int, ...]) -> None:
        open_cast = self._plan.open_cast
        if self._must_declare():
            raise BonecastError("Declare the spell first. Its roll comes in the next round.")
        if open_cast and open_cast.stage is Stage.DECLARED and not open_cast.is_due:
            raise BonecastError("It was declared this round, so its roll comes in the next (N).")
        if open_cast:
            open_cast.check_dice(dice)

    def cast(self, dice: tuple[int, ...], typed: bool) -> bool:
        before = self._plan.open_cast or self._begin()
        if before.stage is not Stage.REACTION:
            self._plan.change(pool=len(dice))
        return self._store(before.with_dice(dice, typed), "Roll", thrown=0 if typed else len(dice))

    def pick_height(self, height: int) -> None:
        if open_cast := self._at(Stage.HEIGHT):
            self._store(open_cast.with_height(height), "Pick Height")

    def release(self) -> None:
        if open_cast := self._at(Stage.CHANTING):
            self._store(open_cast.released(), "Release")

    def interrupt(self) -> None:
        if open_cast := self._at(*Stage):
            self._store(open_cast.interrupted(), "Interrupt")

    def set_up(self, entry: Entry) -> bool:
        known = [spell.name for spell in self._plan.caster.matrix_spells]
        if not isinstance(entry, MatrixCast) or self._plan.open_cast or entry.spell not in known:
            return False
        spell = entry.rules.spell
        pool = self._plan.pick.pool if spell.timing is Timing.CHANTED else len(entry.dice)
        self._plan.change(
            spell=spell.name, assignment=spell.assignment, timing=spell.timing, pool=pool
        )
        return True

    def _at(self, *stages: Stage) -> MatrixCast | None:
        self._session.settle()
        return self._plan.open_cast if self.stage in stages else None

    def _must_declare(self) -> bool:
        """Practice has no rounds to wait for."""
        plan = self._plan
        return not (plan.open_cast or plan.practice) and plan.matrix_spell.timing is Timing.DECLARED

    def _begin(self) -> MatrixCast:
        plan, number = self._plan, self._session.campaign.settings.round
        return MatrixCast.begin(
            plan.caster,
            plan.matrix_spell,
            round=number,
            practice=plan.practice,
            secret=plan.is_secret,
        )

    def _store(self, cast: MatrixCast, label: str, thrown: int = 0) -> bool:
        command = None if cast.practice else play.advance(self._session.campaign, cast, label)
        stored = command.writes[0].record if command else cast
        assert isinstance(stored, MatrixCast)
        self._plan.note_cast(cast.secret)
        if self._animator.present(show(stored), command, thrown):
            return True
        self._plan.set_secret(cast.secret)
        return False
