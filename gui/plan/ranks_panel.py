"""Which rank to raise for the caster's own spells, and where their ranks would serve best."""

from collections.abc import Sequence

from engine.campaign.caster import Caster
from engine.play.intents import EditCaster
from engine.present.rank_answer import name_spells
from engine.present.spell_table import Listed
from gui.cast.advance_dialog import AdvanceDialog
from gui.cast.rank_advisor import RankAdvisor
from gui.state.app_state import AppState
from gui.widgets.fields import scrolling
from gui.widgets.layout import Panel, column
from gui.widgets.text import title

_WITH_NO_SPELLS = "Add the spells that this caster will use, and the best ranks for them show here."


class RanksPanel(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.title = title()
        self.advisor = RankAdvisor(_WITH_NO_SPELLS)
        self.fill(column(self.title, (scrolling(column(self.advisor)), 1), gap=4), (14, 9, 8, 6))
        self.advisor.next_rank.take.clicked.connect(self._advance)
        self.advisor.placing.take.clicked.connect(self._deal_again)

    def follow(self, caster: Caster, selected: Sequence[Listed], is_ritual: bool) -> None:
        """Advise on the selected spells if they are several, or else on all the caster's own."""
        self._caster = caster
        is_narrowed = len(selected) > 1
        spells = [each.spell for each in selected] if is_narrowed else caster.spells
        self.advisor.follow(caster, spells, is_ritual)
        count = self.advisor.counter.spells
        if is_narrowed:
            self.title.setText(f"Ranks for the {count:,} selected")
        elif count:
            self.title.setText(f"Ranks for {name_spells(count)}")
        else:
            self.title.setText("Which rank next?")

    def _deal_again(self) -> None:
        advice = self.advisor.counter.advice
        assert advice
        edit = EditCaster(
            self._caster.id,
            talent_ranks=advice.best.talent_ranks,
            sphere_ranks=advice.best.sphere_ranks,
            label="Rearrange Ranks",
        )
        if self._state.try_intent(edit):
            self._state.undoable_done.emit(f"Rearranged the ranks of {self._caster.name}.")

    def _advance(self) -> None:
        advice = self.advisor.counter.advice
        if advice and (step := advice.step):
            AdvanceDialog(self, self._state, self._caster, (step.axis, step.at)).open()
