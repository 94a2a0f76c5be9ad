"""The guide's practice roll. It plays in a campaign of its own, which is never saved."""

from engine.campaign.caster import Caster
from engine.campaign.files import scratch_campaign
from engine.play.intents import ChooseSpell
from engine.play.talent_plan import TalentPlan
from engine.present import glossary
from engine.present.phrases import say
from engine.present.pool_answer import answer_on_plan
from gui.cast.pool_picker import PoolPicker
from gui.cast.sentence import Sentence
from gui.cast.throwing_tray import ThrowingTray
from gui.cast.verdict import VerdictBanner
from gui.guide.steps import Step
from gui.state.app_state import AppState
from gui.talents.feed import OddsFeed
from gui.tray.felt import Felt
from gui.widgets.controls import button
from gui.widgets.layout import column, row
from gui.widgets.rows import ListRow, RowList
from gui.widgets.text import Text, tip


class PracticeStep(Step):
    heading = "Try a roll"

    def __init__(self, scratch: AppState) -> None:
        super().__init__()
        self._state = scratch
        self._wants_best_pool = True
        self.feed = OddsFeed(self._plan(), self)
        self.spells = RowList("Your spells", lines=2)
        self.answer = Sentence(lines=3)
        self.pool = PoolPicker("pool")
        self.roll = button("Roll", scratch.roll_or_skip, "primary")
        self.first_focus = self.roll
        self.verdict = VerdictBanner(scratch)
        self.felt = Felt(ThrowingTray(scratch))
        self._lay_out()
        self.spells.selectionModel().currentChanged.connect(self._choose_spell)
        self.pool.picked.connect(self._choose_pool)
        self.feed.changed.connect(self._show_odds)
        scratch.changed.connect(self._refresh)

    def _lay_out(self) -> None:
        self.felt.setLayout(column((self.felt.tray, 1), self.verdict, margins=(8, 8, 8, 6), gap=3))
        keeps_room = self.verdict.sizePolicy()
        keeps_room.setRetainSizeWhenHidden(True)
        self.verdict.setSizePolicy(keeps_room)
        question = Text("How many dice?", token="muted")
        question.setToolTip(tip(glossary.POOL))
        right = column(self.answer, row(question, self.pool, self.roll), (self.felt, 1))
        self.setLayout(row((self.spells, 1), (right, 3), gap=14))

    def enter(self, caster: Caster) -> None:
        left = self._state.campaign
        self._state.switch_to(scratch_campaign(caster.rules, [caster]))
        left.close()
        self._state.choose(practice=True)
        self.spells.source.show_rows(
            [
                ListRow(each, each.name, f"{each.talent} {each.sphere} · need {each.need}")
                for each in caster.spells
            ]
        )
        self.spells.select_row(0)
        self._choose_spell()

    def leave(self, caster: Caster) -> Caster:
        self._state.land()
        return caster

    def _plan(self) -> TalentPlan:
        plan = self._state.plan
        assert isinstance(plan, TalentPlan)
        return plan

    def _choose_spell(self) -> None:
        if spell := self.spells.current_value():
            self._wants_best_pool = True
            self._state.try_intent(ChooseSpell(self._plan().caster.id, spell))

    def _choose_pool(self, pool: int) -> None:
        self._wants_best_pool = False
        self._state.choose(pool=pool)

    def _refresh(self) -> None:
        plan = self._plan()
        self.pool.show_pool(plan.pool, plan.cap, plan.fewest)
        self.felt.tray.show_scene(self._state.animator.scene(self._state.view.tray))
        # The banner's other notices speak of keys that work only in the main window.
        self.verdict.setVisible(self._state.view.tray.result is not None)
        self.feed.follow(plan)

    def _show_odds(self) -> None:
        plan = self.feed.plan
        advice = self.feed.advice(plan.mastery)
        if advice is None:
            self.answer.say(say("Counting…"))
            return
        self.answer.say(answer_on_plan(plan, advice))
        self.pool.star(advice.best.pool if advice.best else None)
        if self._wants_best_pool and advice.best:
            self._choose_pool(advice.best.pool)
