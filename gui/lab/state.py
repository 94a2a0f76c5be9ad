"""What the Lab is looking at, and the sweeps that answer it."""

from fractions import Fraction
from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from engine.talents.advice import Advice, PoolChances
from engine.talents.outcomes import WORKING, Verdict
from engine.talents.ruleset import MAX_MASTERY, Ruleset
from gui.state.slicer import Question, Slicer


class Measure(NamedTuple):
    name: str
    verdicts: tuple[Verdict, ...]

    def of(self, row: PoolChances) -> Fraction:
        return row.chance(*self.verdicts)


MEASURES = (*(Measure(each.label, (each,)) for each in Verdict), Measure("Works at all", WORKING))


class View(NamedTuple):
    rules: Ruleset
    others: tuple[Ruleset, ...] = ()
    measure: Measure = MEASURES[0]
    need: int = 2
    mastery: int = 1


class LabState(QObject):
    changed = Signal()

    def __init__(self, rules: Ruleset, parent: QObject) -> None:
        super().__init__(parent)
        self.view = View(rules)
        self.slicer = Slicer(self)
        self.slicer.answered.connect(self.changed)

    def change(self, **choices: Any) -> None:
        view = self.view = self.view._replace(**choices)
        self.slicer.ask(map(self._question, (view.rules, *view.others)))
        self.changed.emit()

    def masteries(self) -> range:
        """As far as ranks reach, with room for a modifier."""
        rules = self.view.rules
        top = max(max(rules.ranks) + max(rules.ranks_of_spheres) + 2, self.view.mastery)
        return range(min(top, MAX_MASTERY) + 1)

    def advice(self, rules: Ruleset, mastery: int) -> Advice | None:
        return (self.slicer.answer(self._question(rules)) or {}).get(mastery)

    def table(self) -> list[Advice] | None:
        """The advice for each Mastery, once all of it is counted."""
        rows = [self.advice(self.view.rules, mastery) for mastery in self.masteries()]
        return [row for row in rows if row] if all(rows) else None

    def _question(self, rules: Ruleset) -> Question[dict[int, Advice]]:
        masteries = self.masteries() if rules == self.view.rules else (self.view.mastery,)
        # Typing a name must not start the sums again.
        nameless = replace(rules, name="Rules", description="")
        return Question(
            Ruleset.advise, (nameless, masteries, self.view.need, rules.cap(ritual=True))
        )
