"""What the Lab is looking at, and the sweeps that answer it."""

from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from engine.talents.advice import Advice
from engine.talents.ruleset import MAX_MASTERY, Ruleset
from engine.talents.stance import USUAL_RISK_LIMIT
from engine.talents.study import Study, study
from gui.lab.measures import MEASURES, Measure
from gui.state.slicer import Question, Slicer


class LabView(NamedTuple):
    rules: Ruleset
    others: tuple[Ruleset, ...] = ()
    measure: Measure = MEASURES[0]
    need: int = 2
    mastery: int = 1
    risk_limit: int = USUAL_RISK_LIMIT
    as_odds: bool = False


class LabState(QObject):
    changed = Signal()

    def __init__(self, rules: Ruleset, parent: QObject) -> None:
        super().__init__(parent)
        self.view = LabView(rules)
        self.slicer = Slicer(self, kept=8)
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

    def study(self, rules: Ruleset) -> Study | None:
        return self.slicer.answer(self._question(rules))

    def table(self) -> list[Advice] | None:
        """The advice for each Mastery, once it is counted."""
        found = self.study(self.view.rules)
        return [found.advice[mastery] for mastery in self.masteries()] if found else None

    def _question(self, rules: Ruleset) -> Question[Study]:
        masteries = (
            range(MAX_MASTERY + 1) if self.view.measure.finds == "mastery" else self.masteries()
        )
        # Only what the odds depend on, so that typing a name does not start the sums again.
        facts = ("die", "max_dice", "ritual_dice", "scoring", "mishap", "ladder")
        dice = Ruleset(name="Dice", **{fact: getattr(rules, fact) for fact in facts})
        return Question(study, (dice, masteries, self.view.need))
