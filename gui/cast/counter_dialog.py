"""Asks who counters a cast, and shows each one's chance."""

from PySide6.QtWidgets import QWidget

from engine.campaign.caster import Caster
from engine.campaign.entries import AnyCast
from engine.play.counters import able_to_counter
from engine.play.intents import Counter
from engine.present.spell_table import best_pools
from engine.talents.advice import Advice, PoolChances
from engine.talents.spells import MAX_NEED
from engine.talents.stance import Aim
from engine.wording import n_dice, percent
from gui.state.app_state import AppState
from gui.state.slicer import Question, Slicer
from gui.widgets.rows import ListRow
from gui.widgets.who_dialog import WhoDialog


class CounterDialog(WhoDialog):
    def __init__(self, parent: QWidget, state: AppState, cast: AnyCast) -> None:
        self._state = state
        self._cast = cast
        self._need = min(cast.counter_need, MAX_NEED)
        self._able = able_to_counter(state.view.casters, cast)
        super().__init__(
            parent,
            "Counter",
            f"Who counters {cast.link.words}?",
            [ListRow(each, each.name) for each in self._able],
            self._counter,
            f"Its need is {self._need}. Each chance is for their best cell and pool.",
        )
        self.slicer = Slicer(self)
        self.slicer.answered.connect(self._show_chances)
        self.slicer.ask(map(self._question, self._able))
        self._show_chances()

    def _question(self, caster: Caster) -> Question[dict[int, Advice]]:
        masteries = frozenset([max(map(caster.mastery, caster.cells()))])
        # A counter does its job if it works at all.
        priorities = caster.priorities._replace(aim=Aim.WORKS)
        return Question(
            best_pools, (caster.rules, masteries, self._need, caster.limit(False), priorities)
        )

    def _best(self, caster: Caster) -> PoolChances | None:
        answer = self.slicer.answer(self._question(caster)) or {}
        return next((advice.best for advice in answer.values()), None)

    def _show_chances(self) -> None:
        self.show_rows([ListRow(each, each.name, tag=self._chance(each)) for each in self._able])

    def _chance(self, caster: Caster) -> str:
        if best := self._best(caster):
            return f"{percent(best.works)} with {n_dice(best.pool)}, risk {percent(best.risk)}"
        return "no chance" if self.slicer.answer(self._question(caster)) else "…"

    def _counter(self, caster: Caster) -> None:
        best = self._best(caster)
        self._state.intent(Counter(caster.id, self._cast.ref, best.pool if best else None))
