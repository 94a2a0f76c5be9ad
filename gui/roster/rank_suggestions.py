"""Suggests where a caster's ranks should go, from the spells that their player ticks."""

from collections.abc import Callable, Iterable

from PySide6.QtWidgets import QWidget

from engine.campaign.caster import Caster
from engine.errors import BonecastError
from engine.present import glossary
from engine.present.rank_answer import describe_best_for, with_placing
from engine.talents.spells import Spell
from gui.cast.rank_advisor import RankCounter
from gui.charts.mastery_map import MasteryMap, Square
from gui.roster.spell_picker import SpellPicker
from gui.widgets.dialogs import Dialog
from gui.widgets.layout import column, row
from gui.widgets.text import Text, tip, title

_HOW = "Tick the spells that this caster should be good at. They join the spellbook."


class RankSuggestions(Dialog):
    """`deal` is given the caster with the best ranks, and the ticked spells."""

    def __init__(
        self,
        parent: QWidget,
        caster: Caster,
        examples: Iterable[Spell],
        deal: Callable[[Caster, list[Spell]], None],
    ) -> None:
        super().__init__(parent, "Spells and Ranks", (880, 540))
        self._caster = caster
        self._deal = deal
        self.spells = SpellPicker(caster, examples)
        self.counter = RankCounter(self)
        self.answer = Text(lines=3)
        self.map = MasteryMap("Mastery with these ranks")
        key = Text("The Mastery that they give", "small", "muted")
        key.setToolTip(tip(glossary.MASTERY))
        left = column(title("Their spells"), Text(_HOW, "small", "muted"), (self.spells, 1), gap=3)
        right = column(title("The best ranks for them"), self.answer, key, (self.map, 1), gap=3)
        self.fill(row((left, 4), (right, 3), gap=22), "Use These Spells and Ranks")
        self.spells.source.dataChanged.connect(self._count)
        self.counter.answered.connect(self._refresh)
        self._count()

    def commit(self) -> bool:
        advice = self.counter.advice
        if advice is None:
            why = "It is still counting." if self.counter.spells else "Tick at least one spell."
            raise BonecastError(why)
        self._deal(with_placing(self._caster, advice.best), self.spells.spells())
        return True

    def _count(self) -> None:
        self.show_fault("")
        self.counter.follow(self._caster, self.spells.spells())
        self._refresh()

    def _refresh(self) -> None:
        advice = self.counter.advice
        dealt = with_placing(self._caster, advice.best) if advice else self._caster
        if advice:
            self.answer.setText(describe_best_for(self._caster, advice, self.counter.spells))
        else:
            self.answer.setText("Counting…" if self.counter.spells else "No spell is ticked yet.")
        rules = dealt.rules
        squares = {
            (cell.talent, cell.sphere): Square(dealt.rank_sum(cell)) for cell in dealt.cells()
        }
        used = [cell for each in self.spells.spells() if (cell := each.cell(rules))]
        self.map.show_squares(squares, used, rules.talents, rules.spheres)
