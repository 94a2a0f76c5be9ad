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
        spells = (each for each in listed_spells(caster, examples) if each.cell)
        self.spells = TickList(
            "Wanted spells",
            ((ListRow(s, s.spell.name, tag=s.place), not s.is_example) for s in spells),
        )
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
        wanted = [
            (s.cell, self.need.value() if s.is_example else s.spell.need) for s in ticked if s.cell
        ]
        self.cards.follow(self._caster, wanted, self._caster.rules.max_dice)

    def _use(self, placing: Placing) -> None:
        talents, spheres = placing.talent_ranks, placing.sphere_ranks
        self._deal(replace(self._caster, talent_ranks=talents, sphere_ranks=spheres))
        self.accept()
