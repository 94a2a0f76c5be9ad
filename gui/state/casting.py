"""Turns the plan, and dice thrown or typed, into casts."""

from random import Random

from PySide6.QtCore import QObject, Signal

from engine.campaign import commands
from engine.campaign.caster import Spell
from engine.campaign.entries import Entry, TalentCast, check_cap
from engine.dice import draw, parse_dice
from engine.talents.outcomes import Prefer
from gui.state.plan import Plan
from gui.state.presenter import Presenter
from gui.state.session import Session
from gui.state.showing import show


class Casting(QObject):
    refused = Signal(str)
    wants_typing = Signal()

    def __init__(self, session: Session, plan: Plan, presenter: Presenter, source: Random) -> None:
        super().__init__(session)
        self._session, self._plan, self._presenter, self._source = session, plan, presenter, source

    def roll_or_skip(self) -> None:
        if not self._presenter.skip():
            self.roll()

    def roll(self) -> None:
        pool = self._plan.pick.pool
        if pool:
            self._cast(draw(pool, self._plan.rules.die, self._source), typed=False)
        else:
            self.refused.emit("The pool is empty, so there is nothing to roll.")

    def read_typed(self, text: str) -> tuple[int, ...]:
        """The dice that the text would cast. Raises BonecastError if it cannot be cast."""
        dice = parse_dice(text, self._plan.rules.die)
        check_cap(len(dice), self._plan.rules, self._plan.pick.ritual)
        return dice

    def cast_typed(self, dice: tuple[int, ...]) -> bool:
        return self._cast(dice, typed=True)

    def switch_choice(self) -> None:
        """Take the fizzle instead of the miscast, or back again, in the same cast."""
        showing = self._presenter.revealed
        if not (showing and showing.has_choice):
            return
        entry = showing.entry
        other = Prefer.FIZZLE if entry.prefer is Prefer.MISCAST else Prefer.MISCAST
        self.amend(entry.amended(prefer=other), f"{other.capitalize()} Instead")

    def amend(self, entry: Entry, label: str) -> bool:
        if entry.id:
            return self._session.run(commands.put_entry(entry, label))
        self._presenter.show_entry(entry)
        return True

    def repeat(self, entry: Entry) -> None:
        """Set the same cast up again. Thrown dice are thrown again; real ones are asked for."""
        self._plan.choose_caster(entry.caster_id)
        cell = Spell(entry.spell, entry.talent, entry.sphere).cell(self._plan.rules)
        if self._plan.caster.id != entry.caster_id or cell is None:
            self.refused.emit(f"{entry.caster} can no longer cast {entry.spell}.")
            return
        self._plan.change(
            cell=cell, spell=entry.spell, need=entry.need, pool=len(entry.dice), ritual=entry.ritual
        )
        if entry.typed:
            self.wants_typing.emit()
        else:
            self.roll()

    def _cast(self, dice: tuple[int, ...], typed: bool) -> bool:
        self._session.settle()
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
        )
        command = None
        if not plan.practice:
            entry = commands.numbered(self._session.campaign, entry)
            command = commands.put_entry(entry, "Cast")
        # This comes first, so that the selection stored with the cast has spent the modifier.
        # A practice roll is not the next cast, so it leaves the modifier for that one.
        plan.change(pool=len(dice), modifier=pick.modifier if plan.practice else 0)
        if self._presenter.present(show(entry), command, thrown=not typed):
            return True
        plan.change(modifier=pick.modifier)
        return False
