"""The Plan page of a Talents × Spheres caster."""

from functools import partial

from PySide6.QtGui import QAction

from engine.play.talent_plan import TalentPlan
from engine.present.spell_table import party_beside
from gui.plan.answer_panel import AnswerPanel
from gui.plan.party_panel import PartyPanel
from gui.plan.planning import Planning
from gui.plan.ranks_panel import RanksPanel
from gui.plan.spells_panel import SpellsPanel
from gui.state.app_state import AppState
from gui.widgets.flexible_column import FlexibleColumn
from gui.widgets.handler import Handler
from gui.widgets.layout import column, row


class TalentPlanning(Planning):
    def __init__(self, state: AppState, actions: dict[str, QAction]) -> None:
        super().__init__()
        self._state = state
        self._is_following = False
        self.spells = SpellsPanel(state, actions)
        self.ranks = RanksPanel(state)
        self.answer = AnswerPanel(state)
        self.party = PartyPanel()
        self.table = self.spells.table
        self.home = self.table
        self.filter = self.spells.filter
        middle = column((self.spells, 1), (self.answer, 1), gap=7)
        right = column((self.party, 4), (self.ranks, 5), gap=7)
        self.setLayout(
            row((FlexibleColumn(middle, 660), 73), (FlexibleColumn(right, 262), 27), gap=7)
        )
        self.handlers = {
            "edit_spell": Handler(self.spells.edit_current),
            "learn_spell": Handler(self.table.learn_selected),
            "more_need": Handler(partial(self.table.nudge_need, 1)),
            "less_need": Handler(partial(self.table.nudge_need, -1)),
        }
        self.table.compared.connect(self._compare)
        self.table.taken.connect(self._take)

    def follow(self, plan: TalentPlan) -> None:
        # The table reports several times as it changes, and once is enough.
        self._is_following = True
        self.spells.follow(plan)
        self._is_following = False
        self._compare()

    def open_on(self, plan: TalentPlan) -> None:
        self.spells.forget_caster()
        self.follow(plan)

    def _take(self) -> None:
        if self.spells.take(self.answer.pool):
            self.taken.emit()

    def _compare(self) -> None:
        if self._is_following:
            return
        caster = self.spells.caster
        is_ritual = self.spells.ritual.isChecked()
        party = party_beside(caster, self._state.view.casters)
        self.answer.follow(caster, self.table.current(), self.spells.pool_limit)
        self.party.follow(caster, party, self.table.current(), is_ritual)
        self.ranks.follow(caster, self.table.selected(), is_ritual)
