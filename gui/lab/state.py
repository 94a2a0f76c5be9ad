"""What the Lab is looking at, and the sweeps that answer it."""

from typing import Any, NamedTuple

from msgspec.structs import fields, replace
from PySide6.QtCore import QObject, Signal

from engine.talents.advice import Advice
from engine.talents.outcomes import Odds
from engine.talents.pool_limit import PoolLimit
from engine.talents.ruleset import MAX_MASTERY, Ruleset
from engine.talents.stance import USUAL_RISK_LIMIT
from engine.talents.study import Study, study
from gui.lab.measures import MEASURES, Measure, Sought
from gui.state.slicer import Question, Slicer

# These have no bearing on the odds. Any field that is not named here is taken to have some.
_NOT_FOR_ODDS = (
    "description",
    "severity_by",
    "reserve",
    "ranks",
    "talents",
    "spheres",
    "sphere_ranks",
    "sphere_icons",
    "examples",
    "chart",
    "guide",
    "matrix_spells",
    "talent_meanings",
    "sphere_meanings",
)
_BLANKS = {field.name: field.default for field in fields(Ruleset) if field.name in _NOT_FOR_ODDS}


class LabView(NamedTuple):
    rules: Ruleset
    others: tuple[Ruleset, ...] = ()
    measure: Measure = MEASURES[0]
    need: int = 2
    mastery: int = 1
    risk_limit: int = USUAL_RISK_LIMIT
    as_odds: bool = False
    pool: int = 4
    """For the spread of successes."""

    @property
    def compared(self) -> tuple[Ruleset, ...]:
        """The game being edited, and then those that it is compared with."""
        return (self.rules, *self.others)


class LabState(QObject):
    changed = Signal()

    def __init__(self, rules: Ruleset, parent: QObject) -> None:
        super().__init__(parent)
        self.view = LabView(rules)
        self.slicer = Slicer(self, kept=12)
        self.slicer.answered.connect(self.changed)

    def change(self, **choices: Any) -> None:
        """Sets these fields of the view, and starts the sums that it then needs."""
        self.view = self.view._replace(**choices)
        compared = self.view.compared
        spreads = map(self._spread_question, compared) if self.view.measure.is_spread else ()
        self.slicer.ask([*spreads, *map(self._question, compared)])
        self.changed.emit()

    def masteries(self) -> range:
        """The Masteries to plot: as far as ranks reach, with room for a modifier."""
        rules = self.view.rules
        top = max(max(rules.ranks) + max(rules.ranks_of_spheres) + 2, self.view.mastery)
        return range(min(top, MAX_MASTERY) + 1)

    def study(self, rules: Ruleset) -> Study | None:
        """The figures for these rules, or None while they are being counted."""
        return self.slicer.answer(self._question(rules))

    def table(self) -> list[Advice] | None:
        """The advice for each Mastery, once it is counted."""
        found = self.study(self.view.rules)
        return [found.advice[mastery] for mastery in self.masteries()] if found else None

    def spread(self, rules: Ruleset) -> Odds | None:
        """The odds of the chosen pool and Mastery, or None while they are being counted."""
        return self.slicer.answer(self._spread_question(rules))

    def pool_in(self, rules: Ruleset) -> int:
        """The chosen pool, or the most that these rules allow."""
        return min(self.view.pool, PoolLimit(ritual=True).at(rules, self.view.mastery))

    def _spread_question(self, rules: Ruleset) -> Question[Odds]:
        dice = dice_of(rules)
        terms = dice.terms(self.view.mastery)
        return Question(Ruleset.count_odds, (dice, self.pool_in(rules), terms))

    def _question(self, rules: Ruleset) -> Question[Study]:
        if self.view.measure.finds is Sought.LEAST_MASTERY:
            masteries = range(MAX_MASTERY + 1)
        else:
            masteries = self.masteries()
        return Question(study, (dice_of(rules), masteries, self.view.need))


def dice_of(rules: Ruleset) -> Ruleset:
    """The game without its names and text, so that typing those does not start the sums again."""
    return replace(rules, name="Dice", **_BLANKS)
