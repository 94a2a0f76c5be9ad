"""Making a Talents × Spheres cast from the plan."""

from engine.campaign import commands
from engine.campaign.caster import Spell
from engine.campaign.entries import Entry
from engine.campaign.talent_cast import TalentCast, check_cap
from engine.errors import BonecastError
from gui.state.animator import ThrowAnimator
from gui.state.plan import Plan
from gui.state.session import Session
from gui.state.showing import show


class TalentMoves:
    verb = "Roll"

    def __init__(self, session: Session, plan: Plan, animator: ThrowAnimator) -> None:
        self._session, self._plan, self._animator = session, plan, animator

    def guidance(self) -> str:
        plan = self._plan
        talent, need = plan.caster.cell_names(plan.pick.cell)[0], plan.pick.need
        achieves = self._session.campaign.settings.achievement(talent, need)
        return f"Suggestion for need {need}: {achieves}" if achieves else ""

    def next_step(self) -> int:
        """How many dice Roll throws."""
        if not self._plan.pick.pool:
            raise BonecastError("The pool is empty, so there is nothing to roll.")
        return self._plan.pick.pool

    def check(self, dice: tuple[int, ...]) -> None:
        check_cap(len(dice), self._plan.rules, self._plan.pick.ritual)

    def cast(self, dice: tuple[int, ...], typed: bool) -> bool:
        plan, pick = self._plan, self._plan.pick
        entry = TalentCast.make(
            plan.caster,
            pick.cell,
            pick.spell,
            dice=dice,
            typed=typed,
            need=pick.need,
            modifier=pick.modifier,
            ritual=pick.ritual,
            secret=plan.is_secret,
        )
        command = None
        if not plan.practice:
            entry = commands.numbered(self._session.campaign, entry)
            command = commands.put_entry(entry, "Cast")
        # This comes first, so that the selection stored with the cast has spent the modifier.
        # A practice roll is not the next cast, so it leaves the modifier for that one.
        plan.change(pool=len(dice), modifier=pick.modifier if plan.practice else 0)
        plan.note_cast(entry.secret)
        if self._animator.present(show(entry), command, thrown=0 if typed else len(dice)):
            return True
        plan.change(modifier=pick.modifier)
        plan.set_secret(entry.secret)
        return False

    def set_up(self, entry: Entry) -> bool:
        if not isinstance(entry, TalentCast):
            return False
        cell = Spell(entry.spell, entry.talent, entry.sphere).cell(self._plan.rules)
        if cell:
            self._plan.change(
                cell=cell,
                spell=entry.spell,
                need=entry.need,
                pool=len(entry.dice),
                ritual=entry.ritual,
            )
        return cell is not None
