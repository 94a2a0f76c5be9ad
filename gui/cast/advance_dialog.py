"""Raises or sets a rank, and first shows what that does to the odds."""

from typing import get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.campaign.caster import Caster
from engine.play.intents import Advance
from engine.present.spell_table import best_pools, listed_spells
from engine.talents.advice import Advice
from engine.talents.pool_limit import PoolLimit
from engine.talents.ruleset import MAX_RANK
from engine.talents.spells import Axis, Cell, Spell
from engine.talents.stance import STEADY
from engine.wording import percent
from gui.state.app_state import AppState
from gui.state.slicer import Question, Slicer
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import DropDown, Number
from gui.widgets.layout import column
from gui.widgets.rows import ListRow, RowList
from gui.widgets.text import Text

_MOST_LISTED = 100


class AdvanceDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        state: AppState,
        caster: Caster,
        which: tuple[Axis, int] = ("talent", 0),
    ) -> None:
        super().__init__(parent, "Advance", (560, 440))
        # An advancement outlasts any condition that ends by itself.
        lasting = tuple(each for each in caster.conditions if not each.span)
        self._state = state
        self._caster = replace(caster, conditions=lasting)
        self.which = DropDown(
            ((axis, at), f"{name}, now rank {caster.ranks(axis)[at]}")
            for axis in get_args(Axis)
            for at, name in enumerate(caster.names(axis))
        )
        self.which.set_value(which)
        self.rank = Number(0, MAX_RANK)
        self.gains = RowList("Gains")
        self.slicer = Slicer(self)
        fields = form(("Rank of", self.which), ("New rank", self.rank))
        key = Text(
            "The chance of a clean cast, at each spell's own need: now, and afterwards",
            "small",
            "muted",
        )
        self.fill(
            column(Text(caster.name, "large", bold=True), fields, key, (self.gains, 1)), "Advance"
        )
        self.which.currentIndexChanged.connect(self._offer_next_rank)
        self.rank.valueChanged.connect(self._refresh)
        self.slicer.answered.connect(self._refresh)
        self._offer_next_rank()

    def commit(self) -> bool:
        axis, at = self.which.value()
        self._state.intent(Advance(self._caster.id, axis, at, self.rank.value()))
        return True

    def _offer_next_rank(self) -> None:
        axis, at = self.which.value()
        self.rank.setValue(self._caster.ranks(axis)[at] + 1)
        self._refresh()

    def _refresh(self) -> None:
        axis, at = self.which.value()
        before = self._caster
        after = before.with_rank(axis, at, self.rank.value())
        rules = before.rules
        spells = self._spells_helped(axis, at)
        both = [(before.mastery(cell), after.mastery(cell)) for _, cell in spells]
        masteries = frozenset(mastery for pair in both for mastery in pair)
        questions = {
            spell.need: Question(best_pools, (rules, masteries, spell.need, PoolLimit(), STEADY))
            for spell, _ in spells
        }
        self.slicer.ask(questions.values())
        rows = []
        for (spell, _), (old, new) in zip(spells, both, strict=True):
            advice = self.slicer.answer(questions[spell.need]) or {}
            chances = f"{_chance(advice.get(old))} → {_chance(advice.get(new))}"
            tag = f"need {spell.need} · {chances}"
            row = ListRow(spell, spell.name, tag=tag, hint=f"Mastery {old} → {new}")
            rows.append(row._replace(icon="book", tone="accent") if spell in before.spells else row)
        self.gains.source.show_rows(rows)

    def _spells_helped(self, axis: Axis, at: int) -> list[tuple[Spell, Cell]]:
        """Their own, then the examples, and then each cell that has neither, at Play's need."""
        caster = self._caster
        listed = listed_spells(caster, self._state.view.settings.examples(caster.rules))
        spells = [(each.spell, each.cell) for each in listed if each.cell]
        filled = {cell for _, cell in spells}
        for cell in caster.cells():
            if cell not in filled:
                talent, sphere = caster.cell_names(cell)
                need = self._state.plan.choices.need
                spells.append((Spell(f"{talent} {sphere}", talent, sphere, need), cell))
        return [(spell, cell) for spell, cell in spells if getattr(cell, axis) == at][:_MOST_LISTED]


def _chance(advice: Advice | None) -> str:
    if advice is None:
        return "…"
    return percent(advice.best.clean) if advice.best else "never"
