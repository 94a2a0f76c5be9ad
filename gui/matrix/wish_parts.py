"""The answers above a Matrix cast's odds, and the wish that they are counted for."""

from PySide6.QtCore import QObject

from engine.matrix.spells import Timing
from engine.play.plan import Step
from engine.present.matrix_advice import REACTION_QUESTION
from engine.present.phrases import joined, say
from gui.cast.sentence import Sentence
from gui.cast.wish_counts import count_wish
from gui.cast.wish_odds import AssignmentOdds, ChantOdds
from gui.cast.wish_picker import WishPicker
from gui.matrix.feed import MatrixFeed
from gui.state.app_state import AppState
from gui.state.slicer import Slicer
from gui.widgets.controls import chip
from gui.widgets.layout import stack


class WishParts(QObject):
    """Keeps these widgets up to date. The odds panel lays them out among its own."""

    def __init__(self, state: AppState, feed: MatrixFeed) -> None:
        super().__init__(feed)
        self._feed = feed
        self.slicer = Slicer(self, kept=8)
        self.answer = Sentence(lines=2)
        self.picker = WishPicker(state, "compact")
        self.assignments = AssignmentOdds(state)
        self.chant = ChantOdds(state)
        self.lists = stack(self.assignments, self.chant)
        self.compares = chip(
            "Compare",
            lambda _: self.refresh(),
            "Compare the orders of the factors before the chant locks one",
        )
        self.unfolds = chip("Wish", feed.unfold_gms_wishes, "Plan this spell as a player would")
        feed.plan_changed.connect(self.refresh)
        self.slicer.answered.connect(self.refresh)

    @property
    def shown_list(self) -> AssignmentOdds | ChantOdds:
        plan = self._feed.plan
        is_comparing = self.compares.isChecked() and not plan.open_cast
        if plan.spell.timing is Timing.CHANTED and not is_comparing:
            return self.chant
        return self.assignments

    def spoken(self) -> str:
        if not self._feed.shows_wish:
            return self.answer.text()
        wish = f"Wish: {self._feed.plan.wish.words}."
        return f"{self.answer.text()} {wish} {self.shown_list.spoken()}"

    def refresh(self) -> None:
        plan = self._feed.plan
        is_rolled = plan.step.is_reading_matrix_dice
        is_wished = self._feed.shows_wish and not is_rolled
        is_chanted = plan.spell.timing is Timing.CHANTED
        wants_ranking = is_wished and not plan.held
        answers = count_wish(
            self.slicer, plan, wants_ranking=wants_ranking, wants_chant=is_wished and is_chanted
        )
        for each in (self.picker, self.lists):
            each.setVisible(is_wished)
        self.unfolds.setVisible(plan.caster.is_gms and not is_rolled)
        self.compares.setVisible(is_wished and plan.step is Step.BEGIN_CHANT)
        said = [answers.on_wish] if is_wished else []
        if plan.wish.reaction:
            said += (say(REACTION_QUESTION), answers.on_reaction)
        self.answer.say(joined(*said))
        self.answer.keep_room_for(3 if is_wished and is_chanted else 2)
        self.answer.setVisible(bool(said))
        if is_wished:
            self.picker.show_wish(plan.wish)
            self.lists.setCurrentWidget(self.shown_list)
            self.shown_list.show_answers(answers)
