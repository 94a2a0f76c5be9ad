"""The Plan page of a Talents × Spheres caster."""

from functools import partial

from PySide6.QtGui import QAction

from engine.play.talent_plan import TalentPlan
from engine.present.spell_table import party_beside
from gui.plan.party_panel import PartyPanel
from gui.plan.planning import Planning
from gui.plan.pools_panel import PoolsPanel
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
        self.pools = PoolsPanel()
        self.party = PartyPanel()
        self.table = self.spells.table
        self.home = self.table
        self.filter = self.spells.filter
        lower = row(
            (FlexibleColumn(column(self.pools), 300), 1),
            (FlexibleColumn(column(self.party), 330), 1),
            gap=7,
        )
        middle = column((self.spells, 1), (lower, 1), gap=7)
        self.setLayout(
            row(
                (FlexibleColumn(middle, 660), 73),
                (FlexibleColumn(column(self.ranks), 262), 27),
                gap=7,
            )
        )
        self.handlers = {
            "edit_spell": Handler(self.spells.edit_current),
            "more_need": Handler(partial(self.table.nudge_need, 1)),
            "less_need": Handler(partial(self.table.nudge_need, -1)),
        }
        self.table.compared.connect(self._compare)
        self.spells.taken.connect(self.taken)

    def follow(self, plan: TalentPlan) -> None:
        # The table reports several times as it changes, and once is enough.
        self._is_following = True
        self.spells.follow(plan)
        self._is_following = False
        self._compare()

    def _compare(self) -> None:
        if self._is_following:
            return
        caster = self.spells.caster
        cap = self.spells.cap
        selected = self.table.selected()
        party = party_beside(caster, self._state.view.casters)
        self.pools.follow(caster, selected, cap)
        self.party.follow(caster, party, self.table.current(), self.spells.ritual.isChecked())
        self.ranks.follow(caster, self.table.spells.rows, selected, cap)
