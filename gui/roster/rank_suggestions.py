"""Suggests where a caster's ranks should go, from the spells that their player ticks."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.campaign.caster import Caster
from engine.present.spell_table import Listed, listed_spells
from engine.talents.placings import Placing
from engine.talents.spells import MAX_NEED, Spell
from gui.cast.placing_cards import WHAT_A_SCORE_IS, PlacingCards
from gui.widgets.dialogs import Dialog, form
from gui.widgets.fields import Number
from gui.widgets.layout import column, row
from gui.widgets.rows import ListRow
from gui.widgets.text import Text, title
from gui.widgets.tick_list import TickList

# At need 1 most cells are near their ceiling, so placings would hardly differ.
_USUAL_NEED = 2


class RankSuggestions(Dialog):
    """Offers a few placings of the ranks. `deal` is given the caster with the chosen one."""

    def __init__(
        self,
        parent: QWidget,
        caster: Caster,
        examples: Iterable[Spell],
        deal: Callable[[Caster], None],
    ) -> None:
        super().__init__(parent, "Suggest Ranks", (760, 540))
        self._caster = caster
        self._deal = deal
        rows = []
        for listed in listed_spells(caster, examples):
            if listed.cell:
                spell_row = ListRow(listed, listed.spell.name, tag=listed.place)
                rows.append((spell_row, not listed.is_example))
        self.spells = TickList("Wanted spells", rows)
        self.spells.when_empty = "This game has no example spells."
        self.need = Number(1, MAX_NEED, _USUAL_NEED)
        self.cards = PlacingCards("Tick the spells that this caster should be good at.")
        left = column(
            title("Wanted spells"), (self.spells, 1), form(("Need of each example", self.need))
        )
        right = column(
            title("Ranks for them"), Text(WHAT_A_SCORE_IS, "small", "muted"), (self.cards, 1), gap=3
        )
        self.fill(row((left, 6), (right, 5), gap=22))
        self.spells.source.dataChanged.connect(self._refresh)
        self.need.valueChanged.connect(self._refresh)
        self.cards.chosen.connect(self._use)
        self._refresh()

    def _refresh(self) -> None:
        ticked: list[Listed] = [each.value for each in self.spells.ticked()]
        wanted = []
        for listed in ticked:
            if listed.cell:
                need = self.need.value() if listed.is_example else listed.spell.need
                wanted.append((listed.cell, need))
        self.cards.follow(self._caster, wanted, self._caster.rules.max_dice)

    def _use(self, placing: Placing) -> None:
        dealt = replace(
            self._caster, talent_ranks=placing.talent_ranks, sphere_ranks=placing.sphere_ranks
        )
        self._deal(dealt)
        self.accept()
