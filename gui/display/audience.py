"""All that the players may see. The player display reads nothing else, so secrets stop here."""

from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from engine.campaign.matrix_cast import MatrixCast, Stage
from engine.campaign.talent_cast import TalentCast
from engine.matrix.distribution import MatrixOdds, Policy, count_odds
from engine.matrix.reading import Dimension
from engine.talents.outcomes import Odds, Verdict
from engine.talents.ruleset import Ruleset
from engine.wording import n_dice
from gui.state.app_state import AppState
from gui.state.showing import Piece
from gui.state.slicer import Question, Slicer
from gui.talents.odds_panel import clean_and_works
from gui.tray.scene import Scene, planned_scene, scene_of
from gui.tray.throw import Throw

_LENGTHS_SHOWN = 6
# Every secret cast looks the same: neither its die nor the size of its pool shows.
_BLANKS = Scene(10, (Piece(1),) * 3, is_blank=True)


class Share(NamedTuple):
    tone: str
    name: str
    chance: Fraction


class PublicView(NamedTuple):
    who: str
    what: str
    scene: Scene
    tone: str = "muted"
    icon: str = ""
    headline: str = ""
    why: str = ""


_VEILED = PublicView("Something is being cast", "", _BLANKS)


class Audience(QObject):
    """It shows the cast on the table until the GM starts to prepare another."""

    changed = Signal()

    def __init__(self, state: AppState, parent: QObject) -> None:
        super().__init__(parent)
        self._state = state
        self.slicer = Slicer(self, kept=4)
        self.slicer.answered.connect(self.changed)
        self._blank_throw = Throw(_BLANKS.sides, [1] * len(_BLANKS.pieces), Random(3))
        self._plan_when_cast = self._planned()
        self._question: Question[Any] | None = None
        self._odds_title = ""
        self.view = _VEILED
        state.animator.changed.connect(self._follow_table)
        state.plan.changed.connect(self._refresh)
        self._refresh()

    def odds(self) -> tuple[str, list[Share]]:
        odds = self.slicer.answer(self._question) if self._question else None
        if isinstance(odds, Odds):
            shares = [Share(each, each.label, odds.chance(each)) for each in Verdict]
            return f"{self._odds_title}: {clean_and_works(odds).lower()}", [
                s for s in shares if s.chance
            ]
        if isinstance(odds, MatrixOdds):
            likeliest = sorted(odds.along(Dimension.LENGTH).most_common(_LENGTHS_SHOWN))
            return self._odds_title, [
                Share("", f"Length {x}:", Fraction(rolls, odds.total)) for x, rolls in likeliest
            ]
        return "", []

    def _planned(self) -> object:
        plan = self._state.plan
        return plan.caster.id, plan.pick, plan.is_concealed

    def _follow_table(self) -> None:
        self._plan_when_cast = self._planned()
        self._refresh()

    def _refresh(self) -> None:
        animator, self._question = self._state.animator, None
        is_current = animator.throw or self._planned() == self._plan_when_cast
        showing, open_cast = animator.on_table, self._state.plan.open_cast
        if showing and (is_current or showing.entry == open_cast):
            self.view = self._of_table()
        else:
            self.view = self._of_plan()
        self.slicer.ask([self._question] if self._question else [])
        self.changed.emit()

    def _of_plan(self) -> PublicView:
        plan = self._state.plan
        if plan.is_concealed:
            return _VEILED
        if plan.is_matrix:
            self._ask_matrix(plan.pool, plan.held, plan.every_six)
        else:
            self._ask_talents(plan.rules, plan.pool, plan.mastery, plan.pick.need)
        return PublicView(plan.caster.name, plan.spell_name, planned_scene(plan))

    def _of_table(self) -> PublicView:
        animator, plan = self._state.animator, self._state.plan
        showing = animator.on_table
        assert showing
        if showing.secret:
            scene = _BLANKS._replace(throw=self._blank_throw if animator.throw else None)
            return _VEILED._replace(scene=scene)
        entry = showing.entry
        if isinstance(entry, TalentCast):
            self._ask_talents(entry.rules, len(entry.dice), entry.mastery, entry.need)
        elif isinstance(entry, MatrixCast) and entry.stage is Stage.CHANTING and animator.throw:
            held = tuple(piece.face for piece in animator.held)
            self._ask_matrix(len(entry.dice) - len(held), held, entry.rules.every_six)
        elif (
            isinstance(entry, MatrixCast)
            and entry == plan.open_cast
            and entry.stage in (Stage.CHANTING, Stage.DECLARED)
        ):
            self._ask_matrix(self._state.matrix_feed.added, plan.held, plan.every_six)
        elif isinstance(entry, MatrixCast) and entry.dice:
            self._ask_matrix(len(entry.dice), (), entry.rules.every_six)
        who, what = (entry.caster, entry.spell) if showing.is_one_cast else (showing.title, "")
        view = PublicView(who, what + " (practice)" * entry.is_practice, scene_of(self._state))
        if animator.throw:
            return view
        return view._replace(
            tone=showing.tone, icon=showing.icon, headline=showing.headline, why=showing.why
        )

    def _ask_talents(self, rules: Ruleset, pool: int, mastery: int, need: int) -> None:
        self._odds_title = f"{n_dice(pool)}, Mastery {mastery}, need {need}"
        self._question = Question(Ruleset.count_odds, (rules, pool, rules.terms(mastery, need)))

    def _ask_matrix(self, added: int, held: tuple[int, ...], every_six: bool) -> None:
        self._odds_title = f"The likeliest Lengths with {n_dice(added)}{' more' * bool(held)}"
        self._question = Question(count_odds, (added, Policy.HIGHEST, held, every_six))
