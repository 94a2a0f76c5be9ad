"""Raises or sets a rank, and first shows what that does to the odds."""

from typing import get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.campaign.caster import Caster
from engine.play.intents import Advance
from engine.talents.advice import Advice
from engine.talents.ruleset import MAX_RANK, Ruleset
from engine.talents.spells import MAX_NEED, Axis
from engine.wording import percent
from gui.state.app_state import AppState
from gui.state.slicer import Question, Slicer
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import DropDown, Number
from gui.widgets.layout import column
from gui.widgets.rows import ListRow, RowList
from gui.widgets.text import Text


class AdvanceDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        state: AppState,
        caster: Caster,
        which: tuple[Axis, int] = ("talent", 0),
    ) -> None:
        super().__init__(parent, "Advance", (500, 440))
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
        # At need 1 most cells are near their ceiling already, so a gain would hardly show.
        self.need = Number(1, MAX_NEED, max(state.plan.choices.need, 2))
        self.gains = RowList("Gains")
        self.slicer = Slicer(self)
        fields = form(("Rank of", self.which), ("New rank", self.rank), ("Odds at need", self.need))
        key = Text("Mastery, and the best chance of a clean cast", "small", "muted")
        self.fill(
            column(Text(caster.name, "large", bold=True), fields, key, (self.gains, 1)), "Advance"
        )
        self.which.currentIndexChanged.connect(self._offer_next_rank)
        for field in (self.rank, self.need):
            field.valueChanged.connect(self._refresh)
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
        cells = [cell for cell in before.cells() if getattr(cell, axis) == at]
        masteries = {cell: (before.mastery(cell), after.mastery(cell)) for cell in cells}
        wanted = frozenset(mastery for pair in masteries.values() for mastery in pair)
        rules = before.rules
        question = Question(Ruleset.advise, (rules, wanted, self.need.value(), rules.max_dice))
        self.slicer.ask([question])
        advice = self.slicer.answer(question) or {}
        rows = []
        for cell, (old, new) in masteries.items():
            name = " ".join(before.cell_names(cell))
            chances = f"{_chance(advice.get(old))} → {_chance(advice.get(new))}"
            rows.append(ListRow(cell, f"{name}: {old} → {new}", tag=chances))
        self.gains.source.show_rows(rows)


def _chance(advice: Advice | None) -> str:
    if advice is None:
        return "…"
    if advice.best is None:
        return "never clean"
    return f"{percent(advice.best.clean)} on {advice.best.pool}d"
