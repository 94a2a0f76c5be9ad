"""Where the caster's ranks would serve the listed spells best, and which one to raise."""

from collections.abc import Sequence

from engine.campaign.caster import Caster
from engine.play.intents import EditCaster
from engine.present.spell_table import Listed
from engine.talents.placings import Placing
from engine.talents.spells import Axis
from engine.wording import percent, shortened
from gui.cast.advance_dialog import AdvanceDialog
from gui.cast.placing_cards import WHAT_A_SCORE_IS, PlacingCards
from gui.state.app_state import AppState
from gui.widgets.controls import button
from gui.widgets.layout import Panel, column, row
from gui.widgets.text import Text, tip, title


class RanksPanel(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self._rank_to_raise: tuple[Axis, int] = ("talent", 0)
        self.title = title()
        key = Text(WHAT_A_SCORE_IS, "small", "muted")
        key.setToolTip(tip("From ranks alone: no condition or stance counts here"))
        self.cards = PlacingCards("List some spells, and the best ranks for them show here.")
        self.step = Text(size="small", lines=3)
        self.advance = button("Advance…", self._advance, "chip")
        heading = column(self.title, key, gap=0)
        self.fill(
            column(heading, (self.cards, 1), row(self.step, self.advance, gap=4), gap=8),
            (12, 10, 8, 6),
        )
        self.cards.chosen.connect(self._use)
        self.cards.counted.connect(self._show_step)

    def follow(
        self, caster: Caster, rows: Sequence[Listed], selected: Sequence[Listed], cap: int
    ) -> None:
        """Advise on the selected spells if they are several, or else on all that are listed."""
        self._caster = caster
        is_narrowed = len(selected) > 1
        self.title.setText(
            f"Ranks for the {len(selected):,} selected" if is_narrowed else "Ranks for these spells"
        )
        spells = selected if is_narrowed else rows
        cells_and_needs = [(each.cell, each.spell.need) for each in spells if each.cell]
        self.cards.follow(caster, cells_and_needs, cap)

    def _show_step(self) -> None:
        advice = self.cards.advice
        step = advice.step if advice else None
        self.advance.setVisible(step is not None)
        if step is None:
            self.step.setText("No one rank more would help." if advice else "")
            return
        axis = step.axis
        self._rank_to_raise = (axis, step.at)
        name = shortened(self._caster.names(axis)[step.at], 18)
        rank = self._caster.ranks(axis)[step.at] + 1
        self.step.setText(f"The best next rank is {name} {rank}, for {percent(step.score, 1)}.")

    def _use(self, placing: Placing) -> None:
        edit = EditCaster(
            self._caster.id,
            talent_ranks=placing.talent_ranks,
            sphere_ranks=placing.sphere_ranks,
            label="Rearrange Ranks",
        )
        if self._state.try_intent(edit):
            self._state.undoable_done.emit(f"Rearranged the ranks of {self._caster.name}.")

    def _advance(self) -> None:
        AdvanceDialog(self, self._state, self._caster, self._rank_to_raise).open()
